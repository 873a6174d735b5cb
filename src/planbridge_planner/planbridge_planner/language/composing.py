"""Puts a text's clauses together as a program: conditions become `if`, and times and counts loops and waits."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from itertools import chain, groupby

from planbridge_planner.language.errands.errands import ME, REPORT_BACK, REPORT_SIGHT, Errands, Nodes, go, what_is_seen
from planbridge_planner.language.errands.scanning import Scanned
from planbridge_planner.language.errands.slots import Slots, TemplateMatch
from planbridge_planner.language.parsing.commands import ERRAND, LEADING, TRAILING
from planbridge_planner.language.timing import LOOPS, TIMES, delayed, looped, timed
from planbridge_planner.task import program as p
from planbridge_planner.task.descriptions import (
    Clause,
    Command,
    Condition,
    DescriptionPart,
    Inquiry,
    NotUnderstoodError,
    Noun,
    Remark,
    Word,
)

_ABOUT_THE_SENTENCE = ("joined", "opening", "set off", ERRAND, LEADING, TRAILING)
_ASKING_MORE = ("errand", "question", "if", "how_many", "what", "who")


@dataclass
class _Piece:
    """What one clause asks for. It is `joined` to the one before by a mere "and", or is a sentence's `opening`."""

    nodes: Nodes
    conditions: list[Condition] = field(default_factory=list)
    marks: set[str] = field(default_factory=set)
    leading: list[TemplateMatch] = field(default_factory=list)
    trailing: list[TemplateMatch] = field(default_factory=list)


class Composer:
    """Builds the program's nodes from one text's parsed clauses and scanned errands."""

    def __init__(self, slots: Slots, scanned: Scanned, errands: Errands) -> None:
        self._slots, self._scanned, self._errands = slots, scanned, errands
        self._unused = {f"{ERRAND}{index}" for index in range(len(scanned.errands))}
        self._unused |= {f"{TRAILING}{i}" for i, it in enumerate(scanned.modifiers) if not it.meaning.startswith("if_")}

    def compose(self, clauses: list[Clause]) -> Nodes:
        """Raises NotUnderstoodError rather than leave out an errand, a time or an amount."""
        clauses = [*clauses, *_implied(clauses)]
        pieces = [self._piece(clause) for clause in clauses]
        if self._unused:
            kind, index = min(self._unused).split()
            token = next(t for t in self._scanned.tokens if t.index == int(index) and t.has(kind, "modifier"))
            raise NotUnderstoodError(token.text, "cannot_keep_to")
        if all(isinstance(it, Remark) or not piece.nodes for it, piece in zip(clauses, pieces, strict=True)):
            return []
        steps = _reported(self._from_the_front(_branched(self._from_behind(pieces))))
        return _tidied(steps, [it for it in clauses if not isinstance(it, Inquiry) and _governs_the_whole(it)])

    def _piece(self, clause: Clause) -> _Piece:
        if isinstance(clause, Remark):
            return _Piece([p.Achieve(request=[clause])], marks={"joined"})
        if isinstance(clause, Inquiry):
            return _Piece(self._errands.question(replace(clause, conditions=[])), clause.conditions, {"joined"})
        marks = clause.marks - _bare(clause).marks
        self._unused -= {mark.replace(LEADING, TRAILING) for mark in marks}
        leading, trailing = ([self._scanned.modifiers[i] for i in _indices(marks, it)] for it in (LEADING, TRAILING))
        errands = _indices(marks, ERRAND)
        if clause.negated and (errands or leading or trailing):
            raise NotUnderstoodError(self._slots.text, "cannot_promise")
        nodes = self._scanned.errands[errands[0]] if errands else self._request(clause)
        return _Piece(nodes, [_about_its_object(it, clause) for it in clause.conditions], marks, leading, trailing)

    def _request(self, command: Command) -> Nodes:
        tokens = self._scanned.tokens
        is_empty = command.verb in ("go", "ensure", "examine") and not (command.parts or "here" in command.marks)
        if is_empty and len(tokens) > 2 and any(token.has(*_ASKING_MORE) for token in tokens):
            return []  # "go and see", "go check"
        return [p.Achieve(request=[replace(_bare(command), conditions=[], parts=self._with_people(command))])]

    def _with_people(self, command: Command) -> list[DescriptionPart]:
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
        for number, piece in enumerate(pieces, 1):
            if done and "joined" in piece.marks and (tour := _tour_that_goes_on(done[-1], piece)):
                tour.body = p.in_sequence([tour.body, *piece.nodes])
                piece = replace(done.pop(), trailing=piece.trailing, marks=piece.marks)
            times, others = _times_and_others(piece.trailing)
            for match in others:
                while match.meaning in LOOPS and done and _repeats_more(piece, done[-1], match):
                    marks = (done[-1].marks - {"set off"}) | (piece.marks & {"set off"})
                    piece = replace(_joined(done.pop(), piece), marks=marks)
                piece.nodes = self._modified(piece.nodes, match, is_last=number == len(pieces))
            done.append(self._delayed(piece, times, done) if times else piece)
        return done

    def _delayed(self, piece: _Piece, times: list[TemplateMatch], done: list[_Piece]) -> _Piece:
        while done and "joined" in piece.marks and any(it.meaning != "after" for it in times):
            piece = _joined(done.pop(), piece)  # "go to the hall and say hello at six"
        if any(match.meaning in TIMES for match in piece.leading):
            return replace(piece, leading=piece.leading + times)
        return replace(piece, nodes=delayed(piece.nodes, times, self._slots))

    def _from_the_front(self, pieces: list[_Piece]) -> Nodes:
        """What stands before a command governs the rest of its sentence, and a time all that follows."""
        steps: Nodes = []
        while pieces:
            first, end = pieces[0], _reach(pieces)
            times, others = _times_and_others(first.leading)
            nodes = [*first.nodes, *self._from_the_front(pieces[1:end])]
            for match in others:
                nodes = self._modified(nodes, match, is_last=True)
            steps += delayed(nodes, times, self._slots) if times else nodes
            pieces = pieces[end:]
        return steps

    def _modified(self, nodes: Nodes, match: TemplateMatch, is_last: bool) -> Nodes:
        said = self._slots.said(match.start, match.end)
        if match.meaning == "for":
            return timed(nodes, match, said, is_last=is_last)
        if match.meaning not in LOOPS:
            raise NotUnderstoodError(said, "cannot_keep_to")
        if match.meaning != "each":
            return looped(nodes, match, said)
        name = self._errands.variable("each")
        body = p.in_sequence([go(Noun(said=match.slots["thing"].said, variable=name)), *nodes])
        return [p.ForEach(description=replace(match.slots["thing"], determiner="each"), into=name, body=body)]


