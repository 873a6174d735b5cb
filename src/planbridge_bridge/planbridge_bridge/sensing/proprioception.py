"""The robot's own state: where its base and its hands are, and what the hands feel."""

from __future__ import annotations

import contextlib
import math
from collections import deque

from sensor_msgs.msg import JointState

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.perception.belief import Belief
from planbridge_bridge.perception.touches.vacuum import SEALED, VENTED
from planbridge_bridge.sensing.cdr import read_joint_positions
from planbridge_bridge.sensing.sensors import Sensors
from planbridge_bridge.sensing.transforms import RESTART_NS, NotYetError
from planbridge_bridge.sensing.vacuum import VacuumSignal
from planbridge_bridge.world import Hand, SensorError
from planbridge_scene.geometry import Pose
from planbridge_scene.yaml_file import suggest

SAMPLE_NS = 20_000_000  # hands need not be followed more closely than this
MAX_WAITING = 200
MAX_JOINT_NAMES = 500


class Proprioception:
    """Pairs joint states and vacuum signals with TF at their stamps, and feeds them to the belief."""

    def __init__(self, config: Config, sensors: Sensors, belief: Belief) -> None:
        self._config, self._sensors, self._belief = config, sensors, belief
        topic = config.perception.joint_states
        self._joints = sensors.subscribe(JointState, topic, depth=MAX_WAITING) if config.arms else None
        self._grippers = {name: arm.gripper for name, arm in config.arms.items() if arm.gripper}
        self._vacuums = {
            name: VacuumSignal(name, arm.suction.vacuum, sensors) for name, arm in config.arms.items() if arm.suction
        }
        self._joint_names: frozenset[str] = frozenset()  # replaced, not changed: `health` holds no lock
        self._latest: dict[str, tuple[int, float]] = {}  # by arm: a stamp and a reading
        self._waiting: dict[str, deque[tuple[int, float]]] = {arm: deque(maxlen=MAX_WAITING) for arm in config.arms}

    def read(self) -> None:
        """Pass each new reading of a hand on to the belief, once TF says where the hand was at that time."""
        self._sensors.read_tf()
        for data in self._joints.take() if self._joints else ():
            self._note(*read_joint_positions(data))
        self._read_vacuums()
        for name, waiting in self._waiting.items():
            while waiting:
                stamp, reading = waiting[0]
                try:
                    arm = self._config.arms[name]
                    tool = self._sensors.transforms.at(arm.tool_frame, stamp) @ arm.grasp_point
                    self._belief.feel(name, stamp / 1e9, reading, tool)
                except NotYetError:
                    break
                except SensorError:
                    pass  # from before TF's history begins
                waiting.popleft()

    def forget_times(self) -> None:
        self._latest.clear()
        for vacuum in self._vacuums.values():
            vacuum.forget_times()
        for waiting in self._waiting.values():
            waiting.clear()

    def base(self) -> Pose:
        return self._sensors.present(self._config.frames.base)

    def hands(self) -> dict[str, Hand]:
        """It also brings what they carry to where they are now."""
        hands = {}
        for name, arm in self._config.arms.items():
            tool = self._sensors.present(arm.tool_frame) @ arm.grasp_point
            held = self._belief.carry(name, tool)
            reading = self._reading(name)
            hands[name] = Hand(tool, reading if arm.gripper else 0.0, held.name if held else None)
        return hands

    def awaited(self, since: int) -> str | None:
        """What has not been heard of after that time."""
        try:
            for frame in self._frames():
                if (stamp := self._sensors.stamp_of(frame)) is not None and stamp <= since:
                    return f"TF has no new pose of '{frame}'"
                self._sensors.present(frame)  # at first the links' histories may not overlap: AMCL dates its own ahead
            for name in self._config.arms:
                self._reading(name)
                if self._joints and self._belief.grips[name].touch.stamp <= since / 1e9:
                    if name in self._vacuums:
                        return f"nothing new is known from {self._vacuums[name].topic}"
                    return f"{self._joints.topic} has no new position of '{self._grippers[name].joint}'"
        except SensorError as error:
            return str(error)
        return None

    def health(self) -> dict[str, str | None]:
        health: dict[str, str | None] = {"tf": None, **({"joint states": None} if self._grippers else {})}
        health |= {f"vacuum {name}": None for name in self._vacuums}
        for source, check, names in (
            ("tf", self._sensors.stamp_of, self._frames()),
            ("joint states", self._width, list(self._grippers)),
            *((f"vacuum {name}", self._reading, [name]) for name in self._vacuums),
        ):
            try:
                for name in names:
                    check(name)
            except SensorError as error:
                health[source] = str(error)
        return health

    def _frames(self) -> list[str]:
        return [self._config.frames.base, *(arm.tool_frame for arm in self._config.arms.values())]

    def _note(self, stamp: int, positions: dict[str, float]) -> None:
        stamp = stamp or self._sensors.clock.now()
        if len(self._joint_names) < MAX_JOINT_NAMES:
            self._joint_names = self._joint_names.union(positions)
        for name, gripper in self._grippers.items():
            last = self._latest.get(name, (-RESTART_NS, 0.0))[0]
            width = gripper.width_at(positions)
            if not math.isfinite(width) or last - RESTART_NS < stamp < last + SAMPLE_NS:
                continue
            if stamp < last:
                self._waiting[name].clear()
                self._belief.grips[name].forget_times()
            self._latest[name] = stamp, max(width, 0.0)
            self._waiting[name].append(self._latest[name])

    def _read_vacuums(self) -> None:
        """Such a signal has no stamp, so it counts as of when it is read."""
        for name, vacuum in self._vacuums.items():
            now = self._sensors.clock.now()
            if name not in self._latest or now >= self._latest[name][0] + SAMPLE_NS:
                vacuum.read()
                with contextlib.suppress(SensorError):
                    self._latest[name] = now, self._reading(name)
                    self._waiting[name].append(self._latest[name])

    def _reading(self, name: str) -> float:
        if vacuum := self._vacuums.get(name):
            return SEALED if vacuum.is_sealed() else VENTED
        return self._width(name)

    def _width(self, name: str) -> float:
        assert self._joints
        joint, topic = self._grippers[name].joint, self._joints.topic
        if (latest := self._latest.get(name)) is None:
            for each in self._grippers[name].joints:
                if self._joint_names and each not in self._joint_names:
                    raise SensorError(f"{topic} has no joint '{each}'; {suggest(each, self._joint_names)}")
            raise SensorError(f"no position of '{joint}' has come: {self._joints.problem() or f'{topic} is silent'}")
        stamp, width = latest
        if fault := self._sensors.clock.fault(stamp):
            raise SensorError(f"the position of '{joint}' on {topic} {fault}")
        return width
