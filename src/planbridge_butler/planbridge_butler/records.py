"""A person's record: listed, exported and erased."""

from __future__ import annotations

from planbridge_butler.documents.folder import Household
from planbridge_butler.documents.history import PersonRecord
from planbridge_butler.documents.loose import DocumentError, Json, plain
from planbridge_butler.reading.words import Text
from planbridge_scene.yaml_file import suggest


def listed(home: Household) -> list[Json]:
    """The name and role of everybody who has a record. The role is "family" unless the record says otherwise."""
    return [{"name": record.name, "role": record.standing or "family"} for record in home.history.records()]


def exported(home: Household, name: str) -> Json:
    """Everything that is kept about somebody."""
    record, state = _record(home, name), home.state
    presence = [person for person in state.people if plain(person.name) == plain(name)]
    return {
        "version": 1,
        "name": record.name,
        "record": record.fields,
        "reminders": [
            reminder.model_dump(mode="json") for reminder in state.reminders if reminder.owner == record.name
        ],
        "films_suggested": state.films.get(record.name, []),
        "presence": presence[0].model_dump(exclude_defaults=True) if presence else None,
    }


def erase(home: Household, name: str, *, still_here: bool = True) -> None:
    """With `still_here`, the butler goes on knowing that they are in the house, and nothing else."""
    record, state = _record(home, name), home.state
    name = record.name
    home.history.remove(record)
    state.concerns.pop(name, None)
    state.films.pop(name, None)
    state.reminders = [reminder for reminder in state.reminders if reminder.owner != name]
    state.errands = [errand for errand in state.errands if not Text(errand.model_dump_json()).mentions(name)]
    state.unprinted = [task for task in state.unprinted if not Text(task.model_dump_json()).mentions(name)]
    for person in [person for person in state.people if plain(person.name) == plain(name)]:
        person.is_erased, person.awaited, person.awaited_about, person.purpose = True, None, "", ""
        if not still_here:
            state.people.remove(person)


def _record(home: Household, name: str) -> PersonRecord:
    if (record := home.history.find(name)) is None:
        raise DocumentError(f"there is no record of {name!r}; {suggest(name, home.history.document)}")
    return record
