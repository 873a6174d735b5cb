"""A labelled picture of the home, drawn from the simulator's truth."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from planbridge_scene.geometry import Array, Box, Pose, point
from planbridge_scene.yaml_file import read_yaml
from planbridge_sim.files.robot import SimRobot
from planbridge_sim.files.world_file import PersonEntry, WorldFile, label_of
from planbridge_sim.motion.roadmap import Roadmap
from planbridge_sim.physics.body import Body
from planbridge_sim.physics.kinematic_body import KinematicBody
from planbridge_sim.picture.labels import Label, draw_labels
from planbridge_sim.sensors.rendering import SUN, Pinhole, Rendering, render
from planbridge_sim.sensors.visuals import Visual, visuals_of

SIZE = 1280, 960
OVERSAMPLING = 1.5
CUT_WALLS_AT = 0.5
VIEWPOINT = np.array([0.11, 0.62, 1.0])


def home_png(truth: Mapping[str, Any]) -> bytes:
    """A PNG of the home from above at a slant, with its walls cut low."""
    body = _restore(truth)
    x1, y1, x2, y2 = body.home.world.bounds
    corners = np.array([(x, y, z) for x in (x1 - 0.1, x2 + 0.1) for y in (y1 - 0.1, y2 + 0.1) for z in (0, 1.1)])
    shapes = visuals_of(body, CUT_WALLS_AT)
    camera, lens = _framing(corners, VIEWPOINT, *(int(side * OVERSAMPLING) for side in SIZE))
    view = render(shapes, camera, lens)
    shade = _shadows(shapes, view, camera, lens, corners) * _outlines(view)
    pixels = cv2.resize((view.colours(shapes) * shade[..., None]).astype(np.uint8), SIZE, interpolation=cv2.INTER_AREA)
    back = camera.inverse()
    labels = [
        Label(text, kind, lens.project(back.apply(where)) / OVERSAMPLING) for text, kind, where in _names(body, truth)
    ]
    draw_labels(pixels, labels)
    return cv2.imencode(".png", cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR))[1].tobytes()


def _restore(truth: Mapping[str, Any]) -> Body:
    world = read_yaml(Path(truth["files"]["world"]), WorldFile)
    body = KinematicBody(SimRobot(Path(truth["files"]["robot"])), world)
    home, robot = body.home, truth["robot"]
    body.put(Pose.at(robot["x"], robot["y"], 0, robot["yaw"]), robot["joints"])
    home.openings, home.switched_on = truth["openings"], truth["switched_on"]
    home.people = {name: PersonEntry.model_validate(person) for name, person in truth["people"].items()}
    for name, thing in truth["things"].items():
        home.things[name].pose = Pose.from_quaternion(thing["position"], thing["orientation"])
        home.things[name].support = tuple(thing["support"]) if thing["support"] else None
    return body


def _framing(corners: Array, direction: Array, width: int, height: int) -> tuple[Pose, Pinhole]:
    """A camera that looks at some points from far away in a direction, and just takes them all in."""
    ahead = -direction / np.linalg.norm(direction)
    right = np.cross(ahead, (0, 0, 1)) / math.hypot(*ahead[:2])
    distance = 3 * np.linalg.norm(np.ptp(corners, axis=0))
    camera = Pose(corners.mean(0) - distance * ahead, np.column_stack([right, np.cross(ahead, right), ahead]))
    seen = camera.inverse().apply(corners)
    slopes = seen[:, :2] / seen[:, 2:]
    camera @= Pose.at(*distance * (slopes.min(0) + slopes.max(0)) / 2)
    seen = camera.inverse().apply(corners)
    slope = (np.abs(seen[:, :2] / seen[:, 2:]) * (1, width / height)).max()
    return camera, Pinhole(width, height, math.degrees(2 * math.atan(slope * 1.05)))


def _shadows(shapes: Sequence[Visual], view: Rendering, camera: Pose, lens: Pinhole, corners: Array) -> Array:
    """How much light reaches each pixel, from a second view as the sun has it."""
    sun, sun_lens = _framing(corners, SUN, 1200, 1200)
    lit_depth, into = render(shapes, sun, sun_lens).depth, sun.inverse() @ camera
    (across, down), depth = lens.slopes(), np.where(view.index < 0, 0, view.depth)
    rows = zip(into.rotation.tolist(), into.position.tolist(), strict=True)
    x, y, z = (depth * (a * across + b * down + c) + shift for (a, b, c), shift in rows)
    columns, lines = (part / z * sun_lens.focal + sun_lens.centre[0] for part in (x, y))
    nearest = cv2.remap(lit_depth, columns, lines, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)
    shaded = ((z > nearest + 0.04) | (view.sunlight < 0)) & (view.index >= 0)
    return np.asarray(1 - 0.17 * cv2.GaussianBlur(shaded.astype(np.float32), (0, 0), 2))


def _outlines(view: Rendering) -> NDArray[np.float32]:
    """Darker where one surface ends in front of another."""
    depth = np.minimum(view.depth, 1e4)
    return np.where(np.abs(cv2.Laplacian(depth, cv2.CV_32F)) > 0.03, np.float32(0.78), np.float32(1))


def _names(body: Body, truth: Mapping[str, Any]) -> Iterator[tuple[str, str, Sequence[float] | Array]]:
    home = body.home
    contents: dict[str, list[str]] = {}
    for name, thing in home.things.items():
        label = thing.entry.label or label_of(name)
        if thing.support and thing.support[0] == "inside" and thing.support[1] in home.world.furniture:
            contents.setdefault(thing.support[1], []).append(label)
        else:
            yield label + (" (held)" if name in truth["held"] else ""), "thing", thing.pose.position
    for name, piece in home.world.furniture.items():
        text = label_of(name) + (" (on)" if home.switched_on.get(name) else "")
        if name in contents:
            text += ": " + ", ".join(contents[name][:8]) + (", ..." if len(contents[name]) > 8 else "")
        yield text, "furniture", piece.frame.apply((-piece.size[0] / 4, 0, piece.size[2]))
    for name, person in home.people.items():
        yield label_of(name), "furniture", (*person.at, person.box.top - 0.05)
    if home.world.dock:
        yield "dock", "furniture", (*home.world.dock.at, 0.0)
    yield "robot", "furniture", body.base.apply((0, 0, 0.26))
    clutter = [box for _, box in home.obstacles()] + [Box(point(body.base.position), (0.8, 0.8, 1))]
    floor = Roadmap(clutter, 0)
    for name, room in home.world.rooms.items():
        xs, ys = np.linspace(np.min(room.polygon, axis=0), np.max(room.polygon, axis=0), 11).T.tolist()
        clearest = max(filter(room.contains, product(xs, ys)), key=floor.room_at, default=room.polygon[0])
        yield name.replace("_", " ").upper(), "room", (*clearest, 0)
