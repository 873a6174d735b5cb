"""A fall: go there, ask, and raise an alert unless the person says that they are all right. No role can turn it off."""

from __future__ import annotations

from typing import Literal

from planbridge_planner.butler.documents.folder import ROLE
from planbridge_planner.butler.presence import Change
from planbridge_planner.butler.reading.activities import has_fallen
from planbridge_planner.butler.reading.words import Text
from planbridge_planner.butler.state import Alert, Fall, Person
from planbridge_planner.butler.turn import Turn

MAX_WAITING_ALERTS = 100
_BACK_ON_THEIR_FEET = {"standing", "walking", "cooking", "leaving", "arriving"}


def notice(turn: Turn, change: Change) -> None:
    person, fall = change.person, change.person.fall
    if "fallen" in change.began and (fall is None or fall.answered):
        _go_and_ask(turn, person)
    elif fall and "fallen" not in person.doing and (fall.answered or change.began & _BACK_ON_THEIR_FEET):
        person.fall = None


def hear(turn: Turn, speaker: Person, text: Text) -> bool:
    """Whether the words were about a fall or a cry for help. Anybody may call for help."""
    is_about_another = text.has("somebody_else") or bool(_named(turn, speaker, text))
    down = [person for person in turn.at_home if person.fall and not person.fall.answered]
    subject = next(iter(_named(turn, speaker, text) or down), Person()) if is_about_another else speaker
    is_now = not text.has("past", "supposing", "remind")
    is_told = text.has("fall_told") or (text.has("fall_verb") and bool(_named(turn, speaker, text)))
    if is_now and text.affirms("help"):
        _alert(turn, subject if subject.fall or not down else down[0], "asked_for_help")
    elif speaker.fall and not speaker.fall.answered:
        _take_answer(turn, speaker, text)
    elif subject.fall and speaker.standing == "family" and text.affirms("all_right") and not text.has("question"):
        subject.fall.answered = True
    elif is_now and is_told and has_fallen(text) and not (subject.fall or text.affirms("all_right")):
        if any(subject is person for person in turn.at_home):
            _go_and_ask(turn, subject)
        else:
            _alert(turn, subject, "asked_for_help")
    else:
        return False
    return True


def wait_for_answers(turn: Turn) -> None:
    for person in turn.at_home:
        fall = person.fall
        if fall and not (fall.answered or fall.alerted) and turn.now.seconds - fall.at >= turn.role.fall_answer_sec:
            _alert(turn, person, "no_answer")


def _named(turn: Turn, speaker: Person, text: Text) -> list[Person]:
    return [person for person in turn.at_home if person is not speaker and text.mentions(person.name)]


def _go_and_ask(turn: Turn, person: Person) -> None:
    person.fall = Fall(at=turn.now.seconds)
    turn.decision.fallen.append(person)
    turn.give("go_to_person", {"name": person.name})
    turn.say(person, "ask_fallen")
    if turn.home.room.is_dark:
        turn.switch(turn.home.room.devices("lamp"), True)


def _take_answer(turn: Turn, person: Person, text: Text) -> None:
    assert person.fall
    is_fine = text.affirms("all_right") or (text.has("yes") and not text.denies("all_right"))
    is_hurt = text.affirms("hurt_badly") and not (is_fine and text.has("mild"))
    if is_hurt or (not is_fine and (text.denies("all_right") or text.has("no"))):
        _alert(turn, person, "asked_for_help")
    elif is_fine:
        person.fall.answered = True
        turn.say(person, "glad_all_right")
    elif not person.fall.alerted:
        turn.say(person, "ask_again")


def _alert(turn: Turn, person: Person, reason: Literal["no_answer", "asked_for_help"]) -> None:
    if person.fall and person.fall.alerted and not person.fall.answered:
        return turn.say(person, "alert_was_raised")
    if not person.fall and any(person is other for other in turn.at_home):
        turn.decision.fallen.append(person)
    person.fall = Fall(at=turn.now.seconds, alerted=True, answered=person.fall is None)
    fallen = person.name or turn.phrase("somebody")
    text = turn.phrase(f"alert_{reason}", fallen=fallen)
    alert = Alert(name=person.name, reason=reason, timestamp=turn.now.written(), place=person.place, text=text)
    turn.decision.alerts.append(alert)
    if turn.role.webhook or ROLE in turn.home.faults:  # once mended, the role may name one
        turn.state.unposted = [*turn.state.unposted, alert][-MAX_WAITING_ALERTS:]
    turn.give("raise_alert", {"words": text})
    turn.say(person, "raising_alert")
    for other in turn.at_home:
        if other is not person and other.standing == "family" and not other.fall:
            turn.say(other, "come_and_help", fallen=fallen)
