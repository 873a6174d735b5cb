"""For a robot in `WITH_PERCEPTION`: add to its scene what a detector finds in its pictures."""

from __future__ import annotations

import base64
import io
import logging
import os
import re
import threading
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import count
from typing import TYPE_CHECKING

from planbridge_models.hub import ModelError
from planbridge_planner.observation import Observation
from planbridge_planner.planning import kinds
from planbridge_planner.words.lexicon import lexicon
from planbridge_planner.words.nouns import is_household_noun
from planbridge_scene.scene import Scene
from planbridge_scene.taxonomy import is_a, name_of, singulars, synset_for

if TYPE_CHECKING:
    from planbridge_models.sight.colours import Picture
    from planbridge_models.sight.pretrained import MaskedDetection, PretrainedDetector

VARIABLE = "PLANBRIDGE_DETECTOR"
MAX_NAMES = 32
MAX_PICTURES = 4
MAX_PIXELS = 2**24

_LOADING = threading.Lock()
log = logging.getLogger(__name__)


def detector_name() -> str:
    """The detector that PLANBRIDGE_DETECTOR names. Empty if the planner is to use none."""
    return os.environ.get(VARIABLE, "").strip()


class Perceiver:
    """One robot's. A thing that it has added keeps its name."""

    def __init__(self) -> None:
        self._names: dict[tuple[str, str, int], str] = {}
        self._last: tuple[object, list[list[MaskedDetection]]] = (None, [])

    def add_to(self, observation: Observation, images: Sequence[str], instruction: str) -> Observation:
        """It looks for what the instruction names. Raises ModelError."""
        with _LOADING:
            detector = _loaded(detector_name())
        names, scene = _things_named_in(instruction), observation.scene.copy()
        around = [observation.agent.stand, *(observation.agent.face or ()), *(observation.agent.near or ())]
        surfaces = [thing for thing, category in scene.things.items() if kinds.head_word(category) in kinds.SURFACES]
        surface = next((thing for thing in around if thing in surfaces), surfaces[0] if len(surfaces) == 1 else None)
        if self._last[0] != (asked := (names, images[:MAX_PICTURES])):
            pictures = map(_decoded, asked[1])
            self._last = asked, [detector.find(picture, names) for picture in pictures if picture is not None]
        for found in self._last[1]:
            self.merge(scene, found, surface)
        return Observation(scene, observation.agent)

    def merge(self, scene: Scene, found: Sequence[MaskedDetection], surface: str | None) -> None:
        """The robot's word counts: a thing is new only if the scene has too few of its kind and colour."""
        alike: dict[tuple[str, str], int] = defaultdict(int)
        things: dict[MaskedDetection, str] = {}
        new = []
        for it in sorted(found, key=lambda it: (not it.colour, it.corners)):
            known = [thing for thing, category in sorted(scene.things.items()) if is_a(category, it.name)]
            free = [thing for thing in known if thing not in things.values() and _may_be(scene, thing, it.colour)]
            free.sort(key=lambda thing: (it.colour, thing) not in scene.facts)
            alike[it.name, it.colour] += 1
            things[it] = free[0] if free else self._add(scene, it, alike[it.name, it.colour])
            new += [] if free else [it]
        for it in new:
            carriers = [things[other] for other in found if _lies_within(it, other)]
            carriers = [thing for thing in carriers if kinds.head_word(scene.things[thing]) in kinds.CARRIERS]
            if support := next(iter(carriers), surface):
                scene.facts.add(("ontop", things[it], support))

    def _add(self, scene: Scene, it: MaskedDetection, number: int) -> str:
        category, key = synset_for(it.name), (it.name, it.colour, number)
        if key not in self._names or self._names[key] in scene.things:
            taken = {*scene.things, *self._names.values()}
            self._names[key] = next(name for n in count(1) if (name := f"{category}_{n}") not in taken)
        scene.things[self._names[key]] = category
        scene.facts.update([(it.colour, self._names[key])] if it.colour else [])
        return self._names[key]


@cache
def _loaded(name: str) -> PretrainedDetector:
    from planbridge_models.sight.pretrained import PretrainedDetector  # OpenCV takes long to load

    least = os.environ.get(f"{VARIABLE}_MIN_SCORE", "").strip() or "0.1"
    if not (least.replace(".", "", 1).isdecimal() and 0 < float(least) <= 1):
        raise ModelError(f"{VARIABLE}_MIN_SCORE must be a number above 0 and at most 1, not {least!r}")
    return PretrainedDetector(name, min_score=float(least))


def _things_named_in(text: str) -> list[str]:
    words = [word for word in re.findall(r"[a-z]{3,}", text.lower()) if word not in lexicon().colours]
    nouns = [next((one for one in (*singulars(word), word) if is_household_noun([one])), "") for word in words]
    return list(dict.fromkeys(name_of(noun) for noun in nouns if noun and noun not in kinds.FIXTURES))[:MAX_NAMES]


def _may_be(scene: Scene, thing: str, colour: str) -> bool:
    stated = {word for word in lexicon().colours if (word, thing) in scene.facts}
    return not (colour and stated) or colour in stated


def _lies_within(it: MaskedDetection, other: MaskedDetection) -> bool:
    (left, top, right, bottom), outer = it.corners, other.corners
    is_smaller = (right - left) * (bottom - top) < (outer[2] - outer[0]) * (outer[3] - outer[1])
    return is_smaller and outer[0] < (left + right) / 2 < outer[2] and outer[1] < (top + 3 * bottom) / 4 < outer[3]


def _decoded(image: str) -> Picture | None:
    import numpy as np
    from PIL import Image

    try:
        with Image.open(io.BytesIO(base64.b64decode(image.rpartition(",")[2])), formats=["JPEG", "PNG"]) as picture:
            if picture.width * picture.height > MAX_PIXELS:
                raise ValueError(f"it has more than {MAX_PIXELS:,} pixels")
            return np.array(picture.convert("RGB"), np.uint8)
    except (ValueError, OSError, Image.DecompressionBombError) as error:
        log.warning("a picture is left out: %s", error)
        return None
