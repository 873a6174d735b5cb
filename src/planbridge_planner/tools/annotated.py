"""Makes tagged examples of the annotated requests. requests/README.md explains their form."""

from __future__ import annotations

import csv
import random
import re
import zlib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import yaml

from planbridge_planner.language.errands.templates import split
from planbridge_planner.language.learned.tagger import JOINTS, spellings_of
from planbridge_planner.words.encoder import WordPieces

_SAME_SLOT = {
    "place": "room furniture hollow",
    "thing": "athing things noun device door someone people item load needed",
    "person": "name somebody",
    "text": "message request question quote",
}
_KINDS = {placeholder: slot for slot, placeholders in _SAME_SLOT.items() for placeholder in placeholders.split()}
_AMOUNTS = ("distance", "angle", "duration", "delay", "time", "count", "times")
SLOTS = ["none", "place", "source", "thing", "person", "text", *_AMOUNTS, "label", "state", "each", "later", "first"]
_NOT_IN_A_CHAIN = ("if_", "unless_", "otherwise", "anyway", "teach_", "repeat", "again", "report", "run")
_PUTTING = {"to": "put", "on": "put_on", "onto": "put_on", "in": "put_in", "into": "put_in", "inside": "put_in"}
_WORD = rf"(?!(?:{'|'.join(_PUTTING)}|from|and|with|then|it|top)\b)[\w']+"
_PHRASE = rf"{_WORD}(?: {_WORD})*"
_PLAIN = re.compile(
    rf"(?P<verb>(?:to )?(?:put|place|move|carry|set|take|bring|drop|transfer)) (?P<thing>{_PHRASE})"
    rf"(?: from (?P<source>{_PHRASE}))? (?P<prep>{'|'.join(_PUTTING)}) (?P<place>{_PHRASE})",
    re.I,
)
_FROM_ALFRED = 500  # more would outweigh all other kinds of request
_COMMON = 8  # intents
_HELD_OUT = 40  # one line in so many


@dataclass
class Example:
    ids: list[int]
    starts: list[int]
    tags: dict[str, list[int]]


