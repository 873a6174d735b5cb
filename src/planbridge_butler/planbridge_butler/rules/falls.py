"""Falls and emergencies. After a fall, anything but a clear all-right raises an alert. No role can turn this off."""

from __future__ import annotations

from typing import Literal

from planbridge_butler.documents.folder import ROLE
from planbridge_butler.presence import PresenceChange
from planbridge_butler.reading.activities import has_fallen
from planbridge_butler.reading.answers import is_all_right, is_no_answer
from planbridge_butler.reading.emergencies import present_clauses, read_emergency
from planbridge_butler.reading.words import Text
from planbridge_butler.state import Alert, Danger, Fall, PersonState
from planbridge_butler.turn import ButlerTurn

MAX_WAITING_ALERTS = 100
_BACK_ON_THEIR_FEET = {"standing", "walking", "cooking", "leaving", "arriving"}


def notice(turn: ButlerTurn, change: PresenceChange) -> None:
    """Goes and asks after a new fall, and forgets an earlier one once the person is up or has answered."""
    person, fall = change.person, change.person.fall
    if "fallen" in change.began and (fall is None or fall.answered or (fall.is_worry and fall.alerted)):
        _go_and_ask(turn, person)
    elif fall and "fallen" not in person.doing:
        is_up = not fall.is_worry and change.began & _BACK_ON_THEIR_FEET
        person.fall = None if fall.answered or is_up else fall


def hear(turn: ButlerTurn, speaker: PersonState, text: Text) -> bool:
    """Whether the words were about a fall or an emergency. Anybody may call for help."""
    named = _named(turn, speaker, text)
    down = [person for person in turn.at_home if person.fall and not person.fall.answered]
    is_about_another = bool(named) or (text.has("somebody_else") and not text.has("about_myself", "summons"))
    subject = next(iter(named or down), PersonState()) if is_about_another and not _is_down(speaker) else speaker
    emergency = read_emergency(text)
    if emergency == "help":
        _alert(turn, subject if subject.fall or not down else down[0], "asked_for_help")
    elif emergency and emergency != "worry":
        _alert(turn, subject if emergency == "medical" else speaker, "asked_for_help", emergency)
    elif _is_down(speaker):
        _take_answer(turn, speaker, text)
    elif speaker.fall and "fallen" in speaker.doing and (emergency or text.affirms("hurt_badly", "summons")):
        _alert(turn, speaker, "asked_for_help")  # they took back their all-right
    elif _is_down(subject) and speaker.standing == "family" and is_all_right(text, [subject.name]):
        assert subject.fall
        subject.fall.answered = True
    elif down and (text.affirms("summons") or (_is_down(subject) and text.affirms("hurt_badly"))):
        _alert(turn, subject if _is_down(subject) else down[0], "asked_for_help")
    elif _tells_of_a_fall(text, is_named=bool(named)) and not _is_down(subject):
        _look_into(turn, subject, is_hurt=text.affirms("hurt_badly", "summons"))
    elif emergency:
        _look_into(turn, subject, is_worry=True)
    else:
        return False
    return True


def wait_for_answers(turn: ButlerTurn) -> None:
    """Raises an alert for each fall that has had no answer within the role's `fall_answer_sec`."""
    for person in turn.at_home:
        fall = person.fall
        if fall and not (fall.answered or fall.alerted) and turn.now.seconds - fall.at >= turn.role.fall_answer_sec:
            _alert(turn, person, "no_answer")


def _named(turn: ButlerTurn, speaker: PersonState, text: Text) -> list[PersonState]:
    return [person for person in turn.at_home if person is not speaker and text.mentions(person.name)]


def _is_down(person: PersonState) -> bool:
    return person.fall is not None and not person.fall.answered


def _tells_of_a_fall(text: Text, *, is_named: bool) -> bool:
    """Not if all the rest says that they are all right."""
    told = [it for it in present_clauses(text) if it.has("fall_told") or (is_named and it.has("fall_verb"))]
    rest = Text(", ".join(it.text for it in text.clauses() if not it.has("fall_verb")))
    return any(has_fallen(it) and not it.has("over_by_now") for it in told) and not is_all_right(rest)


def _look_into(turn: ButlerTurn, person: PersonState, *, is_hurt: bool = False, is_worry: bool = False) -> None:
    """Somebody who is not known to be here cannot be asked."""
    if is_hurt or not any(person is other for other in turn.at_home):
        _alert(turn, person, "asked_for_help")
    else:
        _go_and_ask(turn, person, is_worry=is_worry)


def _go_and_ask(turn: ButlerTurn, person: PersonState, *, is_worry: bool = False) -> None:
    person.fall = Fall(at=turn.now.seconds, is_worry=is_worry)
    turn.decision.fallen.append(person)
    turn.give("go_to_person", {"name": person.name})
    turn.say(person, "ask_worried" if is_worry else "ask_fallen")
    if turn.home.room.is_dark:
        turn.switch(turn.home.room.devices("lamp"), True)


def _take_answer(turn: ButlerTurn, person: PersonState, text: Text) -> None:
    """Asking again does not put the alert off."""
    assert person.fall
    if is_all_right(text, turn.role.name.values()):
        person.fall.answered = True
        turn.say(person, "glad_all_right")
    elif is_no_answer(text) and not person.fall.alerted:
        turn.say(person, "ask_again")
    else:
        _alert(turn, person, "asked_for_help")


def _alert(
    turn: ButlerTurn, person: PersonState, reason: Literal["no_answer", "asked_for_help"], danger: Danger | None = None
) -> None:
    """Once for a fall, and again for each danger that is named."""
    fall = person.fall
    if fall and fall.alerted and not (fall.answered or danger):
        return turn.say(person, "alert_was_raised")
    if not fall and danger in (None, "medical") and any(person is other for other in turn.at_home):
        turn.decision.fallen.append(person)
    is_a_fall = fall is not None and not fall.is_worry
    person.fall = Fall(at=turn.now.seconds, is_worry=not is_a_fall, alerted=True, answered=not _is_down(person))
    who = person.name or turn.phrase("somebody")
    about = danger or ("unwell" if reason == "no_answer" and not is_a_fall else reason)
    text = turn.phrase(f"alert_{about}", fallen=who)
    when = turn.now.written()
    alert = Alert(name=person.name, reason=reason, timestamp=when, place=person.place, text=text, danger=danger)
    turn.decision.alerts.append(alert)
    if turn.role.webhook or ROLE in turn.home.faults:  # once mended, the role may name one
        turn.state.unposted = [*turn.state.unposted, alert][-MAX_WAITING_ALERTS:]
    turn.give("raise_alert", {"words": text})
    turn.say(person, "raising_alert" if danger in (None, "medical") else f"raising_alert_{danger}")
    for other in turn.at_home:
        if other is not person and other.standing == "family" and not other.fall:
            if is_a_fall and not danger:
                turn.say(other, "come_and_help", fallen=who)
            else:
                turn.say(other, "passing_on_alert", alert=text)
