"""Learn what else people call things from ALFRED's training texts, and write words/files/en_learned.yaml.

    python src/planbridge_planner/tools/learn_words.py TRAIN.tsv

TRAIN.tsv has the columns object, receptacle, carrier and text. Where a text names none of its task's thing, but has
exactly one other noun in that thing's role, that noun was somebody's word for it.
"""

from __future__ import annotations

import argparse
import csv
from collections import Counter, defaultdict
from pathlib import Path

from planbridge_planner.language.parsing.noun_phrases import Cursor
from planbridge_planner.language.parsing.sentences import Parser
from planbridge_planner.language.parsing.tokens import tokenize
from planbridge_planner.task.descriptions import Command, NotUnderstoodError, Noun
from planbridge_planner.words.lexicon import BUILT_IN, lexicon
from planbridge_planner.words.nouns import Fit, fit_of, is_kind
from planbridge_scene.taxonomy import name_of, senses, singulars

NO_SUBSTITUTES = (
    "food",
    "drink",
    "appliance",
    "implement",
    "magazine",
    "cosmetic",
    "structure",
    "floor",
    "padding",
    "tray",
)
HEADER = """\
# Written by tools/learn_words.py from the training texts of ALFRED (Shridhar et al., MIT licence). Do not edit.
version: 1
language: en
alike:
"""


def nouns_in(text: str, compounds: set[str]) -> tuple[set[str], set[str]]:
    """The things that a text moves, and the place where they end up."""
    clauses = Parser(Cursor(tokenize(text, "en", labels=compounds), "en", compounds)).parse()
    parts = [part for clause in clauses if isinstance(clause, Command) for part in clause.parts if part.noun.words]
    places = [head_of(part.noun) for part in parts if part.prep in ("in", "into", "on", "onto", "to")]
    return {head_of(part.noun) for part in parts if part.prep in ("", "with")}, set(places[-1:])


def head_of(noun: Noun) -> str:
    endings = (" ".join(noun.words[start:]) for start in range(len(noun.words)))
    head = next((ending for ending in endings if senses(ending) or ending.endswith(" stand")), noun.words[-1])
    return next((singular for singular in singulars(head) if senses(singular)), head)


def is_harmless(word: str, name: str) -> bool:
    """The writers saw small pictures, and took pepper for salt and a racket for a bat. A robot must not."""
    place = word in (*lexicon().rooms, *lexicon().anywhere, *lexicon().grammar["part"])
    return not place and not any(is_kind(word, kind) for kind in NO_SUBSTITUTES) and not is_kind(name, "food")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("train", type=Path)
    parser.add_argument("--times", type=int, default=5, help="how often a word must have been used for the thing")
    parser.add_argument("--share", type=float, default=0.08, help="the least share of all the word's uses")
    options = parser.parse_args()
    with options.train.open() as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    compounds = {name_of(row[column]) for row in rows for column in ("object", "receptacle", "carrier") if row[column]}
    uses: Counter[str] = Counter()
    meant: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for row in rows:
        try:
            things, places = nouns_in(row["text"], compounds)
        except NotUnderstoodError:
            continue
        uses.update(things | places)
        labels = [row[column] for column in ("object", "receptacle", "carrier", "lamp") if row[column]]
        for label, nouns in ((row["object"], things), (row["carrier"], things), (row["receptacle"], places)):
            spare = [noun for noun in nouns if all(fit_of(noun, other) > Fit.VAGUER for other in labels)]
            if label and len(spare) == 1 and all(fit_of(noun, label) > Fit.VAGUER for noun in things | places):
                meant[spare[0]][name_of(label)] += 1
    lines = []
    for word, counts in sorted(meant.items()):
        often = [
            name for name, count in counts.most_common() if count >= max(options.times, options.share * uses[word])
        ]
        taken = any(fit_of(word, name) == Fit.SAME for name in compounds)  # then it was a mix-up, not another word
        if often := [name for name in often if is_harmless(word, name) and not taken]:
            lines.append(f"  {word}: {', '.join(often)}\n")
    (BUILT_IN / "en_learned.yaml").write_text(HEADER + "".join(lines))
    print(f"{len(lines)} words from {len(rows)} texts")


if __name__ == "__main__":
    main()
