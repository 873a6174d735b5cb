"""A stranger is asked for name and purpose, and is a guest from then on."""

from __future__ import annotations

from planbridge_butler.documents.history import EVENTS
from planbridge_butler.presence import remember_id
from planbridge_butler.reading.introductions import read_name
from planbridge_butler.reading.words import Text
from planbridge_butler.state import PersonState
from planbridge_butler.turn import ButlerTurn

MAX_PURPOSE_CHARS = 200


def meet(turn: ButlerTurn, stranger: PersonState) -> None:
    """Asks a stranger's name, or their purpose if that is known, unless an answer is awaited already."""
    if stranger.awaited is None:
        turn.say(stranger, "ask_purpose" if stranger.name else "ask_stranger")
        stranger.awaited = "purpose" if stranger.name else "name"


def hear(turn: ButlerTurn, visitor: PersonState, text: Text, labelled: str) -> bool:
    """`labelled` is the name under which their words came. Returns whether they were an introduction."""
    is_answer = visitor.awaited == "purpose" and not text.has("question", "device", "change_record", "remind")
    if (text.has("purpose") and not text.has("question")) or is_answer:
        visitor.purpose = text.text[:MAX_PURPOSE_CHARS]
    if visitor.standing == "stranger":
        name = read_name(text, was_asked=visitor.awaited == "name") or visitor.name or labelled
        if not name and visitor.purpose:
            turn.say(visitor, "ask_name")
            visitor.awaited = "name"
        if not name:
            return bool(visitor.purpose)
        if not _admit(turn, visitor, name, is_vouched_for=False):
            turn.say(visitor, "name_taken")
            return True
    elif not visitor.purpose:
        return False
    if not visitor.purpose:
        turn.say(visitor, "ask_purpose")
        visitor.awaited = "purpose"
        return True
    if record := turn.home.history.find(visitor.name):
        record.note(EVENTS, f"{turn.today:%Y-%m-%d}: {turn.phrase('visit_note', purpose=visitor.purpose)}")
    visitor.awaited = None
    turn.say(visitor, "welcome_new_guest")
    for host in [it for it in turn.at_home if it.standing == "family" and not it.is_asleep][:1]:
        turn.say(host, "visitor_is_here", visitor=visitor.name)
    return True


def hear_host(turn: ButlerTurn, text: Text) -> bool:
    """Family can introduce a stranger: "this is my friend Bob"."""
    strangers = [person for person in turn.at_home if person.standing == "stranger" or person.is_unproven]
    name = read_name(text, was_asked=False, cue="introducing") if len(strangers) == 1 else ""
    if not (name and _admit(turn, strangers[0], name, is_vouched_for=True)):
        return False
    strangers[0].awaited = None
    turn.say(strangers[0], "welcome_guest")
    return True


def _admit(turn: ButlerTurn, visitor: PersonState, name: str, *, is_vouched_for: bool) -> bool:
    """Saying a name is no proof. One that the family has, or somebody here, is not given, nor a guest's record."""
    record = turn.home.history.find(name)
    namesakes = [it for it in turn.state.people if it is not visitor and record and it.name == record.name]
    if record and (record.standing not in ("guest", "stranger") or any(it.unseen_since is None for it in namesakes)):
        return False
    visitor.is_unproven = record is not None and not is_vouched_for
    if (record := record or turn.home.history.add(name, "guest", visitor.age, visitor.gender)) is None:
        return False
    record.make_guest()
    turn.state.people[:] = [it for it in turn.state.people if not any(it is other for other in namesakes)]
    visitor.name, visitor.standing = record.name, "guest"
    remember_id(turn, visitor)
    return True