class Requests:
    pieces: WordPieces

    def __init__(self, folder: Path, more: list[str]) -> None:
        texts = (file.read_text(encoding="utf-8") for file in sorted(folder.glob("*.txt")))
        lines = [line for text in texts for line in text.splitlines() if line.startswith("@")]
        self.held_out = [line for line in lines if zlib.crc32(line.encode()) % _HELD_OUT == 0]
        self.intents = sorted({intent for line in lines for intent in re.findall(r"@(\w+)", line)})
        self._lines = [line for line in lines if zlib.crc32(line.encode()) % _HELD_OUT]
        self._lines = [line for line in self._lines for _ in range(1 + line.count("|") // 2)]  # it stands for many
        self._links = [line for line in self._lines if line.count("@") < 3 and not line[1:].startswith(_NOT_IN_A_CHAIN)]
        self._links = [line for line in self._links if not re.search(r"{(later|first|each)|@(if|unless)_", line)]
        self._lines += more
        fillers = yaml.safe_load((folder / "fillers.yaml").read_text(encoding="utf-8"))
        self._fillers = {name: re.split(r"\s*;\s*", text.strip()) for name, text in fillers.items()}

    def example(self, luck: random.Random) -> Example:
        """A line, or a few in a row, as somebody might type or say it."""
        line = luck.choice(self._lines)
        while luck.random() < 0.2 and len(line) < 130:
            joint = luck.choice(self._fillers["joint"])
            intent, _, rest = luck.choice(self._links).partition(" ")
            line = f"{line.rstrip('.!?')}{'' if joint[0] in '.,' else ' '}{joint} {intent} {rest}"
        intent, _, rest = line.partition(" ")
        before, after = (luck.choice(self._fillers[it]) if luck.random() < 0.1 else "" for it in ("before", "after"))
        line = f"{intent} {before} {rest.rstrip('.!?') if after else rest} {after}"
        return self.written(line, luck, is_careless=luck.random() < 0.25)

    def wordings(self) -> list[set[str]]:
        """For each intent, the words that occur outside its slots. What occurs with many intents goes with all."""
        found: dict[str, set[str]] = {intent: set() for intent in self.intents}
        for intent, text in re.findall(r"@(\w+)([^@\n]*)", "\n".join({*self._lines, *self.held_out})):
            found[intent].update(_words_in(text))
        spread = Counter(word for intent, words in found.items() if intent not in ("other", "chat") for word in words)
        common = {word for word, intents in spread.items() if intents >= _COMMON}
        common.update(*(_words_in(" ".join(self._fillers[name])) for name in ("joint", "before", "after")))
        return [found[intent] | common for intent in self.intents]

    def written(self, line: str, luck: random.Random, *, is_careless: bool = False) -> Example:
        words: list[str] = []
        tags: dict[str, list[int]] = {"begins": [], "intent": [], "slot": [], "opens": []}
        intent, begins = 0, False
        line = re.sub(r"{(places|items)}", lambda it: luck.choice(self._fillers[it[1]]), line)
        for piece in re.findall(r"@\w+|{[^}]*}|[^@{]+", line):
            if piece[0] == "@":
                intent, begins = self.intents.index(piece[1:]), True
                continue
            slot, text = self._filled(piece, luck)
            for number, word in enumerate(spellings_of(split(text, "en"))):
                if is_careless and word in ".,;:!?":
                    continue
                is_a_joint = word in JOINTS and not slot
                words.append(_mistyped(word, luck) if is_careless and luck.random() < 0.04 else word)
                tags["begins"].append(-1 if word in JOINTS else int(begins))
                tags["intent"].append(-1 if is_a_joint else intent)
                tags["slot"].append(slot)
                tags["opens"].append(int(not number) if slot else -1)
                begins &= word in JOINTS
        return Example(*self.pieces.encode(words), tags)

    def _filled(self, piece: str, luck: random.Random) -> tuple[int, str]:
        name, is_given, text = piece.strip("{}").partition("=") if piece[0] == "{" else ("none", "=", piece)
        text = text if is_given else f"<{name}>"
        while (
            "<" in text and (changed := re.sub(r"<(\w+)>", lambda it: luck.choice(self._fillers[it[1]]), text)) != text
        ):
            text = changed
        text = re.sub(r"\(([^)]*)\)", lambda it: luck.choice(it[1].split("|")), text)
        text = re.sub(r"\[([^]]*)]", lambda it: luck.choice(["", luck.choice(it[1].split("|"))]), text)
        return SLOTS.index(_KINDS.get(name, name)), text


def from_alfred(file: Path, luck: random.Random) -> list[str]:
    """Those of ALFRED's training texts whose form shows the slots: one thing is to go to one place."""
    with file.open(encoding="utf-8") as lines:
        rows = [row for row in csv.DictReader(lines, delimiter="\t") if not (row["carrier"] or row["lamp"])]
    found = (_PLAIN.fullmatch(row["text"].strip(" .")) for row in rows)
    annotated = {
        f"@{_PUTTING[it['prep'].lower()]} {it['verb']} {{thing={it['thing']}}}"
        + (f" from {{source={it['source']}}}" if it["source"] else "")
        + f" {it['prep']} {{place={it['place']}}}"
        for it in found
        if it
    }
    return luck.sample(sorted(annotated), _FROM_ALFRED)


def _words_in(text: str) -> list[str]:
    return [word.text for word in split(re.sub(r"{[^}]*}", " ", text), "en") if not word.is_quoted]


def _mistyped(word: str, luck: random.Random) -> str:
    if len(word) < 4 or not word.isalpha():
        return word
    at = luck.randrange(1, len(word) - 1)
    return (
        word[:at] + luck.choice([word[at + 1], word[at] * 2 + word[at + 1], word[at + 1] + word[at]]) + word[at + 2 :]
    )
