"""What the built-in detector looks for: what most homes have, and what the robot has lately been asked for."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

from planbridge_scene.taxonomy import kinds_of, senses, singulars


def _names(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split(","))


FURNITURE = _names(
    """table, dining table, coffee table, desk, nightstand, kitchen counter, chair, armchair, stool, bench, sofa, bed,
    shelf, bookcase, cabinet, wardrobe, chest of drawers, fridge, stove, sink, dishwasher, washing machine, toilet,
    bathtub, trash can"""
)
LIVING = _names("person, cat, dog")
THINGS = _names(
    """television, laptop, monitor, keyboard, computer mouse, phone, remote control, lamp, potted plant, vase, clock,
    microwave, toaster, kettle, book, pen, scissors, eyeglasses, keys, wallet, cup, drinking glass, bottle, can, jar,
    carton, box, basket, bowl, plate, pot, pan, knife, fork, spoon, sponge, towel, pillow, bag, backpack, shoe, ball,
    teddy bear, apple, banana, orange, lemon, pear, tomato, bread"""
)
# These are never reported. A detector gives each box the nearest name that it has, so they keep the others true.
SCENERY = _names("wall, floor, ceiling, door, window, curtain, rug, picture frame, mirror, ceiling light, robot arm")
BUILT_IN = (*FURNITURE, *LIVING, *THINGS)

MAX_SOUGHT = 40
MAX_TEXT_CHARS = 2000
_IDIOMS = frozenset(_names("go, back, front, hand, side, top, bottom, thing, stuff, way, base, dock, one, end, middle"))
_AFTER_A_VERB = frozenset(_names("the, a, an, my, your, me, you, it, them, this, that, all, up, off, on, to, for"))
_VISIBLE = frozenset(
    _names("artifact.n.01, natural_object.n.01, part.n.02, food.n.01, food.n.02, animal.n.01, plant.n.02")
)
_PLACES = frozenset(_names("structure.n.01, surface.n.01, location.n.01, way.n.06"))


class RequestedNames:
    """The nouns of the latest instructions that the built-in names lack, the oldest first.

    They outlast their instruction, since a thing whose name is no longer looked for would seem to have gone.
    """

    def __init__(self) -> None:
        self.names: list[str] = []

    def hear(self, text: str) -> bool:
        """Returns whether any of its nouns is new."""
        nouns = list(dict.fromkeys(filter(_is_worth_a_name, _nouns_in(text))))
        is_new = not set(nouns) <= set(self.names)
        self.names = [*(name for name in self.names if name not in nouns), *nouns][-MAX_SOUGHT:]
        return is_new


def _nouns_in(text: str) -> Iterator[str]:
    """Of English, in the singular. Two words that name one thing stay together."""
    for clause in re.split(r"[.,;!?]|\b(?:and|then|please)\b", text[:MAX_TEXT_CHARS].lower()):
        words = re.findall(r"[a-z]{1,30}", clause)
        if _AFTER_A_VERB.intersection(words[1:2]):  # "can you", "water the"
            del words[0]
        while words:
            is_pair = words[1:] and _AFTER_A_VERB.isdisjoint(words[:2]) and senses(" ".join(words[:2]))
            noun, words = (" ".join(words[:2]), words[2:]) if is_pair else (words[0], words[1:])
            if len(noun) > 2 and noun not in _IDIOMS and senses(noun):
                yield next((one for one in singulars(noun) if senses(one) == senses(noun)), noun)


def _is_worth_a_name(noun: str) -> bool:
    """A synonym of a built-in name, or a wider word such as "fruit", would only take that name's boxes."""
    kinds = kinds_of(noun)
    return bool(kinds & _VISIBLE) and not kinds & _PLACES and senses(noun)[0] not in _covered()


@cache
def _covered() -> frozenset[str]:
    return frozenset().union(*map(kinds_of, (*BUILT_IN, *SCENERY)))
