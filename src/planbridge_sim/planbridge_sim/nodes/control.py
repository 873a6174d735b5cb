"""Commands with which a test changes the simulation. Each is a JSON object whose `do` names a method here."""

from __future__ import annotations

import json
import math
from collections.abc import Collection
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, PositiveFloat, validate_call

from planbridge_scene.geometry import Pose
from planbridge_scene.yaml_file import suggest
from planbridge_sim.faults import Fault, Kind
from planbridge_sim.files.world_file import Gesture, PersonEntry, Posture, Spot
from planbridge_sim.motion.path_follower import TOLERANCE
from planbridge_sim.motion.walking import SPEED, Walk, Walkers
from planbridge_sim.nodes.robot_nodes import RobotNodes
from planbridge_sim.options import Speed
from planbridge_sim.physics.intrusion import Intrusion
from planbridge_sim.physics.kinematic_body import KinematicBody
from planbridge_sim.servers.navigation import STOCK_TOLERANCE

MAX_COMMAND_LENGTH = 2000
command = validate_call(config=ConfigDict(allow_inf_nan=False))


def carry_out(control: SimControl, text: str) -> None:
    """Raises ValueError for a command that cannot be carried out."""
    arguments = json.loads(text) if len(text) <= MAX_COMMAND_LENGTH and text.count("[") + text.count("{") < 20 else None
    if not isinstance(arguments, dict):
        raise ValueError(f"a command is a flat JSON object of at most {MAX_COMMAND_LENGTH} characters")
    name = _known(str(arguments.pop("do", "")), [name for name in vars(SimControl) if not name.startswith("_")])
    getattr(control, name)(**arguments)


class SimControl:
    """Carries out the control commands on one robot and its home."""

    def __init__(self, robot: RobotNodes) -> None:
        self._robot, self._sim = robot, robot.sim

    @command
    def reset(self) -> None:
        """Everything as at the start, except that time goes on."""
        body, sim = self._kinematic_body, self._sim
        for server in self._robot.servers.values():
            server.reset()
        if self._robot.move_group:
            self._robot.move_group.scene.clear()
        body.reset()
        self._walkers.reset()
        sim.battery.reset()
        sim.faults.reset()
        sim.silenced.clear()
        sim.speech.clear()
        sim.intrusion = sim.gripper_quirk = None
        sim.speed = sim.options.speed

    @command
    def set_speed(self, speed: Speed) -> None:
        self._sim.speed = speed

    @command
    def set_clock(self, seconds: Annotated[float, Field(ge=0, lt=2e9)]) -> None:
        self._sim.clock_offset = seconds - self._sim.body.time

    @command
    def set_nav2(self, active: bool = True, forgets_speed_limit: bool = False, stock_tolerance: bool = False) -> None:
        if self._robot.navigation:
            self._robot.navigation.active_from = 0.0 if active else math.inf
            self._robot.navigation.speed.forgets = forgets_speed_limit
            self._robot.navigation.tolerance = STOCK_TOLERANCE if stock_tolerance else TOLERANCE

    @command
    def set_gripper(self, quirk: Literal["aborts", "never_stalls"] | None = None) -> None:
        self._sim.gripper_quirk = quirk

    @command
    def put_robot(self, at: Spot | None = None, facing_deg: float = 0, joints: dict[str, float] | None = None) -> None:
        body = self._kinematic_body
        positions = {_known(name, body.positions): position for name, position in (joints or {}).items()}
        body.put(Pose.at(*at, 0, math.radians(facing_deg)) if at else body.base, positions)

    @command
    def put(
        self, name: str, at: Spot | None = None, facing_deg: float = 0, on: str | None = None, inside: str | None = None
    ) -> None:
        """Move a thing or a person."""
        home = self._kinematic_body.home
        if _known(name, [*home.things, *home.people]) in home.people:
            home.set_person(name, PersonEntry.model_validate({"at": at, "facing_deg": facing_deg}))
            self._walkers.set_walk(name, None)
            return
        if support := on or inside:
            _known(support, [*home.world.furniture, *home.things])
        home.put(name, at, math.radians(facing_deg), on, inside)
        for hand in self._kinematic_body.hands.values():
            if hand.held is home.things[name]:
                hand.grip = None

    @command
    def set_posture(self, name: str, posture: Posture = "standing", gesture: Gesture | None = None) -> None:
        """The person stops walking."""
        home = self._kinematic_body.home
        self._walkers.set_walk(_known(name, home.people), None)
        home.set_person(name, home.people[name].model_copy(update={"posture": posture, "gesture": gesture}))

    @command
    def walk(self, name: str, to: Spot | None = None, speed: Annotated[float, Field(gt=0, le=3)] = SPEED) -> None:
        """To a spot, or else behind the robot."""
        self._walkers.set_walk(_known(name, self._sim.body.home.people), Walk(to, speed))

    @command
    def set_battery(self, charge: Annotated[float, Field(ge=0, le=1)], dock_has_power: bool = True) -> None:
        self._sim.battery.charge, self._sim.battery.dock_has_power = charge, dock_has_power

    @command
    def set_taking(self, name: str, takes: bool) -> None:
        """Whether a person reaches for what the robot holds out, and takes it."""
        home = self._sim.body.home
        home.people[name] = home.people[_known(name, home.people)].model_copy(update={"takes_things": takes})
        home.note_change(name)

    @command
    def step_in(self, name: str, seconds: PositiveFloat = 2, skip: int = 0, pace: PositiveFloat = 1) -> None:
        """A person steps into the way of the arm's next long motion, and goes back after a while."""
        body = self._kinematic_body
        self._sim.intrusion = Intrusion(body, _known(name, body.home.people), seconds, skip, pace)

    @command
    def set_door(self, name: str, opening: Annotated[float, Field(ge=0, le=1)]) -> None:
        home = self._kinematic_body.home
        home.set_opening(_known(name, home.openings), opening)

    @command
    def set_switch(self, name: str, on: bool) -> None:
        home = self._sim.body.home
        home.switched_on[_known(name, home.switched_on)] = on
        home.note_change(name)

    @command
    def drop(self) -> None:
        """Whatever the hands hold slips out."""
        for hand in self._kinematic_body.hands.values():
            hand.release(gently=False)

    @command
    def silence(self, topic: str, silent: bool = True) -> None:
        (self._sim.silenced.add if silent else self._sim.silenced.discard)(_known(topic, self._sim.topics))

    @command
    def fault(self, server: str, kind: Kind, skip: int = 0, seconds: float = 1, code: int | None = None) -> None:
        _known(kind, self._robot.servers[_known(server, self._robot.servers)].fault_kinds)
        self._sim.faults.arm(server, Fault(kind=kind, skip=skip, seconds=seconds, code=code))

    @command
    def kill(self, server: str, seconds: float = 1) -> None:
        """A server dies now, whatever it is doing."""
        self._robot.servers[_known(server, self._robot.servers)].die(seconds)

    @command
    def release(self) -> None:
        for server in self._robot.servers.values():
            server.release()

    @property
    def _walkers(self) -> Walkers:
        if not self._robot.walkers:
            raise ValueError("only in the built-in simulator do people walk")
        return self._robot.walkers

    @property
    def _kinematic_body(self) -> KinematicBody:
        if not isinstance(self._sim.body, KinematicBody):
            raise ValueError("only the built-in simulator can do this")
        return self._sim.body


def _known(name: str, names: Collection[str]) -> str:
    if name not in names:
        raise ValueError(f"'{name}' is unknown; {suggest(name, names)}")
    return name
