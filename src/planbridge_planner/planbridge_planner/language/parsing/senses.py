"""Which English noun a Russian or Chinese one stands for in this building: 休息室 may be a lounge or a break room."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache

from planbridge_planner.language.parsing.tokens import Token
from planbridge_planner.words.lexicon import lexicon
from planbridge_planner.words.nouns import Fit, fit_of
from planbridge_scene.scene import Scene
from planbridge_scene.taxonomy import is_a, name_of

_NUMBER_SIGNS = ("номер", "номером", "no", "号")
# Nouns (n), numbers (1, or 9 from a hundred up), ordinals (o), number signs (#) and classifiers (c).
_SURELY_NUMBERED = re.compile("n#[19]|n[19]#(?!n)|[19o]#n")  # "столик номер четыре", 四号桌
_MAYBE_NUMBERED = re.compile("n[19](?![cn#])|oc?n|9n")  # "четвёртый столик", but not "на стол два яблока"


def in_this_building(tokens: list[Token], language: str, scene: Scene, labels: Collection[str]) -> list[Token]:
    """`labels` are the scene's categories, rooms and places."""
    known = frozenset(labels)
    placed = [fact[1:] for fact in scene.facts if fact[0] == "inroom" and len(fact) == 3]
    rooms = {*lexicon().rooms, *lexicon().anywhere, *(name_of(room) for _, room in placed)}

    def has_several(noun: str) -> bool:
        where = [room for name, room in placed if f" {name_of(scene.things.get(name, ''))}".endswith(f" {noun}")]
        return len(set(where)) < len(where)

    def settled(token: Token) -> Token:
        noun = _sense(token.senses, known) if token.senses[1:] else token.noun
        is_several = noun in lexicon(language).collectives and has_several(noun)
        return replace(token, noun=noun, is_room=noun in rooms, is_several=is_several)

    return [settled(it) if it.noun else it for it in _numbered(_whole_numbers(tokens), scene.things, known)]


@lru_cache(maxsize=4096)
def _sense(senses: tuple[str, ...], labels: frozenset[str]) -> str:
    present = {name_of(label).rstrip(" 0123456789") for label in labels}
    alike = (sense for sense in senses if any(fit_of(sense, label) <= Fit.KIND for label in labels))
    return next((sense for sense in senses if sense in present), None) or next(alike, senses[0])


def _whole_numbers(tokens: list[Token]) -> list[Token]:
    """ "Двадцать три", "двадцать третий", 二十三, 第三, and a door's 三零二."""
    joined: list[Token] = []
    for token in tokens:
        last = joined[-1] if joined else Token("")
        before, value = last.ordinal or last.number, token.ordinal or token.number
        if last.text == "第" and value:
            joined[-1] = Token(last.text + token.text, ordinal=value)
        elif before and value is not None and (number := _together(before, value, token)):
            kind = "ordinal" if last.ordinal or token.ordinal else "number"
            text = last.text + ("" if len(token.text) == 1 else " ") + token.text
            joined[-1] = Token(text, ordinal=number) if kind == "ordinal" else Token(text, number=number)
        else:
            joined.append(token)
    return joined


def _together(before: int, value: int, token: Token) -> int | None:
    if token.text in ("十", "百"):
        return before - before % 10 + before % 10 * value
    if token.text == "零":
        return before * 100 if before < 10 else before
    return before + value if before % (10 if value < 10 else 100) == 0 and value < 100 else None


def _numbered(tokens: list[Token], names: Collection[str], labels: frozenset[str]) -> list[Token]:
    done: list[Token] = []
    at = 0
    while at < len(tokens):
        shape = "".join(map(_shape, tokens[at : at + 4]))
        sure, possible = _SURELY_NUMBERED.match(shape), _MAYBE_NUMBERED.match(shape)
        words = tokens[at : at + found.end()] if (found := sure or possible) else []
        place = _place(words, names, labels, is_sure=bool(sure)) if words else None
        done.append(place or tokens[at])
        at += len(words) if place else 1
    return done


def _shape(token: Token) -> str:
    if token.number:
        return "9" if token.number > 99 else "1"
    kinds = {"n": token.noun, "o": token.ordinal, "#": token.text in _NUMBER_SIGNS, "c": token.has("classifier")}
    return next(filter(kinds.get, kinds), "-")


def _may_name_furniture(first: Token, noun: str) -> bool:
    return not first.number and is_a(noun, "furniture")


def _place(words: list[Token], names: Collection[str], labels: frozenset[str], is_sure: bool) -> Token | None:
    """Unless the words can mean nothing else, the building must have a place of that number."""
    noun, number = next(it for it in words if it.noun), max(it.ordinal or it.number or 0 for it in words)
    senses = noun.senses or (noun.noun,)
    known = set(map(name_of, [*labels, *(names if _may_name_furniture(words[0], senses[0]) else ())]))
    sense = next((it for it in senses if f"{it} {number}" in known), None)
    said = (" " if noun.text[0] < "\u3400" else "").join(token.text for token in words)
    return Token(said, noun=f"{sense or _sense(senses, labels)} {number}") if sense or is_sure else None
