"""What the robot's sensors send while the bridge is measured."""

from __future__ import annotations

from typing import NamedTuple

NAMESPACE = "/planbridge_bench"  # so that no goal can reach a real robot
TF_HZ, DETECTOR_HZ = 200, 2
HD, TEN_TIMES_HD = (1280, 720), (4048, 2277)


class Load(NamedTuple):
    name: str
    camera: tuple[int, int] | None = None
    camera_hz: int = 30
    transforms: int = 1  # in each TF message
    things: int = 0
    list_length: int = 1  # of the lists with which delays are measured; 0 if they are not


LOADS = {
    "camera": Load("720p", HD),  # first, since a goal that rosbridge has lost costs it CPU from then on
    "tf": Load("TF alone"),
    "things": Load("720p, 200 things", HD, things=200),
    "camera-x10": Load("10 × 720p at 10 Hz", TEN_TIMES_HD, camera_hz=10, transforms=10, list_length=10),
    "things-x10": Load(
        "10 × 720p at 3 Hz, 2,000 things", TEN_TIMES_HD, camera_hz=3, transforms=10, things=2000, list_length=0
    ),
}
