"""Who is at home and what they do: turns a frame of sightings into what has changed."""

from __future__ import annotations

from dataclasses import dataclass

from planbridge_butler.documents.event import PersonSighting, SpokenRemark, Standing
from planbridge_butler.documents.history import IDS
from planbridge_butler.documents.loose import plain
from planbridge_butler.reading.activities import KINDS, already_lasted_sec, kinds_of
from planbridge_butler.reading.words import Text
from planbridge_butler.state import PersonState
from planbridge_butler.turn import ButlerTurn

MAX_PEOPLE = 200
SECOND_THOUGHTS_SEC = 120  # somebody who turns back at the door has not been away
UNSEEN_SEC = {"family": 12 * 3600, "guest": 600, "stranger": 600}
_AGE_ERROR = 12


@dataclass(frozen=True)
class PresenceChange:
    """`ended` has the seconds for which each kind of activity lasted."""

    person: PersonState
    began: frozenset[str]
    ended: dict[str, float]
    before: str
    arrived: bool = False
    appeared: bool = False
    left: bool = False


def observe(
    turn: ButlerTurn, sightings: tuple[PersonSighting, ...], *, is_silent: bool, after_a_gap: bool
) -> list[PresenceChange]:
    """Somebody who is no longer listed has gone if that is the frame's only news, and is else in another room."""
    in_view = [person for person in turn.state.people if person.unseen_since is None]
    seen: list[PersonState] = []
    changes = []
    for sighting in sorted(sightings, key=lambda it: not (it.name or it.id)):
        person = _identify(turn, sighting, seen)
        if _is_among(person, seen):
            continue
        seen.append(person)
        if change := _update(turn, person, sighting, after_a_gap):
            changes.append(change)
    only_news = is_silent and not changes and all(_is_among(person, in_view) for person in seen)
    for person in turn.state.people:
        if not _is_among(person, seen):
            was_in_view = person.unseen_since is None
            person.unseen_since = turn.now.seconds if was_in_view else person.unseen_since
            is_gone = (only_news and (was_in_view or not seen)) or (
                bool(seen) and not (person.name or person.seen_as.startswith("id:"))
            )
            if is_gone and person.is_home and not (_is_down(person) or "out_of_sight" in person.doing):
                changes.append(_leave(turn, person))
    _forget_the_long_gone(turn)
    return changes


def miss_the_unseen(turn: ButlerTurn) -> list[PresenceChange]:
    """Takes whoever has been out of sight for too long to have left, unless they are down."""
    missed = []
    for person in turn.at_home:
        unseen_sec = 0 if person.unseen_since is None else turn.now.seconds - person.unseen_since
        if unseen_sec > UNSEEN_SEC[person.standing] and not _is_down(person):
            person.said_goodbye = True
            missed.append(_leave(turn, person))
    return missed


def speaker_of(turn: ButlerTurn, remark: SpokenRemark) -> PersonState:
    """A voice without a name is the only person's there, or else has a stranger's rights."""
    here = [person for person in turn.state.people if person.unseen_since is None]
    name = remark.name
    for person in [*here, *turn.state.people]:
        if person.seen_as and (person.seen_as == _seen_as(name, "") or (remark.track and person.track == remark.track)):
            return person
        if name and plain(person.name) == plain(name):
            return person
    nameless = [person for person in here if not person.seen_as.startswith("name:") and person.standing != "family"]
    if name and (record := turn.home.history.find(name)):
        person = PersonState(name=record.name, standing=record.standing or "family", unseen_since=turn.now.seconds)
    elif nameless:
        return min(nameless, key=lambda other: other.awaited is None)
    elif len(here) == 1 and not name:
        return here[0]
    elif name:
        person = PersonState(name=name, unseen_since=turn.now.seconds)
    else:
        return PersonState()
    turn.state.people.append(person)
    return person


def remember_id(turn: ButlerTurn, person: PersonState) -> None:
    """Notes the tracker's id in the person's record, unless some record has it already."""
    identity, record = person.seen_as.removeprefix("id:"), turn.record_of(person)
    if record and identity != person.seen_as and not turn.home.history.with_id(identity):
        record.note(IDS, identity)


def _identify(turn: ButlerTurn, sighting: PersonSighting, taken: list[PersonState]) -> PersonState:
    name = sighting.name
    record = turn.home.history.find(name) if name else turn.home.history.with_id(sighting.id)
    standing = _standing(sighting, (record.standing or sighting.standing or "family") if record else None)
    seen_as = _seen_as(sighting.name, sighting.id) or (sighting.track and f"track:{sighting.track}")
    name = "" if record and standing == "stranger" else record.name if record else name
    same = [person for person in turn.state.people if name and plain(person.name) == plain(name)]
    same += [person for person in turn.state.people if seen_as and person.seen_as == seen_as]
    tracked = [person for person in turn.state.people if sighting.track and person.track == sighting.track]
    if name:  # recognised after all, so the stranger was this person
        mistaken = [person for person in tracked if not person.name]
        turn.state.people[:] = [person for person in turn.state.people if not _is_among(person, mistaken)]
    else:
        same += tracked
    if not seen_as:
        same = sorted(
            (person for person in turn.state.people if _may_be(person, sighting) and not _is_among(person, taken)),
            key=lambda it: (it.activity != sighting.activity, abs((it.age or 0) - (sighting.age or 0))),
        )
    if not same:
        same = [PersonState(standing=standing, left_at=-1e18, unseen_since=turn.now.seconds)]
        turn.state.people += same
    person = same[0]
    if name:
        person.name, person.standing, person.is_unproven = name, standing, False
    person.seen_as, person.place = seen_as, sighting.place or person.place
    person.age, person.gender = sighting.age or person.age, sighting.gender or person.gender
    person.track = sighting.track
    remember_id(turn, person)
    person.is_erased &= person.is_home
    if name and not record and standing != "stranger" and not person.is_erased:
        turn.home.history.add(name, standing, sighting.age, sighting.gender)
    return person


