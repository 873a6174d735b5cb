"""The role file: who the assistant is, and what it does."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from string import Formatter
from typing import Annotated, Any, Literal, get_args
from urllib.parse import urlsplit

import yaml
from pydantic import AfterValidator, BeforeValidator, Field, NonNegativeFloat, PositiveFloat, model_validator

from planbridge_butler.documents.action_table import ActionTable
from planbridge_butler.documents.loose import DocumentError, plain
from planbridge_butler.reading.words import words_for
from planbridge_scene.yaml_file import FileError, Settings, mistake, read_yaml, suggest

ROLES = Path(__file__).with_name("roles")
DEFAULT = "butler"
Language = Literal["en", "zh"]
Rule = Literal["arrival", "leaving", "sleep", "film", "devices", "visitors", "learning", "reminders"]


def _language(given: Any) -> Any:
    word = plain(str(given))
    return next((code for code in get_args(Language) if word in words_for(f"language.{code}")), given)


def _names(given: Any) -> Any:
    names = given.split(",") if isinstance(given, str) else given
    return [str(name).strip().lower() for name in names] if isinstance(names, list) else given


def _by_language(given: Any) -> Any:
    return {_language(key): text for key, text in given.items()} if isinstance(given, dict) else {"en": given}


def _webhook(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0 or parts.username:
        raise ValueError("a webhook looks like https://host/path, with no password in it")
    return url


Wording = Annotated[dict[Language, str], BeforeValidator(_by_language)]


class Habit(Settings):
    """Something to say or do when an activity has lasted for a while, or when it ends."""

    doing: Annotated[list[str], BeforeValidator(_names)] = Field(min_length=1)
    for_sec: NonNegativeFloat = 0
    when: Literal["during", "afterwards"] = "during"
    say: Wording = Field({})
    tasks: list[dict[str, Any]] = Field([])

    @model_validator(mode="after")
    def _uses_known_blanks(self) -> Habit:
        for text in self.say.values():
            _check_blanks(text, {"name", "minutes"}, "say")
        return self


class Role(Settings):
    """The schema of a role file."""

    version: Literal[1] = 1
    name: Wording = Field({"en": "Butler"})
    language: Language = "en"
    prompt: str = ""
    rules: Annotated[list[Rule], BeforeValidator(_names)] = Field(list(get_args(Rule)))
    habits: dict[str, Habit] = Field({})
    phrases: dict[str, Wording] = Field({})
    actions: dict[str, Any] = Field(default_factory=lambda: read_role(DEFAULT).actions)
    fall_answer_sec: PositiveFloat = 30
    concern_days: PositiveFloat = 7
    webhook: Annotated[str, AfterValidator(_webhook)] | None = None

    @model_validator(mode="before")
    @classmethod
    def _takes_a_language_by_any_name(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        return {key: _language(value) if plain(str(key)) == "language" else value for key, value in given.items()}

    @model_validator(mode="after")
    def _is_consistent(self) -> Role:
        for key, wording in self.phrases.items():
            if key not in _phrases("en"):
                raise mistake(f"unknown phrase; {suggest(key, _phrases('en'))}", "phrases", key)
            for text in wording.values():
                _check_blanks(text, _blanks(_phrases("en")[key]) | {"name", "me"}, "phrases", key)
        try:
            table = ActionTable(self.actions)
        except DocumentError as error:
            raise mistake(str(error), "actions") from None
        for name, habit in self.habits.items():
            for number, task in enumerate(habit.tasks):
                try:
                    table.check(task)
                except DocumentError as error:
                    raise mistake(str(error), "habits", name, "tasks", number) from None
        return self

    def phrase(self, key: str, language: Language, **blanks: object) -> str:
        text = self.phrases.get(key, {}).get(language) or _phrases(language)[key]
        return text.format(me=in_language(self.name, language), **blanks)


def in_language(wording: dict[Language, str], language: Language) -> str:
    """The wording in that language, or else in the first one that it has."""
    return wording.get(language) or next(iter(wording.values()), "")


def read_role(name_or_path: str | Path) -> Role:
    """Raises FileError."""
    built_in = {path.stem: path for path in ROLES.glob("*.yaml")}
    path = built_in.get(str(name_or_path).lower()) or Path(name_or_path).expanduser()
    if not path.is_file():
        raise FileError(f"'{name_or_path}' is neither a file nor a built-in role; {suggest(str(path), built_in)}")
    return read_yaml(path, Role)


@cache
def _phrases(language: Language) -> dict[str, str]:
    return dict(yaml.safe_load((ROLES.with_name("phrases") / f"{language}.yaml").read_text(encoding="utf-8")))


def _blanks(text: str) -> set[str]:
    return {f"{name}{spec}{kind or ''}" for _, name, spec, kind in Formatter().parse(text) if name is not None}


def _check_blanks(text: str, known: set[str], *location: str) -> None:
    for blank in _blanks(text) - known:
        raise mistake(f"'{{{blank}}}' cannot be filled in; {suggest(blank, known)}", *location)
