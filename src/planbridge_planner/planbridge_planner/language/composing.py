"""Puts a text's clauses together as a program: conditions become `if`, and times and counts loops and waits."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from itertools import groupby

from planbridge_planner.language.errands.errands import ME, REPORT_BACK, Errands, Nodes, go
from planbridge_planner.language.errands.scanning import Scanned
from planbridge_planner.language.errands.slots import Match, Slots
from planbridge_planner.language.parsing.commands import ERRAND, LEADING, TRAILING
from planbridge_planner.language.timing import LOOPS, TIMES, delayed, looped, timed
from planbridge_planner.task import program as p
from planbridge_planner.task.descriptions import (
    Clause,
    Command,
    Condition,
    Inquiry,
    NotUnderstoodError,
    Noun,
    Part,
    Remark,
    Word,
)

_ABOUT_THE_SENTENCE = ("joined", "opening", "set off", ERRAND, LEADING, TRAILING)


@dataclass
class _Piece:
    """What one clause asks for. It is `joined` to the one before by a mere "and", or is a sentence's `opening`."""

    nodes: Nodes
    conditions: list[Condition] = field(default_factory=list)
    marks: set[str] = field(default_factory=set)
    leading: list[Match] = field(default_factory=list)
    trailing: list[Match] = field(default_factory=list)


class Composer:
    def __init__(self, slots: Slots, scanned: Scanned, errands: Errands) -> None:
        self._slots, self._scanned, self._errands = slots, scanned, errands
        self._unused = {f"{ERRAND}{index}" for index in range(len(scanned.errands))}
        self._unused |= {f"{TRAILING}{i}" for i, it in enumerate(scanned.modifiers) if not it.meaning.startswith("if_")}

    def compose(self, clauses: list[Clause]) -> Nodes:
        """Raises NotUnderstoodError rather than leave out an errand, a time or an amount."""
        pieces = [piece for clause in [*clauses, *_implied(clauses)] if (piece := self._piece(clause))]
        if self._unused:
            kind, index = min(self._unused).split()
            token = next(t for t in self._scanned.tokens if t.index == int(index) and t.has(kind, "modifier"))
            raise NotUnderstoodError(token.text, "cannot_keep_to")
        if not any(isinstance(clause, Command | Inquiry) for clause in [*clauses, *_implied(clauses)]):
            return []
        steps = _reported(self._from_the_front(_branched(self._from_behind(pieces))))
        standing = [clause for clause in clauses if _governs_the_whole(clause)]
        return _tidied(steps, standing)

    def _piece(self, clause: Clause) -> _Piece | None:
        if isinstance(clause, Remark):
            return _Piece([p.Achieve(request=[clause])], marks={"joined"})
        if isinstance(clause, Inquiry):
            return _Piece(self._errands.question(replace(clause, conditions=[])), clause.conditions, {"joined"})
        marks = {mark for mark in clause.marks if mark.startswith(_ABOUT_THE_SENTENCE)}
        self._unused -= {mark.replace(LEADING, TRAILING) for mark in marks}
        leading, trailing, errands = (
            sorted(int(mark.removeprefix(kind)) for mark in marks if mark.startswith(kind))
            for kind in (LEADING, TRAILING, ERRAND)
        )
        command = replace(clause, marks=clause.marks - marks, conditions=[], parts=self._with_people(clause))
        if command.negated and (errands or leading or trailing):
            raise NotUnderstoodError(self._slots.text, "cannot_promise")
        nodes: Nodes = self._scanned.errands[errands[0]] if errands else [p.Achieve(request=[command])]
        if (
            not errands
            and command.verb in ("go", "ensure", "examine")
            and not (command.parts or "here" in clause.marks)
        ):
            nodes = [] if len(self._scanned.tokens) > 2 and self._asks_more() else nodes  # "go and see", "go check"
        modifiers = self._scanned.modifiers
        conditions = [_about_its_object(condition, clause) for condition in clause.conditions]
        return _Piece(nodes, conditions, marks, [modifiers[i] for i in leading], [modifiers[i] for i in trailing])

    def _asks_more(self) -> bool:
        return any(token.has("errand", "question", "if", "how_many", "what", "who") for token in self._scanned.tokens)

    def _with_people(self, command: Command) -> list[Part]:
        """After "find Bob", "them" is Bob where a person gets something."""
        person, parts = self._slots.person, command.parts
        gets = [
            i for i, it in enumerate(parts) if it.prep in ("to", "for") or (not i and parts[1:] and not parts[1].prep)
        ]
        is_them = [i for i in gets if parts[i].noun.said == "them" and command.verb in ("bring", "get", "take", "move")]
        them = Noun(said="him", pronoun="it")
        return [replace(part, noun=them) if person and index in is_them else part for index, part in enumerate(parts)]

    def _from_behind(self, pieces: list[_Piece]) -> list[_Piece]:
        """What stands after a command: "for five seconds", "twice", "in ten minutes"."""
        done: list[_Piece] = []
        for number, piece in enumerate(pieces):
            if done and piece.marks & {"joined"} and _goes_on_in_each(done[-1], piece):
                loop = done[-1].nodes[-1]
                assert isinstance(loop, p.ForEach)
                loop.body = p.in_sequence([loop.body, *piece.nodes])
                piece = replace(done.pop(), trailing=piece.trailing, marks=piece.marks)
            for match in piece.trailing:
                said = self._slots.said(match.start, match.end)
                if match.meaning == "for":
                    piece.nodes = timed(piece.nodes, match, said, is_last=number + 1 == len(pieces))
                elif match.meaning in LOOPS:
                    while done and _repeats_more(piece, done[-1], match):
                        earlier = done.pop()
                        marks = (earlier.marks - {"set off"}) | (piece.marks & {"set off"})
                        piece = replace(
                            earlier, nodes=[*earlier.nodes, *piece.nodes], marks=marks, trailing=piece.trailing
                        )
                    piece.nodes = self._looped(piece.nodes, match)
                elif match.meaning not in TIMES:
                    raise NotUnderstoodError(said, "cannot_keep_to")
            times = [match for match in piece.trailing if match.meaning in TIMES]
            while times and done and "joined" in piece.marks and any(it.meaning != "after" for it in times):
                earlier = done.pop()  # "go to the hall and say hello at six"
                piece = replace(earlier, nodes=[*earlier.nodes, *piece.nodes], trailing=piece.trailing)
            if times and any(match.meaning in TIMES for match in piece.leading):
                piece.leading += times
            elif times:
                piece.nodes = delayed(piece.nodes, times, self._slots)
            done.append(piece)
        return done

    def _from_the_front(self, pieces: list[_Piece]) -> Nodes:
        """What stands before a command governs the rest of its sentence, and a time all that follows."""
        for number, piece in enumerate(pieces):
            if not piece.leading:
                continue
            times, others = (
                [it for it in piece.leading if (it.meaning in TIMES) == wanted] for wanted in (True, False)
            )
            later = range(number + 1, len(pieces))
            end = len(pieces) if times else next((n for n in later if "opening" in pieces[n].marks), len(pieces))
            end = number + 1 if any(match.meaning == "for" for match in others) else end
            nodes = self._from_the_front([replace(piece, leading=[]), *pieces[number + 1 : end]])
            for match in others:
                said = self._slots.said(match.start, match.end)
                if match.meaning not in (*LOOPS, "for"):
                    raise NotUnderstoodError(said, "cannot_keep_to")
                nodes = (
                    timed(nodes, match, said, is_last=True) if match.meaning == "for" else self._looped(nodes, match)
                )
            nodes = delayed(nodes, times, self._slots) if times else nodes
            return [*(node for it in pieces[:number] for node in it.nodes), *nodes, *self._from_the_front(pieces[end:])]
        return [node for piece in pieces for node in piece.nodes]

    def _looped(self, nodes: Nodes, match: Match) -> Nodes:
        if match.meaning != "each":
            return looped(nodes, match, self._slots.said(match.start, match.end))
        name = self._errands.variable("each")
        body = p.in_sequence([go(Noun(said=match.slots["thing"].said, variable=name)), *nodes])
        return [p.ForEach(description=replace(match.slots["thing"], determiner="each"), into=name, body=body)]


