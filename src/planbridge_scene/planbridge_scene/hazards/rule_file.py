"""The form of a file of hazard rules. docs/reference/file-formats.md describes it for those who write one."""

from __future__ import annotations

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from planbridge_scene import taxonomy
from planbridge_scene.yaml_file import Settings, mistake, suggest

MAX_PHRASE_WORDS = 3
PLACEHOLDER = re.compile(r"\{([^{}]*)\}")

Relation = Literal["in", "on", "touching", "near", "given_to", "taken_from", "handled", "made"]
Moment = Literal["put", "running", "shut"]


def _listed(given: object) -> object:
    """`a, b` is read like `[a, b]`."""
    items = given.split(",") if isinstance(given, str) else given
    if not isinstance(items, list):
        return given
    return [" ".join(item.lower().split()) if isinstance(item, str) else item for item in items if item != ""]


def _one_word(word: str) -> str:
    if not re.fullmatch(r"\w+", word):
        raise ValueError("expected one word")
    return word


def _phrase(words: str) -> str:
    phrase = taxonomy.name_of(words)
    if not 0 < len(phrase.split()) <= MAX_PHRASE_WORDS:
        raise ValueError(f"expected 1 to {MAX_PHRASE_WORDS} words; put commas between the entries")
    return phrase


def _sentence(text: str) -> str:
    for name in set(PLACEHOLDER.findall(text)) - {"thing", "place"}:
        raise ValueError(f"{{{name}}} is unknown; {suggest(name, ['thing', 'place'])}")
    return " ".join(text.split())


def key_of(name: str) -> str:
    """`Hot Surface` and `hot_surface` name one group."""
    return re.sub(r"[\W_]+", " ", name.lower()).strip()


Name = Annotated[str, AfterValidator(key_of)]
Names = Annotated[list[str], BeforeValidator(_listed)]
Words = Annotated[list[Annotated[str, AfterValidator(_one_word)]], BeforeValidator(_listed)]
Phrase = Annotated[str, AfterValidator(_phrase)]
Sentence = Annotated[str, Field(min_length=1, max_length=500), AfterValidator(_sentence)]


class Translations(Settings):
    """What is said to a person. English stands in for a language that is left out."""

    en: Sentence
    ru: Sentence | None = None
    zh: Sentence | None = None


class Group(Settings):
    """Things of these `kinds`, or with one of these `words` in their name or among their states, `but_not` those."""

    kinds: Names = Field(default_factory=list)
    words: Annotated[list[Phrase], BeforeValidator(_listed)] = Field(default_factory=list)
    but_not: Names = Field(default_factory=list)

    @model_validator(mode="after")
    def _kinds_exist(self) -> Group:
        for kind in self.kinds:
            if not taxonomy.meanings(kind):
                advice = "a name of your own belongs under `words`"
                raise mistake(
                    f"'{kind}' is no known kind ({advice}); {suggest(kind, taxonomy.single_nouns())}", "kinds"
                )
        return self


class Rule(Settings):
    """`thing`, `place` and `along_with` list groups or kinds, of which one must fit. Without `thing`, any does."""

    thing: Names = Field(default_factory=list)
    relation: Relation
    place: Names = Field(default_factory=list)
    when: Annotated[list[Moment], BeforeValidator(_listed)] = Field(["put", "running"])
    thing_running: bool = False
    along_with: Names = Field(default_factory=list)
    states: Words = Field(default_factory=list)
    only_if: Words = Field(default_factory=list)
    unless: Words = Field(default_factory=list)
    refuse: Translations | None = None
    ask: Translations | None = None

    @model_validator(mode="after")
    def _can_apply(self) -> Rule:
        if (self.refuse is None) == (self.ask is None):
            raise mistake("give either `refuse` or `ask`")
        if bool(self.place) == (self.relation in ("handled", "made")):
            raise mistake(f"'{self.relation}' {'takes no' if self.place else 'needs a'} `place`", "relation")
        if bool(self.states) != (self.relation == "made"):
            raise mistake("'made' needs `states`, and no other relation takes them", "relation")
        if not self.when:
            raise mistake("with no moment the rule would never apply", "when")
        return self


class RuleFile(Settings):
    """`switches` gives, for a group of controls, the groups of what they set running."""

    version: Literal[1]
    groups: dict[Name, Group] = Field(default_factory=dict)
    switches: dict[Name, Names] = Field(default_factory=dict)
    rules: dict[Name, Rule] = Field(default_factory=dict)
