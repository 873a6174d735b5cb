"""One event: what people do and say, or what has changed in the room."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from typing import Any, Literal

from planbridge_butler.documents.loose import DocumentError, Json, an_object, get, number_of, plain, text_of
from planbridge_butler.documents.moment import Moment, read_moment
from planbridge_butler.documents.room import RoomDocument
from planbridge_butler.reading.words import Text, words_for

MAX_EVENT_BYTES = 200_000
MAX_ENTRIES = 100
MAX_TEXT_CHARS = 2000
MAX_NAME_CHARS = 100
_NOT_SPOKEN = re.compile(r"\x1b\[[\d;]*m|[\x00-\x1f\x7f]|</?[a-z]{1,10}>|&nbsp;|\*\*")

Standing = Literal["family", "guest", "stranger"]
_STANDINGS: tuple[Standing, ...] = ("stranger", "guest", "family")  # "family friend" is a guest


@dataclass(frozen=True)
class PersonSighting:
    """`name` is empty if it is not known. `id` is a recogniser's and lasts; `track` lasts only for one stay."""

    name: str
    standing: Standing | None
    age: int | None
    gender: str
    activity: str
    id: str
    place: str
    track: str


@dataclass(frozen=True)
class SpokenRemark:
    """What one person has said, with their name or the tracker's id for them."""

    name: str
    text: str
    track: str = ""


@dataclass(frozen=True)
class Event:
    """`people` is None if the event says nothing about who is there."""

    moment: Moment | None = None
    people: tuple[PersonSighting, ...] | None = None
    conversation: tuple[SpokenRemark, ...] = ()
    room: RoomDocument | None = None


def read_event(document: Any) -> Event:
    """An event from parsed JSON, however its keys are spelled. Raises DocumentError for a wrong shape."""
    event = an_object(document, "an event")
    people, conversation = get(event, "people", "persons", "person"), get(event, "conversation", "conversations")
    room = RoomDocument(event)
    return Event(
        read_moment(get(event, "timestamp", "time")),
        None if people is None else tuple(map(_sighting, _entries(people, "people", "name"))),
        tuple(remark for remark in map(_remark, _entries(conversation, "conversation", "text")) if remark.text),
        room if room.surroundings or room.furniture else None,
    )


def standing_of(role: Any) -> Standing | None:
    """What a role in free text makes somebody to the household, or None if it does not say."""
    words = Text(text_of(role).replace("_", " "))
    return next((standing for standing in _STANDINGS if words.has(f"role.{standing}")), None)


def gender_of(value: Any) -> str:
    """ "male" or "female" for a word in any of the languages, or else ""."""
    word = plain(text_of(value))
    return next((gender for gender in ("male", "female") if word in words_for(f"gender.{gender}")), "")


def age_of(value: Any) -> int | None:
    """Whole years, or None unless the value is a number from 0 to 150."""
    age = number_of(value)
    return round(age) if age is not None and 0 <= age <= 150 else None


def _entries(value: Any, key: str, lone_field: str) -> list[Json]:
    entries = value if isinstance(value, list) else [value]
    if len(entries) > MAX_ENTRIES:
        raise DocumentError(f"{key} has more than the limit of {MAX_ENTRIES} entries")
    given = [{lone_field: entry} if isinstance(entry, str) else entry for entry in entries if entry]
    return [an_object(entry, f"an entry of {key}") for entry in given]


def _sighting(entry: Json) -> PersonSighting:
    return PersonSighting(
        _name(entry),
        standing_of(get(entry, "role")),
        age_of(get(entry, "age")),
        gender_of(get(entry, "gender", "sex")),
        _text(entry, MAX_TEXT_CHARS, "activity", "action"),
        _text(entry, MAX_NAME_CHARS, "id"),
        _text(entry, MAX_NAME_CHARS, "place"),
        _text(entry, MAX_NAME_CHARS, "track"),
    )


def _remark(entry: Json) -> SpokenRemark:
    said = _text(entry, MAX_TEXT_CHARS, "text", "content", "words")
    return SpokenRemark(_name(entry), said, _text(entry, MAX_NAME_CHARS, "track"))


def _name(entry: Json) -> str:
    name = _text(entry, MAX_NAME_CHARS, "name", "speaker")
    return "" if re.sub(r"\d+$", "", plain(name)) in words_for("nameless") or not plain(name) else name


def _text(entry: Json, limit: int, *keys: str) -> str:
    given = unicodedata.normalize("NFC", text_of(get(entry, *keys), ", "))
    text = " ".join(_NOT_SPOKEN.sub(" ", given).split())
    if len(text) > limit:
        raise DocumentError(f"{keys[0]} is longer than the limit of {limit} characters")
    return text
