"""What the words in a template's slot mean. A slot that they do not fit rules that reading out."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from planbridge_planner.language.errands import quantities
from planbridge_planner.language.errands.templates import (
    CHEAP_SLOTS,
    MAX_AMOUNT_WORDS,
    MAX_DESCRIPTION_WORDS,
    Spans,
    TemplateWord,
    group,
    length_of,
    matches,
    split,
    templates,
)
from planbridge_planner.language.parsing.commands import read_command
from planbridge_planner.language.parsing.noun_phrases import Cursor
from planbridge_planner.language.parsing.statements import QUESTION_MARKS, read_condition, read_inquiry
from planbridge_planner.language.parsing.tokens import Token, is_all_titled
from planbridge_planner.language.vocabulary import Vocabulary
from planbridge_planner.planning.stuck import Budget
from planbridge_planner.task.descriptions import (
    Condition,
    DescriptionPart,
    Inquiry,
    NotUnderstoodError,
    Noun,
    described,
    listed_nouns,
)
from planbridge_planner.task.grounding.qualities import MEASURES
from planbridge_planner.task.program import Quantity
from planbridge_planner.words.english import parts_of_speech
from planbridge_planner.words.lexicon import lexicon
from planbridge_planner.words.names import chinese_name_at, is_russian_name
from planbridge_scene.taxonomy import is_a

THE_PERSON = Noun(said="him", pronoun="it")  # whoever was last spoken of
_LOCATING = ("in", "on", "at", "from", "of", "near", "side", "under", "with", "except", "wearing")
_LONGEST_IDIOM = 9
_FREE = ("say",)
_NO_PART_OF_A_NOUN = ("times", "twice", "thrice", "forever", "after", "for", "every")

_Candidate = tuple[str, int, Spans]  # a meaning, where its template would end, and what its slots would take


@dataclass(frozen=True)
class TemplateMatch:
    """A template that fits the words from `start` to `end`, and what its slots mean."""

    meaning: str
    start: int
    end: int
    slots: dict[str, Any]


class Slots:
    """One text, as words. `person` is the one that its errands have last spoken of."""

    def __init__(self, text: str, language: str, vocabulary: Vocabulary, budget: Budget | None = None) -> None:
        self.text, self.language, self.vocabulary, self.budget = text, language, vocabulary, budget
        self.words: list[TemplateWord] = split(text, language)
        self.person: Noun | None = None
        self._kept: dict[tuple[str, int], list[_Candidate]] = {}
        self._lengths: dict[tuple[str, int], int] = {}
        self._values: dict[tuple[str, int, int], Any] = {}

    def fitting(self, name: str, start: int, may_end: Callable[[int], bool]) -> Iterator[TemplateMatch]:
        """The templates of a group that fit from here, the longest first. Free text fits anything, so comes last."""
        ends: dict[int, bool] = {}
        for meaning, end, spans in self._candidates(name, start):
            if end not in ends:
                ends[end] = may_end(end)
            if ends[end] and (slots := self._read(spans, cheap_only=False)) is not None:
                yield TemplateMatch(meaning, start, end, slots)

    def _candidates(self, name: str, start: int) -> list[_Candidate]:
        if (name, start) in self._kept:
            return self._kept[name, start]
        first = self.words[start].text
        found = [
            (meaning, end, spans)
            for meaning, pattern, openers in group(self.language, name)
            if openers is None or first in openers
            for end, spans in matches(pattern, self.words, start)
            if self._read(spans, cheap_only=True) is not None
        ]
        found.sort(key=lambda it: (name == "errands" and it[0] in _FREE, -it[1]))
        if name != "errands":  # those are many, and are asked for once
            self._kept[name, start] = found
        return found

    def said(self, start: int, end: int) -> str:
        return self.text[self.words[start].start : self.words[end - 1].end] if start < end else ""

    def length_of(self, part: str, at: int) -> int:
        if (part, at) not in self._lengths:
            self._lengths[part, at] = length_of(part, self.language, self.words, at) if at >= 0 else 0
        return self._lengths[part, at]

    def length_of_an_idiom(self, at: int) -> int:
        """In words. "When you have a minute" and "when that is done" name no time."""
        words = [word.text for word in self.words[at : at + _LONGEST_IDIOM]]
        return next((n for n in range(len(words), 2, -1) if " ".join(words[:n]) in _idioms(self.language)), 0)

    def is_all(self, part: str, start: int, end: int) -> bool:
        return self.length_of(part, start) >= end - start and length_of(
            part, self.language, self.words[:end], start
        ) == (end - start)

    def value(self, kind: str, start: int, end: int) -> Any:
        if kind in ("person", "somebody", "possessor", "report"):  # these depend on who has been spoken of
            return getattr(self, f"_{kind}")(start, end)
        if (kind, start, end) not in self._values:
            try:
                self._values[kind, start, end] = getattr(self, f"_{kind}")(start, end)
            except NotUnderstoodError:
                self._values[kind, start, end] = None
        return self._values[kind, start, end]

    def _read(self, spans: Spans, cheap_only: bool) -> dict[str, Any] | None:
        if self.budget:
            self.budget.tick()
        slots = {}
        for kind, name, start, end in spans:
            if not cheap_only or kind in CHEAP_SLOTS:
                slots[name] = self.value(kind, start, end)
                if slots[name] is None:
                    return None
        return slots

    # Amounts

    def _texts(self, start: int, end: int) -> list[str]:
        is_amount = end - start <= MAX_AMOUNT_WORDS and quantities.begins_a_number(
            self.words[start].text, self.language
        )
        return [word.text for word in self.words[start:end]] if is_amount else []

    def _number(self, start: int, end: int) -> float | None:
        return quantities.number(self._texts(start, end), self.language)

    def _count(self, start: int, end: int) -> float | None:
        """一趟 and 一次 only soften a command."""
        number = self._number(start, end)
        return None if number == 1 else number

    def _twice(self, start: int, end: int) -> float | None:
        return 2 if any(it.meaning == "twice" for it in self.fitting("modifiers", start, end.__eq__)) else None

    def _amount(self, start: int, end: int) -> Quantity | None:
        texts = self._texts(start, end)
        is_counted = texts and (quantities.number(texts[:1], self.language) is not None or self.language == "ru")
        return quantities.amount(texts, self.language) if is_counted else None

    def _in_unit(self, unit: str, start: int, end: int) -> float | None:
        found = self.value("amount", start, end)
        return found.value if found and found.unit == unit else None

    def _duration(self, start: int, end: int) -> float | None:
        return self._in_unit("s", start, end)

    def _distance(self, start: int, end: int) -> float | None:
        return self._in_unit("m", start, end)

    def _angle(self, start: int, end: int) -> float | None:
        return self._in_unit("deg", start, end)

    def _period(self, start: int, end: int) -> float | None:
        """As in "every hour" and "every ten minutes"."""
        found = quantities.amount(self._texts(start, end), self.language)
        return found.value if found and found.unit == "s" else None

    def _clock(self, start: int, end: int) -> tuple[int, int] | None:
        return quantities.clock(self._texts(start, end), self.language)

    def _sure_clock(self, start: int, end: int) -> tuple[int, int] | None:
        """Where nothing else shows that a time is meant, 一点 is "a little"."""
        return None if self.said(start, end) == "一点" else self._clock(start, end)

    def _weekday(self, start: int, end: int) -> int | None:
        said = "".join(word.text for word in self.words[start:end])
        days = enumerate(templates(self.language).weekdays)
        return next((day for day, forms in days if said in forms.split()), None)

    # Free text

    def _quote(self, start: int, end: int) -> str | None:
        return self.said(start, end)[1:-1].strip() or None if end == start + 1 and self.words[start].is_quoted else None

    def _text(self, start: int, end: int) -> str | None:
        """It runs to the end of its sentence, or to where the robot is addressed again."""
        if self.words[start].is_quoted:
            return self._quote(start, end)
        if self.length_of("pause", start) or self.length_of("pause", end - 1):
            return None
        return None if any(self.length_of("end_of_text", at) for at in range(start, end)) else self.said(start, end)

    def _rest(self, start: int, end: int) -> str | None:
        return self.said(start, end) if not self.length_of("pause", start) else None

    def _note(self, start: int, end: int) -> str | None:
        """Text without the time at which it is to be said."""
        times = (it for at in range(start, end) for it in self.fitting("modifiers", at, end.__eq__))
        return None if any(it.meaning not in ("for", "times", "unkept") for it in times) else self._text(start, end)

    def _name(self, start: int, end: int) -> str | None:
        words = self.words[start:end]
        is_plain = all(
            word.text.replace("'", "").isalpha() and not self.length_of("no_name", at)
            for at, word in enumerate(words, start)
        )
        return self.said(start, end) if is_plain and len(words) <= (4 if self.language == "zh" else 2) else None

    # Descriptions

    def _cursor(self, start: int, end: int) -> Cursor | None:
        """Its positions follow on from those of other slots, since answers are filed under them."""
        if end - start > MAX_DESCRIPTION_WORDS or any(word.text in ".;!?" for word in self.words[start:end]):
            return None
        tokens = self.vocabulary.tokens(self.said(start, end), self.language)
        return replace(self.vocabulary.cursor(tokens, self.language), offset=1000 * (start + 2))

    def _things(self, start: int, end: int) -> list[Noun] | None:
        if self.length_of("pause", end - 1) or not (cursor := self._cursor(start, end)) or cursor.peek().prep:
            return None
        amounts = (it for at in range(start + 1, end) for it in self.fitting("modifiers", at, end.__eq__))
        if any(it.meaning in _NO_PART_OF_A_NOUN for it in amounts):
            return None
        parts = _all_parts(cursor)
        fits = all(it.prep in _LOCATING if it.prep else it.joined or it is parts[0] for it in parts)
        return (listed_nouns(parts) or None) if fits else None

    def _thing(self, start: int, end: int) -> Noun | None:
        nouns = self.value("things", start, end)
        return nouns[0] if nouns and len(nouns) == 1 else None

    def _place(self, start: int, end: int) -> Noun | None:
        if self.is_all("here", start, end):
            return Noun(said="here", pronoun="back")
        noun: Noun | None = self.value("thing", start, end)
        return noun if noun and not any(link.prep == "from" for link in noun.links) else None

    def _known_place(self, start: int, end: int) -> Noun | None:
        noun: Noun | None = self.value("thing", start, end)
        return noun if noun and self._is_known(noun) else None

    def _room(self, start: int, end: int) -> Noun | None:
        noun: Noun | None = self.value("thing", start, end)
        return noun if noun and self.vocabulary.names_a_room(noun) else None

    def _is_known(self, noun: Noun) -> bool:
        is_known = self.vocabulary.names_a_room(noun) or self.vocabulary.names_a_thing(noun)
        return is_known and all(self._is_known(link.noun) for link in noun.links)

    def _person(self, start: int, end: int, *, surely: bool = False) -> Noun | None:
        """Where only a person makes sense, any word that is nothing else is a name."""
        if self.is_all("me", start, end):
            return Noun(said=self.said(start, end), pronoun="me")
        if self.is_all("him", start, end) or (self.is_all("them", start, end) and (self.person or not surely)):
            return self.person or THE_PERSON
        for cut in range(start + 1, min(start + 3, end) + 1):
            name = self.value("sure_name" if surely else "likely_name", start, cut)
            where: Noun | None = self.value("whereabouts", cut, end) if name else None
            if where:
                return replace(where, position=1000 * (start + 2), said=self.said(start, end), name=name.lower())
        return self._described_person(start, end)

    def _described_person(self, start: int, end: int) -> Noun | None:
        noun: Noun | None = self.value("thing", start, end)
        if not (noun and noun.words and is_a(noun.words[-1], "person") and not self._is_a_name_too(start, end)):
            return None
        return noun if all(link.prep == "wearing" or self._is_known(link.noun) for link in noun.links) else None

    def _somebody(self, start: int, end: int) -> Noun | None:
        """Where a thing would do as well."""
        return self._person(start, end, surely=True)

    def _possessor(self, start: int, end: int) -> Noun | None:
        """Whose: "Noor's", "the guest's", "her"."""
        if self.is_all("their", start, end):
            return self.person or THE_PERSON
        owner = self.said(start, end).replace("’", "'")
        if not owner.endswith("'s"):
            return None
        inner = Slots(f"x {owner[:-2]}", self.language, self.vocabulary)
        noun: Noun | None = inner.value("person", 1, len(inner.words)) if inner.words[1:] else None
        return noun

    def _superlative(self, start: int, end: int) -> Noun | None:
        noun: Noun | None = self.value("thing", start, end)
        return noun if noun and not set(noun.qualities).isdisjoint(MEASURES) else None

    def _question(self, start: int, end: int) -> str | None:
        return self._text(start, end) if self.length_of("wondering", start) else None

    def _is_a_name_too(self, start: int, end: int) -> bool:
        return end == start + 1 and self.said(start, end).istitle() and self.words[start].text in self.vocabulary.people

    def _sure_name(self, start: int, end: int) -> str:
        return self._as_a_name(start, end, surely=True)

    def _likely_name(self, start: int, end: int) -> str:
        return self._as_a_name(start, end, surely=False)

    def _as_a_name(self, start: int, end: int, surely: bool) -> str:
        name: str = self.value("name", start, end) or ""
        is_known = name.lower() in self.vocabulary.people
        if not name or self.vocabulary.names_a_thing(Noun(words=name.lower().split())):
            is_a_name = is_known
        elif self._is_a_common_noun(name.lower().split()):
            is_a_name = False
        elif self.language != "en":
            is_a_name = is_known or self._is_a_foreign_name(name, start)
        else:
            is_marked = name.istitle() and start > 0 and not is_all_titled(self.text)
            is_a_name = is_known or is_marked or (end == start + 1 and not surely and self._is_no_word(name.lower()))
        return name if is_a_name else ""

    def _is_a_common_noun(self, words: list[str]) -> bool:
        known = lexicon(self.language)
        is_for_people = any(words[-1] in it for it in (known.people, *known.somebody.values()))
        return is_for_people or is_a(words[-1], "food.n.01") or self.vocabulary.names_a_room(Noun(words=words))

    def _is_no_word(self, name: str) -> bool:
        """Or none but a noun."""
        is_grammar = any(token.marks or token.verb for token in self.vocabulary.tokens(name, "en"))
        return not is_grammar and parts_of_speech(name).isdisjoint("avr")

    def _is_a_foreign_name(self, name: str, start: int) -> bool:
        if name == chinese_name_at(self.text[self.words[start].start :]):
            return True
        tokens = self.vocabulary.tokens(name, self.language)
        if self.language == "ru" and len(tokens) == 1 and is_russian_name(name.lower()):
            return name.istitle() or tokens[0].has("name")
        is_new = all(token == Token(token.text) or token.has("name") for token in tokens)
        return is_new and name.istitle() and (self.language == "ru" or name.isascii())

    def _whereabouts(self, start: int, end: int) -> Noun | None:
        """A person, with whatever these words say of where they are."""
        if start == end:
            return Noun(words=["person"])
        if not (cursor := self._cursor(start, end)) or not (cursor.peek().prep or cursor.peek().has("that")):
            return None
        cursor.skip("that", "is")
        parts = _all_parts(cursor)
        is_known = parts and all(part.prep in _LOCATING and self._is_known(part.noun) for part in parts)
        return described(Noun(words=["person"]), parts) if is_known else None

    # Questions

    def _condition(self, start: int, end: int) -> Condition | None:
        if not (cursor := self._cursor(start, end)) or cursor.peek(-1 + len(cursor.tokens)).has("comma", "filler"):
            return None
        condition = read_condition(cursor, False)
        statements = [statement for alternative in condition.alternatives for statement in alternative]
        is_told = all(it.qualities or it.places or is_a("".join(it.subjects[0].words), "person") for it in statements)
        is_of_things = all(it.subjects[0].pronoun not in ("you", "me") for it in statements)
        is_stated = any(token.has("is", "exists") or token.noun == "person" for token in cursor.tokens)
        return condition if cursor.peek().has("end") and is_told and is_of_things and is_stated else None

    def _inquiry(self, start: int, end: int) -> Inquiry | None:
        cursor = self._cursor(start, end)
        if not cursor or not cursor.peek().has(*QUESTION_MARKS, "if", "asks") or self.length_of("pause", end - 1):
            return None
        cursor.take("if")
        inquiry = read_inquiry(cursor)
        return inquiry if cursor.peek().has("end") else None

    def _report(self, start: int, end: int) -> TemplateMatch | None:
        return next(self.fitting("reports", start, end.__eq__), None)


def _all_parts(cursor: Cursor) -> list[DescriptionPart]:
    """Nothing, unless they take up all of the words."""
    try:
        parts = read_command(cursor, Token("")).parts
    except NotUnderstoodError:
        return []
    return parts if cursor.peek().has("end") and not cursor.peek(-1).has("filler", "particle") else []


@cache
def _idioms(language: str) -> frozenset[str]:
    grammar = lexicon(language).grammar
    return frozenset(it for mark in ("filler", "then") for it in grammar.get(mark, ()) if not it.startswith("for "))
