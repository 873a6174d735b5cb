"""ROS actions, called from asyncio, such that no goal is ever left running.

An action's three services are used directly. rclpy's ActionClient cannot cancel a goal that it has no handle for
(one not yet accepted, or left by a crashed bridge), and it decodes feedback that we have no use for, at 100 Hz.
"""

from __future__ import annotations

import asyncio
import contextlib
import logging
import os
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from action_msgs.msg import GoalStatus, GoalStatusArray
from action_msgs.srv import CancelGoal
from rclpy.qos import qos_profile_action_status_default
from unique_identifier_msgs.msg import UUID

from planbridge_bridge.config.body import ServersConfig
from planbridge_bridge.errors import NoAnswerError, ServerError
from planbridge_bridge.ros.services import POLL_SEC, Service
from planbridge_bridge.ros.thread import RosThread

REPEAT_CANCEL_SEC = 0.1
CHECK_SERVER_SEC = 0.25
LISTING_SEC = 2
ACTIVE = (GoalStatus.STATUS_ACCEPTED, GoalStatus.STATUS_EXECUTING, GoalStatus.STATUS_CANCELING)

log = logging.getLogger(__name__)


class RejectedError(ServerError):
    """The server did not accept the goal."""


@dataclass(frozen=True)
class ActionOutcome:
    """How a goal ended: its `GoalStatus` code and its result message."""

    status: int
    result: Any
    gave_up: bool = False  # aborted though no other goal had come; told by `run_among_rivals` only

    @property
    def succeeded(self) -> bool:
        return bool(self.status == GoalStatus.STATUS_SUCCEEDED)

    @property
    def words(self) -> str:
        return {GoalStatus.STATUS_SUCCEEDED: "succeeded", GoalStatus.STATUS_CANCELED: "was cancelled"}.get(
            self.status, "aborted"
        )


