"""From a detector's many boxes to one for each thing in a picture."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from planbridge_models.hub import folder_of
from planbridge_models.sight.boxes import BoxDetector, Corners, NamedBox, area, compared, distinct, shared_area
from planbridge_models.sight.colours import WORDS, Picture, colours_of
from planbridge_models.sight.owlvit import OwlVit, is_owlvit
from planbridge_models.sight.pretrained import PretrainedDetector
from planbridge_models.sight.vocabulary import BUILT_IN, FURNITURE, LIVING, SCENERY, THINGS

OPEN_MIN_SCORE, FIXED_MIN_SCORE = 0.1, 0.7  # for a model that takes any names, and for one with labels of its own
PART = 0.85  # the share of a box that must lie in another, for it to count as within that
SHOWS_PICTURES = ("picture frame", "television", "monitor", "laptop")
WHOLE_PICTURE = 0.9  # a box with this share of the picture is around the scenery
VIVID, OF_ONE_COLOUR = 110, 0.6  # saturation and value of 255, above those of wood; and the share of a box's middle


class SpottedThing(NamedTuple):
    """`score` is 0.5 at the detector's threshold. `colour` is empty unless it is plain."""

    name: str
    colour: str
    corners: Corners
    score: float


def box_detector(model: str, min_score: float | None = None) -> BoxDetector:
    """OWL-ViT runs on onnxruntime, and all others on PyTorch. Raises ModelError."""
    if is_owlvit(folder_of(model, "detector")):
        return OwlVit(model, min_score or OPEN_MIN_SCORE)
    detector = PretrainedDetector(model)
    detector.min_score = min_score or (OPEN_MIN_SCORE if detector.is_open else FIXED_MIN_SCORE)
    return detector


def spot(detector: BoxDetector, picture: Picture, sought: Sequence[str] = ()) -> list[SpottedThing]:
    """The likeliest first."""
    size, boxes = picture.shape[1::-1], []
    for score, name, corners in detector.boxes(picture, list(dict.fromkeys([*BUILT_IN, *SCENERY, *sought]))):
        box = NamedBox(compared(score, detector.min_score), name, tuple(np.clip(corners, 0, size * 2).tolist()))
        if box.score >= _least_score(name) and 4 <= area(box.corners) <= WHOLE_PICTURE * size[0] * size[1]:
            boxes.append(box)
    # A person and the chair that they sit on have much the same box.
    living, lifeless = (distinct(box for box in boxes if (box.name in LIVING) == alive) for alive in (True, False))
    boxes = sorted([*living, *lifeless], reverse=True)
    return [
        SpottedThing(box.name, _colour(picture, box), box.corners, box.score)
        for box in boxes
        if box.name not in SCENERY and not any(_is_explained_by(box, other) for other in boxes)
    ]


def _least_score(name: str) -> float:
    """People score low, and missing one is the worse mistake. Of the many small things, some name fits any blob."""
    return 0.5 if name in LIVING else 0.555 if name in THINGS else 0.53


def _is_explained_by(box: NamedBox, other: NamedBox) -> bool:
    """As a chair's back is by the chair, a row of chairs by one of them, and a portrait by its frame."""
    shared, own = shared_area(box.corners, other.corners), area(box.corners)
    if box.name == other.name:
        # One person may well stand within the box of another.
        return box < other and box.name not in LIVING and shared > PART * min(own, area(other.corners))
    is_depicted = box.name in LIVING and other.name in SHOWS_PICTURES and box < other
    return shared > PART * own and (is_depicted or (box.name, other.name) == ("shoe", "person"))


def _colour(picture: Picture, box: NamedBox) -> str:
    left, top, right, bottom = box.corners
    across, down = (right - left) / 4, (bottom - top) / 4
    middle = picture[int(top + down) : int(bottom - down) + 1, int(left + across) : int(right - across) + 1]
    if not middle.size or box.name in (*FURNITURE, *LIVING):
        return ""
    is_vivid = (np.asarray(cv2.cvtColor(middle, cv2.COLOR_RGB2HSV))[..., 1:] >= VIVID).all(axis=2)
    counts = np.bincount((colours_of(middle) * is_vivid).ravel())
    return WORDS[int(counts.argmax())] if counts.max() >= OF_ONE_COLOUR * is_vivid.size else ""
