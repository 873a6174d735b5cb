"""One connection of one robot: where its messages come in."""

from __future__ import annotations

import asyncio
import contextlib
import logging
from collections.abc import Awaitable
from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter

from planbridge_planner.preview import forecast
from planbridge_planner.server.action_lists import ActionLists
from planbridge_planner.server.agenda import Agenda
from planbridge_planner.server.connection import PacedConnection
from planbridge_planner.server.identity import Identity, introduction
from planbridge_planner.server.metrics import Metrics
from planbridge_planner.server.remote_initiative import RemoteInitiative
from planbridge_planner.server.remote_robot import RemoteRobot
from planbridge_planner.server.settings import PlannerSettings
from planbridge_planner.store.database import Result, StoreError
from planbridge_planner.store.record import StoredInstruction
from planbridge_planner.store.store import Claim
from planbridge_planner.strategy import Strategy
from planbridge_protocol import system_messages
from planbridge_protocol.link import Link, RequestError
from planbridge_protocol.messages import (
    SENT_BY_ROBOT,
    ActionFeedback,
    Content,
    End,
    HomeEvent,
    HumanInteract,
    Init,
    InitReply,
    Json,
    Preview,
    SendEnv,
    Tool,
)
from planbridge_protocol.session import Code
from planbridge_scene.scene import SceneError

MAX_WAITING_INSTRUCTIONS = 64
MAX_INIT_CHARS = 1_000_000
_MAX_HEARD = 64
_PARTING_HALT_SEC = 5.0
_SKILLS: TypeAdapter[list[Tool] | None] = TypeAdapter(list[Tool] | None)

log = logging.getLogger(__name__)


