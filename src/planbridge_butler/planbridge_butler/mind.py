"""One event in, one decision out. The rules run only on what has changed, and on timers that have run out."""

from __future__ import annotations

import hashlib
import math
import time
from datetime import date

from planbridge_butler import presence
from planbridge_butler.documents.event import Event, SpokenRemark
from planbridge_butler.documents.folder import Household
from planbridge_butler.documents.loose import plain, put
from planbridge_butler.documents.moment import Moment
from planbridge_butler.presence import PresenceChange
from planbridge_butler.reading.activities import kinds_of
from planbridge_butler.reading.emergencies import read_emergency
from planbridge_butler.reading.wishes import Wish
from planbridge_butler.reading.words import CHINESE, Text
from planbridge_butler.rules import care, comfort, devices, falls, film, habits, reminders, talk, visitors
from planbridge_butler.state import PersonState, State
from planbridge_butler.turn import ButlerTurn, Decision, UnreadRemark

JITTER_SEC = 5  # a timestamp that is so little behind the last one is no new start of the clock
MIDNIGHT_SEC = 6 * 3600  # a clock without a date that goes back so far has begun another day
GAP_SEC = 1800  # after so long without an event, "just came home" is another arrival


def decide(home: Household, event: Event, *, is_instruction: bool = False) -> Decision:
    """Run the rules on one event. A remark that repeats the last event's is skipped, unless it `is_instruction`."""
    now, after_a_gap = _advance(home.state, event.moment)
    if event.room:
        home.room = home.room.updated(event.room)
    turn = ButlerTurn(home, now, is_instruction)
    remarks = list(event.conversation) if is_instruction else _new_remarks(home.state, event)
    if any(CHINESE.search(remark.text) for remark in remarks):
        turn.language = "zh"
    changes = presence.miss_the_unseen(turn)
    if event.people is not None:
        changes += presence.observe(turn, event.people, is_silent=not event.conversation, after_a_gap=after_a_gap)
    speaker_of = _instructor if is_instruction else presence.speaker_of
    heard = [(speaker_of(turn, remark), remark) for remark in remarks if not _is_own(turn, remark)]

    for change in changes:
        falls.notice(turn, change)
    answered = [falls.hear(turn, speaker, Text(remark.text).mended()) for speaker, remark in heard]
    falls.wait_for_answers(turn)
    turn.decision.urgent = len(turn.decision.tasks)
    if home.faults:  # all else would act on what may be out of date, or promise what cannot be stored
        return turn.decision

    speakers = [speaker for speaker, _ in heard]
    for change in changes:
        _notice(turn, change, is_speaking=any(change.person is speaker for speaker in speakers))
    _converse(turn, heard, answered)
    if "visitors" in turn.role.rules:
        for change in changes:
            if change.person.standing == "stranger" and _is_an_arrival(change):
                visitors.meet(turn, change.person)
    if "leaving" in turn.role.rules:
        comfort.see_off(turn, changes)
    if "sleep" in turn.role.rules:
        comfort.let_sleep(turn, changes)
    habits.apply_due(turn, changes)
    reminders.fire(turn)
    if "learning" in turn.role.rules:
        for person in turn.at_home:
            care.ask_after(turn, person)

    _leave_to_a_model(turn, changes)
    if event.room or any(home.table.kind_controlled_by(task.task) for task in turn.decision.tasks):
        put(home.room.document, now.written(), "timestamp")
    return turn.decision


def wait_in_silence(home: Household) -> Decision:
    """No event comes, but the wait for an answer after a fall runs out in real time. The clock stays as it is."""
    if (last := home.state.now) is None:
        return Decision()
    turn = ButlerTurn(home, last.at(last.seconds + max(time.time() - home.state.now_was_at, 0)))
    falls.wait_for_answers(turn)
    return turn.decision


def is_urgent(event: Event) -> bool:
    """Whether it may be a fall or a cry for help, which must not wait behind anything."""
    has_fallen = any("fallen" in kinds_of(person.activity) for person in event.people or ())
    said = [Text(remark.text).mended() for remark in event.conversation]
    return has_fallen or any(text.has("fall_verb") or read_emergency(text) for text in said)


def _advance(state: State, given: Moment | None) -> tuple[Moment, bool]:
    """Without a timestamp, time goes on from the last one as it does on this computer."""
    wall, last = time.time(), state.now
    now = given or (last.at(last.seconds + max(wall - state.now_was_at, 0)) if last else Moment(wall))
    step = now.seconds - last.seconds if last else 0
    if last:
        _shift_reminders(state, last, now)
    if last and (step < -JITTER_SEC or now.is_dated != last.is_dated):
        _shift_stored_times(state, step)
    elif last and step < 0:
        now = now.at(last.seconds)
    state.now, state.now_was_at = now, wall
    return now, not -JITTER_SEC <= step < GAP_SEC


