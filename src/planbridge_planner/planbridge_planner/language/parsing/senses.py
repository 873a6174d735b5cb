"""Which English noun a Russian or Chinese one stands for in this building: 休息室 may be a lounge or a break room."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache

from planbridge_planner.language.parsing.tokens import Token
from planbridge_planner.words.lexicon import lexicon
from planbridge_planner.words.nouns import Fit, fit_of
from planbridge_scene.scene import Scene
from planbridge_scene.taxonomy import is_a, name_of

_NUMBER_SIGNS = ("номер", "номером", "no", "号")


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
    """ "Столик номер четыре", "четвёртый столик" and 四号桌 are all "table 4"."""
    done: list[Token] = []
    at = 0
    while at < len(tokens):
        token, length = _number_and_noun(tokens[at : at + 4], names, labels)
        done.append(token)
        at += length
    return done


def _number_and_noun(tokens: list[Token], names: Collection[str], labels: frozenset[str]) -> tuple[Token, int]:
    first, second, third, fourth = [*tokens, *[Token("")] * 3][:4]
    if first.noun and second.text in _NUMBER_SIGNS and third.number:
        noun, number, length, is_sure = first, third.number, 3, True
    elif first.noun and second.number and not (third.has("classifier") or (third.text == "号" and fourth.noun)):
        noun, number, length, is_sure = first, second.number, 2 + (third.text == "号"), third.text == "号"
    elif (count := first.ordinal or first.number) and second.text == "号" and third.noun:
        noun, number, length, is_sure = third, count, 3, True
    elif first.ordinal and second.has("classifier") and third.noun:
        noun, number, length, is_sure = third, first.ordinal, 3, False
    elif (count := first.ordinal or first.number) and second.noun and (first.ordinal or count > 99):
        noun, number, length, is_sure = second, count, 2, False
    else:
        return first, 1
    senses = noun.senses or (noun.noun,)
    places = {name_of(label) for label in labels}
    things = {name_of(name) for name in names} if is_a(senses[0], "furniture") and not first.number else set()
    sense = next((it for it in senses if f"{it} {number}" in places | things), None)
    if not (sense or is_sure) or (not is_sure and first.noun and third.noun):  # "на стол два яблока"
        return first, 1
    said = (" " if noun.text[0] < "\u3400" else "").join(token.text for token in tokens[:length])
    return Token(said, noun=f"{sense or _sense(senses, labels)} {number}"), length
