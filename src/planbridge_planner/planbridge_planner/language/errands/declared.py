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
from planbridge_planner.skills.operator import CUSTOM
from planbridge_planner.skills.parameters import Parameter, read_parameters
from planbridge_planner.skills.services import dimension_of, is_number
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


class SkillMatcher:
    """Finds the words in a text that call one of the robot's declared skills."""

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

    def is_planned_for(self, at: int) -> bool:
        """Whether this word is the name of one of the robot's own skills, which goes before an errand of that name."""
        operators = self._slots.vocabulary.repertoire.for_role(CUSTOM)
        return any(operator.skill.name.lower() == self._slots.words[at].text for operator in operators)

    def _ends(self, start: int) -> Iterator[int]:
        """The longest first, within one clause."""
        slots = self._slots
        last = min(len(slots.words), start + _MAX_WORDS)
        last = next((at for at in range(start + 1, last) if slots.length_of("end_of_call", at)), last)
        return iter(range(last, start, -1))

    def _call(self, handle: _Handle, start: int, end: int) -> p.Call | None:
        parameters = read_parameters(handle.skill)
        if not self._is_asked_for(handle, start, end) or self._ends_in_a_modifier(start, end, parameters):
            return None
        if (arguments := self._arguments(handle, parameters, start, end)) is None:
            return None
        are_things = [isinstance(value, Noun) for value in arguments.values()]
        missing = [it for it in parameters if it.required and it.name not in arguments and it.constant() is None]
        if handle.has_effects and (missing or (arguments and all(are_things))):
            return None  # the planner sees to the preconditions of a skill that only needs things
        if missing:
            raise NotUnderstoodError(f"{words_of(handle.skill.name)}: {words_of(missing[0].name)}", "needs_argument")
        return p.Call(skill=handle.skill.name, arguments=arguments, approach=any(are_things), into=RESULT)

    def _is_asked_for(self, handle: _Handle, start: int, end: int) -> bool:
        """A verb that the grammar knows is not enough by itself, unless it is the skill's whole name."""
        slots, name = self._slots, handle.skill.name
        is_loose = len(handle.needed) == 1 and (handle.passes_the_words or handle.needed != _roots(words_of(name)))
        if is_loose and slots.vocabulary.tokens(slots.said(start, start + 1), slots.language)[0].verb:
            return False
        return handle.needed <= {_root(word.text) for word in slots.words[start:end]}

    def _ends_in_a_modifier(self, start: int, end: int, parameters: list[Parameter]) -> bool:
        """One that no parameter can take, and so is no part of the call."""
        taken = {{"s": "for", "": "times"}.get(dimension_of(it), "") for it in parameters if is_number(it)}
        found = (it for at in range(start + 1, end) for it in self._slots.fitting("modifiers", at, end.__eq__))
        return any(it.meaning not in ("unkept", *taken) for it in found)

    def _arguments(self, handle: _Handle, parameters: list[Parameter], start: int, end: int) -> dict[str, Any] | None:
        slots, arguments, rest = self._slots, dict[str, Any](), list[int]()
        texts = [it for it in parameters if it.names_a_thing and not it.options]
        if handle.passes_the_words:
            return {it.name: slots.said(start, end) for it in texts[:1]}
        at = start + 1
        while at < end:
            if taken := self._value_at(at, end, [it for it in parameters if it.name not in arguments]):
                name, arguments[name], at = taken
                continue
            rest += [] if _root(slots.words[at].text) in handle.own or slots.length_of("small", at) else [at]
            at += 1
        if rest and texts:
            return {**arguments, texts[0].name: self._thing_or_text(texts[0], rest[0], rest[-1] + 1)}
        return None if rest else arguments

    def _thing_or_text(self, parameter: Parameter, start: int, end: int) -> Any:
        slots = self._slots
        first = start - (slots.length_of("article", start - 1) == 1)
        takes_text = _TAKES_TEXT.search(words_of(f"{parameter.name} {parameter.schema.get('description', '')}"))
        noun = None if takes_text else slots.value("thing", first, end)
        if noun and (noun.pronoun or slots.value("known_place", first, end) or is_household_noun(noun.words)):
            return noun
        return slots.value("quote", start, end) or slots.said(first, end)

    def _value_at(self, at: int, end: int, parameters: list[Parameter]) -> tuple[str, Any, int] | None:
        """The parameter that the words from here fill, its value, and where they end."""
        slots, word = self._slots, self._slots.words[at].text
        for it in parameters:
            options = {str(option).lower(): option for option in it.options if not isinstance(option, bool)}
            options |= _SWITCHES if it.schema.get("type") == "boolean" else {}
            if word in options:
                return it.name, options[word], at + 1
        stops = range(end, at, -1)
        if slots.length_of("article", at) and not any(slots.value("amount", at, stop) for stop in stops):
            return None
        return self._number_at(at, stops, list(filter(is_number, parameters)))

    def _number_at(self, at: int, stops: range, numeric: list[Parameter]) -> tuple[str, Any, int] | None:
        for stop in stops:
            amount, number = self._slots.value("amount", at, stop), self._slots.value("number", at, stop)
            fitting = [it for it in numeric if dimension_of(it) == amount.unit] if amount else numeric
            if amount and not fitting and amount.unit == "deg":  # of temperature
                amount, fitting = p.Quantity(value=amount.value), [it for it in numeric if not dimension_of(it)]
            if fitting and (amount or number is not None):
                return fitting[0].name, amount or p.Quantity(value=number), stop
        return None