def _shift_stored_times(state: State, step: float) -> None:
    """The clock has been set anew. What has lasted for a while still has."""
    for person in state.people:
        person.doing = {kind: since + step for kind, since in person.doing.items()}
        for name in ("left_at", "unseen_since", "activity_since"):
            if (then := getattr(person, name)) is not None:
                setattr(person, name, then + step)
        person.awaited_at += step
        if person.fall:
            person.fall.at += step
    for concerns in state.concerns.values():
        for concern in concerns.values():
            concern.noted_at += step


def _shift_reminders(state: State, last: Moment, now: Moment) -> None:
    """For a clock that has gained or lost its date, has passed a midnight without one, or has a new UTC offset."""
    step = now.seconds - last.seconds
    for reminder in state.reminders:
        repeat = reminder.repeat
        if now.is_dated != last.is_dated:
            reminder.due += step
            if repeat:
                repeat.start, repeat.until = now.clock.date(), repeat.until and repeat.until + step
        elif repeat and not now.is_dated and step < -MIDNIGHT_SEC:
            reminder.due -= math.ceil(-step / 86400) * 86400
            repeat.start = date.min
        elif repeat and not repeat.seconds and now.utc_offset_sec is not None and last.utc_offset_sec is not None:
            change = now.utc_offset_sec - last.utc_offset_sec
            reminder.due -= change if abs(change) <= 3600 else 0


def _new_remarks(state: State, event: Event) -> list[SpokenRemark]:
    """A frame may repeat the conversation of the frame before it, or go on from it. Its words are not stored."""
    if event.people is None and not event.conversation:
        return []
    heard = [hashlib.sha256(repr(remark).encode()).hexdigest()[:12] for remark in event.conversation]
    before, state.last_heard = state.last_heard, heard
    repeated = max(count for count in range(len(heard) + 1) if count == 0 or heard[:count] == before[-count:])
    return list(event.conversation[repeated:])


def _instructor(turn: ButlerTurn, remark: SpokenRemark) -> PersonState:
    """Whoever may instruct the robot has the family's rights, unless they give a name that has fewer."""
    family = [person for person in turn.at_home if person.standing == "family"]
    if remark.name and turn.home.history.find(remark.name):
        return presence.speaker_of(turn, remark)
    is_known = len(family) == 1 and not remark.name and turn.is_in_private(family[0])  # or a visitor may be speaking
    return family[0] if is_known else PersonState(standing="family")


def _is_own(turn: ButlerTurn, remark: SpokenRemark) -> bool:
    return plain(remark.name) in {"assistant", "robot", *map(plain, turn.role.name.values())}


def _is_an_arrival(change: PresenceChange) -> bool:
    return (change.arrived or change.appeared) and change.person.is_home and not change.person.fall


def _notice(turn: ButlerTurn, change: PresenceChange, is_speaking: bool) -> None:
    person, rules = change.person, turn.role.rules
    if person.standing == "stranger" or person.fall or person.is_asleep:
        return
    if "arrival" in rules and _is_an_arrival(change) and (change.arrived or person.standing == "guest"):
        comfort.welcome(turn, person)
    if change.arrived:
        care.came_home(turn, person)
    if "film" in rules and "wanting_film" in change.began and not is_speaking:
        film.suggest(turn, person, Text(person.activity))


def _converse(turn: ButlerTurn, heard: list[tuple[PersonState, SpokenRemark]], answered: list[bool]) -> None:
    wishes: list[tuple[PersonState, Wish]] = []
    for (speaker, remark), was_about_a_fall in zip(heard, answered, strict=True):
        text, before = Text(remark.text), (len(turn.decision.tasks), len(wishes))
        if not text:
            continue
        if not was_about_a_fall:
            talk.hear(turn, speaker, text, remark.name, wishes)
        elif (record := turn.record_of(speaker)) and "learning" in turn.role.rules and not text.has("somebody_else"):
            care.note_quietly(turn, record, text)
        if not was_about_a_fall and before == (len(turn.decision.tasks), len(wishes)):
            turn.decision.unread.append(UnreadRemark(speaker, said=remark.text))
    devices.grant(turn, wishes)


def _leave_to_a_model(turn: ButlerTurn, changes: list[PresenceChange]) -> None:
    decision = turn.decision
    for change in changes if not decision.tasks else ():
        if change.person.is_home and change.person.activity and not change.person.is_asleep:
            decision.unread.append(
                UnreadRemark(change.person, before=change.before, lasted_sec=change.person.lasted_sec)
            )
    if any(person.fall and not person.fall.answered for person in turn.at_home):
        decision.unread.clear()