def _indices(marks: set[str], kind: str) -> list[int]:
    return sorted(int(mark.removeprefix(kind)) for mark in marks if mark.startswith(kind))


def _times_and_others(matches: list[TemplateMatch]) -> tuple[list[TemplateMatch], list[TemplateMatch]]:
    return [it for it in matches if it.meaning in TIMES], [it for it in matches if it.meaning not in TIMES]


def _joined(earlier: _Piece, piece: _Piece) -> _Piece:
    return replace(earlier, nodes=[*earlier.nodes, *piece.nodes], trailing=piece.trailing)


def _reach(pieces: list[_Piece]) -> int:
    """How many of them are governed by what stands before the first."""
    meanings = {match.meaning for match in pieces[0].leading}
    if not meanings or "for" in meanings:
        return 1
    openings = (n for n in range(1, len(pieces)) if "opening" in pieces[n].marks and meanings.isdisjoint(TIMES))
    return next(openings, len(pieces))


def _implied(clauses: list[Clause]) -> list[Command]:
    """With no request beside it, "I'm thirsty" is one."""
    if not all(isinstance(clause, Remark) for clause in clauses):
        return []
    commands = []
    needs = (need for clause in clauses if isinstance(clause, Remark) for need in clause.needs)
    for index, need in enumerate(dict.fromkeys(needs)):
        if need == "light":
            commands.append(Command("switch_on", Word(""), [DescriptionPart("", Noun(-10 - index, "lamp", ["light"]))]))
        else:
            noun = Noun(-10 - index, f"something to {need}", pronoun="something", use=need)
            commands.append(Command("bring", Word(""), [DescriptionPart("", noun)]))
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
        then, otherwise = p.in_sequence(_branch(under, condition.negated)), _branch(under, not condition.negated)
        node = p.If(condition=condition, then=then, otherwise=p.in_sequence(otherwise) if otherwise else None)
        branched.append(_Piece([node], marks=under[0].marks, leading=[it for piece in under for it in piece.leading]))
    return branched


