"""A configured bridge: its parts put together, and where each of the planner's messages goes."""

from __future__ import annotations

import asyncio
import contextlib
import logging
from collections.abc import Awaitable
from functools import partial
from typing import Any

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.conversation.confirmations import Confirmations
from planbridge_bridge.execution.guard import Guard
from planbridge_bridge.execution.runner import Runner
from planbridge_bridge.execution.stop_latch import StopLatch
from planbridge_bridge.home.house import House
from planbridge_bridge.home.relay import Relay
from planbridge_bridge.journal.home_service import HomeService
from planbridge_bridge.journal.journal import Journal
from planbridge_bridge.link.affordances import Affordances
from planbridge_bridge.link.instruct_server import InstructServer
from planbridge_bridge.link.instructions import Instructions
from planbridge_bridge.link.planner_link import PlannerLink, planner_of
from planbridge_bridge.programs.execute_server import ExecuteServer
from planbridge_bridge.programs.gate import Gate
from planbridge_bridge.programs.queries import Queries
from planbridge_bridge.robot import RobotInterface
from planbridge_bridge.ros.clients import Clients
from planbridge_bridge.ros.diagnostics import Health, publish_diagnostics
from planbridge_bridge.ros.entities import Entities
from planbridge_bridge.ros.events import Events
from planbridge_bridge.ros.thread import RosThread
from planbridge_bridge.sensing.senses import Senses
from planbridge_bridge.skills.skill_set import skills_of
from planbridge_bridge.store.ledger import Ledger
from planbridge_protocol.dialing import DialError
from planbridge_protocol.link import Link
from planbridge_protocol.messages import SENT_BY_PLANNER, Actions, Content, End, GetEnv, HumanInteract, InitReply, Json

log = logging.getLogger(__name__)


class Bridge:
    """Wires the sensors, skills, runner and planner link together for one configuration.

    Made and closed on the ROS thread. Everything else happens on the event loop.
    """

    def __init__(self, node: Any, ros: RosThread, config: Config, latch: StopLatch, ledger: Ledger) -> None:
        self._config, self._latch, self._ledger = config, latch, ledger
        with contextlib.ExitStack() as parts:
            parts.callback(Entities(node).destroy)
            self._senses = Senses(node, config, remembers=True)
            parts.callback(self._senses.close)
            self._clients = Clients(node, ros, config)
            parts.callback(ros.to_asyncio, self._clients.close)
            robot = RobotInterface(config, self._clients, self._senses)
            parts.callback(robot.close)
            self._mapper = robot.mapper
            self._house = House(robot, ros)
            parts.callback(self._house.close)
            skills, events = skills_of(robot, self._house.skills), Events(node)
            self._link = Link(SENT_BY_PLANNER, self._handle)
            confirmations = Confirmations(node, ros, events, robot.speech, ledger, config.safety.confirm_timeout_sec)
            self._guard = Guard(config.safety, latch, confirmations)
            self._planner = PlannerLink(robot, self._link, list(skills.values()), self._on_lost_link)
            self._runner = Runner(robot, skills, self._guard, events, latch, ledger, self._planner.report)
            robot.on_announcement, robot.speech.on_spoken = self._runner.announce, partial(events.note, "spoken", "")
            self._journal = Journal(node, config, self._senses, events, self._status)
            robot.album.listeners.append(self._journal.on_photo)
            self._link.on_frame = self._journal.on_frame
            self._affordances = Affordances(robot, skills, self._guard, self._runner)
            self._instructions = Instructions(
                robot, self._link, self._planner, self._runner, ledger, events, confirmations
            )
            self._relay = config.home and Relay(robot, ros, self._house, self._link, self._planner, events)
            self._server = InstructServer(node, ros, self._instructions)
            gate = Gate(latch, ledger, confirmations, self._planner)
            self._programs = ExecuteServer(node, ros, self._instructions, skills.values(), gate)
            Queries(node, ros, robot, skills, self._guard, gate, self._link, self._planner)
            HomeService(node, ros, self._senses, config.safety)
            publish_diagnostics(node, config.robot.id, self._faults, self._warnings)
            self._journal.start()
            parts.callback(self._journal.close)
            self.close = parts.pop_all().close
        self._session: asyncio.Task[None] | None = None

    def activate(self) -> None:
        self._server.accepting = self._programs.accepting = True
        with contextlib.suppress(DialError):  # which the session reports
            self._journal.keep_secret(planner_of(self._config).handshake.token)
        self._instructions.send_cancels()
        self._session = asyncio.create_task(self._run())

    async def _run(self) -> None:
        await asyncio.gather(self._planner.run(self._ledger.runs), *([self._relay.run()] if self._relay else []))

    async def deactivate(self) -> None:
        """Ends with the robot still, and the planner told."""
        self._server.accepting = self._programs.accepting = False
        self._affordances.abandon()
        self._runner.halt("interrupt", "the bridge is stopping")
        self._instructions.cancel_unfinished()
        await self._runner.idle()
        if self._session:
            await self._planner.leave()
            self._session.cancel()
            await asyncio.wait([self._session])
            self._ledger.end_session()
        await self._server.finished()
        await self._programs.finished()
        self._session, self._planner.trouble = None, "the bridge is not active"

    def on_stop(self, is_latched: bool) -> None:
        why = str(self._guard.stop_refusal()) if is_latched else ""
        if is_latched:
            self._runner.halt("error", why)
        self._instructions.stop_all(why.removeprefix("refused: "))

    def _handle(self, message: Content) -> Awaitable[Json] | None:
        match message:
            case GetEnv() if InitReply.AFFORDANCES in message.condition.keys() & self._planner.extensions:
                return self._affordances.answer(message.condition, self._planner.environment)
            case GetEnv():
                return self._planner.environment()
            case Actions() if not self._server.accepting:
                self._runner.submit(Actions(actions=[], interrupt=True, instruction_id=message.instruction_id))
            case Actions():
                self._affordances.abandon()
                self._runner.report_on_a_crash(message)
                self._runner.submit(message)
            case HumanInteract():
                self._instructions.hear(message)
            case End():
                log.info("the planner ended the session: %r", message.reason[:200])
                self._runner.halt("interrupt", "the planner ended the session")
                self._instructions.hear_end(message)
        return None

    def _on_lost_link(self) -> None:
        self._ledger.interrupt()
        if self._config.planner.on_lost_link == "stop":
            self._runner.halt("interrupt", "the link to the planner was lost")

    def _faults(self) -> Health:
        home = self._relay.health() if self._relay else {}
        return {"planner": self._planner.trouble, **self._clients.health(), **self._senses.health(), **home}

    def _warnings(self) -> Health:
        return {
            "stop": str(self._guard.stop_refusal()) if self._latch.engaged else None,
            "dry run": "nothing will move" if self._config.safety.dry_run else None,
            **self._journal.health(),
            **{f"furniture {name}": error for name, error in (self._mapper.errors if self._mapper else {}).items()},
        }

    def _status(self) -> Json:
        problems = {part: problem for part, problem in {**self._faults(), **self._warnings()}.items() if problem}
        work = {"is_busy": self._runner.busy, "has_task": bool(self._ledger.unfinished)}
        return {"is_stopped": self._latch.engaged, **work, "problems": problems}
