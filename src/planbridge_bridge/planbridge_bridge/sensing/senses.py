"""What the robot knows of itself and its surroundings, for skills and for the planner."""

from __future__ import annotations

import asyncio
import contextlib
import copy
import math
import time
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Any

from rclpy.clock import Clock, ClockType

from planbridge_bridge.config.floor_plan import FloorPlan
from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.perception.description import Description
from planbridge_bridge.perception.look import Look
from planbridge_bridge.perception.sight import screened, screens_among, unobstructed
from planbridge_bridge.perception.sweep import ViewSweep
from planbridge_bridge.perception.touch import Touch
from planbridge_bridge.perception.view import Mask, View
from planbridge_bridge.sensing.battery import BatteryMonitor
from planbridge_bridge.sensing.belief_store import BeliefStore
from planbridge_bridge.sensing.camera import RECENT_SEC
from planbridge_bridge.sensing.detector_prompts import Seeking
from planbridge_bridge.sensing.markers import Markers
from planbridge_bridge.sensing.sensor_thread import PATIENT_SEC, SensorThread
from planbridge_bridge.sensing.sensors import MATCH_SEC, Sensors
from planbridge_bridge.store.home_files import HomeFiles
from planbridge_bridge.world import SensorError, SilentSensorError, WorldState
from planbridge_protocol.session import Encoded
from planbridge_scene.bddl import write_bddl
from planbridge_scene.geometry import Array, Pose
from planbridge_scene.graph import write_graph
from planbridge_scene.scene import Fact, Scene

if TYPE_CHECKING:
    from planbridge_bridge.mapping.depth_frame import DepthFrame
    from planbridge_bridge.sensing.depth_frames import DepthCamera

BODY_AT_REST_SEC = 1
JUST_NOW_SEC = 0.1
ROUND_A_LOAD = 0.03
SLOW_LOOK_SEC = 90  # the longest that a slow detector's frames are waited for

_DESCRIBING = ThreadPoolExecutor(thread_name_prefix="describe")


