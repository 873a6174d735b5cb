"""The robot's session with its planner."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import os
import time
from collections.abc import Awaitable, Callable

from pydantic import ValidationError
from websockets.asyncio.client import ClientConnection

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.link.distances import DistanceReports
from planbridge_bridge.robot import RobotInterface
from planbridge_bridge.skill import Skill
from planbridge_bridge.world import SensorError
from planbridge_protocol.dialing import Address, DialError, stay_connected
from planbridge_protocol.distances import GRAPH_KEY
from planbridge_protocol.handshake import Handshake
from planbridge_protocol.link import Link, RequestError
from planbridge_protocol.messages import ActionFeedback, Function, Heartbeat, Init, InitReply, Json, SendEnv, Tool
from planbridge_scene.text_file import TextError, read_text

TOKEN_VARIABLE = "PLANBRIDGE_TOKEN"
MAX_TOKEN_BYTES = 16_000
INIT_REPLY_SEC = 5
FIRST_PICTURE_SEC = 8
ASKED_PATIENCE_SEC = 3  # a planner that asks for the scene does not wait long

log = logging.getLogger(__name__)


def planner_of(config: Config, runs: tuple[str, ...] = ()) -> Address:
    """With the token. Raises DialError."""
    settings, token = config.planner, os.environ.get(TOKEN_VARIABLE, "").strip()
    if not token and settings.token_file:
        try:
            token = read_text(settings.token_file, MAX_TOKEN_BYTES).strip()
        except TextError as error:
            raise DialError(f"the token file {settings.token_file}: {error}") from None
    if not (token.isascii() and token.isprintable()):
        raise DialError("the token must be one line of ASCII characters")
    handshake = Handshake(config.robot.id, token, settings.model_id, runs)
    return Address(settings.url, handshake, settings.ca_file, settings.ping_sec)


def _init_of(config: Config, functions: list[Function]) -> Init:
    policies = [{"skill": name, **skill.vla} for name, skill in config.skills.custom.items() if skill.vla]
    return Init(
        name=config.robot.name or config.robot.id,
        robot_desc=[Tool(function=function) for function in functions],
        vla_desc=policies or None,
        scene=config.robot.scene,
        preference=config.robot.preference,
        work_mode=config.robot.work_mode,
    )


class PlannerLink:
    """Connects, introduces the robot, and keeps the planner's scene current."""

    def __init__(self, robot: RobotInterface, link: Link, skills: list[Skill], on_lost: Callable[[], object]) -> None:
        self._robot, self._config, self._link, self._senses = robot, robot.config, link, robot.senses
        self._skills, self._on_lost = skills, on_lost
        self._init = self._present_init()
        self.ready = asyncio.Event()
        self.trouble: str | None = "the bridge is not active"
        self.gave_up = False
        self.extensions: list[str] = []
        self._takes_results: bool | None = None  # outlasts a connection, as a report does
        self._takes_graph = self._config.planner.send_graph  # likewise
        self._held_back: list[ActionFeedback] = []
        self._first_look: asyncio.Task[None] | None = None
        self._has_complained = False
        self._distances = self._config.base and DistanceReports(self._senses, self._config.base.radius)

    async def run(self, runs: tuple[str, ...]) -> None:
        """Until it is cancelled, or the planner refuses the robot for good."""
        self.trouble, self.gave_up = f"still connecting to {self._config.planner.url}", False
        try:
            if (address := planner_of(self._config, runs)).exposes_token:
                log.warning("the token goes to %s unencrypted; use wss://", address.url)
            await self._robot.find_servers()
            await stay_connected(address, self._serve, self._on_trouble)
        except DialError as error:
            self.trouble, self.gave_up = str(error), True
            log.error("%s. The bridge does not try again until it is restarted, or activated anew.", error)
        finally:
            if self._first_look and self._first_look.cancel():
                self._first_look = None

    async def leave(self) -> None:
        self._has_complained = True  # the link that now closes is not lost
        await self._link.end()

    async def whole_environment(self) -> Json:
        """Whatever the planner takes of it."""
        await self._has_looked(ASKED_PATIENCE_SEC)
        return await asyncio.to_thread(self._senses.environment)

    async def environment(self) -> Json:
        environment = await self.whole_environment()  # TimedEnvironment would copy the whole graph twice
        for field in self._unknown_fields():
            environment["agent_state"].pop(field, None)
        if not self._takes_graph:  # the protocol keeps this field for the format of the hosted service
            del environment["graph"]
        return {"timestamp": int(time.time()), **environment}

    def report(self, feedback: ActionFeedback) -> None:
        """Sent until it is acknowledged."""
        if self._takes_results is None and (feedback.remaining or self._held_back):
            self._held_back.append(feedback)  # the report on a crash may be due before the first `init_reply`
            return
        plain = {} if self._takes_results else dict.fromkeys(("error_code", "error_subject", "result", "remaining"))
        for field in self._unknown_fields() if feedback.agent_state else ():
            setattr(feedback.agent_state, field, None)
        if not self._takes_graph:
            plain["graph"] = None
        self._link.send(feedback.model_copy(update=plain))

    def _send_held_back(self) -> None:
        """The planner has listed its extensions, or is not going to."""
        self._takes_results = bool(self._takes_results)
        while self._held_back:
            self.report(self._held_back.pop(0))

    def _unknown_fields(self) -> set[str]:
        """Of `agent_state`. Each has the name of its extension."""
        return {InitReply.BATTERY, InitReply.BLIND}.difference(self.extensions)

    def prepare_for(self, instruction: str) -> None:
        """It may be given because something has changed, so what was seen before it is no evidence."""
        self._senses.forget_sweep()
        self._senses.seeking.hear(instruction)

    def gaps_in_the_scene(self) -> list[str]:
        return self._senses.gaps_in_the_scene()

    async def send_scene(self) -> SendEnv:
        await self._has_looked(None)
        self._declare_new_skills()
        distances = (
            await self._distances.latest() if self._distances and InitReply.SCENE_GRAPH in self.extensions else None
        )
        environment = await self.environment()
        if distances and "graph" in environment:
            environment["graph"] = {**environment["graph"], GRAPH_KEY: distances.as_json()}
        scene = SendEnv(**environment)
        self._link.send(scene, repeat=False)
        return scene

    def _present_init(self) -> Init:
        return _init_of(self._config, [skill.function() for skill in self._skills if skill.is_offered()])

    def _declare_new_skills(self) -> None:
        """Those whose servers have come since the last `init`, which a later one replaces."""
        if self.ready.is_set() and sum(skill.is_offered() for skill in self._skills) > len(self._init.functions):
            self._init = self._present_init()
            has_effects = InitReply.SKILL_EFFECTS in self.extensions
            self._link.send(self._init if has_effects else self._init.without_effects(), repeat=False)

    async def _has_looked(self, patience_sec: float | None) -> None:
        """An empty first scene would be taken for an empty home."""
        self._first_look = self._first_look or asyncio.create_task(self._look_round())
        if not self._first_look.done():
            await asyncio.wait([self._first_look], timeout=patience_sec)

    async def _look_round(self) -> None:
        try:
            await self._senses.fresh(self._config.servers.wait_sec)
        except SensorError as error:
            log.warning("%s", error)
        deadline = time.monotonic() + min(FIRST_PICTURE_SEC, self._config.servers.wait_sec)
        while not self._senses.has_pictures() and time.monotonic() < deadline:
            await asyncio.sleep(0.05)

    def _on_trouble(self, trouble: str) -> None:
        if not self._has_complained:
            log.warning("%s; trying again", trouble)
        self.trouble, self._has_complained = trouble, True

    async def _serve(self, socket: ClientConnection) -> None:
        chores: list[asyncio.Task[None]] = []

        def greet() -> None:
            self._init = self._present_init()
            reply = self._link.reply_to(self._link.send(self._init.without_effects(), repeat=False), INIT_REPLY_SEC)
            chores.extend(map(asyncio.create_task, (self._introduce(reply), self._beat(), self._send_distances())))

        try:
            await self._link.serve(socket, greet)
        finally:
            self.ready.clear()
            self.extensions = []
            self._on_lost()
            for chore in chores:
                chore.cancel()

    async def _introduce(self, reply: Awaitable[Json]) -> None:
        try:
            with contextlib.suppress(asyncio.TimeoutError, ValidationError):
                known = self.extensions = InitReply.model_validate(await reply).extensions
                self._takes_results = InitReply.ACTION_RESULTS in known
                self._takes_graph = self._config.planner.send_graph or InitReply.SCENE_GRAPH in known
                if InitReply.SKILL_EFFECTS in known and self._init != self._init.without_effects():
                    await self._link.ask(self._init, INIT_REPLY_SEC)
        except ConnectionError:
            return
        except RequestError as error:
            self.trouble = f"the planner refused the robot's init (code {error.code}): {error}"
            log.error("%s", self.trouble)
            self._send_held_back()
            return
        self._send_held_back()
        log.info("connected to the planner at %s", self._config.planner.url)
        self.trouble, self._has_complained = None, False
        self.ready.set()
        while True:
            await self._offer_scene()
            await asyncio.sleep(self._config.planner.send_env_sec)

    async def _send_distances(self) -> None:
        await self.ready.wait()
        if self._distances and InitReply.SCENE_GRAPH in self.extensions:
            await self._distances.keep_up(self._offer_scene)

    async def _offer_scene(self) -> None:
        if not self._link.backed_up:
            await self.send_scene()

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(self._config.planner.heartbeat_sec)
            self._link.send(Heartbeat(), repeat=False)
