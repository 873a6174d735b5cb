"""Any skill that a robot declares, asked for by its name, its description or one of its phrases."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from planbridge_planner.language.errands.slots import Slots
from planbridge_planner.language.errands.templates import length_of, split
from planbridge_planner.language.vocabulary import Vocabulary
from planbridge_planner.skills.cues import words_of
from planbridge_planner.skills.parameters import Parameter, read_parameters
from planbridge_planner.skills.services import dimension_of, is_number
from planbridge_planner.skills.way import CUSTOM
from planbridge_planner.task import program as p
from planbridge_planner.task.descriptions import NotUnderstoodError, Noun
from planbridge_planner.words.english import verb_stems
from planbridge_planner.words.nouns import is_household_noun
from planbridge_protocol.messages import Function
from planbridge_scene.taxonomy import singulars

RESULT = "result"
_MAX_WORDS = 40
_TAKES_TEXT = re.compile(r"\b(text|message|command|instruction|prompt|title|song|query|words|phrase|url|label|name)\b")
_SWITCHES = {"on": True, "off": False, "true": True, "false": False}


@dataclass(frozen=True)
class _Handle:
    """A way to ask for a skill. All of `needed` must be said, and any of `own` may be."""

    skill: Function
    verb: str
    needed: frozenset[str]
    own: frozenset[str]
    passes_the_words: bool = False  # to a vision-language-action policy
    has_effects: bool = False


class Declared:
    def __init__(self, slots: Slots) -> None:
        self._slots = slots
        self._handles = list(_handles(slots.vocabulary, slots.language))

    def call_at(self, start: int, may_end: Callable[[int], bool]) -> tuple[int, p.Call] | None:
        """Where the request ends, and the call. Raises NotUnderstoodError if it lacks an argument."""
        slots = self._slots
        for first in dict.fromkeys([start + slots.length_of("run", start), start]) if self._handles else ():
            verb = _root(slots.words[first].text) if first < len(slots.words) else ""
            for handle in (handle for handle in self._handles if handle.verb == verb):
                for end in filter(may_end, self._ends(first)):
                    if call := self._call(handle, first, end):
                        return end, call
        return None

    def _ends(self, start: int) -> Iterator[int]:
        """The longest first, within one clause."""
        slots = self._slots
        last = min(len(slots.words), start + _MAX_WORDS)
        last = next((at for at in range(start + 1, last) if slots.length_of("end_of_call", at)), last)
        return iter(range(last, start, -1))

    def _call(self, handle: _Handle, start: int, end: int) -> p.Call | None:
        slots, parameters = self._slots, read_parameters(handle.skill)
        said = {_root(word.text) for word in slots.words[start:end]}
        is_plain_verb = (
            len(handle.needed) == 1
            and not slots.vocabulary.tokens(slots.said(start, start + 1), slots.language)[0].verb
        )
        if not handle.needed <= said or (len(handle.needed) == 1 and handle.passes_the_words and not is_plain_verb):
            return None
        if any(it.meaning != "unkept" for at in range(start + 1, end) for it in self._modifiers(at, end, parameters)):
            return None
        texts = [it for it in parameters if it.names_a_thing and not it.options]
        if handle.passes_the_words:
            arguments: dict[str, Any] | None = {it.name: slots.said(start, end) for it in texts[:1]}
        else:
            arguments = self._arguments(handle, parameters, start, end)
        if arguments is None or (
            handle.has_effects and arguments and all(isinstance(it, Noun) for it in arguments.values())
        ):
            return None  # the planner sees to the conditions of a skill that only needs things
        if len(handle.needed) == 1 and not is_plain_verb and handle.needed != _roots(words_of(handle.skill.name)):
            return None
        if missing := [it for it in parameters if it.required and it.name not in arguments and it.constant() is None]:
            if handle.has_effects:
                return None
            raise NotUnderstoodError(f"{words_of(handle.skill.name)}: {words_of(missing[0].name)}", "needs_argument")
        is_at_a_thing = any(isinstance(value, Noun) for value in arguments.values())
        return p.Call(skill=handle.skill.name, arguments=arguments, approach=is_at_a_thing, into=RESULT)

    def _modifiers(self, at: int, end: int, parameters: list[Parameter]) -> Iterator[Any]:
        """Those that no parameter can take, and so are no part of the call."""
        taken = {{"s": "for", "": "times"}.get(dimension_of(it), "") for it in parameters if is_number(it)}
        return (it for it in self._slots.fitting("modifiers", at, end.__eq__) if it.meaning not in taken)

    def _arguments(self, handle: _Handle, parameters: list[Parameter], start: int, end: int) -> dict[str, Any] | None:
        slots, arguments, rest = self._slots, dict[str, Any](), list[int]()
        at = start + 1
        while at < end:
            if taken := self._value_at(at, end, [it for it in parameters if it.name not in arguments]):
                name, arguments[name], at = taken
                continue
            rest += [] if _root(slots.words[at].text) in handle.own or slots.length_of("small", at) else [at]
            at += 1
        texts = [it for it in parameters if it.names_a_thing and not it.options and it.name not in arguments]
        if not rest or not texts:
            return None if rest else arguments
        first = rest[0] - (slots.length_of("article", rest[0] - 1) == 1)
        noun = slots.value("thing", first, rest[-1] + 1)
        takes_text = _TAKES_TEXT.search(words_of(f"{texts[0].name} {texts[0].schema.get('description', '')}"))
        is_a_thing = (
            noun
            and not takes_text
            and (noun.pronoun or slots.value("known_place", first, rest[-1] + 1) or is_household_noun(noun.words))
        )
        text = slots.value("quote", rest[0], rest[-1] + 1) or slots.said(first, rest[-1] + 1)
        return {**arguments, texts[0].name: noun if is_a_thing else text}

    def _value_at(self, at: int, end: int, parameters: list[Parameter]) -> tuple[str, Any, int] | None:
        """The parameter that the words from here fill, its value, and where they end."""
        slots, word = self._slots, self._slots.words[at].text
        for it in parameters:
            options = {str(option).lower(): option for option in it.options if not isinstance(option, bool)}
            options |= _SWITCHES if it.schema.get("type") == "boolean" else {}
            if word in options:
                return it.name, options[word], at + 1
        if slots.length_of("article", at) and not any(
            slots.value("amount", at, stop) for stop in range(at + 1, end + 1)
        ):
            return None
        for stop in range(end, at, -1):
            amount, number = slots.value("amount", at, stop), slots.value("number", at, stop)
            numeric = [it for it in parameters if is_number(it)]
            fitting = [it for it in numeric if dimension_of(it) == amount.unit] if amount else numeric
            if amount and not fitting and amount.unit == "deg":  # of temperature
                amount, fitting = p.Quantity(value=amount.value), [it for it in numeric if not dimension_of(it)]
            if fitting and (amount or number is not None):
                return fitting[0].name, amount or p.Quantity(value=number), stop
        return None


def _handles(vocabulary: Vocabulary, language: str) -> Iterator[_Handle]:
    planned = {way.skill.name for way in vocabulary.repertoire.for_role(CUSTOM)}
    conditional = {way.skill.name for way in vocabulary.repertoire.for_role(CUSTOM) if way.conditions}
    for skill in vocabulary.skills[:256]:
        is_callable = skill.name in vocabulary.repertoire.unused or skill.name in planned
        if skill.name in conditional and not any(map(is_number, read_parameters(skill))):
            is_callable = False
        summary = re.split(r"[.;]\s|[。；]", skill.description[:300])[0]
        about = [words_of(skill.name), summary, *(words_of(name) for name in skill.properties)]
        own = _roots(" ".join([*about, *(skill.phrases or ())]))
        wordings = [re.sub(r"{\w*}", " ", phrase) for phrase in skill.phrases or ()]
        for words in [*wordings, *([words_of(skill.name)] if is_callable else [])]:
            yield from _handle(skill, words, _roots(words, language), own, skill.name in planned)
        if is_callable and (said := [_root(word.text) for word in split(summary, language)]):
            for needed in [*({said[0], other} for other in _roots(summary, language) - {said[0]}), {said[0]}]:
                yield from _handle(skill, summary, frozenset(needed), own, skill.name in planned)
    for skill, example in _examples(vocabulary):
        for handle in _handle(skill, example, _roots(example, language), frozenset(), False):
            yield _Handle(skill, handle.verb, handle.needed, frozenset(), passes_the_words=True)
            yield _Handle(skill, handle.verb, frozenset([handle.verb]), frozenset(), passes_the_words=True)


def _handle(
    skill: Function, words: str, needed: frozenset[str], own: frozenset[str], planned: bool
) -> Iterator[_Handle]:
    for word in split(words, "en")[:1] if needed else ():
        yield _Handle(skill, _root(word.text), needed, own, has_effects=planned)


def _examples(vocabulary: Vocabulary) -> Iterator[tuple[Function, str]]:
    """What a policy can be told, and the skill that takes it: the one that is named, or the only one that may."""
    policies = vocabulary.policies if isinstance(vocabulary.policies, list) else [vocabulary.policies]
    takers = [
        skill
        for skill in vocabulary.skills
        if skill.name in vocabulary.repertoire.unused and _TAKES_TEXT.search(words_of(" ".join(skill.properties)))
    ]
    for policy in (policy for policy in policies[:64] if isinstance(policy, dict)):
        named = [skill for skill in vocabulary.skills if skill.name == policy.get("skill")]
        for skill in named or (takers if len(takers) == 1 else []):
            listed = (
                it for key, it in policy.items() if re.search("example|command", str(key)) and isinstance(it, list)
            )
            yield from ((skill, text[:200]) for texts in listed for text in texts[:200] if isinstance(text, str))


def _root(word: str) -> str:
    return min([word, *singulars(word), *verb_stems(word)], key=len)


@lru_cache(maxsize=4096)
def _roots(text: str, language: str = "") -> frozenset[str]:
    """With a language, its small words are left out."""
    words = split(text, language or "en")
    kept = (word for at, word in enumerate(words) if not (language and length_of("small", language, words, at)))
    return frozenset(_root(word.text) for word in kept if word.text.isalnum())
