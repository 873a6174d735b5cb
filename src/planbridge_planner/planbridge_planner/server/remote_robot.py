"""The robot at the other end of a link."""

from __future__ import annotations

import asyncio
import contextlib
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from pydantic import ValidationError

from planbridge_models.hub import ModelError
from planbridge_planner.observation import Observation, SceneReader
from planbridge_planner.perception import Perceiver, detector_name
from planbridge_planner.planning.stuck import Budget
from planbridge_planner.planning.travel import MapDistances
from planbridge_planner.robot import ActionReport, ConnectedRobot, NoSceneError, Result
from planbridge_planner.server.action_lists import ActionLists
from planbridge_planner.server.metrics import Metrics
from planbridge_planner.server.rate_limiter import RateLimiter
from planbridge_planner.store.database import StoreError
from planbridge_planner.store.record import StoredInstruction
from planbridge_planner.store.store import Claim, SupersededError
from planbridge_protocol.affordances import Affordance, Query, Ratings
from planbridge_protocol.distances import GRAPH_KEY, Distances
from planbridge_protocol.link import Link, RequestError
from planbridge_protocol.messages import Environment, GetEnv, HumanInteract, Init, TimedEnvironment
from planbridge_protocol.system_messages import TaskStatus

GET_ENV_SEC = 5.0
MAX_EXPLAINED_CHARS = 4000
RATING_SEC = 15.0  # for each action
_READ_AT_ONCE_CHARS = 32_000  # larger scenes are read in a thread, and only when they are needed
_CHECKED_CHARS_PER_SEC = 1_000_000  # for all robots together: a few percent of a core

# A robot has one thread at a time, and threads start on demand.
_THINKING = ThreadPoolExecutor(1024, "think")
_CHECKING = RateLimiter()


