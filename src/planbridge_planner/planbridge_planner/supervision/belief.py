"""The robot's own state. What its report leaves out follows from the actions that it has confirmed."""

from __future__ import annotations

from planbridge_planner.observation import Observation
from planbridge_scene.scene import SUPPORTS, RobotState


def robot_state(observation: Observation, believed: RobotState) -> RobotState:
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
