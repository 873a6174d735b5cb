"""Reads what is said to be so: the insides of conditions, questions and "make sure that"."""

from __future__ import annotations

from dataclasses import replace

from planbridge_planner.language.parsing.noun_phrases import Cursor, read_noun
from planbridge_planner.task.descriptions import Condition, DescriptionPart, Inquiry, Noun, Statement

QUESTION_MARKS = ("where", "what", "who", "how_many", "what_colour", "holding", "skills")
SWITCHED = {"on": "toggled_on", "off": "toggled_off"}


def read_statement(cursor: Cursor, subject: Noun | None = None) -> Statement | None:
    """Consume subjects and their predicate. None, with the cursor unmoved, if no subject is there or given."""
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
        token, is_empty = cursor.peek(), not (statement.qualities or statement.places)
        if cursor.take("is", "should", "exists", "stays"):
            said = True
            statement.subjects[-1].links += statement.places
            statement.places = []
        elif is_empty and cursor.take("not"):
            statement.negated = not statement.negated
        elif token.prep and cursor.noun_ahead(1):
            statement.places.append(DescriptionPart(cursor.next().prep, expect_noun(cursor)))
        elif _read_quality(cursor, statement, said, is_empty):
            cursor.next()
        elif said and is_empty and (noun := read_noun(cursor)):
            statement.qualities += noun.qualities + noun.words  # a word that only the scene knows: "is rotten"
        elif token.text == "there" and statement.subjects[0].pronoun in ("it", "them"):
            statement.places.append(DescriptionPart("at", expect_noun(cursor)))
        elif not cursor.take("filler", "there", "here"):
            return


def _read_quality(cursor: Cursor, statement: Statement, said: bool, is_first: bool) -> bool:
    """A quality, or the "and" between two. A later one that is a verb too begins a command."""
    token = cursor.peek()
    if token.text in SWITCHED or (token.quality and (is_first or token.stem or not token.verb)):
        statement.qualities.append(SWITCHED.get(token.text, token.quality))
        return True
    return token.has("and") and bool(cursor.peek(1).quality) and not cursor.noun_ahead(2) and said


def read_condition(cursor: Cursor, negated: bool) -> Condition:
    """Consume the statements after an "if", joined by "and" and "or". Raises NotUnderstoodError."""
    alternatives: list[list[Statement]] = [[]]
    start = cursor.at
    while statement := read_statement(cursor):
        if statement.subjects[0].pronoun == "you" and not statement.places:  # "if you put it there"
            break
        if not (statement.qualities or statement.places or _has_a_copula(cursor, start)):  # "if it rains"
            break
        alternatives[-1].append(statement)
        if not (cursor.peek().has("and", "or") and statement_ahead(cursor, 1)):
            return Condition(alternatives, negated)
        if cursor.next().has("or"):
            alternatives.append([])
    raise cursor.stuck()


def _has_a_copula(cursor: Cursor, start: int) -> bool:
    return cursor.language != "en" or any(token.has("is", "exists") for token in cursor.tokens[start : cursor.at])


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
    """Consume a question, which is yes-or-no unless a question word leads it. Raises NotUnderstoodError."""
    kind = cursor.peek().which(*QUESTION_MARKS) or "whether"
    if kind != "whether":
        cursor.next()
    if cursor.take("holding"):
        kind = "holding"
    anything = Noun(cursor.at, pronoun="everything") if kind in ("what", "who", "holding", "skills") else None
    cursor.skip("filler", "i", "finding")
    if not (statement := read_statement(cursor, anything)):
        raise cursor.stuck()
    return Inquiry(kind, statement)


def expect_noun(cursor: Cursor) -> Noun:
    """Consume a noun phrase, or raise NotUnderstoodError."""
    if noun := read_noun(cursor):
        return noun
    raise cursor.stuck()