def _implied(clauses: list[Clause]) -> list[Command]:
    """With no request beside it, "I'm thirsty" is one."""
    if not all(isinstance(clause, Remark) for clause in clauses):
        return []
    commands = []
    needs = (need for clause in clauses if isinstance(clause, Remark) for need in clause.needs)
    for index, need in enumerate(dict.fromkeys(needs)):
        if need == "light":
            commands.append(Command("switch_on", Word(""), [Part("", Noun(-10 - index, "lamp", ["light"]))]))
        else:
            noun = Noun(-10 - index, f"something to {need}", pronoun="something", use=need)
            commands.append(Command("bring", Word(""), [Part("", noun)]))
    return commands


def _about_its_object(condition: Condition, command: Command) -> Condition:
    """In "close the fridge if it is open" the condition is judged before the fridge has been spoken of."""
    first = condition.alternatives[0][0]
    for part in command.parts[:1]:

        def meant(noun: Noun, named: Noun = part.noun) -> Noun:
            return named if named.words and noun.pronoun in ("it", "them") and noun.position > named.position else noun

        first.subjects[0] = meant(first.subjects[0])
        for place in (*first.places, *first.subjects[0].links):
            place.noun = meant(place.noun)
    return condition


def _branched(pieces: list[_Piece]) -> list[_Piece]:
    """A condition is judged once, so that acting on it does not set off its "otherwise"."""
    branched = []
    for key, group in groupby(pieces, lambda piece: id(piece.conditions[0].alternatives) if piece.conditions else 0):
        under = list(group)
        if not key:
            branched += under
            continue
        condition = under[0].conditions[0]
        sides = [
            [
                replace(it, conditions=it.conditions[1:])
                for it in under
                if (it.conditions[0].negated == condition.negated) == side
            ]
            for side in (True, False)
        ]
        then, otherwise = ([node for piece in _branched(side) for node in piece.nodes] for side in sides)
        node = p.If(
            condition=condition, then=p.in_sequence(then), otherwise=p.in_sequence(otherwise) if otherwise else None
        )
        branched.append(_Piece([node], marks=under[0].marks, leading=[it for piece in under for it in piece.leading]))
    return branched


