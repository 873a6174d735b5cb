"""The client's ROS node. One thread uses it, and takes turns between jobs that yield whenever they wait."""

from __future__ import annotations

import atexit
import contextlib
import os
import threading
import time
import uuid
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, wait
from typing import Any, TypeVar

from planbridge_msgs import srv
from planbridge_msgs.action import Execute
from planbridge_msgs.msg import Event
from rclpy.action import ActionClient
from std_msgs.msg import String
from std_srvs.srv import Trigger
from unique_identifier_msgs.msg import UUID

from planbridge.api.results import NoRobotError, Result, RobotError
from planbridge.api.task import HALT_SEC, Task
from planbridge.api.views import Progress
from planbridge.client.context import ClientNode, ros_context
from planbridge.domain import loopback_only
from planbridge.simulation.shared_domain import running_simulations

ANSWER_SEC = 90.0  # a preview may take a minute
TURN_SEC = 0.02
LAST_FEEDBACK_SEC = 0.05
SERVICES = {
    "get_scene": srv.GetScene,
    "get_skills": srv.GetSkills,
    "get_picture": srv.GetPicture,
    "preview": srv.Preview,
    "cancel": Trigger,
}

Value = TypeVar("Value")
Job = Generator[None, None, Value]


class Connection:
    """Its public methods may be called from any thread."""

    def __init__(self, namespace: str, find_sec: float, lease_sec: float) -> None:
        self._find_sec, self._lease_sec = find_sec, lease_sec
        with contextlib.ExitStack() as held, _in_the_simulation():
            context = held.enter_context(ros_context())
            node = self._node = ClientNode(f"planbridge_client_{uuid.uuid4().hex[:8]}", context, namespace)
            held.callback(node.destroy_node)
            self._name = node.resolve_topic_name("planbridge/execute")
            self._action = ActionClient(node, Execute, self._name)
            held.callback(self._action.destroy)
            # An ActionClient drops the feedback that its result has overtaken.
            node.create_subscription(Execute.Impl.FeedbackMessage, f"{self._name}/_action/feedback", self._hear, 200)
            self._clients = {name: node.create_client(kind, f"planbridge/{name}") for name, kind in SERVICES.items()}
            self._keep_alive = node.create_publisher(String, "planbridge/keep_alive", 100)
            self._held = held.pop_all()
        self._jobs: dict[Future[Any], Job[Any]] = {}
        self._tasks: dict[bytes, Task] = {}  # by goal id
        self._greeted: dict[str, set[bytes]] = {}  # the bridges from which each client has had an answer
        self._heard_at = 0.0
        self._lock, self._is_closing, self._is_running = threading.Lock(), False, True
        self._thread = threading.Thread(target=self._work, name="planbridge", daemon=True)
        self._thread.start()
        atexit.register(self.close)

    def find(self) -> Future[None]:
        """Resolves once the bridge's action answers."""
        return self._begin(self._greet_the_action(), Future())

    def ask(self, service: str, read: Callable[[Any], Value], **fields: str) -> Future[Value]:
        """Calls one of the bridge's services with `fields`. Resolves to what `read` makes of the reply."""
        return self._begin(self._ask(service, read, fields), Future())

    def start(self, task: Task, fields: dict[str, str]) -> Task:
        """Sends `fields` as a leased goal, whose progress and result go to `task`. Returns at once."""
        goal, key = Execute.Goal(lease_sec=float(self._lease_sec), **fields), uuid.uuid4().bytes
        self._tasks[key] = task
        task.future.add_done_callback(lambda _: self._tasks.pop(key))
        self._begin(self._execute(task, goal, key), task.future)
        return task

    def close(self) -> None:
        """Returns once its tasks have been cancelled."""
        with self._lock:
            if self._is_closing:
                return
            self._is_closing, unfinished = True, list(self._jobs)
        atexit.unregister(self.close)
        for task in list(self._tasks.values()):
            task.cancel()
        wait(unfinished, HALT_SEC)
        self._is_running = False
        self._thread.join()

    def _begin(self, job: Job[Value], future: Future[Value]) -> Future[Value]:
        if not future.running():
            future.set_running_or_notify_cancel()  # a stop goes out though its caller is cancelled
        with self._lock:
            if self._is_closing:
                raise RobotError("the client is closed")
            self._jobs[future] = job
        return future

    def _work(self) -> None:
        try:
            while self._is_running:
                self._node.spin_once(TURN_SEC)
                for future, job in list(self._jobs.items()):
                    try:
                        next(job)
                    except StopIteration as end:
                        del self._jobs[future]
                        future.set_result(end.value)
                    except Exception as error:
                        del self._jobs[future]
                        future.set_exception(error)
        finally:
            with self._lock:
                self._is_closing = True
            for future in self._jobs:
                future.set_exception(RobotError("the client is closed"))
            self._held.close()

    def _bridges(self) -> set[bytes]:
        publishers = self._node.get_publishers_info_by_topic(f"{self._name}/_action/status")
        return {bytes(publisher.endpoint_gid) for publisher in publishers}

    def _greet(self, name: str, is_ready: Callable[[], bool], is_answered: Callable[[], Job[bool]]) -> Job[None]:
        """DDS can lose a server's first answers to a new client, so a harmless request goes first."""
        if not (yield from _until(lambda: is_ready() and self._bridges(), self._find_sec)):
            raise NoRobotError(f"no bridge offers {self._name}; is it running, in this ROS_DOMAIN_ID and namespace?")
        deadline, bridges = time.monotonic() + max(self._find_sec, HALT_SEC), self._bridges()
        while not (bridges <= self._greeted.get(name, set()) or (yield from is_answered())):
            if time.monotonic() > deadline:
                raise NoRobotError(f"the bridge does not answer on {name}")
        self._greeted[name] = bridges

    def _greet_the_action(self) -> Job[None]:
        def is_answered() -> Job[bool]:
            accepted = self._action.send_goal_async(Execute.Goal())
            if not (yield from _until(accepted.done, 2)):
                return False
            return (yield from _until(accepted.result().get_result_async().done, 2))

        yield from self._greet("execute", self._action.server_is_ready, is_answered)

    def _ask(self, service: str, read: Callable[[Any], Value], fields: dict[str, str]) -> Job[Value]:
        client, request, greetings = self._clients[service], SERVICES[service].Request, list[Any]()

        def is_answered() -> Job[bool]:
            greetings.append(client.call_async(request()))
            return (yield from _until(lambda: any(it.done() for it in greetings), 2))

        yield from self._greet(service, client.service_is_ready, is_answered)
        if greetings and not fields:
            return read(next(it for it in greetings if it.done()).result())
        answer = client.call_async(request(**fields))
        yield from _until(lambda: answer.done() or not client.service_is_ready(), ANSWER_SEC)
        if not answer.done():
            raise NoRobotError(f"the bridge did not answer on {service}")
        return read(answer.result())

    def _execute(self, task: Task, goal: Any, key: bytes) -> Job[Result]:
        yield from self._greet_the_action()
        halting = [other for other in list(self._tasks.values()) if other.is_cancelled and other is not task]
        yield from _until(lambda: task.is_cancelled or all(other.done() for other in halting), HALT_SEC)
        if task.is_cancelled:
            return Result("interrupted", "cancelled")
        bridges, accepted = self._bridges(), self._action.send_goal_async(goal, goal_uuid=UUID(uuid=list(key)))
        if not (yield from _until(accepted.done, ANSWER_SEC)):
            raise NoRobotError("the bridge did not answer")
        ending, renew_sec = accepted.result().get_result_async(), min(self._lease_sec / 4, 1) or 1
        while not ending.done():
            if not self._action.server_is_ready() or self._bridges() - bridges:
                raise NoRobotError("the bridge has gone during the task, which the next one will not go on with")
            if task.is_cancelled:
                accepted.result().cancel_goal_async()
                yield from _until(ending.done, 1)
            else:
                self._keep_alive.publish(String(data=key.hex()))
                yield from _until(lambda: ending.done() or task.is_cancelled, renew_sec)
        self._heard_at = time.monotonic()
        yield from _until(lambda: time.monotonic() > self._heard_at + LAST_FEEDBACK_SEC, 1)
        if not (outcome := ending.result().result.outcome).status:
            raise NoRobotError("the bridge was restarted during the task")
        return Result.of(outcome)

    def _hear(self, message: Any) -> None:
        if (task := self._tasks.get(bytes(message.goal_id.uuid))) and message.feedback.event.kind != Event.SYSTEM:
            self._heard_at = time.monotonic()
            task.tell(Progress.of(message.feedback))


def _until(condition: Callable[[], object], timeout_sec: float) -> Job[bool]:
    deadline = time.monotonic() + timeout_sec
    while not condition():
        if time.monotonic() > deadline:
            return False
        yield
    return True


@contextlib.contextmanager
def _in_the_simulation() -> Iterator[None]:
    """A node that is made meanwhile joins this user's `sim`, if one runs and no domain has been chosen."""
    if len(domains := running_simulations()) > 1:
        raise RobotError(f"simulations run in the domains {', '.join(map(str, domains))}; choose by ROS_DOMAIN_ID")
    wanted = {**loopback_only(), "ROS_DOMAIN_ID": str(domains[0])} if domains else {}
    before = {name: os.environ[name] for name in wanted if name in os.environ}
    os.environ.update(wanted)
    try:
        yield
    finally:
        for name in wanted:
            del os.environ[name]
        os.environ.update(before)
