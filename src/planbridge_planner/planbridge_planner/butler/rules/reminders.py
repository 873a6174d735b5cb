"""Reminders, and wishes for later. Each fires once."""

from __future__ import annotations

import contextlib
import re

from planbridge_planner.butler.documents.action_table import Task
from planbridge_planner.butler.documents.loose import DocumentError, plain
from planbridge_planner.butler.reading.temperatures import degrees_in
from planbridge_planner.butler.reading.times import read_when
from planbridge_planner.butler.reading.wishes import read_wishes
from planbridge_planner.butler.reading.words import CHINESE, Text
from planbridge_planner.butler.state import Person, Reminder
from planbridge_planner.butler.turn import Turn

MAX_REMINDERS = 100  # of one person
_YOU = {"my": "your", "myself": "yourself", "me": "you", "i am": "you are", "i": "you", "our": "your", "we": "you"}


def hear(turn: Turn, speaker: Person, text: Text) -> bool:
    if speaker.awaited == "time" and read_when(text, turn.now) and not text.has("remind"):
        text = Text(f"{speaker.awaited_about} {text.text}")
    cancel, remind_to = text.find("cancel"), text.find("remind_to")
    if (
        text.has("reminder")
        and cancel
        and text.affirms("cancel")
        and not (remind_to and remind_to.end() <= cancel.start())
    ):
        return _cancel(turn, speaker, text)
    when = read_when(text, turn.now)
    if text.has("reminder") and text.has("question") and not when and not text.has("courtesy", "remind_to"):
        return _list(turn, speaker)
    cue = (when.rest if when else text).find("remind")
    if when is None:
        if cue and not text.has("past", "reminiscing"):
            turn.say(speaker, "reminder_when")
            speaker.awaited, speaker.awaited_about = "time", text.text
        return bool(cue)
    if not cue and degrees_in(text) and not degrees_in(when.rest) and not text.has("switch.off"):
        return False  # "the air conditioner at 22" is no time
    owner, words, actions = _content(turn, speaker, when.rest, cue)
    if not (cue or actions):
        return False
    if owner != speaker.name and speaker.standing != "family":
        turn.say(speaker, "not_allowed")
    elif add(turn, Reminder(owner=owner, due=when.seconds, say=words, actions=actions)):
        minutes, clock = (when.seconds - turn.now.seconds) / 60, turn.now.at(when.seconds).clock
        is_soon = when.is_relative and (minutes <= 90 or not turn.now.is_dated)
        time = f"{clock:%H:%M}" if minutes < 24 * 60 else f"{clock:%Y-%m-%d %H:%M}"
        turn.say(speaker, "reminder_set_in" if is_soon else "reminder_set", minutes=f"{round(minutes, 1):g}", time=time)
    else:
        turn.say(speaker, "too_many_reminders")
    return True


def is_whole(turn: Turn, sentence: Text) -> bool:
    """Whether a sentence that asks for a reminder names both its time and its subject."""
    when = read_when(sentence, turn.now)
    return when is not None and bool(_trimmed(when.rest.without("remind", "courtesy").text))


def add(turn: Turn, reminder: Reminder) -> bool:
    if sum(other.owner == reminder.owner for other in turn.state.reminders) >= MAX_REMINDERS:
        return False
    if reminder not in turn.state.reminders:
        turn.state.reminders.append(reminder)
    owner = _person(turn, reminder.owner)
    say = reminder.say if turn.is_in_private(owner) or _is_harmless(reminder.say) else ""
    actions = [task.model_dump() for task in reminder.actions]
    turn.give("reminder", {"time": turn.now.at(reminder.due).written(), "say": say, "action": actions})
    return True


def fire(turn: Turn) -> None:
    """The actions run on time. The words wait for somebody who has gone out, or who could be overheard."""
    for reminder in sorted(turn.state.reminders, key=lambda it: it.due):
        if reminder.due > turn.now.seconds:
            return
        owner, is_new = _person(turn, reminder.owner), not reminder.announced
        is_out = not owner.is_home and "leaving" in owner.doing
        if is_out and reminder.say:
            reminder.announced = True
        elif turn.is_in_private(owner) or _is_harmless(reminder.say):
            _say(turn, owner, reminder)
        elif is_new:
            turn.say(owner, "reminder_withheld")
            reminder.announced = True
        for task in reminder.actions if is_new else ():
            with contextlib.suppress(DocumentError):  # the device or the task has been removed since
                turn.perform(turn.home.table.check(task.model_dump()))
        turn.decision.reminds |= is_new


def _say(turn: Turn, owner: Person, reminder: Reminder) -> None:
    turn.state.reminders.remove(reminder)
    turn.decision.reminds = True
    if reminder.say or not reminder.actions:
        turn.say(owner, "reminder" if reminder.say else "reminder_plain", say=reminder.say)


def _person(turn: Turn, name: str) -> Person:
    record = turn.home.history.find(name)
    absent = Person(name=name, standing=(record.standing if record else None) or "family")
    return next((person for person in turn.state.people if plain(person.name) == plain(name)), absent)


def _is_harmless(words: str) -> bool:
    text = Text(words)
    return not text or (text.has("harmless") and not text.has("sensitive"))


def _content(turn: Turn, speaker: Person, text: Text, cue: re.Match[str] | None) -> tuple[str, str, list[Task]]:
    """Whose it is, its words and its actions. "Remind me to shut the window" is words, and no action."""
    if cue is None:
        return speaker.name, "", _actions(turn, text)
    before, after, owner = Text(text.text[: cue.start()]), text.text[cue.end() :].strip(), speaker.name
    for record in turn.home.history.records():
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


def _actions(turn: Turn, text: Text) -> list[Task]:
    wishes = [wish for wish in read_wishes(text, turn.home.room) if not wish.warmer_by]
    tasks = [turn.task_for(device, it.on, it.degrees, it.mode) for it in wishes for device in it.devices]
    return [task for task in tasks if task]


def _cancel(turn: Turn, speaker: Person, text: Text) -> bool:
    """All of the speaker's, or the one that shares most words with the request, or the latest."""
    own = [reminder for reminder in turn.state.reminders if reminder.owner == speaker.name]
    if any(record.name != speaker.name and text.mentions(record.name) for record in turn.home.history.records()):
        own = [reminder for reminder in own if _shared(reminder, text)]
    chosen = own if text.has("all") else sorted(own, key=lambda reminder: _shared(reminder, text))[-1:]
    turn.state.reminders = [reminder for reminder in turn.state.reminders if reminder not in chosen]
    turn.say(speaker, "reminders_cancelled" if chosen else "no_reminders")
    return True


def _shared(reminder: Reminder, text: Text) -> int:
    return sum(word in text.text.lower() for word in re.findall(r"[a-z]{4,}|[^\x00-\x7f]", reminder.say.lower()))


def _list(turn: Turn, speaker: Person) -> bool:
    own = sorted((it for it in turn.state.reminders if it.owner == speaker.name), key=lambda it: it.due)
    if waiting := [reminder for reminder in own if reminder.announced]:
        for reminder in waiting:
            _say(turn, speaker, reminder)
    elif own and not turn.is_in_private(speaker):
        turn.say(speaker, "not_now")
    else:
        listed = "; ".join(f"{turn.now.at(it.due).clock:%H:%M} {it.say}".strip() for it in own)
        turn.say(speaker, "reminders_listed" if own else "no_reminders", reminders=listed)
    return True
