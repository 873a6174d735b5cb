"""Reads the clauses that describe a command's last noun."""

from __future__ import annotations

from dataclasses import replace

from planbridge_planner.language.parsing.noun_phrases import Cursor, read_noun
from planbridge_planner.language.parsing.statements import SWITCHED, expect_noun, statement_ahead
from planbridge_planner.task.descriptions import Command, DescriptionPart, Noun


def read_bare_relative(cursor: Cursor, command: Command) -> bool:
    """Those with no "that": "the book I left on the bed", "the plate the block is in", "to where the laptop is"."""
    trial, parts = replace(cursor), command.parts
    if trial.peek().prep == "to" and trial.peek(1).has("where") and trial.noun_ahead(2):
        trial.next()
        if command.verb == "go":
            trial.next()
            parts.append(DescriptionPart("to", expect_noun(trial)))
            trial.skip("is")
    elif not parts or not parts[-1].noun.words:
        return False
    elif trial.peek(int(trial.peek().has("that"))).has("left_by"):
        trial.skip("that", "left_by")
        if not (prep := trial.next().prep):
            return False
        parts[-1].noun.links.append(DescriptionPart(prep, expect_noun(trial)))
    elif trial.peek().has("exists") and trial.peek().text.startswith("you "):  # "any cups you find"
        trial.next()
    elif parts[-1].prep and (load := _read_load(trial)):
        parts[-1].noun.links.append(DescriptionPart("has", load))
    else:
        return False
    cursor.at = trial.at
    return True


def _read_load(cursor: Cursor) -> Noun | None:
    """The block of "the plate the block is in"."""
    if not ((load := read_noun(cursor)) and cursor.take("is")):
        return None
    cursor.skip("is")
    return load if cursor.next().prep in ("in", "on") and not cursor.noun_ahead() else None


def read_relative(cursor: Cursor, command: Command) -> bool:
    """Clauses that describe the last noun: "that is on the desk", "which are not red", "where the block lies"."""
    token, after = cursor.peek(), cursor.peek(1)
    if command.parts and cursor.peek(-2).has("same") and cursor.take("as"):  # "the same plate as the block"
        command.parts[-1].noun.links.append(DescriptionPart("has", expect_noun(cursor)))
        return True
    if not command.parts or not token.has("that", "where", "is") or (token.has("is") and not after.prep):
        return False
    if token.has("where") or (token.has("that") and statement_ahead(cursor, 1)):
        return _read_where(cursor, command)
    if token.has("that") and not after.has("is", "exists"):
        return False
    cursor.skip("that", "is", "exists", "filler")
    if not (command.is_building and cursor.peek().number):  # "that is three blocks tall"
        _read_what_it_is(cursor, command.parts[-1].noun, cursor.take("not", "none"))
    return True


def _read_where(cursor: Cursor, command: Command) -> bool:
    """A place that is known by what is there: "where the block lies"."""
    length = 1 + cursor.peek(1).has("is", "exists")
    if not cursor.noun_ahead(length):
        return False
    unplaced = not any(part.prep for part in command.parts) and command.verb in ("put", "leave")
    if unplaced or cursor.peek(-1).prep == "to":
        command.parts.append(
            DescriptionPart("to", Noun(cursor.at, cursor.peek().text, pronoun="thing", determiner="the"))
        )
    cursor.at += length
    command.parts[-1].noun.links.append(DescriptionPart("has", expect_noun(cursor)))
    cursor.skip("is")
    cursor.at += cursor.peek().has("particle") and not cursor.noun_ahead(1)
    return True


def _read_what_it_is(cursor: Cursor, noun: Noun, negated: bool) -> None:
    token = cursor.peek()
    if token.prep and cursor.noun_ahead(1):
        link = DescriptionPart(cursor.next().prep, expect_noun(cursor))
        noun.links.append(
            DescriptionPart("except", Noun(noun.position, pronoun="everything", links=[link])) if negated else link
        )
    elif quality := token.quality or SWITCHED.get(token.text):
        cursor.next()
        (noun.lacking if negated else noun.stated).append(quality)
        while negated and cursor.peek().has("or", "comma") and cursor.peek(1).quality and not cursor.peek(1).verb:
            noun.lacking.append(cursor.peek(1).quality)  # "not red or green" is neither
            cursor.at += 2
    elif negated:
        noun.links.append(DescriptionPart("except", expect_noun(cursor)))
    elif not cursor.peek(-1).has("exists"):
        other = expect_noun(cursor)
        noun.stated += other.qualities + other.words
