"""Reminders, and wishes for later. They fire once, or as their schedule says."""

from __future__ import annotations

import contextlib
import re

from planbridge_butler.documents.action_table import TaskEntry
from planbridge_butler.documents.loose import DocumentError, plain
from planbridge_butler.reading.answers import is_only
from planbridge_butler.reading.numbers import NUMBER
from planbridge_butler.reading.schedules import ReminderSchedule, read_schedule
from planbridge_butler.reading.temperatures import degrees_in
from planbridge_butler.reading.wishes import read_wishes
from planbridge_butler.reading.words import CHINESE, Text, name_of
from planbridge_butler.state import PersonState, Reminder
from planbridge_butler.turn import ButlerTurn
from planbridge_planner.task.recurrence import due_by

MAX_REMINDERS = 100  # of one person
_YOU = {"my": "your", "myself": "yourself", "me": "you", "i am": "you are", "i": "you", "our": "your", "we": "you"}


def hear(turn: ButlerTurn, speaker: PersonState, text: Text) -> bool:
    """Whether the words set a reminder, or asked for those that are set."""
    if speaker.awaited == "time" and not text.has("remind"):
        text = _with_the_answer(turn, Text(speaker.awaited_about), text)
    schedule = read_schedule(text, turn.now)
    if text.has("asking_for_reminders") and not (text.has("remind_to") and schedule):
        return _list(turn, speaker)
    rest = schedule.rest if schedule else text
    if not (cue := rest.find("remind")) and (schedule is None or _is_a_temperature(text, rest)):
        return False
    owner, words, actions = _content(turn, speaker, rest, cue)
    if not (cue or actions):
        return False
    if schedule and schedule.is_unclear:
        turn.say(speaker, "schedule_unclear")
    elif not (schedule and schedule.times):
        if not text.has("past", "reminiscing"):
            turn.say(speaker, "reminder_when")
            turn.ask(speaker, "time", text.text)
    elif owner != speaker.name and speaker.standing != "family":
        turn.say(speaker, "not_allowed")
    else:
        new = [Reminder(owner=owner, due=due, say=words, actions=actions, repeat=it) for due, it in schedule.times]
        _set(turn, speaker, new, schedule)
        if len(new) == 1 and turn.state.reminders[-1] is new[0]:
            turn.ask(speaker, "amending", text.text)
    return True


def is_whole(turn: ButlerTurn, sentence: Text) -> bool:
    """Whether a sentence that asks for a reminder names both its time and its subject."""
    schedule = read_schedule(sentence, turn.now)
    return bool(schedule and schedule.times and _trimmed(schedule.rest.without("remind", "courtesy").text))


def take_go_on(turn: ButlerTurn, speaker: PersonState, text: Text) -> bool:
    """The answer to "I have a reminder for you"."""
    return is_only(text, "go_on") and _list(turn, speaker)


def take_amendment(turn: ButlerTurn, speaker: PersonState, text: Text) -> bool:
    """Right after one was set: "cancel that", or "make that every day"."""
    latest, request = turn.state.reminders[-1:], Text(speaker.awaited_about)
    schedule = read_schedule(request, turn.now)
    if not (
        latest
        and latest[0].owner == speaker.name
        and schedule
        and latest[0].say == _content(turn, speaker, schedule.rest, schedule.rest.find("remind"))[1]
    ):
        return False
    if is_only(text, "taking_back"):
        turn.state.reminders.pop()
        turn.say(speaker, "reminders_cancelled")
        return True
    if not (is_a_repeat(text) and latest[0].repeat is None):
        return False
    turn.state.reminders.pop()
    return hear(turn, speaker, _with_the_answer(turn, request, text.without("amending", "politeness")))


def is_a_repeat(text: Text) -> bool:
    """It says how often, and nothing else."""
    return text.has("repeat", "every") and text.is_made_of("repeat", "every", "weekday", "amending", "politeness")


def add(turn: ButlerTurn, reminder: Reminder) -> bool:
    """Stores a reminder and gives its task. Returns False if its owner has `MAX_REMINDERS` already."""
    if len(owned_by(turn, reminder.owner)) >= MAX_REMINDERS:
        return False
    if reminder not in turn.state.reminders:
        turn.state.reminders.append(reminder)
    say = reminder.say if turn.is_in_private(_person(turn, reminder.owner)) else ""
    actions = [task.model_dump() for task in reminder.actions]
    turn.give("reminder", {"time": turn.now.at(reminder.due).written(), "say": say, "action": actions})
    return True


