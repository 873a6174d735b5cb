"""Reads the clauses that describe a command's last noun."""

from __future__ import annotations

from dataclasses import replace

from planbridge_planner.language.parsing.noun_phrases import Cursor, read_noun
from planbridge_planner.language.parsing.statements import expect_noun, statement_ahead
from planbridge_planner.task.descriptions import Command, Noun, Part


def read_bare_relative(cursor: Cursor, command: Command) -> bool:
    """Those with no "that": "the book I left on the bed", "the plate the block is in", "to where the laptop is"."""
    trial, parts = replace(cursor), command.parts
    if trial.peek().prep == "to" and trial.peek(1).has("where") and trial.noun_ahead(2):
        trial.next()
        if command.verb == "go":
            trial.next()
            parts.append(Part("to", expect_noun(trial)))
            trial.skip("is")
    elif not parts or not parts[-1].noun.words:
        return False
    elif trial.peek(int(trial.peek().has("that"))).has("left_by"):
        trial.skip("that", "left_by")
        if not (prep := trial.next().prep):
            return False
        parts[-1].noun.links.append(Part(prep, expect_noun(trial)))
    elif trial.peek().has("exists") and trial.peek().text.startswith("you "):  # "any cups you find"
        trial.next()
    elif parts[-1].prep and (load := read_noun(trial)) and trial.take("is"):
        trial.skip("is")
        if trial.next().prep not in ("in", "on") or trial.noun_ahead():
            return False
        parts[-1].noun.links.append(Part("has", load))
    else:
        return False
    cursor.at = trial.at
    return True


def read_relative(cursor: Cursor, command: Command) -> bool:
    """Clauses that describe the last noun: "that is on the desk", "which are not red", "where the block lies"."""
    token = cursor.peek()
    if token.has("as") and command.parts and cursor.peek(-2).has("same"):  # "the same plate as the block"
        cursor.next()
        command.parts[-1].noun.links.append(Part("has", expect_noun(cursor)))
        return True
    if not command.parts or not token.has("that", "where", "is") or (token.has("is") and not cursor.peek(1).prep):
        return False
    noun = command.parts[-1].noun
    if token.has("where") or (token.has("that") and statement_ahead(cursor, 1)):
        verb_first = cursor.peek(1).has("is", "exists")
        if not cursor.noun_ahead(1 + verb_first):
            return False
        unplaced = not any(part.prep for part in command.parts) and command.verb in ("put", "leave")
        if unplaced or cursor.peek(-1).prep == "to":
            command.parts.append(Part("to", noun := Noun(cursor.at, token.text, pronoun="thing", determiner="the")))
        cursor.at += 1 + verb_first
        noun.links.append(Part("has", expect_noun(cursor)))
        cursor.skip("is")
        cursor.at += cursor.peek().has("particle") and not cursor.noun_ahead(1)
        return True
    if token.has("that") and not cursor.peek(1).has("is", "exists"):
        return False
    cursor.skip("that", "is", "exists", "filler")
    if command.is_building and cursor.peek().number:  # "that is three blocks tall"
        return True
    negated = cursor.take("not", "none")
    if (token := cursor.peek()).prep and cursor.noun_ahead(1):
        cursor.next()
        link = Part(token.prep, expect_noun(cursor))
        noun.links.append(Part("except", Noun(noun.position, pronoun="everything", links=[link])) if negated else link)
    elif quality := token.quality or {"on": "toggled_on", "off": "toggled_off"}.get(token.text):
        cursor.next()
        (noun.lacking if negated else noun.stated).append(quality)
        while negated and cursor.peek().has("or", "comma") and cursor.peek(1).quality and not cursor.peek(1).verb:
            noun.lacking.append(cursor.peek(1).quality)  # "not red or green" is neither
            cursor.at += 2
    elif negated or not cursor.peek(-1).has("exists"):
        other = expect_noun(cursor)
        if negated:
            noun.links.append(Part("except", other))
        else:
            noun.stated += other.qualities + other.words
    return True
