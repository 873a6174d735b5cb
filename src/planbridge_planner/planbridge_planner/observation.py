"""Read the environments that a robot reports."""

from __future__ import annotations

from dataclasses import dataclass

from planbridge_planner.dialects import in_plain_form
from planbridge_protocol.messages import AgentState, Environment
from planbridge_scene.bddl import read_bddl
from planbridge_scene.graph import read_graph
from planbridge_scene.scene import Scene, SceneError


@dataclass(frozen=True)
class Observation:
    """The scene is shared between observations: copy it before changing it."""

    scene: Scene
    agent: AgentState
    clock_ahead_sec: float = 0.0  # the robot's, of ours


class SceneReader:
    """Most reports repeat the one before, so the last scene is kept."""

    def __init__(self) -> None:
        self._last: tuple[object, Scene] = (None, Scene())

    def knows(self, environment: Environment) -> bool:
        return self._last[0] == (environment.bddl, environment.graph)

    def read(self, environment: Environment) -> Observation:
        source, scene = self._last
        if source != (environment.bddl, environment.graph):
            scene = _scene_in(environment)
            self._last = (environment.bddl, environment.graph), scene
        return Observation(scene, environment.agent_state or AgentState())


def _scene_in(environment: Environment) -> Scene:
    """The BDDL has the last word, and the graph adds positions, sizes and times. Either will do without the other."""
    scenes, errors = [], []
    for field, read in (("bddl", read_bddl), ("graph", read_graph)):
        if (given := getattr(environment, field)) and (not isinstance(given, str) or given.strip()):
            try:
                scenes.append(read(given))
            except SceneError as error:
                errors.append(SceneError(f"bddl: {error}") if field == "bddl" else error)
    if errors and not scenes:
        raise errors[0]
    if len(scenes) == 2:
        scenes[0].positions, scenes[0].sizes = scenes[1].positions, scenes[1].sizes
        scenes[0].last_seen = scenes[1].last_seen
    return in_plain_form(scenes[0]) if scenes else Scene()
