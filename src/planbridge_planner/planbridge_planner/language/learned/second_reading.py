"""Decides between what the rules have read, and what they read in the tagger's rewording."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from planbridge_planner.language.errands.errands import what_is_seen
from planbridge_planner.language.errands.slots import Slots
from planbridge_planner.language.reading import Control, Reading, ReadRequest, Unread, is_for_afterwards, read
from planbridge_planner.language.unknown_words import nouns_in
from planbridge_planner.language.vocabulary import Vocabulary
from planbridge_planner.planning.stuck import Budget
from planbridge_planner.skills.cues import words_of
from planbridge_planner.task import program as p
from planbridge_planner.task.descriptions import Command, Inquiry, Noun
from planbridge_planner.task.grounding.meaning import AbsentError, CannotError, DoubtError, MisfitError
from planbridge_planner.words.nouns import is_household_noun

SURE, WORTH_ASKING, CERTAIN = 0.5, 0.2, 0.7
_ODD = ("cannot_carry", "no_switch", "no_door")
_STRANGE, _UNREAD = 2, 4  # flaws
_CONDITION = re.compile(r"\b(only (if|when)|unless|if (I|we|he|she|they)|(if|when|once) \w+ (say|ask))\b", re.I)
_FINAL = (
    "too_long",
    "mishap",
    "cannot_promise",
    "needs_argument",
    "how_far",
    "cannot_keep_out",
    "cannot_answer",
    "needs_the_answer",
)

Obstacle = Callable[[ReadRequest], CannotError | DoubtError | None]


def reconsidered(text: str, first: Reading, vocabulary: Vocabulary, obstacle: Obstacle, budget: Budget) -> Reading:
    """Of an English text. Stopping, prohibitions, lessons and a robot's own skills are left to the rules."""
    if _is_final(first, vocabulary):
        return first
    flaws = _flaws(first, vocabulary, obstacle)
    is_doubtful = flaws or _is_loosely_read(first)
    return _by_tagger(text, first, flaws, vocabulary, obstacle, budget) if is_doubtful else first


def _by_tagger(
    text: str, first: Reading, flaws: int, vocabulary: Vocabulary, obstacle: Obstacle, budget: Budget
) -> Reading:
    from planbridge_planner.language.learned.rewording import reword  # only now is NumPy worth its memory

    slots = Slots(text, "en", vocabulary)
    if not (reworded := reword(slots)) or reworded.confidence < WORTH_ASKING:
        return first
    second = read(reworded.text, "en", vocabulary, budget)
    is_sure = reworded.confidence >= SURE and reworded.is_familiar
    if not isinstance(second, ReadRequest):
        return second if is_sure and flaws == _UNREAD and _says_more_than_unread(second) else first
    is_sure = is_sure and not _drops_a_condition(text, second)
    if not is_sure and flaws == _STRANGE:  # nothing else is wrong with it, so a mere guess is no better
        return first
    fewer, is_certain = flaws - _flaws(second, vocabulary, obstacle), is_sure and reworded.confidence >= CERTAIN
    second = replace(second, queued=is_for_afterwards(slots), guess="" if is_sure else reworded.text)
    return second if fewer > 0 or (fewer == flaws == 0 and is_certain) else first


def _drops_a_condition(text: str, reading: ReadRequest) -> bool:
    """The tagger has learned to pass over "if you can", and may so pass over "if I say so"."""
    is_weighed = any(isinstance(node, p.If | p.Until | p.Observe | p.Ask) for node in p.walk(reading.program.steps))
    return bool(_CONDITION.search(text)) and not is_weighed


def _says_more_than_unread(reading: Control | Unread) -> bool:
    return reading.kind == "again" if isinstance(reading, Control) else reading.phrase == "no_skill"


def _flaws(reading: Reading, vocabulary: Vocabulary, obstacle: Obstacle) -> int:
    """The signs of a misreading. A refusal with a reason, or a question such as "where to?", is none."""
    own = {word for skill in vocabulary.skills for word in words_of(skill.name).split()}
    if not isinstance(reading, ReadRequest) or any(
        not it.verb and it.token.text not in own for it in _commands(reading)
    ):
        return _UNREAD
    error = obstacle(reading)
    if isinstance(error, CannotError) and (error.not_understood or error.phrase == "unknown_verb"):
        return _UNREAD
    misfits = isinstance(error, MisfitError | AbsentError) or (isinstance(error, CannotError) and error.phrase in _ODD)
    return misfits + _STRANGE * any(_is_strange(noun, vocabulary) for noun in nouns_in(reading.program.steps))


def _is_loosely_read(reading: Reading) -> bool:
    """The rules take almost anything for a question about things, or for a message to pass on."""
    nodes = list(p.walk(reading.program.steps)) if isinstance(reading, ReadRequest) else []
    texts = (text for node in nodes if isinstance(node, p.Say) for text in node.text)
    queries = (node.query for node in nodes if isinstance(node, p.Observe) and node.query != what_is_seen())
    asks = any(isinstance(query, Inquiry) and query.kind != "what_colour" for query in queries)
    is_a_message = any(isinstance(text, p.Phrase) and text.phrase == "message" for text in texts)
    return (asks or is_a_message) and not any(isinstance(node, p.If | p.Until) for node in nodes)


def _is_strange(noun: Noun, vocabulary: Vocabulary) -> bool:
    """As "the piano making" is, of "what gesture is the man at the piano making"."""
    is_known = not noun.words or noun.name or is_household_noun(noun.words)
    return not (is_known or vocabulary.names_a_thing(noun) or vocabulary.names_a_room(noun))


def _is_final(reading: Reading, vocabulary: Vocabulary) -> bool:
    if not isinstance(reading, ReadRequest):
        return isinstance(reading, Control) or reading.phrase in _FINAL
    services = {skill.name for skill in vocabulary.repertoire.services.values()}
    return (
        reading.forbids
        or reading.corrects
        or any(
            isinstance(node, p.Remember | p.Forget)
            or (isinstance(node, p.Call) and node.skill not in services)
            or (isinstance(node, p.Achieve) and bool(node.goals))
            for node in p.walk(reading.program.steps, stored=True)
        )
    )


def _commands(request: ReadRequest) -> Iterator[Command]:
    requests = (node.request for node in p.walk(request.program.steps, stored=True) if isinstance(node, p.Achieve))
    return (clause for clauses in requests for clause in clauses if isinstance(clause, Command))
