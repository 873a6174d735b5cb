"""Reads Russian and Chinese commands to switch, open or close. Their few words make sense in any order."""

from __future__ import annotations

from dataclasses import replace

from planbridge_planner.language.parsing.tokens import Token, marked
from planbridge_planner.words.lexicon import lexicon

_VERBS = ("switch_on", "switch_off", "open", "close")
_PLACING = ("in", "on", "at", "to", "except", "")
_IDLE = ("filler", "object", "owner", "giving", "me", "here", "other", "classifier", "the")
_SIDES = ("left", "right")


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
    thing = None
    for command in _commands(clause):
        thing = _thing(command, thing)
        if not (thing and all(map(_belongs, command)) and _is_plain(command)):
            return None
        ordered += [marked("and")] if ordered else []
        ordered += [it for it in command if it.has("not")] + [it for it in command if it.verb]
        ordered += _in_rooms(thing, command)
    return ordered


def _commands(clause: list[Token]) -> list[list[Token]]:
    """Two verbs are parted at the last "and" between them."""
    verbs = [at for at, token in enumerate(clause) if token.verb]
    joints = [at for at in range(verbs[0], verbs[1]) if clause[at].has("and")] if verbs[1:] else []
    return [clause[: joints[-1]], *_commands(clause[joints[-1] + 1 :])] if joints else [clause]


def _belongs(token: Token) -> bool:
    is_grammar = token.has(*_IDLE, *_SIDES, "all", "each", "and", "not") or (token.prep and token.prep in _PLACING)
    return bool(token.verb in _VERBS or token.noun or (is_grammar and not token.verb))


def _is_plain(command: list[Token]) -> bool:
    """One verb, and no preposition or "and" that has no room to go with."""
    rooms = sum(token.is_room for token in command)
    places = [it for it in command if it.prep and not it.has("giving", *_SIDES)]
    ends_in_a_preposition = command[-1] in places and not command[-1].has("locality")
    return (
        sum(bool(token.verb) for token in command) == 1
        and sum(token.has("and") for token in command) <= max(rooms - 1, 0)
        and (not places or (rooms > 0 and not ends_in_a_preposition))
    )


def _thing(command: list[Token], earlier: Token | None) -> Token | None:
    """With only a room named, it is the earlier command's thing, or the door: "открой гараж"."""
    things = [token for token in command if token.noun and not token.is_room]
    if not things:
        opens_a_room = any(it.verb in ("open", "close") for it in command) and any(it.noun == "garage" for it in command)
        return earlier or (Token("", noun="door") if opens_a_room else None)
    sides = [side for side in _SIDES for token in command if token.has(side)]
    if things[1:] or sides[1:]:
        return None
    return replace(things[0], noun=f"{sides[0]} {things[0].noun}", marks=frozenset()) if sides else things[0]


def _in_rooms(thing: Token, command: list[Token]) -> list[Token]:
    sparing = next((at for at, token in enumerate(command) if token.prep == "except"), len(command))
    named = [(at, it) for at, it in enumerate(command) if it.is_room and it.noun not in lexicon().anywhere]
    rooms, spared = [it for at, it in named if at < sparing], [it for at, it in named if at > sparing]
    is_whole_house = any(token.noun == "house" for token in command) and not rooms
    is_all = spared or is_whole_house or any(token.has("all", "each") for token in command)
    if rooms and thing.is_several:
        thing = replace(thing, marks=thing.marks | {"plural"})
    head = [marked("all" if is_all else "the"), thing]
    phrases = [[marked("and"), *head, Token("", prep="in"), room] for room in rooms] or [[marked("and"), *head]]
    phrases += [[Token("", prep="except"), marked("the"), thing, Token("", prep="in"), room] for room in spared]
    return [token for phrase in phrases for token in phrase][1:]
