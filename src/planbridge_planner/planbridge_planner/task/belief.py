"""What the planner holds true of a robot and its surroundings, and how much of it has been observed."""

from __future__ import annotations

import time
from collections.abc import Collection, Iterable
from dataclasses import replace

from planbridge_planner.observation import Observation
from planbridge_planner.skills.effects import Literal
from planbridge_planner.skills.operator import Repertoire
from planbridge_planner.task.grounding.meaning import MARKS, UNEXPLORED
from planbridge_protocol.messages import AgentState
from planbridge_scene.scene import SUPPORTS, Fact, RobotState, Scene

EVIDENCE_SEC = 60.0  # what was seen longer ago is looked at again by the next node


class PlannerBelief:
    """`unseen` are the scene's marks on what has stayed out of sight since observing began."""

    def __init__(self, repertoire: Repertoire, state: RobotState) -> None:
        self.repertoire = repertoire
        self.state = state
        self.agent = AgentState()
        self.scene = self._reported = Scene()
        self.unseen = frozenset[Fact]()
        self.clock_ahead_sec = 0.0
        self._observing_since: float | None = None
        self._overruled: dict[Fact, bool] = {}

    def take_in(self, observation: Observation, shut: Collection[str] = ()) -> None:
        """`shut` are doors that have turned out to be so, in a scene that does not say."""
        scene = observation.scene
        if unstated := {("open", door) for door in shut} - scene.facts:
            scene = replace(scene, denied=scene.denied | unstated)
        self._reported, self.agent, self.state = scene, observation.agent, robot_state(observation, self.state)
        self.clock_ahead_sec = observation.clock_ahead_sec
        if len(self.state.grasp) > self.repertoire.hands:
            self.repertoire = replace(self.repertoire, hands=len(self.state.grasp))
        if self._observing_since is None:
            self.observe_anew()
        else:
            self.unseen = frozenset(mark for mark in self._marks() if mark in self.unseen or mark[0] == UNEXPLORED)
        self._apply()

    def observe_anew(self, after_sec: float = 0) -> None:
        """What has been seen so far becomes memory."""
        if self._observing_since is None or time.monotonic() - self._observing_since >= after_sec:
            self._observing_since, self.unseen = time.monotonic(), frozenset(self._marks())

    def doubt(self, literals: Iterable[Literal]) -> None:
        """These hold only on a skill's word from an earlier time. They count as not so until it is given again."""
        self._overruled = {fact: not true for fact, true in literals}
        self._apply()

    def brought_about(self, literals: Iterable[Literal]) -> None:
        """By a skill of the robot's own. No scene speaks of a fact that is about no thing, such as `(docked)`."""
        for fact, true in literals:
            self._overruled.pop(fact, None)
            self._overruled.update({fact: true} if len(fact) == 1 and fact[0] != "handempty" else {})

    def _marks(self) -> list[Fact]:
        return [fact for fact in self._reported.facts if fact[0] in MARKS and len(fact) == 2]

    def _apply(self) -> None:
        self.scene = self._reported
        if self._overruled:
            true = {fact for fact, is_true in self._overruled.items() if is_true}
            self.scene = replace(self.scene, facts=(self.scene.facts - self._overruled.keys()) | true)


def robot_state(observation: Observation, believed: RobotState) -> RobotState:
    """What a report leaves out follows from the actions that the robot has confirmed."""
    scene, agent = observation.scene, observation.agent
    spelling: dict[str, str] = {}

    def known(name: str) -> str:
        if name not in scene.things and not spelling:
            spelling.update({thing.lower(): thing for thing in scene.things})
        return name if name in scene.things else spelling.get(name.lower(), name)

    if agent.grasp is not None:
        grasp = tuple(map(known, filter(None, agent.grasp)))
    else:
        resting = {fact[1] for fact in scene.facts if fact[0] in SUPPORTS} if believed.grasp else set()
        grasp = tuple(thing for thing in believed.grasp if thing not in resting)
    near = tuple(map(known, agent.near or ()))
    stand = known(agent.stand) if agent.stand else None
    unknown = stand is None and (agent.near is None or believed.stand not in scene.things)
    if unknown or believed.stand in near:  # between two pieces of furniture, the one it was sent to counts
        stand = believed.stand
    return RobotState(grasp, near, tuple(map(known, agent.face or ())), stand)
