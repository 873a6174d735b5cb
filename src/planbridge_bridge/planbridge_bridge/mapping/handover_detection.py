"""Whether depth shows a hand at what the robot holds out. The frames must lack the robot and its load."""

from __future__ import annotations

import math

import cv2
import numpy as np

from planbridge_bridge.mapping.depth_frame import DepthFrame
from planbridge_scene.geometry import Box

# From the thing's box: a hand that is at it, one that goes out of sight behind the robot's, and the arm.
AT_IT, BEHIND_THE_HAND, FOREARM = 0.07, 0.14, 0.19
LEAST_AREA = 0.0003  # in square metres, as the camera sees it
MOST_AREA = 0.04  # more is the body of somebody who has only stepped up
THICK, MOSTLY = 0.15, 0.6
BORDER, THINNEST = 0.03, 0.012  # in radians: round what is blanked out, and of a hand


def is_reached_for(frame: DepthFrame, load: Box, person: Box) -> bool:
    """Whether something of the size of a hand and forearm comes to the load from the person's side."""
    seen, focal = np.isfinite(frame.depth), frame.view.lens.focal
    points, areas = frame.points()[seen], frame.depth[seen] ** 2 / np.prod(focal)
    local = np.abs(load.pose.inverse().apply(points)) - np.array(load.size) / 2
    gaps = np.linalg.norm(np.maximum(local, 0), axis=1)
    theirs = (gaps < FOREARM) & ((points[:, :2] - load.center[:2]) @ np.subtract(person.center, load.center)[:2] > 0)
    # Pixels that fly between the thing's edge and the person behind it make a thin line.
    solid, side = np.zeros(seen.shape, np.uint8), 2 * math.ceil(THINNEST * focal[0] / 2) + 1
    solid[seen] = theirs
    parts = cv2.connectedComponents(cv2.morphologyEx(solid, cv2.MORPH_OPEN, np.ones((side, side), np.uint8)))[1][seen]
    blanked = cv2.erode((~seen).astype(np.uint8), np.ones((3, 3), np.uint8))  # less the single holes
    borders = cv2.dilate(blanked, np.ones((2 * round(BORDER * focal[0]) + 3,) * 2, np.uint8))[seen] > 0
    hand, arm = (gaps < AT_IT) | ((gaps < BEHIND_THE_HAND) & borders), gaps >= BEHIND_THE_HAND
    of_hand, of_arm, whole = (np.bincount(parts.astype(int), areas * share)[1:] for share in (hand, arm, 1))
    return bool(((np.minimum(of_hand, of_arm) >= LEAST_AREA) & (whole <= MOST_AREA)).any())


def would_show_a_hand(frame: DepthFrame, load: Box, person: Box) -> bool:
    """Whether the way from the thing to the person is clear to the camera, and not hidden by the robot's own arm."""
    view, towards = frame.view, np.append(np.subtract(person.center, load.center)[:2], 0)
    reaches = load.half_width(math.atan2(towards[1], towards[0])) + np.linspace(AT_IT, FOREARM, 12)
    way = load.center + reaches[:, None] * towards / np.linalg.norm(towards)
    local = view.pose.inverse().apply(way[view.frames(way)])
    columns, rows = np.rint(local[:, :2] / local[:, 2:] * view.lens.focal + view.lens.centre).astype(int).T
    return bool(np.count_nonzero(frame.depth[rows, columns] > local[:, 2] - THICK) >= MOSTLY * len(way))
