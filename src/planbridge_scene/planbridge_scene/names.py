"""From a name as somebody wrote it to the scene's own."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection

from planbridge_scene import taxonomy
from planbridge_scene.scene import Scene

MAX_NAME_LENGTH = 200


def scene_name(words: str) -> str:
    """A name as the scene spells it: `Living Room` is `living_room`, and `Anna's desk` is `annas_desk`."""
    return "_".join(re.sub("['’ʼ]", "", unicodedata.normalize("NFC", words)).lower().split())


def things_called(given: str, scene: Scene, also: Collection[str] = ()) -> list[str]:
    """The one of that name in any letter case, or else all of that category."""
    if given in scene.things or given in also:
        return [given]
    given = given[:MAX_NAME_LENGTH]
    known = {name.lower(): name for name in (*scene.things, *also)}
    if name := known.get(word := scene_name(given)):
        return [name]
    synset = taxonomy.synset_for(given) if word and not word[-1].isdigit() else word
    return sorted(name for name, kind in scene.things.items() if kind == synset or kind.partition(".")[0] == word)
