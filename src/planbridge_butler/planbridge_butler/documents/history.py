"""`history.json`: what is known about each person. It stays free text that people can read and correct."""

from __future__ import annotations

import re
from dataclasses import dataclass

from planbridge_butler.documents.event import Standing, age_of, standing_of
from planbridge_butler.documents.loose import DocumentError, Json, an_object, get, plain, put, text_of
from planbridge_butler.reading.words import Text

MAX_PEOPLE = 1000
MAX_RECORD_CHARS = 300_000
MAX_NOTES = 300  # in one field; no more are taken
MAX_PASSING_NOTES = 30  # of ids, visits and complaints in one field; the oldest give way
_DATED = re.compile(r"\d{4}-\d\d-\d\d: ")
HOBBIES, STATUS, EVENTS, IDS = "hobbies", "Recent_Status", "important_events", "ids"


@dataclass(frozen=True, eq=False)
class PersonRecord:
    """One person's entry in the history. It reads and writes the document's own fields."""

    name: str
    fields: Json
    history: History

    @property
    def standing(self) -> Standing | None:
        return standing_of(get(self.fields, "role"))

    @property
    def age(self) -> int | None:
        return age_of(get(self.fields, "age"))

    def notes(self, field: str) -> list[str]:
        """Oldest first."""
        return [note.strip() for note in re.split(r"[;；\n]", text_of(get(self.fields, field))) if note.strip()]

    def note(self, field: str, text: str) -> str:
        """The note as it is kept, or nothing if the field is full. What lasts, such as an allergy, never gives way."""
        text = re.sub(r"[;；\n]", ",", text)
        notes = [*(note for note in self.notes(field) if note != text), text]
        passing = [note for note in notes if field == IDS or _DATED.match(note)]
        if text not in passing and len(notes) - len(passing) > MAX_NOTES:
            return ""
        self.keep(field, [note for note in notes if note not in passing[:-MAX_PASSING_NOTES]])
        return text

    def make_guest(self) -> None:
        if self.standing != "guest":
            put(self.fields, "guest", "role")
            self.history.revision += 1

    def keep(self, field: str, notes: list[str]) -> None:
        put(self.fields, "; ".join(notes), field)
        self.history.revision += 1
        if field == IDS:
            self.history.index(self)


class History:
    """Indexed, so that an event costs little more in a large household. `revision` counts the changes."""

    def __init__(self, document: Json) -> None:
        self.document, self.revision = document, 0
        if len(document) > MAX_PEOPLE:
            raise DocumentError(f"it has more than the limit of {MAX_PEOPLE} people")
        for name in document:
            document[name] = an_object(document[name], f"the record of {name!r}")
            if len(text_of(document[name])) > MAX_RECORD_CHARS:
                raise DocumentError(f"the record of {name!r} exceeds the limit of {MAX_RECORD_CHARS:,} characters")
        self._index_all()

    def records(self) -> list[PersonRecord]:
        return [PersonRecord(name, fields, self) for name, fields in self.document.items()]

    def find(self, name: str) -> PersonRecord | None:
        key = name if name in self.document else self._by_name.get(plain(name))
        return None if key is None else PersonRecord(key, self.document[key], self)

    def named_in(self, text: Text) -> list[PersonRecord]:
        letters = plain(text.text)
        names = [name for key, name in self._by_name.items() if key in letters and text.mentions(name)]
        return [PersonRecord(name, self.document[name], self) for name in names]

    def with_id(self, identity: str) -> PersonRecord | None:
        """By a recogniser's id."""
        record = self.find(self._by_id[identity]) if identity in self._by_id else None
        return record if record and identity in record.notes(IDS) else None

    def add(self, name: str, standing: Standing, age: int | None, gender: str) -> PersonRecord | None:
        """None if there is no room for another."""
        if len(self.document) >= MAX_PEOPLE:
            return None
        role = "family member" if standing == "family" else standing
        self.document[name] = {"age": "" if age is None else age, "gender": gender, "role": role}
        self.document[name] |= dict.fromkeys((HOBBIES, STATUS, EVENTS), "")
        self.revision += 1
        self.index(record := PersonRecord(name, self.document[name], self))
        return record

    def remove(self, record: PersonRecord) -> None:
        del self.document[record.name]
        self.revision += 1
        self._index_all()

    def index(self, record: PersonRecord) -> None:
        """Of two records with one name or id, the first is found."""
        if key := plain(record.name):
            self._by_name.setdefault(key, record.name)
        for identity in record.notes(IDS):
            self._by_id.setdefault(identity, record.name)

    def _index_all(self) -> None:
        self._by_name: dict[str, str] = {}
        self._by_id: dict[str, str] = {}
        for record in self.records():
            self.index(record)