def _standing(sighting: PersonSighting, recorded: Standing | None) -> Standing:
    """A guest's record turns a stranger into a guest. Nothing turns a stranger or a guest into family."""
    if recorded == "family":
        return "family" if not sighting.name else sighting.standing or "family"
    if recorded == "guest":
        return "guest"
    return sighting.standing or "stranger"


def _seen_as(name: str, identity: str) -> str:
    return f"name:{plain(name)}" if name else f"id:{identity}" if identity else ""


def _may_be(person: PersonState, sighting: PersonSighting) -> bool:
    """Somebody with no name or id is known only for as long as they stay in view."""
    comes_anew = "arriving" in kinds_of(sighting.activity) and "arriving" not in person.doing and not person.fall
    other_gender = person.gender and sighting.gender and person.gender != sighting.gender
    other_age = person.age and sighting.age and abs(person.age - sighting.age) > _AGE_ERROR
    is_in_view = person.unseen_since is None or (person.is_home and person.awaited is not None)
    return not person.seen_as and is_in_view and not (other_gender or other_age or (comes_anew and not person.awaited))


def _update(
    turn: ButlerTurn, person: PersonState, sighting: PersonSighting, after_a_gap: bool
) -> PresenceChange | None:
    now, was_in_view = turn.now.seconds, person.unseen_since is None
    activity = sighting.activity or (person.activity if was_in_view else "")
    kinds = kinds_of(activity) | _named_by_habits(turn, activity)
    person.unseen_since = None
    comes_again = after_a_gap and "arriving" in kinds and person.standing == "family"
    is_same = plain(activity) == plain(person.activity) and (person.is_home or "leaving" in person.doing)
    if is_same and not comes_again:
        return None
    began = frozenset(kinds - person.doing.keys())
    ended = {kind: now - since for kind, since in person.doing.items() if kind not in kinds}
    for kind in kinds:
        person.doing[kind] = min(person.doing.get(kind, now), now - already_lasted_sec(activity))
    person.doing = {kind: since for kind, since in person.doing.items() if kind in kinds}
    before, person.activity = person.activity, activity
    person.lasted_sec, person.activity_since = 0 if person.activity_since is None else now - person.activity_since, now
    if "leaving" in kinds:
        left, person.left_at = "leaving" in began, now if "leaving" in began else person.left_at
        return PresenceChange(person, began, ended, before, left=left)
    away_sec, is_new = 0 if person.left_at is None else now - person.left_at, not before and not was_in_view
    appeared = not person.is_home and (away_sec > SECOND_THOUGHTS_SEC or not was_in_view)
    # Somebody who is first seen in the middle of something has been at home all along.
    comes_in = "arriving" in began and (not person.is_home or Text(activity).has("activity.homecoming"))
    arrived = comes_in or comes_again or (appeared and not (is_new and kinds))
    if arrived or appeared:
        person.said_goodbye = False
        person.temperature_asked = None
    person.left_at = None
    return PresenceChange(person, began, ended, before, arrived=arrived, appeared=appeared)


def _named_by_habits(turn: ButlerTurn, activity: str) -> frozenset[str]:
    """A role may name activities of its own, such as `playing piano`."""
    text = Text(activity)
    words = {word for habit in turn.role.habits.values() for word in habit.doing} - set(KINDS)
    return frozenset(word for word in words if (found := text.mentions(word)) and not text.is_negated(found.start()))


def _leave(turn: ButlerTurn, person: PersonState) -> PresenceChange:
    person.said_goodbye |= person.is_asleep
    before, person.activity, person.doing, person.left_at = person.activity, "", {}, turn.now.seconds
    person.fall = None
    return PresenceChange(person, frozenset(), {}, before, left=True)


def _is_down(person: PersonState) -> bool:
    return person.fall is not None and not (person.fall.answered or person.fall.alerted)


def _is_among(person: PersonState, people: list[PersonState]) -> bool:
    return any(other is person for other in people)


def _forget_the_long_gone(turn: ButlerTurn) -> None:
    people = turn.state.people
    now = turn.now.seconds
    people[:] = [
        it for it in people if it.is_home or it.unseen_since in (None, now) or (it.name and it.standing != "stranger")
    ]
    if len(people) > MAX_PEOPLE:
        people[:] = sorted(people, key=lambda it: (_is_down(it), it.unseen_since is None, it.is_home))[-MAX_PEOPLE:]
