"""Depth frames that a real camera took, with poses, put on a level floor."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from planbridge_bridge.mapping.depth_frame import DepthFrame
from planbridge_bridge.perception.view import Lens, View
from planbridge_scene.geometry import Array, Pose

SLAMBOOK = (518.0, 519.0), (325.5, 253.5)  # its focal lengths and centre, which are in no file
LAYOUTS = "pose.txt and depth/1.pgm, or camera-intrinsics.txt, frame-*.depth.png and frame-*.pose.txt"


def frames_in(folder: Path, every: int = 1) -> list[DepthFrame]:
    if (folder / "pose.txt").is_file():
        rows = np.loadtxt(folder / "pose.txt", ndmin=2)
        posed = [(folder / f"depth/{n}.pgm", Pose.from_quaternion(row[:3], row[3:])) for n, row in enumerate(rows, 1)]
        focal, centre = SLAMBOOK
    elif files := sorted(folder.glob("frame-*.depth.png")):
        matrices = [np.loadtxt(str(file).replace(".depth.png", ".pose.txt")) for file in files]
        posed = [(file, Pose(matrix[:3, 3], matrix[:3, :3])) for file, matrix in zip(files, matrices, strict=True)]
        (fx, _, cx), (_, fy, cy), _ = np.loadtxt(folder / "camera-intrinsics.txt").tolist()
        focal, centre = (fx, fy), (cx, cy)
    else:
        raise SystemExit(f"{folder} has no posed depth frames: it should hold {LAYOUTS}")
    frames = []
    for file, pose in posed[::every]:
        if (raw := cv2.imread(str(file), cv2.IMREAD_UNCHANGED)) is None:
            raise SystemExit(f"{file} cannot be read")
        depth = np.where((raw > 0) & (raw < 65535), raw * np.float32(0.001), np.float32(np.nan))
        frames.append(DepthFrame(depth, View(pose, Lens((raw.shape[1], raw.shape[0]), focal, centre, (0.3, 4.0)))))
    floor = _floor(frames).inverse()
    return [replace(frame, view=replace(frame.view, pose=floor @ frame.view.pose)) for frame in frames]


def _floor(frames: list[DepthFrame]) -> Pose:
    """A camera in the hand is about upright. Most surfaces that are about level then are level; the floor is lowest."""
    samples = [_surfaces(frame) for frame in frames[:: len(frames) // 25 + 1]]
    points, normals = (np.concatenate(part) for part in zip(*samples, strict=True))
    up = -np.mean([frame.view.pose.rotation[:, 1] for frame in frames], axis=0)
    for within in (0.7, 0.8, 0.9, 0.95, 0.97, 0.97):
        up = normals[normals @ up > within * np.linalg.norm(up)].mean(axis=0)
        up /= np.linalg.norm(up)
    level = points[normals @ up > 0.95]
    height = float(np.quantile(level @ up, 0.03))
    for within in (0.12, 0.06, 0.04):
        floor = level[np.abs(level @ up - height) < within]
        normal = np.linalg.eigh(np.cov(floor.T))[1][:, 0]
        up = normal * np.sign(normal @ up)
        height = float(np.median(floor @ up))
    ahead = np.cross(up, frames[0].view.pose.rotation[:, 0])
    ahead /= np.linalg.norm(ahead)
    return Pose(up * height, np.column_stack([ahead, np.cross(up, ahead), up]))


def _surfaces(frame: DepthFrame) -> tuple[Array, Array]:
    """Points, and their normals towards the camera."""
    points = frame.points(12)
    normals = np.cross(points[2:, 1:-1] - points[:-2, 1:-1], points[1:-1, 2:] - points[1:-1, :-2])
    is_known = np.isfinite(normals).all(axis=-1) & (frame.depth[::12, ::12][1:-1, 1:-1] < 4)
    return points[1:-1, 1:-1][is_known], normals[is_known] / np.linalg.norm(normals[is_known], axis=1, keepdims=True)
