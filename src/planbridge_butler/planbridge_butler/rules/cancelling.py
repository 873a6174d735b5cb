"""Cancelling reminders: the one that is named, after a question if that is in doubt, and never another."""

from __future__ import annotations

import hashlib
import re
from dataclasses import dataclass
from datetime import date, time, timedelta

from planbridge_butler.reading.answers import is_asked_back, is_only
from planbridge_butler.reading.times import has_clock_time, read_day, read_time_of_day
from planbridge_butler.reading.words import CHINESE, Text
from planbridge_butler.rules.reminders import described, owned_by
from planbridge_butler.state import PersonState, Reminder
from planbridge_butler.turn import ButlerTurn

MAX_OFFERED = 5
_PART_OF_DAY_HOURS = 3


@dataclass(frozen=True)
class _Description:
    """What a request says of a reminder."""

    words: frozenset[str]
    day: date | None
    at: time | None
    is_exact: bool  # a time on the clock, not a part of the day
    has_half: bool  # it says which half of the day
    is_weekly: bool  # "the Monday one" may be all Mondays', "next Monday's" is not

    def __bool__(self) -> bool:
        return bool(self.words or self.day or self.at)


def hear(turn: ButlerTurn, speaker: PersonState, text: Text) -> bool:
    """Whether the words asked to cancel a reminder."""
    if (request := _request(text)) is None:
        return False
    own = owned_by(turn, speaker.name)
    cut = request.find("sparing")
    named = Text(request.text[: cut.start()]) if cut else request
    wanted = _description(turn, named)
    fitting = [reminder for reminder in own if _fits(turn, reminder, wanted)]
    is_sure = bool(wanted) or named.has("all") or not named.has("stop_reminding")
    if named.has("wordless") and not wanted:  # "turn off the alarm" is not about the pills
        alarms = [reminder for reminder in fitting if not reminder.say]
        fitting, is_sure = alarms or fitting, bool(alarms)
    if cut:
        spared = _description(turn, Text(request.text[cut.end() :]))
        kept = [reminder for reminder in own if spared and _fits(turn, reminder, spared)]
        fitting, is_sure = [reminder for reminder in fitting if reminder not in kept], is_sure and bool(kept)
    if named.has("latest") and not wanted:
        fitting = fitting[-1:]
    if fitting and is_sure and _is_direct(text) and (len(fitting) == 1 or named.has("all")):
        _cancel(turn, speaker, fitting, wanted, named)
    elif doubtful := fitting or [it for it in own if wanted.words & _words_of(it)]:
        _ask(turn, speaker, doubtful, named)
    else:
        turn.say(speaker, "no_reminders")
    return True


def take_answer(turn: ButlerTurn, speaker: PersonState, text: Text) -> bool:
    """To "which one?" or "this one?". Whether the words were only that."""
    offered = [it for it in _by_time(owned_by(turn, speaker.name)) if _digest(it) in speaker.awaited_about]
    wanted, chosen = _description(turn, text), []
    if text.has("no", "negation", "sparing"):
        turn.say(speaker, "nothing_cancelled")
        return not text.has("reminder")
    if is_asked_back(text):
        return False
    if is_only(text, "agreeing", "agreeing_to_cancel"):
        chosen = offered
    elif places := [
        place for place in text.which("place") if text.is_made_of(f"place.{place}", "cancel", "unspecific")
    ]:
        chosen = offered[int(places[0]) :][:1]
    elif wanted or text.has("all"):
        chosen = [reminder for reminder in offered if _fits(turn, reminder, wanted)]
    if not chosen or text.affirms("remind_to"):
        return False
    request = Text(speaker.awaited_about.partition(":")[2])
    if len(chosen) == 1 or text.has("all"):
        _cancel(turn, speaker, chosen, wanted if text.has("day") else _description(turn, request), request)
    else:
        _ask(turn, speaker, chosen, request)
    return True


def _is_direct(text: Text) -> bool:
    """Not "I was going to cancel it", nor "cancel it?"."""
    cues = [(clause, cue) for clause in text.clauses() if (cue := clause.find("cancel"))]
    lead_ins = [Text(clause.text[: cue.start()]) for clause, cue in cues]
    is_plain = any(it.has("reminder") or it.is_made_of("politeness", "asking_for_it") for it in lead_ins)
    return (is_plain or bool(CHINESE.search(text.text))) and not is_asked_back(text)


def _request(text: Text) -> Text | None:
    """From the clause that asks for it on. "Remind me to cancel the taxi" is none."""
    if not text.has("reminder") or text.without("stop_reminding").has("remind_to"):
        return None
    for sentence in text.sentences():
        for clause in sentence.clauses():
            is_wish = clause.has("stop_reminding", "not_wanted") or clause.affirms("cancel")
            if is_wish and (clause.has("reminder") or clause.has("it")) and not clause.has("not_asking"):
                whole = (
                    sentence if not clause.has("reminder") else Text(sentence.text[sentence.text.find(clause.text) :])
                )
                return text if text.has("sparing") else _without_reasons(whole)
    return None