def fire(turn: ButlerTurn) -> None:
    """The actions run on time. The words wait for somebody who has gone out, or who could be overheard."""
    due = [it for it in due_by(turn.state.reminders, turn.now.seconds) if it.repeat or not it.announced]
    unsaid = [it for it in turn.state.reminders if it.announced and it not in due]
    for reminder, is_new in [*((it, False) for it in unsaid), *((it, True) for it in due)]:
        if is_new:
            is_new = turn.now.at(reminder.due).clock.date() not in reminder.skipped
            _move_on(turn, reminder)
            reminder.announced |= is_new
        if reminder.announced:
            _deliver(turn, reminder, is_new=is_new)
        for task in reminder.actions if is_new else ():
            with contextlib.suppress(DocumentError):  # the device or the task has been removed since
                turn.perform(turn.home.table.check(task.model_dump()))
        turn.decision.reminds |= is_new
    turn.state.reminders = [it for it in turn.state.reminders if it.announced or it.due > turn.now.seconds]


def owned_by(turn: ButlerTurn, name: str) -> list[Reminder]:
    """In the order in which they were set."""
    return [reminder for reminder in turn.state.reminders if reminder.owner == name]


def described(turn: ButlerTurn, reminders: list[Reminder], *, with_words: bool) -> str:
    """Their times, and what they are about."""
    return "; ".join(f"{_timing(turn, it)} {it.say if with_words else ''}".strip() for it in reminders)


def _with_the_answer(turn: ButlerTurn, request: Text, answer: Text) -> Text:
    """To "when?", if it is one. A bare "eight" is a time here."""
    words = re.sub(rf"(?i)^(?={NUMBER}(?: and {NUMBER})?\W*$)", "at ", answer.text)
    is_a_time = read_schedule(Text(words), turn.now) is not None
    return Text(f"{request.text.rstrip('.!?。')} {words}") if is_a_time else answer


def _is_a_temperature(text: Text, rest: Text) -> bool:
    """As in "the air conditioner at 22", which names no time."""
    return bool(degrees_in(text)) and not degrees_in(rest) and not text.has("switch.off")


def _set(turn: ButlerTurn, speaker: PersonState, new: list[Reminder], schedule: ReminderSchedule) -> None:
    if len(owned_by(turn, new[0].owner)) + len(new) > MAX_REMINDERS:
        return turn.say(speaker, "too_many_reminders")
    for reminder in new:
        add(turn, reminder)
    times, minutes = described(turn, new, with_words=False), (new[0].due - turn.now.seconds) / 60
    if new[0].repeat:
        turn.say(speaker, "reminder_set_repeating", schedule=times)
    elif schedule.is_relative and (minutes <= 90 or not turn.now.is_dated):
        turn.say(speaker, "reminder_set_in", minutes=f"{round(minutes, 1):g}")
    else:
        turn.say(speaker, "reminder_set", time=times)


def _timing(turn: ButlerTurn, reminder: Reminder) -> str:
    clock, repeat = turn.now.at(reminder.due).clock, reminder.repeat
    if repeat is None:
        return f"{clock:%H:%M}" if reminder.due - turn.now.seconds < 86400 else f"{clock:%Y-%m-%d %H:%M}"
    time, days = f"{repeat.at:%H:%M}", ", ".join(name_of(str(day), turn.language) for day in repeat.weekdays)
    if repeat.seconds:
        key, unit_sec = ("every_minutes", 60) if repeat.seconds % 3600 else ("every_hours", 3600)
        words = turn.phrase(key, count=f"{round(repeat.seconds / unit_sec, 2):g}")
    elif repeat.months:
        key, day = ("every_year", f"{clock:%m-%d}") if repeat.months > 1 else ("every_months", str(repeat.day_of_month))
        words = turn.phrase(key, day=day, time=time)
    elif days and repeat.days <= 7:
        words = turn.phrase("every_weekday", days=days, time=time)
    else:
        words = turn.phrase("every_day" if repeat.days == 1 else "every_days", count=repeat.days, time=time)
    if repeat.until is None:
        return words
    return turn.phrase("repeat_until", schedule=words, day=f"{turn.now.at(repeat.until).clock:%Y-%m-%d}")


