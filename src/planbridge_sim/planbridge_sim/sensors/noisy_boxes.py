"""What an imperfect detector makes of a picture: boxes that are off, some missing, and some with a wrong name."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from planbridge_scene.geometry import Array
from planbridge_sim.files.world_file import label_of
from planbridge_sim.options import Options
from planbridge_sim.physics.body import Body
from planbridge_sim.sensors.rendering import Pinhole

BOX_ERROR = 0.04  # of each edge, as a share of the box's size
FURNITURE_RANGE = 5.0
ENOUGH_OF_IT = 0.12  # of the points over a piece, of which about half face away
_OVER_A_BOX = 0.98 * np.array([it for it in product(np.linspace(-1, 1, 5), repeat=3) if max(map(abs, it)) == 1])
OTHER_FURNITURE = ("table", "desk", "chair", "bench", "cabinet", "shelf", "sofa")
OTHER_THINGS = ("ball", "box", "bottle", "cup", "peach", "toy", "can")


class LabelledBox(NamedTuple):
    """A box in the picture's pixels, and the name that the detector gives it."""

    label: str
    low: Array  # left and top
    high: Array
    surface: Array  # the middle of what shows of it, in the optical frame
    is_furniture: bool = False


def furniture_in_view(body: Body, lens: Pinhole) -> Iterator[LabelledBox]:
    """Round the part of each piece that no wall or other piece hides."""
    camera, solids = body.pose_of(body.robot.file.frames.camera), body.home.solids()
    back, owners = camera.inverse(), np.array(solids.owners)
    for name, piece in body.home.world.furniture.items():
        whole = piece.model_copy(update={"underside": 0.0 if piece.underside < 1 else piece.underside}).box
        points = whole.pose.apply(_OVER_A_BOX * whole.size / 2)
        points = points[lens.sees(back.apply(points))]
        if len(points) and whole.distance(camera.position) < FURNITURE_RANGE:
            points = points[(solids.ray_hits(camera.position, points - camera.position)[:, owners != name] >= 1).all(1)]
            if len(points) >= ENOUGH_OF_IT * len(_OVER_A_BOX):
                pixels, middle = lens.project(back.apply(points)), back.apply(points.mean(axis=0))
                yield LabelledBox(label_of(name), pixels.min(axis=0), pixels.max(axis=0), middle, is_furniture=True)


def with_mistakes(boxes: list[LabelledBox], options: Options, random: np.random.Generator) -> Iterator[LabelledBox]:
    """Drops and misnames boxes at the rates in `options`, and jitters the corners of all that are left."""
    for box in boxes:
        if random.random() < options.miss_rate:
            continue
        if random.random() < options.wrong_name_rate:
            box = box._replace(label=str(random.choice(OTHER_FURNITURE if box.is_furniture else OTHER_THINGS)))
        errors = random.normal(0, BOX_ERROR, (2, 2)) * (box.high - box.low)
        yield box._replace(low=box.low + errors[0], high=box.high + errors[1])
