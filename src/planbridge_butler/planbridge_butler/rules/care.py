"""What people say about their health is noted, and asked after once, the next time, in private."""

from __future__ import annotations

import re

from planbridge_butler.documents.history import EVENTS, STATUS, PersonRecord
from planbridge_butler.reading.health import Complaint, read_complaint
from planbridge_butler.reading.times import date_in
from planbridge_butler.reading.words import Text, name_of
from planbridge_butler.state import Concern, PersonState
from planbridge_butler.turn import ButlerTurn

NEXT_TIME_SEC = 8 * 3600  # for somebody who stays at home
_BEFORE_A_DATE = re.compile(r"(?<=[.。,，!])\s*(?=(?:on )?\d{4}[-/.年]\d)", re.I)


def hear(turn: ButlerTurn, speaker: PersonState, record: PersonRecord, clause: Text) -> bool:
    """Notes a complaint or a recovery, and replies to it. Returns whether the clause was one."""
    if (complaint := read_complaint(clause)) is None:
        return False
    _note(turn, record, clause.text)
    turn.say(speaker, "glad_to_hear" if complaint.is_over else "sorry_to_hear")
    return True


def note_quietly(turn: ButlerTurn, record: PersonRecord, text: Text) -> None:
    """Notes each complaint or recovery in the text, without a reply."""
    for clause in text.clauses():
        if read_complaint(clause):
            _note(turn, record, clause.text)


def take_answer(turn: ButlerTurn, person: PersonState, text: Text) -> bool:
    """To "is it better?", in words that do not name the complaint again."""
    if (record := turn.record_of(person)) is None or read_complaint(text):
        return False
    if text.has("still", "no") or text.affirms("pain") or text.denies("recovered"):
        if text.denies("pain") or (text.has("no") and text.affirms("recovered")):
            turn.say(person, "glad_to_hear")
        else:
            _note(turn, record, re.sub(r"^\d{4}-\d\d-\d\d: ", "", person.awaited_about))
            turn.say(person, "sorry_to_hear")
    elif text.has("yes", "recovered", "all_right"):
        turn.say(person, "glad_to_hear")
    else:
        return False
    return True


def came_home(turn: ButlerTurn, person: PersonState) -> None:
    """Makes the person's concerns due to be asked after, and wishes them a happy birthday if in private."""
    if record := turn.record_of(person):
        for concern in _concerns(turn, record).values():
            concern.is_next_time = True
        today = turn.today
        birthday = re.compile(rf"(?<!\d)0?{today.month}[-/.月]0?{today.day}(?!\d)|{today:%B} {today.day}(?!\d)", re.I)
        is_birthday = any(Text(note).has("birthday") and birthday.search(note) for note in record.notes(EVENTS))
        if is_birthday and turn.is_in_private(person):
            turn.say(person, "happy_birthday")


def ask_after(turn: ButlerTurn, person: PersonState) -> None:
    """Asks about a concern that is due, if the person is awake, in sight and in private."""
    record = turn.record_of(person)
    if record is None or person.is_asleep or person.fall or person.unseen_since or not turn.is_in_private(person):
        return
    if any(turn.awaits(person, question) for question in ("erasing", "cancelling")):
        return
    concerns, lasts_days = _concerns(turn, record), turn.role.concern_days
    waited_sec = {note: turn.now.seconds - concern.noted_at for note, concern in concerns.items() if not concern.asked}
    due = [note for note, seconds in waited_sec.items() if concerns[note].is_next_time or seconds >= NEXT_TIME_SEC]
    for note in due:
        concerns[note].asked = True
    for note, complaint in _open_complaints(record) if due else ():
        date = date_in(note) if turn.now.is_dated else None
        if note in due and ((turn.today - date).days if date else waited_sec[note] / 86400) <= lasts_days:
            about = {complaint.kind: name_of(complaint.about, turn.language)}
            turn.say(person, f"ask_about_{complaint.kind}", **about)
            person.awaited, person.awaited_about = "health", note


def _note(turn: ButlerTurn, record: PersonRecord, words: str) -> None:
    note = record.note(STATUS, f"{turn.today:%Y-%m-%d}: {words}")
    concerns = _concerns(turn, record)
    concerns.update({part: Concern(noted_at=turn.now.seconds) for part in _BEFORE_A_DATE.split(note)})


def _notes(record: PersonRecord) -> list[str]:
    return [part for note in record.notes(STATUS) for part in _BEFORE_A_DATE.split(note) if part]


def _concerns(turn: ButlerTurn, record: PersonRecord) -> dict[str, Concern]:
    known = turn.state.concerns.pop(record.name, {})
    concerns = {note: known.get(note) or Concern(noted_at=turn.now.seconds) for note in _notes(record)}
    return turn.state.concerns.setdefault(record.name, concerns) if concerns else concerns


def _open_complaints(record: PersonRecord) -> list[tuple[str, Complaint]]:
    """The last word on each complaint counts."""
    latest: dict[str, tuple[str, Complaint]] = {}
    for note in _notes(record):
        text = Text(note)
        if complaint := read_complaint(text):
            latest[complaint.about] = note, complaint
        elif text.affirms("recovered"):
            latest.clear()
    return [(note, complaint) for note, complaint in latest.values() if not complaint.is_over]
