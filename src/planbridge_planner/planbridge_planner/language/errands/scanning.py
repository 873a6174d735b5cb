"""Finds the errands, times and amounts in a text. The parser gets one token in the place of each."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache

from planbridge_planner.language.errands.declared import RESULT, SkillMatcher
from planbridge_planner.language.errands.errands import Errands, Nodes
from planbridge_planner.language.errands.slots import THE_PERSON, Slots, TemplateMatch
from planbridge_planner.language.errands.templates import split
from planbridge_planner.language.parsing.tokens import Token
from planbridge_planner.task import program as p
from planbridge_planner.task.descriptions import Noun
from planbridge_planner.words.lexicon import lexicon

_AT_A_BOUNDARY = ("at", "when", "until", "all_again")  # "at one end" is no time


@dataclass
class Scanned:
    """A token with the mark `errand` or `modifier` has its place in `errands` or `modifiers` as its `index`."""

    tokens: list[Token] = field(default_factory=list)
    errands: list[Nodes] = field(default_factory=list)
    modifiers: list[TemplateMatch] = field(default_factory=list)


class Scanner:
    """One left-to-right pass over a text, which matches templates and tokenises the words between them."""

    def __init__(self, slots: Slots, errands: Errands) -> None:
        self._slots, self._errands, self._declared = slots, errands, SkillMatcher(slots)
        routines = slots.vocabulary.routines.items()
        self._routines = [([word.text for word in split(name, slots.language)], body) for name, body in routines]
        self._found = Scanned()

    def scan(self) -> Scanned:
        slots, found = self._slots, self._found
        at = plain_from = 0
        while at < len(slots.words):
            if self._may_begin(at) and any(word.text in _person_words(slots.language) for word in slots.words[:at]):
                slots.person = slots.person or THE_PERSON
            errand = self._errand(at) if self._may_begin(at) else None
            idiom = 0 if errand else slots.length_of_an_idiom(at)
            if idiom or not (hit := errand or self._modifier(at)):
                at += idiom or 1
                continue
            self._add_plain(plain_from, slots.words[at].start)
            end, meant = hit
            said, plain_from = slots.said(at, end), slots.words[end - 1].end
            if isinstance(meant, TemplateMatch):
                marks = frozenset({"modifier", *({meant.meaning} & {"if_yes", "if_no"})})
                found.tokens.append(Token(said, marks=marks, index=len(found.modifiers)))
                found.modifiers.append(meant)
            else:
                found.tokens.append(Token(said, verb="errand", marks=frozenset({"errand"}), index=len(found.errands)))
                found.errands.append(meant)
            at = end
        self._add_plain(plain_from, len(slots.text))
        return found

    def _add_plain(self, start: int, end: int) -> None:
        slots = self._slots
        self._found.tokens += slots.vocabulary.tokens(slots.text[start:end], slots.language)

    def _errand(self, at: int) -> tuple[int, Nodes] | None:
        slots = self._slots
        for words, body in sorted(self._routines, key=lambda routine: -len(routine[0])):
            if [word.text for word in slots.words[at : at + len(words)]] == words and self._may_end(at + len(words)):
                return at + len(words), [body.model_copy(deep=True)]
        if declared := self._declared.call_at(at, self._may_end):
            return declared[0], [declared[1], p.Say(text=[p.Variable(variable=RESULT)])]
        for match in () if self._declared.is_planned_for(at) else slots.fitting("errands", at, self._may_end):
            if "report" in match.slots and any(slots.length_of("if_so", match.end + gap) for gap in range(3)):
                return None  # the question is a condition
            if (nodes := self._errands.nodes_for(match)) is not None:
                return match.end, nodes
        if self._begins_a_clause(at) and slots.length_of("asking", at):
            for report in slots.fitting("reports", at, self._may_end):
                if report.meaning != "inquiry":  # the parser reads those, with what follows from them
                    return report.end, self._errands.find_out(report)
        return None

    def _modifier(self, at: int) -> tuple[int, TemplateMatch] | None:
        for match in self._slots.fitting("modifiers", at, lambda end: True):
            if match.meaning == "when" and self._has_an_alternative(match.end):
                continue  # then it means "if"
            is_leading = self._begins_a_clause(at) and self._begins_a_command(match.end)
            if match.meaning not in _AT_A_BOUNDARY or is_leading or self._may_end(match.end):
                return match.end, match
        return None

    def _has_an_alternative(self, at: int) -> bool:
        return any(word.text in ("otherwise", "else", "if") for word in self._slots.words[at:])

    def _may_begin(self, at: int) -> bool:
        """Not after an article, nor within a name such as "the charging dock"."""
        slots = self._slots
        if at and slots.length_of("no_command_after", at - 1) == 1:
            return False
        follows_an_article = at > 1 and slots.language == "en" and slots.length_of("article", at - 2)
        ends_the_phrase = at + 1 == len(slots.words) or slots.length_of("pause", at + 1)
        return not (follows_an_article and ends_the_phrase and not slots.length_of("boundary", at - 1))

    def _begins_a_clause(self, at: int) -> bool:
        return not at or bool(self._slots.length_of("boundary", at - 1))

    def _begins_a_command(self, at: int) -> bool:
        slots = self._slots
        if at >= len(slots.words) or not (self._may_begin(at) and slots.length_of("command", at)):
            return False
        return not slots.vocabulary.names_a_thing(Noun(words=[slots.words[at].text]))

    def _may_end(self, at: int) -> bool:
        """At the end of a clause, before a time or an amount, or where the next command runs on."""
        slots = self._slots
        if slots.language == "zh" and slots.length_of("boundary", at - 1) > 1:
            return False  # within 然后
        if at >= len(slots.words) or slots.length_of("boundary", at) or self._begins_a_command(at):
            return True
        return any(it.meaning != "unkept" for it in slots.fitting("modifiers", at, lambda end: True))


@cache
def _person_words(language: str) -> frozenset[str]:
    table = lexicon(language).somebody
    return frozenset(word for kind in ("person", "a") for word in table.get(kind, ()))
