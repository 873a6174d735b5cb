"""Depth images of made-up scenes, by the simulator's renderer."""

import math

import numpy as np

from planbridge_bridge.mapping.depth_frame import DepthFrame
from planbridge_bridge.perception.pixel_boxes import PixelBox
from planbridge_bridge.perception.view import Lens, View
from planbridge_scene.geometry import Box, Pose, rotation_about
from planbridge_sim.sensors import rendering, visuals

TOP = 0.75
FLOOR = Box((0, 0, -0.05), (8, 8, 0.1)), "box"
TABLE = Box((0.1, 0, TOP - 0.02), (0.7, 1.2, 0.04)), "box"
SHARP, COARSE = rendering.Pinhole(640, 480, 62), rendering.Pinhole(320, 240, 96)


def standing(x, y, size, shape="box", yaw=0.0, on=TOP):
    return Box((x, y, on + size[2] / 2), size, yaw), shape


def camera(distance=0.85, height=1.35, at=TOP):
    """It looks along x, at a point over the origin."""
    pitch = math.atan2(height - at, distance)
    cos, sin = math.cos(pitch), math.sin(pitch)
    return Pose(np.array([-distance, 0, height]), np.array([[0, -sin, cos], [-1, 0, 0], [0, -cos, -sin]]))


def photograph(solids, pose=None, lens=SHARP, seed=0, noise=0.003, tilt_deg=0.0):
    """With noise, holes and flying pixels, and a TF that is tilted. Also the index of the solid in each pixel."""
    pose, random = pose or camera(), np.random.default_rng(seed)
    shown = rendering.render(
        [visuals.Visual(box.pose, box.size, (0, 0, 0), shape) for box, shape in solids], pose, lens
    )
    depth = np.where(np.isfinite(shown.depth), shown.depth, np.nan)
    beside = np.roll(depth, 1, axis=1)
    flies = (np.abs(beside - depth) > 0.15) & (random.random(depth.shape) < 0.3)
    depth = np.where(flies, depth + random.uniform(0.3, 0.7, depth.shape) * (beside - depth), depth)
    depth += random.normal(0, noise, depth.shape) * depth**2
    depth[random.random(depth.shape) < 0.01] = np.nan
    believed = Pose(pose.position, rotation_about((0.6, 0.8, 0), math.radians(tilt_deg)) @ pose.rotation)
    optics = Lens((lens.width, lens.height), (lens.focal, lens.focal), lens.centre, (0.1, 5))
    return DepthFrame(depth.astype(np.float32), View(believed, optics)), shown.index


def loose_box(mask, seed=0, error=0.15):
    rows, columns = np.nonzero(mask)
    corners = np.array([columns.min() - 0.5, rows.min() - 0.5, columns.max() + 0.5, rows.max() + 0.5])
    errors = np.random.default_rng(seed).uniform(-error, error, 4) * np.tile(corners[2:] - corners[:2], 2)
    return PixelBox.between(*(corners + errors).tolist())
