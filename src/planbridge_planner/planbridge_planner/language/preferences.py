"""Reads a robot's standing `preference`: "Fruit first. I prefer tea. Never touch the knife. Books go on the desk."

It is free text that is not addressed to any one task, so what is not one of these kinds of wish is passed over.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from planbridge_planner.language.parsing.noun_phrases import Cursor, read_noun
from planbridge_planner.language.parsing.tokens import Token
from planbridge_planner.task.descriptions import Noun
from planbridge_planner.task.grounding.meaning import Prohibition, Wishes

_PLACING = ("in", "on", "into", "onto")


def read_wishes(cursor: Cursor) -> Wishes:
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


def _note(wishes: Wishes, items: list[Noun | Token]) -> None:
    def nouns(among: list[Noun | Token]) -> list[Noun]:
        return [item for item in among if isinstance(item, Noun) and (item.words or item.qualities)]

    def find(*marks: str, preps: tuple[str, ...] = ()) -> int | None:
        found = (i for i, t in enumerate(items) if isinstance(t, Token) and (t.has(*marks) or t.prep in preps))
        return next(found, None)

    negated, likes, place = find("not") is not None, find("likes"), find(preps=_PLACING)
    pairs = [(kind, home) for kind in nouns(items[:place]) for home in nouns(items[place:])[:1]] if place else []
    things = nouns(items[:place])
    if find("dislikes") is not None or (negated and likes is not None):
        wishes.disliked += things
    elif negated and pairs:
        wishes.prohibitions += [Prohibition(*pair) for pair in pairs]
    elif negated or find("alone") is not None:
        wishes.prohibitions += map(Prohibition, things)
    elif (turning := find("before", "after")) is not None:
        sooner, later = nouns(items[:turning]), nouns(items[turning:])
        wishes.early += sooner + later if find("before") == turning else later + sooner
    elif (last := find("last")) is not None:
        first = find("first") or 0
        wishes.early += nouns(items[:first])
        wishes.late += nouns(items[first:last]) or nouns(items[last:])
    elif find("first", "then") is not None:
        wishes.early += things + nouns(items[find("then") or len(items) :])
    elif likes is not None and len(things) == 2 and things[1].pronoun == "one":  # "my favourite mug is the blue one"
        wishes.liked.append(replace(things[0], qualities=things[1].qualities))
    elif likes is not None:
        wishes.liked += nouns(items[: find("than", preps=("to", "on", "except"))])
    else:
        wishes.homes += pairs
