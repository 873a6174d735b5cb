"""Room temperatures in what people say, and in their records."""

from __future__ import annotations

import re
from dataclasses import dataclass

from planbridge_butler.reading.numbers import NUMBER, value_of
from planbridge_butler.reading.words import Text, pattern

_PLAUSIBLE = (5, 45)
_WITHOUT_UNIT = (14, 32)
_FAHRENHEIT_FROM = 55


@dataclass(frozen=True)
class Degrees:
    """In Celsius. `span` covers the number, and the unit too if that is another."""

    value: float
    span: tuple[int, int]


def degrees_in(text: Text, *, is_topic: bool = False) -> list[Degrees]:
    """A bare number counts if temperature is the topic, and it is not a number of something else."""
    unit = rf"(?P<fahrenheit>{pattern('fahrenheit')})|(?P<celsius>{pattern('degrees')})"
    form = rf"(?P<low>{NUMBER})(?: ?(?:-|–|~|to|or|到|至) ?(?P<high>{NUMBER}))?(?P<end>)(?: ?(?:{unit}))?"
    found = []
    for match in re.finditer(form, text.text, re.I):
        value = (value_of(match["low"]) + value_of(match["high"] or match["low"])) / 2
        end, after = match.start("end"), text.text[match.end() :]
        if match["fahrenheit"] or _FAHRENHEIT_FROM <= value <= 95:
            value, end = round((value - 32) / 1.8), match.end() if match["fahrenheit"] else end
        least, most = _PLAUSIBLE
        if not (match["fahrenheit"] or match["celsius"]):
            least, most = _WITHOUT_UNIT
            stands_alone = re.match(
                r"$|[,.;!?](?!\d)|\s(?:is|in|at|for|when|please|and|but|now|or|on|\W)\b|[吧就]", after
            )
            before = text.text[: match.start()].rstrip()
            counts_something = re.search(r"(?i)[a-z]$", before) and not Text(before).has("before_degrees")
            if counts_something or not ((is_topic or text.has("temperature")) and stands_alone):
                continue
        if least <= value <= most:
            found.append(Degrees(value, (match.start(), end)))
    return found


def liked_degrees(note: Text, *, is_topic: bool = False) -> list[Degrees]:
    """Without those that are denied, too much, or about something else than the room."""
    liked = []
    for degrees in degrees_in(note, is_topic=is_topic):
        clause = clause_around(note, degrees)
        if not (note.is_negated(degrees.span[0]) or clause.has("excessive", "not_the_room", "disliking")):
            liked.append(degrees)
    return liked


def clause_around(note: Text, degrees: Degrees) -> Text:
    """The clause of a note in which that temperature stands."""
    start, end = degrees.span
    marked = Text(f"{note.text[:start]}\ue000{note.text[start:end]}{note.text[end:]}")
    return next((clause for clause in marked.clauses() if "\ue000" in clause.text), note)
