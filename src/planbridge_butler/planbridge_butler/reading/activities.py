"""What kinds of thing somebody is doing, from a description in free text."""

from __future__ import annotations

from functools import lru_cache

from planbridge_butler.reading.times import duration_in
from planbridge_butler.reading.words import Text

PASTIMES = (
    "watching",
    "standing",
    "sitting",
    "lying",
    "walking",
    "exercising",
    "cooking",
    "eating",
    "reading",
    "working",
)
KINDS = (*PASTIMES, "arriving", "leaving", "fallen", "asleep", "wanting_film", "out_of_sight")
LONG_TIME_SEC = 3600.0


@lru_cache(maxsize=1024)
def kinds_of(activity: str) -> frozenset[str]:
    """The kinds of activity in a description, such as "sitting" and "watching". A fall hides all others."""
    text = Text(activity.lower().replace("_", " ")).mended()
    if has_fallen(text):
        return frozenset({"fallen"})
    if text.has("activity.out_of_sight"):
        return frozenset({"out_of_sight"})
    kinds = {kind for kind in PASTIMES if text.affirms(f"activity.{kind}")}
    if text.affirms("upright"):
        kinds.add("standing")
    if text.affirms("activity.asleep") and not text.has("activity.waking"):
        return frozenset({"asleep"})
    if text.affirms("film_wish") and not text.has("film_elsewhere"):
        kinds = kinds - {"watching"} | {"wanting_film"}
    if passage := _passage(text.without("activity.indoors")):
        return frozenset({passage} | kinds & {"wanting_film"})
    return frozenset(kinds - {"standing"} if kinds & {"sitting", "lying"} else kinds)


def has_fallen(text: Text) -> bool:
    """Whether the text tells of a fall, as against a denied one or a pastime on the floor."""
    text = text.without("activity.no_fall")
    if text.has("activity.floor_pastime"):
        text = text.without("activity.lying_down")
    for found in text.find_all("activity.fallen"):
        # Only a denial that stands right before it counts: "not moving following a fall" is a fall.
        before = " ".join(text.text[: found.start()].split(" ")[-3:])
        if not Text(f"{before}_").is_negated(len(before)):
            return True
    return False


def already_lasted_sec(activity: str) -> float:
    """As in "standing for 40 minutes"."""
    text = Text(activity.replace("_", " "))
    return duration_in(text) or (LONG_TIME_SEC if text.has("long_time") else 0.0)


def _passage(text: Text) -> str | None:
    """Whichever is named last: somebody who "left work and came home" is arriving."""
    ends = {
        kind: found.end()
        for kind in ("leaving", "arriving")
        for found in text.find_all(f"activity.{kind}")
        if not text.is_negated(found.start())
    }
    return max(ends, key=ends.__getitem__, default=None)
