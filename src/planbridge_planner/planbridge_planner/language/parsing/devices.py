"""Reads Russian and Chinese commands to switch, open or close. Their few words make sense in any order."""

from __future__ import annotations

from dataclasses import replace

from planbridge_planner.language.parsing.tokens import Token, marked
from planbridge_planner.words.lexicon import lexicon

_VERBS = ("switch_on", "switch_off", "open", "close")
_PLACING = ("in", "on", "at", "to", "except")
_IDLE = (
    "filler",
    "object",
    "owner",
    "giving",
    "i",
    "wish",
    "complaint",
    "me",
    "here",
    "there",
    "other",
    "classifier",
    "the",
)
_SIDES = ("left", "right")
_IN = Token("", prep="in")


def with_collocations(clause: list[Token], language: str) -> list[Token]:
    """What a verb means of this kind of thing: to lift the blinds is to open them."""
    heads = {token.noun.split()[-1] for token in clause if token.noun}
    meanings = {
        word: verb
        for key, words in lexicon(language).collocations.items()
        for verb, *things in [key.replace(",", " ").split()]
        for word in (words if heads.intersection(things) else ())
    }
    return [Token(it.text, verb=meanings[it.text]) if it.text in meanings else it for it in clause]


def read(clause: list[Token]) -> list[Token] | None:
    """The clause in English order, if it has nothing but such verbs, things and rooms."""
    ordered: list[Token] = []
    things: list[Token] = []
    for command in _commands([token for token in clause if token.verb != "want"]):
        things = _things(command) or things or _door(command)
        if not (things and all(map(_belongs, command)) and _is_plain(command, len(things))):
            return None
        ordered += [marked("and"), *(it for it in command if it.has("not")), *(it for it in command if it.verb)]
        ordered += [token for thing in things for token in _in_rooms(thing, command)][1:]
    return ordered[1:]


def _commands(clause: list[Token]) -> list[list[Token]]:
    """Two verbs are parted at the last "and" between them."""
    verbs = [at for at, token in enumerate(clause) if token.verb]
    joints = [at for at in range(verbs[0], verbs[1]) if clause[at].has("and")] if verbs[1:] else []
    return [clause[: joints[-1]], *_commands(clause[joints[-1] + 1 :])] if joints else [clause]


def _things(command: list[Token]) -> list[Token]:
    things = [token for token in command if (token.noun and not token.is_room) or token.has("thing")]
    sides = [side for side in _SIDES for token in command if token.has(side)]
    return [Token(thing.text, noun=" ".join([*sides, thing.noun])) for thing in things] if sides else things


def _door(command: list[Token]) -> list[Token]:
    """ "Открой гараж"."""
    return [Token("", noun="door")] if [it.noun for it in command if it.noun] == ["garage"] else []


def _belongs(token: Token) -> bool:
    is_grammar = token.has(*_IDLE, *_SIDES, "all", "each", "and", "not", "thing") or token.prep in _PLACING
    return token.verb in _VERBS or bool(token.noun) or (is_grammar and not token.verb)


def _is_plain(command: list[Token], things: int) -> bool:
    """One verb, and no preposition or "and" that has no room to go with."""
    rooms, ands = sum(it.is_room for it in command), sum(it.has("and") for it in command)
    if sum(bool(it.verb) for it in command) != 1 or sum(it.has(*_SIDES) for it in command) * things > 1:
        return False
    if things > 1:
        return ands == things - 1 and _share_a_room(command)
    return ands <= max(rooms - 1, 0) and all(_has_its_room(command, at) for at in range(len(command)))


def _share_a_room(command: list[Token]) -> bool:
    """Only one that is named before them all: "на кухне свет и вытяжку"."""
    nouns = [at for at, token in enumerate(command) if token.noun or token.has("thing")]
    is_only_and = bool(nouns[1:]) and not any(
        it.prep or it.is_room or it.has("not") for it in command[nouns[1] :] if not it.verb
    )
    return is_only_and and command[nouns[0]].is_room


def _has_its_room(command: list[Token], at: int) -> bool:
    token = command[at]
    if not token.prep or token.has("giving", *_SIDES):
        return True
    nouns = [it for it in (command[at::-1] if token.has("locality") else command[at:]) if it.noun]
    return bool(nouns) and nouns[0].is_room


def _in_rooms(thing: Token, command: list[Token]) -> list[Token]:
    """Each noun phrase begins with an "and"."""
    sparing = next((at for at, token in enumerate(command) if token.prep == "except"), len(command))
    rooms, spared = _rooms(command[:sparing]), _rooms(command[sparing:])
    is_all = any(it.has("all", "each") or it.prep == "except" or (it.noun == "house" and not rooms) for it in command)
    if rooms and thing.is_several:
        thing = replace(thing, marks=thing.marks | {"plural"})
    head = [marked("and"), marked("all" if is_all else "the"), thing]
    ordered = [token for room in rooms for token in (*head, _IN, room)] or head
    return ordered + [token for room in spared for token in (Token("", prep="except"), _IN, room)]


def _rooms(tokens: list[Token]) -> list[Token]:
    return [token for token in tokens if token.is_room and token.noun not in lexicon().anywhere]
