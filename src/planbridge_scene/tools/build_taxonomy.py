"""Build planbridge_scene/taxonomy_data/taxonomy.tsv.gz.

    apt-get install wordnet-base && pip install --no-deps bddl==3.6.0
    python src/planbridge_scene/tools/build_taxonomy.py

Each line of the result is `synset<TAB>parents` or `word<TAB>synsets`, the likeliest sense first.
"""

from __future__ import annotations

import argparse
import csv
import gzip
import importlib.metadata
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).parent
OUTPUT = HERE.parent / "planbridge_scene" / "taxonomy_data" / "taxonomy.tsv.gz"
VERSION = "# planbridge taxonomy 1"
WHOLE_FILES = {"06", "13"}  # WordNet's lexicographer files for artifacts and foods
WHOLE_BRANCHES = {"flower.n.01", "houseplant.n.01", "medicine.n.02", "paper.n.01", "publication.n.01"}
ANIMAL, PERSON = "animal.n.01", "person.n.01"
CORRECTIONS = ("everyday_senses.txt", "detector_labels.txt")


@dataclass
class Taxonomy:
    parents: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    senses: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def lineage(self, synset: str) -> set[str]:
        return {synset}.union(*(self.lineage(parent) for parent in self.parents.get(synset, ())))


def spaced(name: str) -> str:
    return " ".join(name.lower().split(".n.")[0].replace("_", " ").replace("-", " ").replace("'", "").split())


def read_wordnet(folder: Path) -> tuple[Taxonomy, set[str]]:
    """All of WordNet's nouns, and those of them that a home may hold."""

    def rows(name: str) -> list[list[str]]:
        return [line.split("|")[0].split() for line in (folder / name).read_text().splitlines() if line[0] != " "]

    offsets = {row[0]: row[-int(row[2]) :] for row in rows("index.noun")}
    data = rows("data.noun")
    names = {row[0]: f"{row[4].lower()}.n.{offsets[row[4].lower()].index(row[0]) + 1:02}" for row in data}
    wordnet = Taxonomy()
    for row in data:
        wordnet.parents[names[row[0]]] = [names[row[i + 1]] for i, mark in enumerate(row) if mark == "@"]
    for word, senses in offsets.items():
        wordnet.senses[spaced(word)] += [names[offset] for offset in senses]
    household = {
        names[row[0]]
        for row in data
        if wordnet.parents[names[row[0]]] and (row[1] in WHOLE_FILES or wordnet.lineage(names[row[0]]) & WHOLE_BRANCHES)
    }
    return wordnet, household


def add_behavior(taxonomy: Taxonomy, folder: Path) -> set[str]:
    """Add the synsets that BEHAVIOR made up and its names for things. Returns all that it uses."""
    with (folder / "synsets.csv").open() as file:
        rows = list(csv.DictReader(file))
    for row in rows:
        if row["synset"] not in taxonomy.parents:
            taxonomy.parents[row["synset"]] = row["hypernyms"].split(",")
            taxonomy.senses[spaced(row["synset"])].append(row["synset"])
    with (folder / "category_mapping.csv").open() as file:
        for row in csv.DictReader(file):
            if row["synset"] in taxonomy.parents and spaced(row["category"]) not in taxonomy.senses:
                taxonomy.senses[spaced(row["category"])].append(row["synset"])
    return {row["synset"] for row in rows}


def household_senses(word: str, senses: list[str], kept: set[str], behavior: set[str]) -> list[str]:
    """Leave out slang such as "pot" for a toilet: a sense counts if it is named after the word, or is its first."""
    senses = [s for s in dict.fromkeys(senses) if s in kept]
    own = [s for s in senses if spaced(s) == word or s == senses[0]]
    return sorted(own, key=lambda s: (s not in behavior, spaced(s) != word))


def living_synsets(taxonomy: Taxonomy, words: dict[str, list[str]], kept: set[str]) -> set[str]:
    """People and animals, but not `toaster.n.01`, who proposes a toast: scenes add `.n.01` to a thing's name."""
    living = {synset for synset in list(taxonomy.parents) if taxonomy.lineage(synset) & {ANIMAL, PERSON}}
    things = {word for word, senses in words.items() if senses and senses[0] not in living}
    mistakable = {synset for synset in living - kept if synset.endswith(".n.01") and spaced(synset) in things}
    for synset in living:
        while skipped := mistakable.intersection(parents := taxonomy.parents[synset]):
            taxonomy.parents[synset] = [up for p in parents for up in (taxonomy.parents[p] if p in skipped else [p])]
    return living - mistakable


def animal_words(taxonomy: Taxonomy, living: set[str]) -> dict[str, list[str]]:
    """The words whose first sense is an animal."""
    first = {word: senses[0] for word, senses in taxonomy.senses.items() if senses and senses[0] in living}
    return {word: [synset] for word, synset in first.items() if ANIMAL in taxonomy.lineage(synset)}


def apply_corrections(taxonomy: Taxonomy, path: Path) -> dict[str, list[str]]:
    """Correct the parents in place. Returns the words whose senses are fixed."""
    fixed: dict[str, list[str]] = {}
    for line in path.read_text().splitlines():
        if line.startswith("#") or not line:
            continue
        sign = next(sign for sign in (" =", " !< ", " < ") if sign in line)
        left, right = line.split(sign)
        if unknown := [s for s in right.split() if s not in taxonomy.parents]:
            raise SystemExit(f"{path.name}: no synset {unknown[0]} in: {line}")
        if sign == " =":
            fixed.update(dict.fromkeys(left.split(", "), right.split()))
            continue
        for synset in left.split():
            if synset not in taxonomy.parents:
                fixed[spaced(synset)] = [synset]
            others = [p for p in taxonomy.parents[synset] if p not in right.split()]
            taxonomy.parents[synset] = others + (right.split() if sign == " < " else [])
    return fixed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"), help="WordNet 3.0's dict folder")
    taxonomy, kept = read_wordnet(parser.parse_args().wordnet)
    bddl = Path(str(importlib.metadata.distribution("bddl").locate_file("bddl/generated_data")))
    behavior = add_behavior(taxonomy, bddl)
    fixed = {word: senses for name in CORRECTIONS for word, senses in apply_corrections(taxonomy, HERE / name).items()}
    kept = set().union(*map(taxonomy.lineage, kept.union(behavior, *fixed.values())))
    words = {word: household_senses(word, senses, kept, behavior) for word, senses in taxonomy.senses.items()}
    alive = {synset for synset in kept if taxonomy.lineage(synset) & {ANIMAL, PERSON}}
    # A "shaver" in a home is no small boy, and a "bat" no animal.
    words = {word: [s for s in senses if s not in alive] or senses for word, senses in words.items()} | fixed
    living = living_synsets(taxonomy, words, kept)
    words |= {word: senses for word, senses in animal_words(taxonomy, living).items() if not words[word]} | fixed
    kept = kept.union(*map(taxonomy.lineage, living))
    lines = [VERSION, *(f"{synset}\t{' '.join(taxonomy.parents[synset])}" for synset in sorted(kept))]
    lines += [f"{word}\t{' '.join(senses)}" for word, senses in sorted(words.items()) if senses and "." not in word]
    OUTPUT.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))
    print(f"{OUTPUT.name}: {len(kept)} synsets, {len(lines) - len(kept) - 1} words")


if __name__ == "__main__":
    main()
