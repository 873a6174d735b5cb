"""What an object detector would find: in the whole home, or through the robot's camera."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from planbridge_scene.geometry import Point, Pose
from planbridge_sim.files.world_file import label_of
from planbridge_sim.physics.body import Body
from planbridge_sim.physics.home import HANDLE_SIZE, SimHome
from planbridge_sim.sensors.rendering import Pinhole
from planbridge_sim.solids import Solids, matrix

RANGE = 4.0
# Where rays are aimed, in half sizes: the centre, and towards the middle of each face.
SAMPLES = np.vstack([np.zeros(3), 0.8 * np.eye(3), -0.8 * np.eye(3)])
ENOUGH_SAMPLES = 2
# A person is also recognised by head and chest alone, as behind a table.
PERSON_SAMPLES = np.vstack([SAMPLES, [(0, side, up) for side in (-0.6, 0.6) for up in (0.3, 0.6)]])


@dataclass(frozen=True, eq=False)
class SimDetection:
    """One thing as a detector reports it, with its size in metres."""

    name: str  # the simulator's own; never published
    label: str
    colour: str | None
    pose: Pose  # on the map
    size: Point


def in_the_open(home: SimHome) -> list[SimDetection]:
    """Everything that is not shut away: things in the order of the world file, then people, then handles."""
    found = [
        SimDetection(name, thing.entry.label or label_of(name), thing.entry.colour, thing.pose, thing.entry.size)
        for name, thing in home.things.items()
        if not home.shut_away(thing)
    ]
    outlines = {name: home.outline_of(name) for name in home.people}
    found += [SimDetection(name, "person", None, box.pose, box.size) for name, box in outlines.items()]
    for name, opening in home.openings.items():
        found.append(
            SimDetection(f"{name} handle", "handle", None, home.world.furniture[name].handle(opening), HANDLE_SIZE)
        )
    return found


def in_view(body: Body, lens: Pinhole) -> list[SimDetection]:
    """What is in the picture, in range, and not hidden by walls, furniture, other things or the robot itself."""
    camera = body.pose_of(body.robot.file.frames.camera)
    back = camera.inverse()
    robot = body.robot.urdf.solids_at(body.link_poses()).moved(matrix(body.base))
    solids = Solids.join([body.home.solids(), robot])
    owners, found = np.array(solids.owners), []
    for sighting in in_the_open(body.home):
        samples = PERSON_SAMPLES if sighting.name in body.home.people else SAMPLES
        points = sighting.pose.apply(samples * sighting.size / 2)
        rays = points[lens.sees(back.apply(points))] - camera.position
        if len(rays) >= ENOUGH_SAMPLES and np.linalg.norm(rays[0]) < RANGE:
            clear = solids.ray_hits(camera.position, rays)[:, owners != sighting.name] >= 1
            if clear.all(1).sum() >= ENOUGH_SAMPLES:
                found.append(sighting)
    return found
