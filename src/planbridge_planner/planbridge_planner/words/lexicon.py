"""The words of each language: the files in files/, then those that PLANBRIDGE_WORDS names."""

from __future__ import annotations

import os
import re
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from planbridge_scene.yaml_file import FileError, Settings, mistake, read_yaml, suggest

LANGUAGES = ("en", "zh", "ru")
BUILT_IN = Path(__file__).with_name("files")
_CLOSED_SECTIONS = ("verbs", "prepositions", "grammar")  # the code gives these meanings their sense


def _split(given: Any) -> Any:
    words = re.split("[,，、]", given) if isinstance(given, str) else given
    if not isinstance(words, list):
        return [str(words)] if isinstance(words, int) else words
    return [" ".join(word.lower().strip(' "').split()) for word in map(str, words) if word.strip()]


def _lower_keys(given: Any) -> Any:
    return {str(key).strip().lower(): value for key, value in given.items()} if isinstance(given, dict) else given


Words = Annotated[list[str], BeforeValidator(_split)]
Table = Annotated[dict[str, Words], BeforeValidator(_lower_keys)]
_NO_TABLE: dict[str, list[str]] = Field(default_factory=dict)
_NO_WORDS: list[str] = Field(default_factory=list)


class Lexicon(Settings):
    """One file of words, or all the files of a language together. A table maps a meaning to its words."""

    version: Literal[1]
    language: Literal["en", "zh", "ru"]
    verbs: Table = _NO_TABLE
    prepositions: Table = _NO_TABLE
    grammar: Table = _NO_TABLE
    numbers: Table = _NO_TABLE
    ordinals: Table = _NO_TABLE
    qualities: Table = _NO_TABLE
    needs: Table = _NO_TABLE
    purposes: Table = _NO_TABLE
    nouns: Table = _NO_TABLE  # in Russian and Chinese a line may give several meanings: `lobby, foyer: ...`
    collocations: Table = _NO_TABLE
    spellings: Table = _NO_TABLE
    endings: Table = _NO_TABLE
    postures: Table = _NO_TABLE
    somebody: Table = _NO_TABLE
    # What is known about things, whatever the language. These are written in English.
    opposites: Table = _NO_TABLE
    traits: Table = _NO_TABLE
    uses: Table = _NO_TABLE
    kinds: Table = _NO_TABLE
    alike: Table = _NO_TABLE
    homes: Table = _NO_TABLE
    kept_in: Table = _NO_TABLE
    ruined_by: Table = _NO_TABLE  # an owner's own; the built-in ones are hazard rules
    waste: Table = _NO_TABLE
    packed: Table = _NO_TABLE
    beneath: Table = _NO_TABLE
    colours: Words = _NO_WORDS
    collectives: Words = _NO_WORDS
    single_plurals: Words = _NO_WORDS
    rooms: Words = _NO_WORDS
    anywhere: Words = _NO_WORDS
    narrow: Words = _NO_WORDS
    fittings: Words = _NO_WORDS
    on_countertops: Words = _NO_WORDS
    packages: Words = _NO_WORDS
    sets: Words = _NO_WORDS
    dishes: Words = _NO_WORDS
    oddments: Words = _NO_WORDS
    clearing_places: Words = _NO_WORDS
    containers: Words = _NO_WORDS
    surfaces: Words = _NO_WORDS
    plain_names: Words = _NO_WORDS
    people: Words = _NO_WORDS
    viewpoints: Words = _NO_WORDS

    @model_validator(mode="after")
    def _numbers_are_numbers(self) -> Lexicon:
        for section in ("numbers", "ordinals"):
            if wrong := [key for key in getattr(self, section) if not re.fullmatch("[0-9]{1,6}", key)]:
                raise mistake("expected a whole number such as 2", section, wrong[0])
        return self


@cache
def lexicon(language: str = "en") -> Lexicon:
    """Raises FileError if one of the user's files is faulty."""
    files = [read_yaml(path, Lexicon) for path in sorted(BUILT_IN.glob(f"{language}*.yaml"))]
    files += [words for words in user_files() if words.language == language]
    merged: dict[str, Any] = {}
    for words in files:
        for section, content in words:
            if isinstance(content, dict):
                table = merged.setdefault(section, {})
                table.update({meaning: table.get(meaning, []) + more for meaning, more in content.items()})
            elif isinstance(content, list):
                merged[section] = merged.get(section, []) + content
    return files[0].model_copy(update=merged)


@cache
def user_files() -> list[Lexicon]:
    """Read the word files and folders that PLANBRIDGE_WORDS lists. Raises ValueError for a faulty one."""
    named = [Path(part) for part in os.environ.get("PLANBRIDGE_WORDS", "").split(os.pathsep) if part]
    paths = [file for path in named for file in (sorted(path.glob("*.y*ml")) if path.is_dir() else [path])]
    return [_read_user_file(path) for path in paths]


def _read_user_file(path: Path) -> Lexicon:
    words, english = read_yaml(path, Lexicon), read_yaml(BUILT_IN / "en.yaml", Lexicon)
    for section in _CLOSED_SECTIONS:
        known = getattr(english, section)
        if unknown := [meaning for meaning in getattr(words, section) if meaning not in known]:
            raise FileError(f"{path}: {section}.{unknown[0]}: unknown meaning; {suggest(unknown[0], known)}")
    return words