def _move_on(turn: ButlerTurn, reminder: Reminder) -> None:
    if reminder.repeat and (due := turn.now.next_of(reminder.repeat, reminder.due)) is not None:
        reminder.due = due
        reminder.skipped = [day for day in reminder.skipped if day >= turn.now.clock.date()]
    else:
        reminder.repeat = None


def _deliver(turn: ButlerTurn, reminder: Reminder, *, is_new: bool) -> None:
    owner = _person(turn, reminder.owner)
    if not reminder.say or (owner.is_home and turn.is_in_private(owner)):
        _say(turn, owner, reminder)
    elif is_new and owner.is_home:
        turn.say(owner, "reminder_withheld")
        if owner.awaited is None:
            turn.ask(owner, "go_on")
    elif is_new and "leaving" not in owner.doing and turn.is_in_private(owner):
        # They were not seen to go, and may be within earshot. If not, they hear it when they are back.
        turn.say(owner, "reminder", say=reminder.say)


def _say(turn: ButlerTurn, owner: PersonState, reminder: Reminder) -> None:
    reminder.announced, turn.decision.reminds = False, True
    if reminder.repeat is None:
        turn.state.reminders = [other for other in turn.state.reminders if other is not reminder]
    if reminder.say or not reminder.actions:
        turn.say(owner, "reminder" if reminder.say else "reminder_plain", say=reminder.say)


def _person(turn: ButlerTurn, name: str) -> PersonState:
    """Somebody who has only claimed the name is not its owner."""
    record = turn.home.history.find(name)
    standing = (record.standing if record else None) or "family"
    known = [person for person in turn.state.people if plain(person.name) == plain(name)]
    unseen = PersonState(name=name, standing=standing, left_at=0 if known and name else None)
    return next((it for it in known if not it.is_unproven and (name or it.standing == "family")), unseen)


def _content(
    turn: ButlerTurn, speaker: PersonState, text: Text, cue: re.Match[str] | None
) -> tuple[str, str, list[TaskEntry]]:
    """Whose it is, its words and its actions. "Remind me to shut the window" is words, and no action."""
    if cue is None:
        return speaker.name, "", _actions(turn, text)
    before, after, owner = Text(text.text[: cue.start()]), text.text[cue.end() :].strip(), speaker.name
    for record in turn.home.history.named_in(Text(after)):
        if (named := Text(after).mentions(record.name)) and named.start() == 0:
            owner, after = record.name, Text(after).text[named.end() :]
    actions = _actions(turn, before)
    for number, clause in enumerate(Text(after).clauses()):
        is_the_subject = number == 0 and not re.match(r"(?i)\W*(and|并|同时|然后)", after)
        if not is_the_subject and _actions(turn, clause):
            start = after.rfind(clause.text)
            actions, after = actions + _actions(turn, Text(after[start:])), after[:start]
            break
    words = _trimmed(after) or ("" if actions else _trimmed(before.without("courtesy", "greeting").text))
    words = re.sub(rf"(?i)\b({'|'.join(_YOU)})\b", lambda found: _YOU[found[0].lower()], words)
    return owner, words.replace("我", "您") if CHINESE.search(words) else words, actions


def _trimmed(words: str) -> str:
    while (shorter := Text(words.strip(" ,.:;!?。")).without("remind_filler").text) != words:
        words = shorter
    return words


def _actions(turn: ButlerTurn, text: Text) -> list[TaskEntry]:
    wishes = [wish for wish in read_wishes(text, turn.home.room) if not wish.warmer_by]
    tasks = [turn.task_for(device, it.on, it.degrees, it.mode) for it in wishes for device in it.devices]
    return [task for task in tasks if task]


def _list(turn: ButlerTurn, speaker: PersonState) -> bool:
    own = sorted(owned_by(turn, speaker.name), key=lambda it: it.due)
    if waiting := [reminder for reminder in own if reminder.announced]:
        for reminder in waiting:
            _say(turn, speaker, reminder)
    elif own and not turn.is_in_private(speaker):
        turn.say(speaker, "not_now")
    else:
        turn.say(
            speaker, "reminders_listed" if own else "no_reminders", reminders=described(turn, own, with_words=True)
        )
    return True