class Session:
    """Wires a link, a strategy and an agenda together for one robot, and dispatches that robot's requests."""

    def __init__(
        self,
        robot_id: str,
        identity: Identity,
        claim: Claim,
        strategy: type[Strategy],
        settings: PlannerSettings,
        metrics: Metrics,
    ) -> None:
        was_anothers = identity.take_over(claim.record)
        self._claim = claim
        self._settings = settings
        self._metrics = metrics
        self._link = Link(SENT_BY_ROBOT, self._handle, max_slow_answers=2 * MAX_WAITING_INSTRUCTIONS)
        was_busy = any(instruction.is_task and not instruction.ending for instruction in claim.record.instructions)
        self._lists = ActionLists(self._link, settings.action_timeout_sec, may_be_moving=was_busy)
        self._link.on_error_reply = self._lists.rejected
        self._robot = RemoteRobot(robot_id, self._link, self._lists, claim, metrics)
        self._robot.memory = claim.record.memory.setdefault(strategy.__name__, {})
        self._strategy = strategy(self._robot)
        if was_anothers:  # what was scheduled or paused must not move this one
            self._strategy.stopped()
        is_foreign = not identity.is_certain  # our bridge itself says that it resumes, whatever its planner
        self._agenda = Agenda(
            self._strategy, self._robot, self._link, self._lists, claim, metrics, announces_resuming=is_foreign
        )
        self._may_be_another_robot = is_foreign  # until its first init or instruction
        self._parting: asyncio.Future[tuple[str, bool] | None] = asyncio.get_running_loop().create_future()
        self._working: asyncio.Task[None] | None = None
        self._held_back: Init | None = None
        self.finished = asyncio.Event()

    def dismiss(self, reason: str, *, hand_over: bool = False) -> None:
        """Stop the robot and end the session. With `hand_over` its task stays stored for another planner."""
        if not self._parting.done():
            self._parting.set_result((reason, hand_over))

    def drop(self) -> None:
        """Leave at once, since the robot has connected again."""
        if not self._parting.done():
            self._parting.set_result(None)

    async def serve(self, socket: PacedConnection) -> None:
        watching = asyncio.create_task(self._keep_watch())
        receiving = asyncio.create_task(self._link.serve(socket))
        await asyncio.sleep(0)  # the link has its socket before the agenda sends
        working = self._working = asyncio.create_task(self._agenda.run())
        endings: list[asyncio.Future[Any]] = [receiving, working, self._parting]
        try:
            while not any(ending.done() for ending in endings):
                left_sec = self._settings.idle_timeout_sec - socket.silent_sec
                if left_sec <= 0:
                    self.dismiss("idle")
                await asyncio.wait(endings, timeout=left_sec, return_when="FIRST_COMPLETED")
            await asyncio.sleep(0)  # an acknowledgement that came with the close is still noted
            watching.cancel()
            working.cancel()
            await asyncio.wait([working])
            if not working.cancelled() and working.exception():
                log.error("robot %r: the session failed", self._robot.id, exc_info=working.exception())
            if self._parting.done() and (parting := self._parting.result()) and not receiving.done():
                reason, hand_over = parting
                await self._agenda.halt(_PARTING_HALT_SEC)
                if not hand_over:
                    self._agenda.end_all(f"I stopped, as the session ends ({reason}).")
                await self._link.end(reason)
            with contextlib.suppress(StoreError):
                await self._claim.save()
        finally:
            watching.cancel()
            working.cancel()
            receiving.cancel()
            socket.transport.abort()
            self.finished.set()

    async def _keep_watch(self) -> None:
        try:
            initiative = RemoteInitiative(self._agenda, self._link, self._claim, self._settings.data_dir)
            await self._strategy.keep_watch(initiative)
        except Exception:
            log.exception("robot %r: the strategy's watch failed", self._robot.id)
            self.dismiss("error")

    async def _notice(self, message: HomeEvent) -> None:
        try:
            await self._strategy.notice(message.event)
        except ValueError as error:
            raise RequestError(Code.INVALID_CONTENT, f"home_event: {error}") from None

    async def _preview(self, message: Preview) -> Json:
        if not self._strategy.takes_requests:
            raise RequestError(Code.UNKNOWN_TYPE, "this strategy gives no preview")
        instruction = StoredInstruction(id="", text=message.text, request=message.request)
        return (await forecast(self._robot, instruction)).model_dump(mode="json")

    def _handle(self, content: Content) -> Json | Awaitable[Json | None] | None:
        self._metrics.count("messages", content.msg_type)
        if isinstance(content, Init):
            if len(content.model_dump_json()) > MAX_INIT_CHARS:
                raise RequestError(Code.INVALID_CONTENT, f"content: an init has at most {MAX_INIT_CHARS:,} characters")
            content.robot_desc = _shared_skills(_SKILLS.dump_json(content.robot_desc, exclude_unset=True))
            self._introduce(content)
            reply = InitReply(extensions=[InitReply.SKILL_EFFECTS, InitReply.AFFORDANCES, InitReply.ACTION_RESULTS])
            reply.extensions += [InitReply.BATTERY, InitReply.BLIND, InitReply.SCENE_GRAPH]
            reply.extensions += [InitReply.HOME_EVENTS] if self._strategy.takes_home_events else []
            reply.extensions += [InitReply.REQUESTS] if self._strategy.takes_requests else []
            return _once_stored(self._claim.save(), reply.as_json())
        if isinstance(content, End):
            self._robot_leaves()
        elif self._claim.init is None and isinstance(
            content, (SendEnv, HumanInteract, ActionFeedback, HomeEvent, Preview)
        ):
            raise RequestError(Code.NOT_INITIALISED, "client not initialised: send init first")
        elif isinstance(content, SendEnv):
            try:
                self._robot.check(content)
            except SceneError as error:
                raise RequestError(Code.INVALID_CONTENT, f"invalid send_env: content.{error}") from None
            self._robot.reported(content)
            if self._held_back:
                self._claim.init, self._held_back = self._held_back, None
                self._claim.save()
        elif isinstance(content, ActionFeedback):
            self._robot.reported(content)
            self._lists.receive(content)
        elif isinstance(content, HumanInteract):
            return self._hear(content)
        elif isinstance(content, HomeEvent):
            if not self._strategy.takes_home_events:
                raise RequestError(Code.UNKNOWN_TYPE, "this strategy takes no home_event; set the Model-Id butler")
            return self._notice(content)
        elif isinstance(content, Preview):
            return self._preview(content)
        return None

    def _introduce(self, init: Init) -> None:
        """A robot declares its skills' effects only in its second init, and a task that goes on needs them at once.

        So an init that differs from the stored one by their absence alone counts from the robot's next scene on.
        """
        known, record, introduced = self._claim.init, self._claim.record, introduction(init)
        if self._may_be_another_robot and record.introduction not in ("", introduced):
            self._agenda.disown()
            self._strategy.stopped()
        self._may_be_another_robot, record.introduction = False, introduced
        if known and (plain := known.without_effects()) is not known and plain.as_json() == init.as_json():
            self._held_back = init
        else:
            self._claim.init, self._held_back = init, None

    def _hear(self, message: HumanInteract) -> Awaitable[None] | None:
        if system_messages.says(message, system_messages.INTERRUPTED):
            self._agenda.cancel(message.instruction_id)
            return _once_stored(self._claim.save(), None)
        assert self._link.handling
        heard, fingerprint = self._claim.record.heard, self._link.handling.fingerprint
        if system_messages.is_system(message) or fingerprint in heard:
            return None
        if len(self._agenda.unfinished) >= MAX_WAITING_INSTRUCTIONS:
            raise RequestError(Code.PROCESSING_ERROR, f"{MAX_WAITING_INSTRUCTIONS} instructions are waiting already")
        if fingerprint:
            heard[:] = [*heard[1 - _MAX_HEARD :], fingerprint]
        self._may_be_another_robot = False
        speaker = None if message.request else message.human_id
        stored = self._agenda.add(
            StoredInstruction(id=message.instruction_id, text=message.text, human_id=speaker, request=message.request)
        )

        def unhear(_: object) -> None:
            if not stored.cancelled() and stored.exception() and fingerprint in heard:
                heard.remove(fingerprint)

        stored.add_done_callback(unhear)
        return _once_stored(stored, None)

    def _robot_leaves(self) -> None:
        if self._working:
            self._working.cancel()
        self._agenda.end_all("")
        self._claim.record.instructions.clear()
        self._claim.save()


@lru_cache(maxsize=32)
def _shared_skills(declaration: bytes) -> list[Tool] | None:
    """The robots of a fleet declare the same skills, which would be most of what is kept of each."""
    return _SKILLS.validate_json(declaration)


async def _once_stored(stored: asyncio.Future[None], reply: Result) -> Result:
    """Nothing is acknowledged before it is stored."""
    try:
        await asyncio.shield(stored)
    except StoreError as error:
        raise RequestError(Code.PROCESSING_ERROR, str(error)) from None
    return reply