def _branch(pieces: list[_Piece], negated: bool) -> Nodes:
    side = [replace(it, conditions=it.conditions[1:]) for it in pieces if it.conditions[0].negated == negated]
    return [node for piece in _branched(side) for node in piece.nodes]


def _tour_that_goes_on(before: _Piece, piece: _Piece) -> p.ForEach | None:
    """ "Go to every room and take a photo" takes one in each. "And come back" is for afterwards."""
    if not (before.nodes and isinstance(tour := before.nodes[-1], p.ForEach) and tour.into.startswith("room")):
        return None
    leaves = any(
        node in (REPORT_BACK, REPORT_SIGHT)
        or (isinstance(node, p.Call) and not node.arguments)
        or (isinstance(node, p.Achieve) and isinstance(first := node.request[0], Command) and first.verb == "go")
        for node in piece.nodes
    )
    return tour if not leaves and not piece.leading and _has_the_same_conditions(piece, before) else None


def _has_the_same_conditions(one: _Piece, other: _Piece) -> bool:
    keys = [[(id(it.alternatives), it.negated) for it in piece.conditions] for piece in (one, other)]
    return keys[0] == keys[1]


def _repeats_more(piece: _Piece, earlier: _Piece, match: TemplateMatch) -> bool:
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
        if isinstance(step, p.Say) and (not step.text or step == REPORT_SIGHT):
            told = [it for it in reported if isinstance(it, p.Say) and _is_a_finding(it)]
            reported = [it for it in reported if not any(it is other for other in told)]
            if step.to and not told:
                raise NotUnderstoodError("it")
            if not told:
                reported.append(
                    p.Observe(query=what_is_seen() if step.text else p.SelfReport(topic="steps"), into="report")
                )
                told = [p.Say(text=[p.Variable(variable="report")])]
            step = p.Say(text=[text for it in told for text in it.text], to=step.to or ME)
        reported.append(step)
    return reported


def _is_a_finding(say: p.Say) -> bool:
    return not (say.to or say.aloud or all(isinstance(text, str) for text in say.text))


def _governs_the_whole(clause: Command | Remark) -> bool:
    if isinstance(clause, Remark):
        return bool(clause.attitude)
    is_plain = not clause.conditions and clause.verb not in ("close", "leave")
    return is_plain and clause.negated and all(part.noun.words for part in clause.parts)


def _tidied(steps: Nodes, standing: list[Command | Remark]) -> Nodes:
    """Requests that follow one another are planned together. A remark goes with the request after it."""
    merged = _merged(steps)
    requests = [node.request for node in p.walk(merged, stored=True) if isinstance(node, p.Achieve) and node.request]
    for index, request in enumerate(requests):
        if not all(command.negated for command in _commands(request)):
            request[:0] = _missing(standing, request)
        later = (command for other in requests[index + 1 :] for command in _commands(other))
        if (commands := _commands(request)) and any(command.verb != "go" for command in later):
            commands[-1].marks.add("more")
    return merged


def _commands(request: list[Command | Remark]) -> list[Command]:
    return [clause for clause in request if isinstance(clause, Command)]


def _missing(standing: list[Command | Remark], request: list[Command | Remark]) -> list[Command | Remark]:
    """A command is known by its verb's token, which its copies share."""
    said = {id(getattr(it, "token", it)) for it in request}
    return [_bare(it) if isinstance(it, Command) else it for it in standing if id(getattr(it, "token", it)) not in said]


def _bare(command: Command) -> Command:
    return replace(command, marks={mark for mark in command.marks if not mark.startswith(_ABOUT_THE_SENTENCE)})


def _merged(steps: Nodes) -> Nodes:
    merged: Nodes = []
    for step in chain(*(it.steps if isinstance(it, p.Sequence) and not it.safely else [it] for it in steps)):
        for name in ("then", "otherwise", "body"):
            if inner := getattr(step, name, None):
                setattr(step, name, p.in_sequence(_merged([inner])))
        last = merged[-1] if merged else None
        if isinstance(step, p.Achieve) and isinstance(last, p.Achieve) and step.request and last.request:
            merged[-1] = p.Achieve(request=[*last.request, *step.request])
        elif not (step == last and _is_with_a_person(step)):  # "go after him and follow him"
            merged.append(step)
    return merged


def _is_with_a_person(step: p.Node) -> bool:
    arguments = step.arguments.values() if isinstance(step, p.Call) else ()
    return any(isinstance(it, Noun) and it.variable.startswith("person") for it in arguments)
