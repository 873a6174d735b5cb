"""No number or time that a person has said may be missing from a model's program."""

from __future__ import annotations

import math
from collections.abc import Iterator

from planbridge_planner.language.errands.slots import Slots, TemplateMatch
from planbridge_planner.language.errands.templates import templates
from planbridge_planner.language.timing import TIMES, delayed
from planbridge_planner.model.answers import FaultError, parts_of
from planbridge_planner.task import program as p
from planbridge_planner.task.descriptions import NotUnderstoodError, Noun

_LONGEST = 8  # words in a number or an amount
_DAY_SEC = 86400
_COUNTS = {"twice": 2, "thrice": 3}
_NOT_SURELY_TIMES = ("when", "at")  # "at 7" may be a volume, so it only counts as a number


def check_amounts(slots: Slots, program: p.Program) -> None:
    """Raises FaultError. Words that the program passes on, as in a message, are kept with their numbers."""
    quotes = [Slots(text, slots.language, slots.vocabulary) for text in _texts(program)]
    passed_on = " ".join(quote.text.lower() for quote in quotes)
    times = list(_times(slots))
    own = [it for it in times if slots.said(it.start, it.end).lower() not in passed_on]
    if own and not _keeps_the_time(program, own, slots):
        raise FaultError(f'The program does not keep to "{slots.said(own[0].start, own[-1].end)}".')
    kept = [*_amounts_in(program), *(amount for quote in quotes for amount, _, _ in _amounts_said(quote))]
    names = {name for noun in parts_of(program, Noun) for name in (*noun.names, "_".join(noun.words))}
    for amount, start, end in _amounts_said(slots):
        is_a_name = start and "_".join(word.text for word in slots.words[start - 1 : end]) in names  # "table 4"
        if is_a_name or any(it.start <= start < it.end for it in times):
            continue
        if (same := next((it for it in kept if _is_same(amount, it)), None)) is None:
            raise FaultError(f'The program leaves out "{slots.said(start, end)}".')
        kept.remove(same)


def _is_same(said: p.Quantity, kept: p.Quantity) -> bool:
    """A direction is told by the sign, degrees may be of temperature, and a bare number may have any unit."""
    units_fit = said.unit in ("", kept.unit) or (said.unit, kept.unit) == ("deg", "")
    return units_fit and math.isclose(said.value, abs(kept.value), rel_tol=0.01 if said.unit else 0)


def _times(slots: Slots) -> Iterator[TemplateMatch]:
    at = 0
    while at < len(slots.words):
        matches = slots.fitting("modifiers", at, lambda end: True)
        match = next((it for it in matches if it.meaning in TIMES and it.meaning not in _NOT_SURELY_TIMES), None)
        yield from [match] if match else ()
        at = match.end if match else at + 1


def _keeps_the_time(program: p.Program, times: list[TemplateMatch], slots: Slots) -> bool:
    whens = list(parts_of(program, p.When))
    lengths = [it.slots.get("duration") or it.slots.get("period") for it in times]
    if all(lengths):  # "in ten minutes", "every hour"
        return all(_keeps_the_length(program, it.meaning, sec or 0) for it, sec in zip(times, lengths, strict=True))
    clocks = [
        it
        for at in range(len(slots.words))
        for it in list(slots.fitting("modifiers", at, lambda end: True))[:1]
        if it.meaning == "at"
    ]
    try:
        wanted = next(parts_of(delayed([p.Say(text=[])], [*times, *clocks], slots), p.When))
    except NotUnderstoodError:  # several times, or a day with no hour
        return bool(whens)
    return any(_is_same_moment(wanted, when) for when in whens)


def _keeps_the_length(program: p.Program, meaning: str, seconds: float) -> bool:
    whens = list(parts_of(program, p.When))
    if meaning == "after":
        return seconds in [*(it.after_sec for it in whens), *(it.seconds for it in parts_of(program, p.Wait))]
    loops = [node for node in p.walk(program.steps, stored=True) if isinstance(node, p.Repeat | p.Until)]
    periods = [it.every_sec or _DAY_SEC * (it.repeats and not it.weekdays) for it in whens]
    return seconds in [*periods, *(it.seconds for it in parts_of(loops, p.Wait))]


def _is_same_moment(wanted: p.When, given: p.When) -> bool:
    hours = {wanted.hour, ((wanted.hour or 0) + 12) % 24 if wanted.either_half else wanted.hour}
    rest = [(it.minute, it.tomorrow, set(it.weekdays), it.repeats) for it in (wanted, given)]
    return given.hour in hours and rest[0] == rest[1]


def _amounts_said(slots: Slots) -> Iterator[tuple[p.Quantity, int, int]]:
    """Each with its first word and its end. "A", "one" and "a few" are no numbers here."""
    vague, at = templates(slots.language).numbers.get("some", ()), 0
    while at < len(slots.words):
        ends = range(min(at + _LONGEST, len(slots.words)), at, -1)
        amount, end = next(((it, end) for end in ends if (it := _amount(slots, at, end))), (None, at + 1))
        said = slots.said(at, end).lower()
        is_exact = amount and (amount.unit or amount.value > 1 or said[:1].isdecimal())
        if amount and is_exact and not any(word in said for word in vague):
            yield amount, at, end
        at = end


def _amount(slots: Slots, start: int, end: int) -> p.Quantity | None:
    amount: p.Quantity | None = slots.value("amount", start, end)
    number = slots.value("number", start, end)
    if number is None and (clock := slots.value("clock", start, end)):
        number = clock[0] + clock[1] / 60
    if number is None:
        number = next((_COUNTS.get(it.meaning) for it in slots.fitting("modifiers", start, end.__eq__)), None)
    return amount or (None if number is None else p.Quantity(value=number))


def _amounts_in(program: p.Program) -> Iterator[p.Quantity]:
    yield from parts_of(program, p.Quantity)
    yield from (p.Quantity(value=it.seconds, unit="s") for it in parts_of(program, p.Wait))
    yield from (p.Quantity(value=it.times) for it in parts_of(program, p.Repeat) if it.times)
    yield from (p.Quantity(value=it.count or len(it.names)) for it in parts_of(program, Noun) if it.plural)
    for when in parts_of(program, p.When):
        yield from (p.Quantity(value=seconds, unit="s") for seconds in (when.after_sec, when.every_sec) if seconds)
        for hour in {when.hour, when.hour % 12 or 12} if when.hour is not None else ():
            yield p.Quantity(value=hour + when.minute / 60)


def _texts(program: p.Program) -> Iterator[str]:
    for node in p.walk(program.steps, stored=True):
        match node:
            case p.Say():
                yield from (text for text in node.text if isinstance(text, str))
            case p.Ask(question=str(question)):
                yield question
            case p.Call():
                yield from (value for value in node.arguments.values() if isinstance(value, str))
