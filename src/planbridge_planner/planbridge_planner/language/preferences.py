"""Reads a robot's standing `preference`: "Fruit first. I prefer tea. Never touch the knife. Books go on the desk."

It is free text that is not addressed to any one task, so what is not one of these kinds of wish is passed over.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import product, starmap

from planbridge_planner.language.parsing.noun_phrases import Cursor, read_noun
from planbridge_planner.language.parsing.tokens import Token
from planbridge_planner.task.descriptions import Noun
from planbridge_planner.task.grounding.meaning import Prohibition, Wishes

_PLACING = ("in", "on", "into", "onto")


def read_wishes(cursor: Cursor) -> Wishes:
    """Consume all the sentences of a preference, and collect what they wish for and forbid."""
    wishes = Wishes()
    while not cursor.peek().has("end"):
        _note(wishes, list(_sentence(cursor)))
    return wishes


def _sentence(cursor: Cursor) -> Iterator[Noun | Token]:
    opening = True
    while not cursor.peek().has("end") and not cursor.take("period"):
        token = cursor.peek()
        if token.has("but") or (token.has("comma", "and") and cursor.peek(1).has("not", "i")):
            cursor.next()
            return
        is_verb = opening and bool(token.verb)
        noun = (
            None if is_verb or token.has("likes", "first", "last") or cursor.peek(1).has("likes") else read_noun(cursor)
        )
        opening &= noun is None and not is_verb
        yield noun or cursor.next()


def _nouns(items: list[Noun | Token]) -> list[Noun]:
    return [item for item in items if isinstance(item, Noun) and (item.words or item.qualities)]


def _find(items: list[Noun | Token], *marks: str, preps: tuple[str, ...] = ()) -> int | None:
    return next((i for i, t in enumerate(items) if isinstance(t, Token) and (t.has(*marks) or t.prep in preps)), None)


def _note(wishes: Wishes, items: list[Noun | Token]) -> None:
    said = {mark for item in items if isinstance(item, Token) for mark in item.marks}
    place = _find(items, preps=_PLACING)
    things, homes = _nouns(items[:place]), _nouns(items[place:])[:1] if place else []
    if "dislikes" in said or {"not", "likes"} <= said:
        wishes.disliked += things
    elif "not" in said and homes:
        wishes.prohibitions += starmap(Prohibition, product(things, homes))
    elif said & {"not", "alone"}:
        wishes.prohibitions += map(Prohibition, things)
    elif said & {"before", "after", "last", "first", "then"}:
        _note_order(wishes, items, things)
    elif "likes" in said and len(things) == 2 and things[1].pronoun == "one":  # "my favourite mug is the blue one"
        wishes.liked.append(replace(things[0], qualities=things[1].qualities))
    elif "likes" in said:
        wishes.liked += _nouns(items[: _find(items, "than", preps=("to", "on", "except"))])
    else:
        wishes.homes += product(things, homes)


def _note_order(wishes: Wishes, items: list[Noun | Token], things: list[Noun]) -> None:
    if (turning := _find(items, "before", "after")) is not None:
        sooner, later = _nouns(items[:turning]), _nouns(items[turning:])
        wishes.early += sooner + later if _find(items, "before") == turning else later + sooner
    elif (last := _find(items, "last")) is not None:
        first = _find(items, "first") or 0
        wishes.early += _nouns(items[:first])
        wishes.late += _nouns(items[first:last]) or _nouns(items[last:])
    else:
        wishes.early += things + _nouns(items[_find(items, "then") or len(items) :])
