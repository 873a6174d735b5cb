"""A person who steps into the way of a moving arm, and leaves again."""

from __future__ import annotations

import math

from planbridge_sim.files.world_file import PersonEntry
from planbridge_sim.physics.body import Body
from planbridge_sim.solids import Solids, matrix, pose_of

HEAD_START = 0.1  # between the person and the robot, as they step in
LEAST_DURATION_SEC = 1.0  # of a motion that leaves time to react
BEYOND_THE_HAND = 0.1  # to the person's middle, so that the hand would end inside them


class Intrusion:
    """Waits for a motion with room for a person where the hand will end, and puts them there for `seconds`."""

    def __init__(self, body: Body, name: str, seconds: float, skip: int, pace: float) -> None:
        self._body, self._name, self._seconds, self._skip = body, name, seconds, skip
        self._came_from = body.home.people[name]
        self._until = math.inf
        self.pace = pace  # of the simulation, while they are in the way
        self.state = "waiting"  # then "in the way", then "left"

    def consider(self, duration_sec: float, end: dict[str, float]) -> None:
        """Called as a trajectory begins, with its last joint positions."""
        if self.state != "waiting" or duration_sec < LEAST_DURATION_SEC:
            return
        if person := self._at_the_hand(end):
            self._skip -= 1
            if self._skip < 0:
                self._came_from, self._until = self._body.home.people[self._name], self._body.time + self._seconds
                self._put(person, "in the way")

    def step(self) -> None:
        """Called as time passes."""
        if self.state == "in the way" and self._body.time >= self._until:
            self._put(self._came_from, "left")

    def _at_the_hand(self, joints: dict[str, float]) -> PersonEntry | None:
        body, robot = self._body, self._body.robot
        arm = next(arm for arm in robot.file.arms if set(joints) & set(robot.groups[arm.group]))
        last = robot.urdf.link_poses(body.positions | joints)
        x, y, _ = (body.base @ pose_of(last[arm.tool_frame])).position.tolist()
        outwards = math.atan2(y - body.base.position[1], x - body.base.position[0])
        at = x + BEYOND_THE_HAND * math.cos(outwards), y + BEYOND_THE_HAND * math.sin(outwards)
        person = PersonEntry(at=at, facing_deg=math.degrees(outwards) + 180)
        solids = robot.urdf.solids_at(body.link_poses()).moved(matrix(body.base))
        return None if solids.touching(Solids.upright([(self._name, person.box.grown(HEAD_START))])) else person

    def _put(self, person: PersonEntry, state: str) -> None:
        self._body.home.people[self._name], self.state = person, state
        self._body.home.note_change(self._name)