class Senses:
    """The way in to perception: gives the `WorldState`, at once or after waiting for fresh data.

    It is made and closed on the ROS thread. Its other methods are for any thread.
    """

    def __init__(self, node: Any, config: Config, remembers: bool = False) -> None:
        self._node, self._config = node, config
        self.home_files = HomeFiles(config)
        plan = self.home_files.read()
        self.sensors = Sensors(node, config)
        try:
            self._watch = SensorThread(config, plan, self.sensors)
        except BaseException:
            self.sensors.close()
            raise
        self.battery = BatteryMonitor(self.sensors, config.base.battery) if config.base else None
        self._belief = self._watch.belief
        self._depth_cameras: dict[str, DepthCamera] = {}
        for name in config.perception.depth_cameras:
            from planbridge_bridge.sensing import depth_frames  # OpenCV takes long to load

            self._depth_cameras[name] = depth_frames.DepthCamera(config, self.sensors, name)
        self.can_look = any(source.observer.steady for source in self._watch.sources)
        self._description = Description(config, self._belief, self.can_look)
        self._last_wait_since, self._last_wait_ended = 0, -math.inf
        self._written: tuple[Scene, dict[str, Any]] | None = None
        self._memory = BeliefStore(node, config, self._watch, self._description) if remembers else None
        if self._memory:
            self._memory.recall()
        self.seeking = Seeking(node, config, self._watch)
        self._markers = Markers(node, config, self.world)
        steady = Clock(clock_type=ClockType.STEADY_TIME)  # simulated time may not be running
        self._timer = node.create_timer(MATCH_SEC, self._match_publishers, clock=steady)
        self._watch.start(self._after_each_poll)

    def close(self) -> None:
        self._node.destroy_timer(self._timer)
        self._watch.close()
        if self._memory:
            self._memory.close()
        self.seeking.close()
        self._markers.close()
        self.sensors.close()

    @property
    def floor_plan(self) -> FloorPlan:
        return self._belief.home.plan

    def set_floor_plan(self, plan: FloorPlan, renamed: Mapping[str, str] | None = None) -> None:
        """`renamed` gives the new name of each piece or room that has one, by its old name."""
        with self._watch.lock:
            self._belief.rearrange(plan, renamed or {})
            self._description.rename(renamed or {})

    def world(self) -> WorldState:
        """Raises SensorError if the pose of the base or of a hand, or what a hand feels, is missing or stale."""
        with self._watch.lock:
            self._watch.read_body()
            base, hands = self._watch.body.base(), self._watch.body.hands()
            scene, pieces = self._description.scene(self._watch.states()), self._belief.home.pieces
            plan = self.floor_plan
            return WorldState(
                base=base,
                hands=hands,
                things=self._description.things(),
                furniture=plan.furniture,
                openings={name: piece.opening for name, piece in pieces.items() if piece.furniture.handled},
                floors={room: self._belief.home.floors[room] for room in plan.rooms},
                floor_map=self._belief.home.floor_map,
                scene=scene.copy(),
                near=self._description.near(base),
                rooms=plan.rooms,
                places=plan.places,
                zones=plan.zones,
            )

    async def fresh(self, timeout_sec: float = 5, still: bool = False) -> WorldState:
        """The world as sensed after this call, once every detector's frames have settled what is where.

        The timeout does not cut short a slow detector that goes on delivering. `still` says that no base, arm or camera
        has moved since the last wait for fresh data. If that has only just ended, the frames since its start count.
        """
        is_just_over = still and time.monotonic() - self._last_wait_ended < JUST_NOW_SEC
        return await self._fresh(timeout_sec, body_only=False, since=self._last_wait_since if is_just_over else None)

    async def fresh_body(self, timeout_sec: float = 5) -> WorldState:
        """The same for TF and the hands alone."""
        return await self._fresh(timeout_sec, body_only=True)

    async def recent_body(self, timeout_sec: float = 5) -> WorldState:
        """As `fresh_body`, for a robot that stands still: what was sensed a moment before the call will do."""
        return self.world() if self._watch.has_recent_body() else await self.fresh_body(timeout_sec)

    async def require_recent_body(self) -> None:
        """As `recent_body`, for a caller that may have no use for the scene."""
        if not self._watch.has_recent_body():
            await self.fresh_body()

    async def look_after_a_stop(self) -> None:
        """Waits for TF and the hands, and for the detectors only if a hand has just changed the scene."""
        await self.fresh_body(BODY_AT_REST_SEC)
        if not self._watch.has_seen_the_last_change():
            await self.fresh()

    async def depth_frames(self, since: int | None = None) -> list[DepthFrame]:
        """One of each camera whose depth is published, without the robot and its load. Raises SensorError.

        They are taken after this call, or after the ROS time `since`.
        """
        since, world = self.sensors.clock.now() if since is None else since, self.world()
        loads = {arm: world.things[it.held].box.grown(ROUND_A_LOAD) for arm, it in world.hands.items() if it.held}
        return [await it.frame_after(since, loads) for it in self._depth_cameras.values() if not it.problem()]

    def depth_views(self) -> dict[str, View]:
        """The present view of each camera whose depth is published. Raises SensorError if there is none."""
        self._watch.read_body_or_tf()
        problems = {name: camera.problem() for name, camera in self._depth_cameras.items()}
        if all(problems.values()):
            raise SilentSensorError(f"there is no depth: {'; '.join(map(str, problems.values()))}")
        return {name: self.sensors.view(name) for name, problem in problems.items() if not problem}

    def recent_looks(self) -> list[Look]:
        """The detectors' last few frames, with the furniture that they name."""
        with self._watch.lock:
            return list(self._belief.recent_looks)

    def pose_of(self, frame: str) -> Pose:
        """In the map frame. It never waits for a detector's frame to be worked off."""
        self._watch.read_body_or_tf()
        return self.sensors.present(frame)

    @contextlib.contextmanager
    def sweeping(self, surface: str) -> Iterator[ViewSweep]:
        """What is seen meanwhile of a piece or a floor makes one observation, unless the block is cut short."""
        with self._watch.lock:
            sweep = self._belief.begin_sweep(surface)
        try:
            yield sweep
            with self._watch.lock:
                sweep.end(self._config.perception.stale_sec)
        finally:
            with self._watch.lock:
                if not sweep.has_ended:
                    self._belief.sweep = None

    def forget_sweep(self) -> None:
        """What a finished sweep has shown, and is out of view now, is only remembered from here on."""
        with self._watch.lock:
            if self._belief.sweep and self._belief.sweep.has_ended:
                self._belief.sweep = None

    def views(self) -> dict[str, View]:
        """The present view of each camera through which a detector has seen."""
        self._watch.read_body_or_tf()
        return {source.camera: source.view() for source in self._watch.sources if source.camera}

    def unobstructed(self, eye: Array, points: Array) -> Mask:
        """Which points no wall, furniture, person or large thing would hide."""
        with self._watch.lock:
            screens = screens_among(self._belief.tracks)
        return unobstructed(self._belief.home, eye, points) & ~screened(eye, points, screens)

    def detects_handles(self) -> bool:
        """Whether a detector has ever shown a door's handle."""
        return self._belief.doors.detects_handles

    def touch(self, arm: str) -> Touch:
        """As last felt. Raises SensorError if that was too long ago."""
        with self._watch.lock:
            self._watch.read_body()
            self._watch.body.hands()
            return copy.copy(self._belief.grips[arm].touch)

    def has_hold(self, arm: str) -> bool:
        """Whether what the hand feels fits a thing or a handle that is believed to be there."""
        with self._watch.lock:
            return bool(self._belief.grips[arm].held or self._belief.grips[arm].handle)

    def gripping(self, arm: str, name: str | None) -> None:
        """The hand is about to close on this thing, or on None: a handle or nothing, which never count as held.

        UNKNOWN says that it has just squeezed, and met something.
        """
        with self._watch.lock:
            self._watch.read_body()
            self._belief.grips[arm].aim(name, self.sensors.clock.now() / 1e9)

    def assume(self, facts: Iterable[Fact], true: bool) -> None:
        """Believe what no sensor observes. Whatever one does observe stays as it is sensed."""
        with self._watch.lock:
            self._description.assume(facts, true)

    def environment(self, picture_age_sec: float = RECENT_SEC) -> dict[str, Any]:
        """As the protocol has it, without whatever is not known for the present. It encodes images, so it blocks."""
        if not self.sensors.cameras:
            return {**self._described(), "image": []}
        described = _DESCRIBING.submit(self._described)  # meanwhile, since OpenCV releases the GIL
        pictures = self.pictures(picture_age_sec)
        return {**described.result(), "image": pictures}

    def _described(self) -> dict[str, Any]:
        with self._watch.lock:
            self._watch.read_body()
            state = self._agent_state()
            scene = self._description.scene(self._watch.states())
        return {**self._written_form(scene), "agent_state": state}

    def has_pictures(self) -> bool:
        """Whether each camera has sent one."""
        return all(camera.has_sent() for camera in self.sensors.cameras.values())

    def pictures(self, age_sec: float = 0) -> list[str]:
        """A JPEG in Base64 from each camera that has a present one: its newest, or one of at most this age."""
        size, quality = self._config.perception.image_size, self._config.perception.image_quality
        cameras = self.sensors.cameras.values()
        return list(filter(None, (camera.jpeg(size, quality, age_sec) for camera in cameras)))

    def health(self) -> dict[str, str | None]:
        """For each source, what is wrong with it, or None."""
        self._watch.read_body_or_tf()
        health = self._watch.body.health()
        if self.sensors.clock.is_simulated:
            health["clock"] = self.sensors.clock.problem()
        if self._watch.maps:
            health["map"] = self._watch.maps.problem()
        health.update({f"camera {name}": camera.problem() for name, camera in self.sensors.cameras.items()})
        health.update({source.name: source.problem() for source in self._watch.sources})
        health["perception"] = self._watch.failure
        return health

    def gaps_in_the_scene(self) -> list[str]:
        """The faults of the sensors that tell which things there are, and where."""
        health = self.health()
        needed = [
            "tf",
            *(source.name for source in self._watch.sources if source.observer.steady or source.impossible()),
        ]
        return [f"{name}: {health[name]}" for name in needed if health[name]]

    def impossible_sights(self) -> list[str]:
        """What the detectors have lately shown that cannot be so."""
        return [f"{source.name}: {what}" for source in self._watch.sources if (what := source.impossible())]

    def _match_publishers(self) -> None:
        self._watch.follow_switches()
        self.sensors.match_publishers()

    def _after_each_poll(self) -> None:
        self._markers.show()
        if not self._watch.waits:  # then there is time to write the scene before it is asked for
            with self._watch.lock:
                scene = self._description.scene(self._watch.states())
            self._written_form(scene)
            if self._memory:
                self._memory.keep(scene)

    def _written_form(self, scene: Scene) -> dict[str, Any]:
        if (written := self._written) is None or written[0] is not scene:
            written = self._written = scene, {"bddl": write_bddl(scene), "graph": Encoded(write_graph(scene))}
        return written[1]

    async def _fresh(self, timeout_sec: float, body_only: bool, since: int | None = None) -> WorldState:
        loop, over = asyncio.get_running_loop(), asyncio.Event()
        wait = self._watch.expect(body_only, lambda: loop.call_soon_threadsafe(over.set), since)
        try:
            with contextlib.suppress(asyncio.TimeoutError):
                await asyncio.wait_for(over.wait(), timeout_sec)
            latest = loop.time() + SLOW_LOOK_SEC
            while not over.is_set() and loop.time() < latest and self._watch.awaits_a_slow_detector(wait):
                await asyncio.sleep(PATIENT_SEC)
        finally:
            with self._watch.lock:
                self._watch.waits.discard(wait)
        with self._watch.lock:
            # A noisy detector may not settle in time. What it has seen since the call is then the best there is.
            if not over.is_set() and (silent := self._watch.failure or self._watch.awaited(wait)):
                raise SilentSensorError(f"no fresh sensor data within {timeout_sec:g} s: {silent}")
        self._last_wait_since, self._last_wait_ended = wait.since, time.monotonic()
        return self.world()

    def _agent_state(self) -> dict[str, Any]:
        state: dict[str, Any] = {"grasp": [grip.held.name for grip in self._belief.grips.values() if grip.held]}
        if battery := self.battery and self.battery.as_json():
            state["battery"] = battery
        if not (self.can_look or (self._config.perception.can_detect and self._belief.tracks.named)):
            state["blind"] = True
        with contextlib.suppress(SensorError):
            self._watch.body.hands()
        with contextlib.suppress(SensorError):
            base = self._watch.body.base()
            state["near"] = sorted(self._description.near(base))
            if stand := self._description.stand(base):
                state["stand"] = stand
            cameras = [name for name, camera in self._config.perception.cameras.items() if camera.info]
            state["face"] = sorted(self._description.face([self.sensors.view(name) for name in cameras] or None))
        return state