def _handles(vocabulary: Vocabulary, language: str) -> Iterator[_Handle]:
    for skill in vocabulary.skills[:256]:
        operators = [
            operator for operator in vocabulary.repertoire.for_role(CUSTOM) if operator.skill.name == skill.name
        ]
        is_only_planned = any(operator.preconditions for operator in operators) and not any(
            map(is_number, read_parameters(skill))
        )
        is_callable = (skill.name in vocabulary.repertoire.unused or bool(operators)) and not is_only_planned
        yield from _handles_of(skill, language, is_callable, has_effects=bool(operators))
    for skill, example in _examples(vocabulary):
        for verb in _verb_of(example) if (needed := _roots(example, language)) else ():
            yield _Handle(skill, verb, needed, frozenset(), passes_the_words=True)
            yield _Handle(skill, verb, frozenset([verb]), frozenset(), passes_the_words=True)


def _handles_of(skill: Function, language: str, is_callable: bool, has_effects: bool) -> Iterator[_Handle]:
    """Its phrases, then its name, then the first word of its description with any other, or alone."""
    name, summary = words_of(skill.name), re.split(r"[.;]\s|[。；]", skill.description[:300])[0]
    own = _roots(" ".join([name, summary, *map(words_of, skill.properties), *(skill.phrases or ())]))
    wordings = [re.sub(r"{\w*}", " ", phrase) for phrase in skill.phrases or ()] + ([name] if is_callable else [])
    asked = [(words, _roots(words, language)) for words in wordings]
    if is_callable and (said := split(summary, language)):
        first = _root(said[0].text)
        asked += [(summary, frozenset({first, other})) for other in (*_roots(summary, language) - {first}, first)]
    for words, needed in asked:
        yield from (_Handle(skill, verb, needed, own, has_effects=has_effects) for verb in _verb_of(words) if needed)


def _verb_of(words: str) -> list[str]:
    return [_root(word.text) for word in split(words, "en")[:1]]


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
            yield from ((skill, text) for text in _examples_of(policy))


def _examples_of(policy: dict[Any, Any]) -> list[str]:
    listed = (it for key, it in policy.items() if re.search("example|command", str(key)) and isinstance(it, list))
    return [text[:200] for texts in listed for text in texts[:200] if isinstance(text, str)]


def _root(word: str) -> str:
    return min([word, *singulars(word), *verb_stems(word)], key=len)


@lru_cache(maxsize=4096)
def _roots(text: str, language: str = "") -> frozenset[str]:
    """With a language, its small words are left out."""
    words = split(text, language or "en")
    kept = (word for at, word in enumerate(words) if not (language and length_of("small", language, words, at)))
    return frozenset(_root(word.text) for word in kept if word.text.isalnum())
