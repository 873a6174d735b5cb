"""Reads what is said to be so: the insides of conditions, questions and "make sure that"."""

from __future__ import annotations

from dataclasses import replace

from planbridge_planner.language.parsing.noun_phrases import Cursor, read_noun
from planbridge_planner.task.descriptions import Condition, Inquiry, NotUnderstoodError, Noun, Part, Statement

QUESTION_MARKS = ("where", "what", "who", "how_many", "what_colour", "holding", "skills")
_SWITCHED = {"on": "toggled_on", "off": "toggled_off"}


def read_statement(cursor: Cursor, subject: Noun | None = None) -> Statement | None:
    start = cursor.at
    cursor.skip("filler")
    if cursor.peek().has("that") and (cursor.peek(1).has("the", "a", "all", "exists", "it")):
        cursor.next()
    cursor.skip("exists", "is")
    statement = Statement([], negated=cursor.take("not"))
    if not (subject := read_noun(cursor) or subject):
        cursor.at = start
        return None
    statement.subjects.append(subject)
    while cursor.peek().has("and") and cursor.noun_ahead(1):
        cursor.next()
        statement.subjects.append(expect_noun(cursor))
    _read_predicate(cursor, statement)
    return statement


def _read_predicate(cursor: Cursor, statement: Statement) -> None:
    said = False  # whether the copula has come, after which a place is no longer part of the subject
    while True:
        token = cursor.peek()
        begins_command = bool(token.verb and not token.stem and (statement.qualities or statement.places))
        if token.has("is", "should", "exists", "stays"):
            said = True
            statement.subjects[-1].links += statement.places
            statement.places = []
        elif token.has("not") and not (statement.qualities or statement.places):
            statement.negated = not statement.negated
        elif token.prep and cursor.noun_ahead(1):
            cursor.next()
            statement.places.append(Part(token.prep, expect_noun(cursor)))
            continue
        elif token.text in _SWITCHED:
            statement.qualities.append(_SWITCHED[token.text])
        elif token.quality and not begins_command:
            statement.qualities.append(token.quality)
        elif token.has("and") and cursor.peek(1).quality and not cursor.noun_ahead(2) and said:
            pass
        elif said and not (statement.qualities or statement.places) and (noun := read_noun(cursor)):
            statement.qualities += noun.qualities + noun.words  # a word that only the scene knows: "is rotten"
            continue
        elif not token.has("filler", "there", "here"):
            return
        cursor.next()


def read_condition(cursor: Cursor, negated: bool) -> Condition:
    alternatives: list[list[Statement]] = [[]]
    while statement := read_statement(cursor):
        if statement.subjects[0].pronoun == "you" and not statement.places:  # "if you put it there"
            break
        alternatives[-1].append(statement)
        if not (cursor.peek().has("and", "or") and statement_ahead(cursor, 1)):
            return Condition(alternatives, negated)
        if cursor.next().has("or"):
            alternatives.append([])
    raise NotUnderstoodError(cursor.peek().text or cursor.peek(-1).text)


def statement_ahead(cursor: Cursor, ahead: int = 0) -> bool:
    """Whether a subject and its "is" or "should" come next."""
    trial = replace(cursor, at=cursor.at + ahead)
    if trial.peek().has("exists"):
        return True
    if (trial.peek().verb and not trial.peek().noun) or not read_noun(trial):
        return False
    while (trial.peek().prep or trial.peek().has("and")) and trial.noun_ahead(1):
        trial.next()
        read_noun(trial)
    after = trial.peek(int(trial.peek().has("exists")))  # "any cups you find should go"
    return after.has("should", "stays") or (after.has("is") and not after.has("that") and not after.stem)


def read_inquiry(cursor: Cursor) -> Inquiry:
    kind = next((mark for mark in QUESTION_MARKS if cursor.peek().has(mark)), "whether")
    if kind != "whether":
        cursor.next()
    if cursor.take("holding"):
        kind = "holding"
    anything = Noun(cursor.at, pronoun="everything") if kind in ("what", "who", "holding", "skills") else None
    cursor.skip("filler", "i", "finding")
    if not (statement := read_statement(cursor, anything)):
        raise NotUnderstoodError(cursor.peek().text or cursor.peek(-1).text)
    return Inquiry(kind, statement)


def expect_noun(cursor: Cursor) -> Noun:
    if noun := read_noun(cursor):
        return noun
    raise NotUnderstoodError(cursor.peek().text or cursor.peek(-1).text)
