"""The benchmark's tasks and armless robot, and the simulator's camera without ROS."""

import numpy as np
from benchmarks.tabletop import tasks
from benchmarks.tabletop.robot import PICK_PLACE, TableRobot

from planbridge_models.sight.locating import points_of
from planbridge_scene.yaml_file import read_yaml
from planbridge_sim.files.built_in import find_file
from planbridge_sim.files.robot import SimRobot
from planbridge_sim.files.world_file import WALL_HEIGHT, WorldFile
from planbridge_sim.physics.kinematic_body import KinematicBody
from planbridge_sim.sensors.rendering import Pinhole, render
from planbridge_sim.sensors.visuals import visuals_of

__all__ = ["PICK_PLACE", "SIZES", "TableRobot", "photographed", "tabletop", "tasks"]

SIZES = {"block": (0.05, 0.05, 0.05), "plate": (0.24, 0.24, 0.015), "fish": (0.1, 0.04, 0.035)}


def tabletop():
    return KinematicBody(
        SimRobot(find_file("robot", "tabletop_arm")), read_yaml(find_file("world", "tabletop"), WorldFile)
    )


def photographed(body, scale=1, noise=None):
    """The picture, each pixel's point, and the eye."""
    camera = body.robot.file.camera
    lens = Pinhole(scale * camera.width, scale * camera.height, camera.field_of_view_deg)
    shapes, pose = visuals_of(body, WALL_HEIGHT), body.pose_of(body.robot.file.frames.camera)
    view = render(shapes, pose, lens)
    depth = np.where(np.isfinite(view.depth), view.depth.round(3), np.nan)
    if noise:
        depth = np.where(noise.random(depth.shape) < 0.01, np.nan, depth + noise.normal(0, 0.001, depth.shape))
    return view.colours(shapes), points_of(depth, (lens.focal, lens.focal), lens.centre, pose), pose.position