def _without_reasons(request: Text) -> Text:
    """As in "cancel the dentist reminder, I have been already"."""
    return Text(", ".join(it.text for it in request.clauses() if it.has("reminder", "cancel") or not it.has("reason")))


def _description(turn: ButlerTurn, text: Text) -> _Description:
    is_weekly = text.has("every") or not text.has("day", "this_time")
    text = Text(re.sub(r"(?i)'s\b|(?<=day)s\b", "", text.text)).without(
        "cancel", "repeat", "every", "latest", "this_week", "this_time"
    )
    timed, is_exact = read_time_of_day(text), has_clock_time(text)
    day = read_day(Text(text.text.replace("tonight", "today")), turn.now)
    rest = (timed[1] if timed else text).without("day", "weekday")
    has_half = text.has("daytime") or bool(re.search(r"(?i)(?<![a-z])(?<!i )[ap]m\b|(?:1[3-9]|2\d|0\d):", text.text))
    return _Description(_stems(rest), day and day[0], timed and timed[0], is_exact, has_half, is_weekly)


def _stems(text: Text) -> frozenset[str]:
    words = re.findall(r"[a-z]+|\d+|\w", text.without("device", "unspecific").text.lower()) + text.which("device")
    return frozenset(it if CHINESE.match(it) else re.sub(r"(?<=\w{3})(?:ing|es|e|s)$", "", it) for it in words)


def _words_of(reminder: Reminder) -> frozenset[str]:
    tasks = " ".join(f"{task.task} {' '.join(map(str, task.args.values()))}" for task in reminder.actions)
    return _stems(Text(f"{reminder.say} {tasks.replace('_', ' ')}".replace("'s", "")))


def _fits(turn: ButlerTurn, reminder: Reminder, wanted: _Description) -> bool:
    clock, repeat = turn.now.at(reminder.due).clock, reminder.repeat
    if wanted.day and not (clock.date() == wanted.day or (repeat and (repeat.seconds or repeat.falls_on(wanted.day)))):
        return False
    if wanted.at and wanted.is_exact and (clock.hour % 12, clock.minute) != (wanted.at.hour % 12, wanted.at.minute):
        return False
    if wanted.at and (wanted.has_half or not wanted.is_exact) and abs(clock.hour - wanted.at.hour) > _PART_OF_DAY_HOURS:
        return False
    return wanted.words <= _words_of(reminder)


def _cancel(
    turn: ButlerTurn, speaker: PersonState, chosen: list[Reminder], wanted: _Description, request: Text
) -> None:
    """Of one that repeats, "tomorrow's" is only that day's, and "skip it" only the next."""
    gone, is_for_now = [], request.has("skipping", "this_week", "this_time")
    for reminder in chosen:
        repeat = reminder.repeat
        is_its_name = repeat and wanted.day and wanted.is_weekly and repeat.weekdays == [wanted.day.weekday()]
        if repeat and wanted.day and (is_for_now or not is_its_name):
            reminder.skipped = sorted({*reminder.skipped, wanted.day})
            turn.say(speaker, "reminder_skipped")
        elif is_for_now and (due := _after_a_break(turn, reminder, is_for_the_week=request.has("this_week"))):
            reminder.due = due
            turn.say(speaker, "reminder_put_off", time=f"{turn.now.at(due).clock:%Y-%m-%d %H:%M}")
        else:
            gone.append(reminder)
    turn.state.reminders = [reminder for reminder in turn.state.reminders if reminder not in gone]
    if gone:
        key = "reminders_cancelled_named" if turn.is_in_private(speaker) else "reminders_cancelled"
        turn.say(speaker, key, reminders=described(turn, gone, with_words=True))


def _after_a_break(turn: ButlerTurn, reminder: Reminder, *, is_for_the_week: bool) -> float | None:
    """When it is due again, if it ever is."""
    last = turn.now.at(reminder.due)
    if is_for_the_week:
        sunday = last.clock.replace(hour=23, minute=59) + timedelta(days=6 - last.clock.weekday())
        last = last.at(sunday.timestamp())
    return last.next_of(reminder.repeat, reminder.due) if reminder.repeat else None


def _ask(turn: ButlerTurn, speaker: PersonState, doubtful: list[Reminder], request: Text) -> None:
    """Before visitors they are named by their times alone."""
    offered = _by_time(doubtful)[:MAX_OFFERED]
    listed = described(turn, offered, with_words=turn.is_in_private(speaker))
    turn.say(speaker, "cancel_this" if len(offered) == 1 else "cancel_which", reminders=listed)
    turn.ask(speaker, "cancelling", f"{' '.join(map(_digest, offered))}:{request.text}")


def _by_time(reminders: list[Reminder]) -> list[Reminder]:
    return sorted(reminders, key=lambda it: it.due)


def _digest(reminder: Reminder) -> str:
    return hashlib.sha256(reminder.model_dump_json(exclude={"announced"}).encode()).hexdigest()[:12]
