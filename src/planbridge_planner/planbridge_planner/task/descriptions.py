"""Descriptions of things and of what to do with them, before any of it is tied to the scene."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from itertools import pairwise

TOWARDS = ("to", "into", "onto")
BESIDE = ("near", "side", "under")
PLACES = ("on", "in", "at", *BESIDE, *TOWARDS)


class NotUnderstoodError(Exception):
    """No reading accounts for these words. They are never skipped, since they might turn the meaning round."""

    def __init__(self, words: str, phrase: str = "unknown_words") -> None:
        super().__init__(words)
        self.words = words
        self.phrase = phrase


@dataclass(frozen=True)
class Word:
    """A word or a fixed phrase as it was said. `stem` is the plain form of an inflected verb."""

    text: str
    stem: str = ""


@dataclass
class Noun:
    """A noun phrase. Without `words` it is a pronoun, or has left its noun out: "the red one"."""

    position: int = -1  # of its first token: a question about it is remembered under this number
    said: str = ""
    words: list[str] = field(default_factory=list)  # in English, the head last
    qualities: list[str] = field(default_factory=list)
    stated: list[str] = field(default_factory=list)  # qualities that it must have already: "that is clean"
    lacking: list[str] = field(default_factory=list)  # qualities that it must not have
    determiner: str = ""  # the, a, all, each, none
    count: int | None = None
    plural: bool = False
    other: bool = False
    varied: bool = False  # "two different fruits"
    pronoun: str = ""  # it, them, me, you, here, there, back, hand, one, thing, something, everything
    package: str = ""  # the "bottle" of "a bottle of water"
    use: str = ""  # "something to drink"
    matching: bool = False  # "the plate of its colour"
    links: list[DescriptionPart] = field(
        default_factory=list
    )  # "on the desk", "with a spoon in it", "except the banana"
    alternatives: list[Noun] = field(default_factory=list)
    name: str = ""  # what a person is called, if the words may be that
    names: list[str] = field(default_factory=list)  # the scene's own, where it is known which things are meant
    variable: str = ""  # stands for what an earlier node has found


@dataclass
class DescriptionPart:
    """A noun phrase and its preposition, if it has one. `joined` means that "and" or a comma came before it."""

    prep: str
    noun: Noun
    joined: bool = False
    said: str = ""  # the preposition's own words


@dataclass
class Statement:
    """Something that is so or not: "the fridge is open", "there is milk on the table"."""

    subjects: list[Noun]
    qualities: list[str] = field(default_factory=list)
    places: list[DescriptionPart] = field(default_factory=list)
    negated: bool = False


@dataclass
class Condition:
    """Holds if every statement of some alternative does, or if none does where it is `negated`."""

    alternatives: list[list[Statement]]
    negated: bool = False


@dataclass
class Command:
    """A clause that asks for something. Which part belongs to which is left for the scene to decide."""

    verb: str  # a meaning from the lexicon's verbs, or "" for a verb that only a custom skill may know
    token: Word
    parts: list[DescriptionPart] = field(default_factory=list)
    results: list[str] = field(default_factory=list)  # "leave it open"
    marks: set[str] = field(default_factory=set)
    negated: bool = False
    conditions: list[Condition] = field(default_factory=list)

    @property
    def is_building(self) -> bool:
        return self.verb == "stack" or any("tower" in part.noun.words for part in self.parts)


@dataclass
class Inquiry:
    """A question about the scene. Its `kind` is a mark such as where or how_many, or "whether"."""

    kind: str
    statement: Statement
    conditions: list[Condition] = field(default_factory=list)


@dataclass
class Remark:
    """Something told in passing: "I'm thirsty", "I spilled my coke", "I don't like tea"."""

    nouns: list[Noun]
    needs: list[str] = field(default_factory=list)
    attitude: str = ""  # likes, dislikes


def described(noun: Noun, parts: list[DescriptionPart]) -> Noun:
    """The noun with these phrases attached. A place that follows a place describes that: "in the bowl on the desk"."""
    links = list(noun.links)
    for index, part in enumerate(parts):
        if index and part.prep in PLACES and parts[index - 1].prep not in ("with", "without") and not part.joined:
            continue
        end = next((i for i in range(index + 1, len(parts)) if parts[i].prep not in PLACES), len(parts))
        nested = parts[index + 1 : end] if part.prep not in ("with", "without") else []
        links.append(DescriptionPart(part.prep, described(part.noun, nested)))
    said = [noun.said, *(f"{part.said} {part.noun.said}".strip() for part in parts)]
    return replace(noun, links=links, said=" ".join(said))


def listed_nouns(parts: list[DescriptionPart]) -> list[Noun]:
    """Each noun that has no preposition, described by the phrases that follow it."""
    starts = [index for index, part in enumerate(parts) if not part.prep]
    return [described(parts[i].noun, parts[i + 1 : j]) for i, j in pairwise([*starts, len(parts)])]


Clause = Command | Inquiry | Remark
