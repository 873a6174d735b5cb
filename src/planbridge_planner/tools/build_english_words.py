"""Build words/files/english.txt.gz: WordNet's single words with their parts of speech, and its irregular verbs.

apt-get install wordnet-base && python src/planbridge_planner/tools/build_english_words.py
"""

from __future__ import annotations

import argparse
import gzip
from collections import defaultdict
from pathlib import Path

OUTPUT = Path(__file__).parents[1] / "planbridge_planner" / "words" / "files" / "english.txt.gz"
PARTS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"), help="WordNet 3.0's dict folder")
    folder = parser.parse_args().wordnet
    parts: defaultdict[str, str] = defaultdict(str)
    for name, letter in PARTS.items():
        rows = [line.split() for line in (folder / f"data.{name}").read_text().splitlines() if line[0] != " "]
        words = {word.split("(")[0] for row in rows for word in row[4 : 4 + 2 * int(row[3], 16) : 2]}
        # Proper names are left out: they would hide typing mistakes, and they are how people are told from things.
        for word in words:
            if word.isalpha() and word.islower() and len(word) > 1:
                parts[word] += letter
    for form, verb, *_ in map(str.split, (folder / "verb.exc").read_text().splitlines()):
        if form.isalpha() and verb.isalpha() and "=" not in parts[form]:
            parts[form] += f"={verb}"
    lines = ["# planbridge english words 1", *(f"{word} {letters}" for word, letters in sorted(parts.items()))]
    OUTPUT.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))
    print(f"{OUTPUT.name}: {len(parts)} words")


if __name__ == "__main__":
    main()