class Action:
    """An action client whose goals end with their coroutines. Made on the ROS thread, used on the event loop."""

    def __init__(
        self,
        node: Any,
        ros: RosThread,
        kind: Any,
        name: str,
        limits: ServersConfig,
        mark: bytes,
        halt: Callable[[], None],
    ) -> None:
        self.name: str = node.resolve_topic_name(name)
        self._node, self._kind, self._limits, self._mark, self._halt = node, kind.Impl, limits, mark, halt
        self._send_goal, self._get_result, self._cancel_goal = (
            Service(node, ros, service, f"{self.name}/_action/{part}", limits.wait_sec)
            for service, part in (
                (kind.Impl.SendGoalService, "send_goal"),
                (kind.Impl.GetResultService, "get_result"),
                (CancelGoal, "cancel_goal"),
            )
        )
        # A message is slow to make, and is copied as it is sent, so these two are used again and again.
        self._goal_request, self._cancel_request = kind.Impl.SendGoalService.Request(), CancelGoal.Request()
        self._listing: list[Any] = []
        self._listed: set[bytes] = set()
        self._accounted_for: deque[bytes] = deque(maxlen=64)
        self._given_up: deque[bytes] = deque(maxlen=64)
        self._sweeping: asyncio.Task[None] | None = None
        node.create_subscription(
            GoalStatusArray,
            f"{self.name}/_action/status",
            lambda listing: ros.to_asyncio(self._on_status, listing),
            qos_profile_action_status_default,
        )

    @property
    def is_ready(self) -> bool:
        return self._send_goal.is_ready and self._get_result.is_ready and self._cancel_goal.is_ready

    @property
    def strays(self) -> set[bytes]:
        ours = {
            goal_id for goal_id in list(self._listed) if goal_id.startswith(self._mark) or goal_id in self._given_up
        }
        return ours.difference(self._accounted_for)

    async def run(
        self, goal: Any, timeout_sec: float, grace_sec: float = 0.0, goes_on: Callable[[], bool] | None = None
    ) -> ActionOutcome:
        """Send a goal and wait for its end. On a time-out or a cancellation, the goal is stopped first.

        For its first `grace_sec` a goal is not cancelled but waited for. One that holds a load is left running if
        `goes_on` says so. It bears no mark, so that the next bridge leaves it alone too.
        """
        await self._wait_for_server()
        cancel_from = time.monotonic() + grace_sec
        goal_id = os.urandom(16) if goes_on else self._mark + os.urandom(16 - len(self._mark))
        self._accounted_for.append(goal_id)
        self._goal_request.goal_id, self._goal_request.goal = _uuid(goal_id), goal
        acceptance = self._send_goal.send(self._goal_request)
        ending = asyncio.create_task(self._follow(goal_id, acceptance))
        try:
            await asyncio.wait([ending], timeout=timeout_sec)
            if not ending.done():
                raise NoAnswerError(f"{self.name} timed out after {timeout_sec:g} s")
            return ending.result()
        finally:
            if goes_on and goes_on():
                ending.cancel()
            else:
                await self._stop(goal_id, acceptance, ending, cancel_from)

    async def run_among_rivals(self, goal: Any, timeout_sec: float) -> ActionOutcome:
        """As `run`, for a server whose result does not say whether a goal has failed or was pre-empted."""
        earlier = self._listing
        outcome = await self.run(goal, timeout_sec)
        deadline = time.monotonic() + LISTING_SEC
        while outcome.status == GoalStatus.STATUS_ABORTED and time.monotonic() < deadline:
            known = set(map(_id_of, earlier))
            since = [entry for entry in self._listing if _id_of(entry) not in known]
            if len(since) > 1:
                break
            if since and since[0].status == outcome.status and _id_of(since[0]).startswith(self._mark):
                return replace(outcome, gave_up=True)
            await asyncio.sleep(POLL_SEC)
        return outcome

    def close(self) -> None:
        if self._sweeping:
            self._sweeping.cancel()

    async def _wait_for_server(self) -> None:
        deadline = time.monotonic() + self._limits.wait_sec
        while not self.is_ready:
            if time.monotonic() > deadline:
                raise ServerError(f"no server offers the action {self.name}; is it running, with that name and type?")
            await asyncio.sleep(POLL_SEC)

    async def _follow(self, goal_id: bytes, acceptance: asyncio.Future[Any]) -> ActionOutcome:
        servers = self._servers()
        answer = await self._from_same_server(acceptance, servers)
        if answer is not None and not answer.accepted:
            raise RejectedError(f"{self.name} rejected the goal")
        while answer is not None:
            request = self._kind.GetResultService.Request(goal_id=_uuid(goal_id))
            ended = await self._from_same_server(self._get_result.send(request), servers)
            if ended is not None:
                if ended.status == GoalStatus.STATUS_UNKNOWN:
                    break
                return ActionOutcome(ended.status, ended.result)
            servers = self._servers()  # a new server says at once that it does not know the goal
        raise NoAnswerError(f"the server of {self.name} died and was restarted during the goal")

    async def _from_same_server(self, response: asyncio.Future[Any], servers: set[bytes]) -> Any:
        """The response, or None once another server has appeared. DDS never says that a request was lost."""
        try:
            while not (await asyncio.wait([response], timeout=CHECK_SERVER_SEC))[0]:
                if not self._send_goal.is_ready:
                    raise NoAnswerError(f"the server of {self.name} died during the goal")
                if servers and self._servers() - servers:
                    return None
            return response.result()
        finally:
            response.cancel()

    def _servers(self) -> set[bytes]:
        publishers = self._node.get_publishers_info_by_topic(f"{self.name}/_action/status")
        return {bytes(publisher.endpoint_gid) for publisher in publishers}

    async def _stop(
        self, goal_id: bytes, acceptance: asyncio.Future[Any], ending: asyncio.Task[ActionOutcome], cancel_from: float
    ) -> None:
        """Cancel until the goal has ended. A cancel that comes before the acceptance is lost, so it is repeated."""
        deadline = max(time.monotonic(), cancel_from) + self._limits.stop_sec
        interrupted = False
        while not ending.done() and time.monotonic() < deadline:
            if time.monotonic() >= cancel_from:
                self._cancel(goal_id)
            try:
                events = [ending] if acceptance.done() else [ending, acceptance]
                await asyncio.wait(events, timeout=REPEAT_CANCEL_SEC, return_when=asyncio.FIRST_COMPLETED)
            except asyncio.CancelledError:
                interrupted = True  # stopping itself is never cut short
        if not ending.done():
            ending.cancel()
            log.error("%s has not confirmed within %g s that its goal ended", self.name, self._limits.stop_sec)
        if not ending.done() or ending.exception():
            self._accounted_for.remove(goal_id)
            self._given_up.append(goal_id)
            self._sweep()
        if interrupted:
            raise asyncio.CancelledError

    def _cancel(self, goal_id: bytes) -> None:
        self._cancel_request.goal_info.goal_id = _uuid(goal_id)
        asyncio.get_running_loop().call_later(1, self._cancel_goal.send(self._cancel_request).cancel)
        self._halt()

    def _on_status(self, listing: Any) -> None:
        self._listing = listing.status_list
        self._listed = {_id_of(entry) for entry in self._listing if entry.status in ACTIVE}
        self._sweep()

    def _sweep(self) -> None:
        if self.strays and (not self._sweeping or self._sweeping.done()):
            self._sweeping = asyncio.create_task(self._cancel_strays())

    async def _cancel_strays(self) -> None:
        log.warning("cancelling a goal that is still running on %s", self.name)
        while self.strays:
            if not self._servers():
                self._listed = set()
            for goal_id in self.strays:
                self._cancel(goal_id)
                await self._forget_if_unknown(goal_id)

    async def _forget_if_unknown(self, goal_id: bytes) -> None:
        """A restarted server publishes no listing that would clear its predecessor's."""
        with contextlib.suppress(ServerError):
            request = self._kind.GetResultService.Request(goal_id=_uuid(goal_id))
            await self._get_result.call(request, REPEAT_CANCEL_SEC)
            self._listed.discard(goal_id)


def _id_of(entry: Any) -> bytes:
    return bytes(entry.goal_info.goal_id.uuid)


def _uuid(goal_id: bytes) -> Any:
    return UUID(uuid=np.frombuffer(goal_id, np.uint8))
