"""Finds a Russian or Chinese noun that has no meaning here. No search of the building could find such a thing."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import fields, is_dataclass

from pydantic import BaseModel

from planbridge_planner.language.vocabulary import Vocabulary
from planbridge_planner.task.descriptions import Noun, Remark

_UNTRANSLATED = re.compile("[а-я\u3400-\u9fff]")


def unknown_noun(steps: object, vocabulary: Vocabulary) -> str:
    """The first untranslated noun in these nodes that names no thing, room or person here. Empty if there is none."""
    for noun in nouns_in(steps):
        strange = [word for word in noun.words if _UNTRANSLATED.search(word)]
        if not strange or noun.words[-1] != strange[-1] or noun.name or " ".join(noun.words) in vocabulary.people:
            continue
        if not (vocabulary.names_a_thing(noun) or vocabulary.has_room(noun)):
            return " ".join(strange)
    return ""


def nouns_in(value: object) -> Iterator[Noun]:
    """Every noun phrase in a program or a part of one, at any depth, except those in remarks."""
    if isinstance(value, Noun):
        yield value
    if isinstance(value, BaseModel):
        value = dict(value)
    elif is_dataclass(value) and not isinstance(value, Remark):
        value = [getattr(value, field.name) for field in fields(value)]
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from nouns_in(inner)