def _goes_on_in_each(before: _Piece, piece: _Piece) -> bool:
    """ "Go to every room and take a photo" takes one in each. "And come back" is for afterwards."""
    is_a_tour = before.nodes and isinstance(before.nodes[-1], p.ForEach) and before.nodes[-1].into.startswith("room")
    leaves = any(
        node == REPORT_BACK
        or (isinstance(node, p.Call) and not node.arguments)
        or (isinstance(node, p.Achieve) and isinstance(first := node.request[0], Command) and first.verb == "go")
        for node in piece.nodes
    )
    return bool(is_a_tour) and not leaves and not piece.leading and _has_the_same_conditions(piece, before)


def _has_the_same_conditions(one: _Piece, other: _Piece) -> bool:
    keys = [[(id(it.alternatives), it.negated) for it in piece.conditions] for piece in (one, other)]
    return keys[0] == keys[1]


def _repeats_more(piece: _Piece, earlier: _Piece, match: Match) -> bool:
    """Whether a count after a command reaches back over the one before."""
    if not _has_the_same_conditions(piece, earlier):
        return False
    if match.meaning == "all_again" or ("set off" in piece.marks and "opening" not in piece.marks):
        return True
    is_speech = all(isinstance(node, p.Say | p.Find | p.Wait) for node in piece.nodes)
    is_one_state = len(piece.nodes) == 1 and isinstance(piece.nodes[0], p.Achieve) and not p.can_repeat(piece.nodes)
    return "opening" not in piece.marks and (is_one_state or ("joined" in piece.marks and not is_speech))


def _reported(steps: Nodes) -> Nodes:
    """ "... and tell me" holds back what was found out until then. The last word is said to the person's face."""
    reported: Nodes = []
    for step in steps:
        if isinstance(step, p.Say) and not step.text:
            told = [it for it in reported if isinstance(it, p.Say) and not (it.to or it.aloud) and not _is_literal(it)]
            reported = [it for it in reported if not any(it is other for other in told)]
            if step.to and not told:
                raise NotUnderstoodError("it")
            step = p.Say(text=[text for it in told for text in it.text], to=step.to or ME)
        reported.append(step)
    return reported


def _is_literal(say: p.Say) -> bool:
    return all(isinstance(text, str) for text in say.text)


def _governs_the_whole(clause: Clause) -> bool:
    if isinstance(clause, Remark):
        return bool(clause.attitude)
    is_plain = isinstance(clause, Command) and not clause.conditions and clause.verb not in ("close", "leave")
    return is_plain and clause.negated and all(part.noun.words for part in clause.parts)  # type: ignore[union-attr]


def _tidied(steps: Nodes, standing: list[Clause]) -> Nodes:
    """Requests that follow one another are planned together. A remark goes with the request after it."""
    merged = _merged(steps)
    requests = [node for node in p.walk(merged, stored=True) if isinstance(node, p.Achieve) and node.request]
    for index, node in enumerate(requests):
        is_alone = not any(isinstance(it, Command) and not it.negated for it in node.request)
        said = [getattr(it, "token", None) or it for it in node.request]
        node.request[:0] = (
            []
            if is_alone
            else [_bare(it) for it in standing if not any((getattr(it, "token", None) or it) is s for s in said)]
        )
        commands = [clause for clause in node.request if isinstance(clause, Command)]
        later = [it for other in requests[index + 1 :] for it in other.request if isinstance(it, Command)]
        if commands and any(it.verb != "go" for it in later):
            commands[-1].marks.add("more")
    return merged


def _bare(clause: Clause) -> Command | Remark:
    assert not isinstance(clause, Inquiry)
    if isinstance(clause, Remark):
        return clause
    return replace(clause, marks={mark for mark in clause.marks if not mark.startswith(_ABOUT_THE_SENTENCE)})


def _merged(steps: Nodes) -> Nodes:
    merged: Nodes = []
    for step in (
        inner for it in steps for inner in (it.steps if isinstance(it, p.Sequence) and not it.safely else [it])
    ):
        for name in ("then", "otherwise", "body"):
            if inner := getattr(step, name, None):
                setattr(step, name, p.in_sequence(_merged([inner])))
        last = merged[-1] if merged else None
        if isinstance(step, p.Achieve) and isinstance(last, p.Achieve) and step.request and last.request:
            merged[-1] = p.Achieve(request=[*last.request, *step.request])
        else:
            merged.append(step)
    return merged
