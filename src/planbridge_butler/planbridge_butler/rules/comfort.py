"""The room: set for whoever comes home, switched off behind the last to leave, and darkened for sleepers."""

from __future__ import annotations

from statistics import mean

from planbridge_butler.documents.history import HOBBIES
from planbridge_butler.presence import PresenceChange
from planbridge_butler.reading.temperatures import clause_around, liked_degrees
from planbridge_butler.reading.words import Text
from planbridge_butler.state import PersonState
from planbridge_butler.turn import ButlerTurn


def welcome(turn: ButlerTurn, person: PersonState) -> None:
    """Greets an arrival, lights a dark room unless somebody sleeps or watches, and sets the temperature."""
    room = turn.home.room
    turn.say(person, "welcome_home" if person.standing == "family" else "welcome_guest")
    if room.is_dark and not any(other.is_asleep or "watching" in other.doing for other in turn.at_home):
        turn.switch(room.devices("lamp"), True)
    if liked_by(turn, person) is not None and (degrees := agreed_degrees(turn)) is not None:
        turn.switch(room.devices("air_conditioner"), True, degrees)


def see_off(turn: ButlerTurn, changes: list[PresenceChange]) -> None:
    """Says goodbye to whoever left. Then switches the room off if it is empty, or retunes it for those who stay."""
    room = turn.home.room
    if not (gone := [change.person for change in changes if change.left]):
        return
    for person in gone:
        if not person.said_goodbye and (person.standing != "stranger" or "leaving" in person.doing):
            turn.say(person, "farewell")
        person.said_goodbye, person.awaited, person.purpose = True, None, ""
    if not turn.at_home:
        turn.switch(room.devices("air_conditioner", "television", "lamp"), False)
    elif any(liked_by(turn, person) is not None for person in gone) and (degrees := agreed_degrees(turn)) is not None:
        turn.switch([device for device in room.devices("air_conditioner") if device.is_on], True, degrees)


def let_sleep(turn: ButlerTurn, changes: list[PresenceChange]) -> None:
    """In silence. Those who are still awake keep their light, and the television if they are watching it."""
    room, awake = turn.home.room, [person for person in turn.at_home if not person.is_asleep]
    dozed_off = [change for change in changes if "asleep" in change.began and change.person.is_asleep]
    if not awake and turn.at_home and (dozed_off or any(change.left for change in changes)):
        turn.switch(room.devices("television", "lamp", "curtain"), False)
    elif not any("watching" in person.doing or "wanting_film" in person.doing for person in awake):
        for change in dozed_off:
            if "watching" in change.ended or Text(change.person.activity).has("device.television"):
                turn.switch(room.devices("television"), False)


def agreed_degrees(turn: ButlerTurn) -> float | None:
    """The mean of what has been asked for during this stay, or else of what people like. Family goes before guests."""
    for standing in ("family", "guest"):
        people = [person for person in turn.at_home if person.standing == standing]
        asked = [float(person.temperature_asked) for person in people if person.temperature_asked is not None]
        liked = [degrees for person in people if (degrees := liked_by(turn, person)) is not None]
        if asked or liked:
            return mean(asked or liked)
    return None


def liked_by(turn: ButlerTurn, person: PersonState) -> float | None:
    """The latest in their record. Of one for summer and one for winter, the one that the room calls for."""
    record, room = turn.record_of(person), turn.home.room.temperature
    liked: list[tuple[bool, int, float]] = []
    for note in map(Text, record.notes(HOBBIES) if record else ()):
        for degrees in liked_degrees(note):
            wrong_season = "season.cold" if room is None or room > degrees.value else "season.hot"
            liked.append((not clause_around(note, degrees).has(wrong_season), len(liked), degrees.value))
    return max(liked)[-1] if liked else None
