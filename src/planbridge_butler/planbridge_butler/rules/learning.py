"""What people say about themselves goes into their record. Only family may speak for somebody else."""

from __future__ import annotations

import re

from planbridge_butler.documents.history import EVENTS, HOBBIES, STATUS, PersonRecord
from planbridge_butler.reading.answers import is_asked_back, is_only
from planbridge_butler.reading.health import read_complaint
from planbridge_butler.reading.temperatures import degrees_in, liked_degrees
from planbridge_butler.reading.words import Text
from planbridge_butler.records import erase
from planbridge_butler.rules import care, comfort
from planbridge_butler.state import PersonState
from planbridge_butler.turn import ButlerTurn

MAX_NOTE_CHARS = 200


def about_records(turn: ButlerTurn, speaker: PersonState, text: Text) -> bool:
    """A question about a record, or a wish to erase one."""
    record, other = turn.record_of(speaker), _other_named(turn, speaker, text)
    if record and is_only(text, "forget_me"):
        turn.say(speaker, "confirm_erasing")
        turn.ask(speaker, "erasing")
    elif text.has("own_record") and text.has("question") and record and not other:
        notes = "; ".join(note for field in (HOBBIES, STATUS, EVENTS) for note in record.notes(field))
        key = "empty_record" if not notes else "your_record" if turn.is_in_private(speaker) else "not_now"
        turn.say(speaker, key, notes=notes)
    elif speaker.standing != "family" and text.has("question") and (other or text.has("prying")):
        turn.say(speaker, "private")
    elif other and text.has("change_record") and not (speaker.standing == "family" and degrees_in(text)):
        turn.say(speaker, "only_own_record")
    else:
        return False
    return True


def take_confirmation(turn: ButlerTurn, speaker: PersonState, text: Text) -> bool:
    """Whether the words were only an answer to "shall I erase it?". Anything but a plain yes keeps the record."""
    agrees = is_only(text, "agreeing", "forget_me", "agreeing_to_erase") and not is_asked_back(text)
    if agrees and (record := turn.record_of(speaker)):
        # The request once more is no answer: it may be an echo, or said by habit.
        if text.has("agreeing") or not text.has("forget_me"):
            turn.say(speaker, "forgotten")
            erase(turn.home, record.name)
            return True
        return False
    turn.say(speaker, "nothing_erased")
    return text.has("no")


def learn(turn: ButlerTurn, speaker: PersonState, text: Text) -> Text:
    """Returns the clauses that taught nothing."""
    rest, subject, is_own = [], turn.record_of(speaker), True
    is_topic = bool(degrees_in(text)) or text.has("temperature", "liking")
    was_liking, verb = False, ""
    for clause in text.clauses():
        if other := _subject_named(turn, speaker, clause):
            subject, is_own = other, False
        elif clause.has("somebody_else"):
            subject, is_own = None if is_own else subject, False
        elif clause.has("i") and not clause.has("set"):
            subject, is_own = turn.record_of(speaker), True
        is_liking = clause.without("wanting_now").has("liking", "disliking") or (was_liking and _is_an_item(clause))
        was_liking = is_liking
        if taste := clause.find("taste"):
            verb = clause.text[: taste.end()]
        elif is_liking and verb and _is_an_item(clause) and not clause.has("liking", "negation"):
            clause = Text(f"{verb} {clause.text}")  # "I hate war films and horror"
        if not (is_liking or read_complaint(clause)) or clause.has("supposing") or _is_a_question(clause):
            rest.append(clause)
        elif not is_own and speaker.standing != "family":
            turn.say(speaker, "only_own_record")
        elif subject is None or not _learn(turn, speaker, subject, clause, is_liking, is_topic):
            rest.append(clause)
    if subject and is_own and text.has("birthday") and text.has("i") and re.search(r"\d", text.text):
        _note(turn, speaker, subject, EVENTS, text)
        return Text("")
    return text if len(rest) == len(text.clauses()) else Text(", ".join(clause.text for clause in rest))


def _learn(
    turn: ButlerTurn, speaker: PersonState, record: PersonRecord, clause: Text, is_liking: bool, is_topic: bool
) -> bool:
    if is_liking and degrees_in(clause, is_topic=is_topic):
        if clause.has("past") or not (liked := liked_degrees(clause, is_topic=is_topic)):
            return True
        if not _note_temperature(turn, record, liked[0].value, clause):
            turn.say(speaker, "record_full")
            return True
        is_own = record.name == speaker.name
        turn.say(speaker, "noted_temperature" if is_own else "noted", degrees=f"{liked[0].value:g}")
        running = [device for device in turn.home.room.devices("air_conditioner") if device.is_on]
        if is_own and (degrees := comfort.agreed_degrees(turn)) is not None:
            turn.switch(running, True, degrees)
        return not clause.has("set", "switch.on") or clause.has("later", "from_now_on")
    if care.hear(turn, speaker, record, clause):
        return True
    is_taste = clause.has("taste") or (is_liking and clause.has("genre"))
    if not is_taste or clause.has("past", "film_wish", "television_wish", "switch.on", "switch.off"):
        return False
    _note(turn, speaker, record, HOBBIES, clause)
    return True


def _note(turn: ButlerTurn, speaker: PersonState, record: PersonRecord, field: str, text: Text) -> None:
    turn.say(speaker, "noted" if record.note(field, text.text[:MAX_NOTE_CHARS]) else "record_full")


def _note_temperature(turn: ButlerTurn, record: PersonRecord, degrees: float, clause: Text) -> bool:
    """Whether there was room. The new number takes the old one's place, so that the rest of that note stays."""
    notes, replaced = record.notes(HOBBIES), False
    if clause.has("season"):
        return bool(record.note(HOBBIES, clause.text[:MAX_NOTE_CHARS]))
    for number, note in enumerate(map(Text, notes)):
        words = note.text
        for old in reversed(liked_degrees(note)):
            unit = " °C" * bool(Text(words[old.span[0] : old.span[1]]).has("fahrenheit"))
            words = notes[number] = f"{words[: old.span[0]]}{degrees:g}{unit}{words[old.span[1] :]}"
            replaced = True
    record.keep(HOBBIES, notes)
    return replaced or bool(record.note(HOBBIES, turn.phrase("temperature_note", degrees=f"{degrees:g}")))


def _is_an_item(clause: Text) -> bool:
    """Of a list: "I like comedies and 24 degrees"."""
    return not clause.has("i", "set", "switch.on", "switch.off", "question", "excessive") and len(clause.text) < 30


def _is_a_question(clause: Text) -> bool:
    return clause.has("question") and not clause.has("from_now_on")


def _other_named(turn: ButlerTurn, speaker: PersonState, text: Text) -> PersonRecord | None:
    return next((record for record in turn.home.history.named_in(text) if record.name != speaker.name), None)


def _subject_named(turn: ButlerTurn, speaker: PersonState, clause: Text) -> PersonRecord | None:
    """In "I like Ann" it is still the speaker."""
    other, myself = _other_named(turn, speaker, clause), clause.find("i")
    named = clause.mentions(other.name) if other else None
    is_object = named and myself and myself.start() < named.start() and not clause.has("somebody_else", "thinking")
    return None if is_object else other
