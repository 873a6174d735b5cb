"""The client that blocks."""

from __future__ import annotations

from planbridge.api.opening import FIND_SEC, LEASE_SEC, open_connection
from planbridge.api.results import Result
from planbridge.api.task import Json, OnProgress, Task, check_waiting, fields_of, ros_strings
from planbridge.api.views import Picture, Plan, Scene, Skill


class Robot:
    """A running bridge, as a program may use it. Raises NoRobotError if none is found within `find_sec`.

    Closing it cancels its tasks. If the process dies, the bridge cancels them after `lease_sec`.
    """

    def __init__(self, namespace: str = "", *, find_sec: float = FIND_SEC, lease_sec: float = LEASE_SEC) -> None:
        self._connection = open_connection(namespace, find_sec, lease_sec)

    def __enter__(self) -> Robot:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Cancels this client's tasks, and leaves ROS."""
        self._connection.close()

    def instruct(self, text: str, *, on_progress: OnProgress | None = None, timeout_sec: float | None = None) -> Result:
        """An instruction, a question or a formal goal, or which thing an earlier one meant."""
        return self._follow(fields_of(text, None, "", None), on_progress, timeout_sec)

    def run(self, program: Json, *, on_progress: OnProgress | None = None, timeout_sec: float | None = None) -> Result:
        """A task program."""
        return self._follow(fields_of("", program, "", None), on_progress, timeout_sec)

    def call(
        self,
        skill: str,
        arguments: Json | None = None,
        *,
        on_progress: OnProgress | None = None,
        timeout_sec: float | None = None,
    ) -> Result:
        """One skill, from where the robot stands. The result's `data` is what it returned."""
        return self._follow(fields_of("", None, skill, arguments), on_progress, timeout_sec)

    def start(
        self, text: str = "", *, program: Json | None = None, skill: str = "", arguments: Json | None = None
    ) -> Task:
        """Any of the three, without waiting."""
        return self._connection.start(Task(), fields_of(text, program, skill, arguments))

    def preview(
        self, text: str = "", *, program: Json | None = None, skill: str = "", arguments: Json | None = None
    ) -> Plan:
        """What `start` would do. Nothing moves."""
        return self._connection.ask("preview", Plan.of, **fields_of(text, program, skill, arguments)).result()

    def scene(self) -> Scene:
        """The things and facts that the robot knows now. Nothing moves."""
        return self._connection.ask("get_scene", Scene.of).result()

    def skills(self) -> list[Skill]:
        """What `call` accepts, each with its parameters."""
        return self._connection.ask("get_skills", lambda reply: list(map(Skill.of, reply.skills))).result()

    def picture(self, camera: str = "") -> Picture:
        """Raises RobotError if there is none."""
        return self._connection.ask("get_picture", Picture.of, **ros_strings(camera=camera)).result()

    def stop(self) -> None:
        """Ends every task, whoever gave it. Programs then wait until a person says "carry on"."""
        self._connection.ask("cancel", lambda _: None).result()

    def _follow(self, fields: dict[str, str], on_progress: OnProgress | None, timeout_sec: float | None) -> Result:
        check_waiting(on_progress, timeout_sec)
        return self._connection.start(Task(), fields).result(on_progress, timeout_sec)