class RemoteRobot(ConnectedRobot):
    """Turns a strategy's calls into protocol messages, and keeps the robot's latest report."""

    def __init__(self, robot_id: str, link: Link, lists: ActionLists, claim: Claim, metrics: Metrics) -> None:
        self.id = robot_id
        self.status: TaskStatus | None = None
        self._link = link
        self._lists = lists
        self._claim = claim
        self._metrics = metrics
        self._instruction = StoredInstruction(id="", text="")
        self._began: float | None = None
        self._reader = SceneReader()
        self._perceiver: Perceiver | None = Perceiver() if detector_name() else None
        self._environment: Environment | None = None
        self._clock_ahead_sec = 0.0
        self._thought: asyncio.Future[object] | None = None

    def begin(self, instruction: StoredInstruction) -> None:
        self._instruction, self.status, self._began = instruction, None, time.monotonic()

    def check(self, environment: Environment) -> None:
        """Raises SceneError for a small scene that cannot be read, unless very many are coming in."""
        self._take_out_the_distances(environment)
        last = self._environment
        if not (last and (last.bddl, last.graph) == (environment.bddl, environment.graph)):
            self._reader = SceneReader()  # an idle robot costs no more than its text
            if (chars := _chars(environment)) <= _READ_AT_ONCE_CHARS and not _CHECKING.debt_sec:
                _CHECKING.spend(chars / _CHECKED_CHARS_PER_SEC)
                SceneReader().read(environment)

    def _take_out_the_distances(self, environment: Environment) -> None:
        """The rest of the graph can then be compared with the last. A foreign graph may use the key in its own way."""
        self.distances = None
        if isinstance(graph := environment.graph, dict) and GRAPH_KEY in graph:
            with contextlib.suppress(ValidationError):
                self.distances = MapDistances.of(Distances.model_validate(graph.pop(GRAPH_KEY)))

    def reported(self, environment: Environment) -> None:
        if isinstance(environment, TimedEnvironment) and "timestamp" in environment.model_fields_set:
            self._clock_ahead_sec = environment.timestamp - time.time()
        if environment.bddl is None and environment.graph is None:
            self._environment = None
            return
        images = environment.image if self._perceiver and self.init.work_mode == "WITH_PERCEPTION" else []
        self._environment = Environment.model_construct(
            bddl=environment.bddl, graph=environment.graph, agent_state=environment.agent_state, image=images
        )

    @property
    def init(self) -> Init:
        assert self._claim.init is not None, "instructions are refused until there is an init"
        return self._claim.init

    async def look(self, *, fresh: bool = True) -> Observation:
        observation = await self._observe(fresh)
        return replace(observation, clock_ahead_sec=self._clock_ahead_sec)

    async def _observe(self, fresh: bool) -> Observation:
        if fresh or self._environment is None:
            # Asked in a task of its own, since a time-out that crosses a reply can swallow a cancellation.
            await asyncio.shield(self._ask_for_the_scene())
        if (environment := self._environment) is None:
            raise NoSceneError
        if environment.image and (perceiver := self._perceiver):
            images, text = environment.image, self._instruction.text
            try:
                return await self.think(lambda budget: perceiver.add_to(self._reader.read(environment), images, text))
            except ModelError as error:
                self.say(f"I go by the reported scene and not by the pictures: {error}")
                self._perceiver = None
        if self._reader.knows(environment) or _chars(environment) <= _READ_AT_ONCE_CHARS:
            return self._reader.read(environment)
        return await self.think(lambda budget: self._reader.read(environment))

    async def _ask_for_the_scene(self) -> None:
        with contextlib.suppress(RequestError, ValidationError, ConnectionError, asyncio.TimeoutError):
            self.reported(TimedEnvironment.model_validate(await self._link.ask(GetEnv(), GET_ENV_SEC)))

    async def pictures(self) -> Sequence[str]:
        return await asyncio.shield(self._ask_for_pictures())

    async def _ask_for_pictures(self) -> Sequence[str]:
        with contextlib.suppress(RequestError, ValidationError, ConnectionError, asyncio.TimeoutError):
            return Environment.model_validate(await self._link.ask(GetEnv(), GET_ENV_SEC)).image
        return ()

    async def run(self, actions: Sequence[str], patience_sec: float = 0) -> ActionReport:
        if not self._instruction.is_task:  # whoever takes over must know that the robot may be moving
            self._instruction.is_task = True
            await self.save()
        if self._began is not None:
            self._metrics.first_action_after(time.monotonic() - self._began)
        self._began, self._environment = None, None  # what was seen before the list says nothing of its result
        try:
            report = await self._lists.run(actions, self._instruction.id, patience_sec)
        finally:
            self.distances = self.distances and self.distances.once_the_robot_has_moved()
        self._metrics.count("action_lists", report.status)
        return report

    def take_finished(self) -> str:
        action, self._lists.finished = self._lists.finished, ""
        return action

    def rest_of(self, action: str) -> str:
        return self._lists.rest[1] if self._lists.rest[0] == action else ""

    def take_not_begun(self) -> str:
        action, self._lists.not_begun = self._lists.not_begun, ""
        return action

    async def rate(self, actions: Sequence[str]) -> dict[str, Affordance]:
        return await asyncio.shield(self._ask_for_ratings(Query(affordances=list(actions)))) if actions else {}

    async def _ask_for_ratings(self, query: Query) -> dict[str, Affordance]:
        with contextlib.suppress(RequestError, ValidationError, ConnectionError, asyncio.TimeoutError):
            timeout_sec = GET_ENV_SEC + RATING_SEC * len(query.affordances)
            reply = await self._link.ask(GetEnv(condition=query.as_json()), timeout_sec)
            return Ratings.model_validate(reply).affordances
        return {}

    def say(self, text: str) -> None:
        if text:
            self._link.send(HumanInteract(text=text, instruction_id=self._instruction.id), repeat=False)

    def explain(self, human_id: str, text: str) -> None:
        text = text if len(text) <= MAX_EXPLAINED_CHARS else f"{text[:MAX_EXPLAINED_CHARS]}…"
        self._link.send(HumanInteract(text=text, instruction_id=self._instruction.id, human_id=human_id), repeat=False)

    def show(self, status: TaskStatus) -> None:
        if status != self.status:
            self.status, self._instruction.is_task = status, True
            self._link.send(status.message(self._instruction.id), repeat=False)

    async def think(self, work: Callable[[Budget], Result]) -> Result:
        abandoned = threading.Event()

        def within_budget() -> Result:
            with Budget(abandoned=abandoned) as budget:
                return work(budget)

        while self._thought and not self._thought.done():
            await asyncio.wait([self._thought])
        thought = asyncio.get_running_loop().run_in_executor(_THINKING, within_budget)
        thought.add_done_callback(lambda done: done.cancelled() or done.exception())
        self._thought = thought  # type: ignore[assignment]
        try:
            return await asyncio.shield(thought)
        finally:
            abandoned.set()
            self._thought = None if self._thought is thought and thought.done() else self._thought

    async def save(self) -> None:
        try:
            await self._claim.save()
        except SupersededError:
            raise
        except StoreError:
            pass  # it is logged, and a task that is under way can do without


def _chars(environment: Environment) -> int:
    graph = environment.graph or {}
    parts = [len(value) for value in graph.values() if isinstance(value, list)] if isinstance(graph, dict) else [10**6]
    return len(environment.bddl or "") + 80 * sum(parts)
