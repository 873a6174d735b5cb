"""The thread that keeps the belief up with the topics, and tells those who wait for fresh data."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from planbridge_bridge.config.floor_plan import FloorPlan
from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.observers.enabled import enabled_observers
from planbridge_bridge.observers.switch import SwitchObserver
from planbridge_bridge.perception.belief import Belief
from planbridge_bridge.perception.labels import Labels
from planbridge_bridge.sensing.floor_map import FloorMaps
from planbridge_bridge.sensing.proprioception import Proprioception
from planbridge_bridge.sensing.sensors import Sensors
from planbridge_bridge.sensing.source import Source
from planbridge_scene.scene import Fact

EAGER_SEC = 0.005  # between polls while somebody waits
PATIENT_SEC = 0.05  # the same while only a slow detector can end the wait
RECENT_NS = 50_000_000
HANDS_SETTLE_NS = 2 * 10**9  # hands that tremble are not waited for any longer

log = logging.getLogger(__name__)


@dataclass(eq=False)
class PendingWait:
    """Somebody wants data that was captured after `since`."""

    since: int
    is_exact: bool  # simulated time is known only as of its last message, so `since` waits for the next
    body_only: bool
    done: Callable[[], object]


class SensorThread:
    """Polls the sensors in its own thread, so that no amount of data delays the one that cancels goals."""

    def __init__(self, config: Config, plan: FloorPlan, sensors: Sensors) -> None:
        self.lock = threading.RLock()  # guards the belief and the body
        self.belief = Belief(config, plan)
        self.body = Proprioception(config, sensors, self.belief)
        self.maps = FloorMaps(sensors, config.base.map_topic, config.frames.map) if config.base else None
        labels = Labels(config.perception)
        self._source = partial(Source, config=config, sensors=sensors, labels=labels, home=self.belief.home)
        self._observers = [self._source(*named) for named in enabled_observers(config, sensors)]
        self._switches: dict[tuple[str, str, bool], Source] = {}
        self.failure: str | None = None
        self.waits: set[PendingWait] = set()
        self._sensors, self._idle_sec = sensors, 1 / config.perception.rate_hz
        self._jumps = self._jumps_of_sources = sensors.clock.jumps
        self._body_read_at = 0
        self._wake, self._running = threading.Event(), True
        self._thread: threading.Thread | None = None
        self.follow_switches()

    @property
    def sources(self) -> list[Source]:
        return [*self._observers, *self._switches.values()]

    def follow_switches(self) -> None:
        """Listen to the state of each piece that has one. For the ROS thread."""
        switches = ((name, piece.switch) for name, piece in self.belief.home.plan.furniture.items())
        wanted = [(name, it.state_topic, it.inverted) for name, it in switches if it and it.state_topic]
        self._switches = {
            key: self._switches.get(key) or self._source(f"switch {key[0]}", SwitchObserver(self._sensors, *key))
            for key in wanted
        }

    def start(self, after_each_poll: Callable[[], None]) -> None:
        self._thread = threading.Thread(target=self._run, args=[after_each_poll], name="senses", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._running = False
        self._wake.set()
        if self._thread:
            self._thread.join(5)
        for source in self.sources:
            source.observer.close()

    def expect(self, body_only: bool, done: Callable[[], object], since: int | None = None) -> PendingWait:
        with self.lock:
            self.read_body()
            wait = PendingWait(self._sensors.clock.now(), not self._sensors.clock.is_simulated, body_only, done)
            if since is not None and since <= wait.since:  # or the clock has jumped back
                wait.since, wait.is_exact = since, True
            self.waits.add(wait)
        self._wake.set()
        return wait

    def read_body(self) -> None:
        """With the lock held."""
        now = self._body_read_at = self._sensors.clock.now()
        if self._jumps != self._sensors.clock.jumps:
            self._jumps = self._sensors.clock.jumps
            self.body.read()  # what is still queued is from before the jump
            for dated in (self._sensors.transforms, self.body, self.belief):
                dated.forget_times()
            for wait in self.waits:
                wait.since = now
        self.body.read()

    def read_body_or_tf(self) -> None:
        """For the threads that stop the robot, which must not wait for the lock."""
        if self.lock.acquire(blocking=False):
            try:
                self.read_body()
            finally:
                self.lock.release()
        else:
            self._sensors.read_tf()

    def has_recent_body(self) -> bool:
        """Never in simulated time, which is known only as of its last message."""
        if self._sensors.clock.is_simulated:
            return False
        with self.lock:
            wait = PendingWait(self._sensors.clock.now() - RECENT_NS, True, True, lambda: None)
            was_just_read = self._jumps == self._sensors.clock.jumps and self._body_read_at > wait.since
            if was_just_read and self._is_over(wait):
                return True
            self.read_body()
            return self._is_over(wait)

    def has_seen_the_last_change(self) -> bool:
        with self.lock:
            return all(self.belief.has_seen_the_last_change(s.name) for s in self.sources if s.observer.steady)

    def states(self) -> dict[Fact, bool]:
        return {fact: true for source in self.sources for fact, true in source.states.items()}

    def awaited(self, wait: PendingWait) -> str | None:
        """What has sent nothing since the wait began. With the lock held."""
        if not wait.is_exact:
            return self._sensors.clock.problem() or "the simulated time on /clock stands still"
        if silent := self.body.awaited(wait.since):
            return silent
        for source in self._steady_sources(wait):
            if not self.belief.tracker(source.name).has_looked(wait.since / 1e9):
                return f"{source.name}: {source.problem() or 'nothing new has come'}"
        return None

    def awaits_a_slow_detector(self, wait: PendingWait) -> bool:
        """Whether one that is alive has yet to deliver the frames that this wait needs."""
        with self.lock:
            slow = [source for source in self._steady_sources(wait) if source.pace.is_slow and not source.is_silent()]
            return not all(self.belief.tracker(source.name).has_settled(wait.since / 1e9) for source in slow)

    def _steady_sources(self, wait: PendingWait) -> list[Source]:
        return [] if wait.body_only else [source for source in self.sources if source.observer.steady]

    def _run(self, after_each_poll: Callable[[], None]) -> None:
        while self._running:
            self._wake.clear()
            try:
                self._poll()
                after_each_poll()
                self.failure = None
            except Exception as error:
                if not self._sensors.node.context.ok():
                    return
                if repr(error) != self.failure:
                    log.exception("reading the sensors failed")
                self.failure = repr(error)
            if self._running:
                self._wake.wait(self._rest_sec())

    def _rest_sec(self) -> float:
        with self.lock:
            if not self.waits:
                return self._idle_sec
            return min(PATIENT_SEC, self._idle_sec) if all(map(self.awaits_a_slow_detector, self.waits)) else EAGER_SEC

    def _poll(self) -> None:
        with self.lock:
            self.read_body()
        if self._jumps_of_sources != self._jumps:
            self._jumps_of_sources = self._jumps
            for source in self.sources:
                source.forget_times()
        for camera in self._sensors.cameras.values():
            camera.keep_a_frame()
        if self.maps:
            self.maps.poll()
            self.belief.home.floor_map = self.maps.latest
        for source in self.sources:
            looks = source.poll()
            with self.lock:
                if looks:
                    self.belief.tracker(source.name).reliability.period_sec = source.pace.period_sec
                for look in looks if self._jumps_of_sources == self._jumps else ():
                    self.belief.see(look)
                if source.is_silent():
                    self.belief.lose_sight(source.name)
        with self.lock:
            for wait in [wait for wait in self.waits if self._is_over(wait)]:
                self.waits.remove(wait)
                wait.done()

    def _is_over(self, wait: PendingWait) -> bool:
        now = self._sensors.clock.now()
        if not wait.is_exact and now != wait.since:
            wait.since, wait.is_exact = now, True
        trackers = [self.belief.tracker(source.name) for source in self._steady_sources(wait)]
        touches = [grip.touch for grip in self.belief.grips.values()]
        return (
            all(tracker.has_settled(wait.since / 1e9) for tracker in trackers)
            and all(it.at_rest or it.stamp > (wait.since + HANDS_SETTLE_NS) / 1e9 for it in touches)
            and not self.awaited(wait)
        )
