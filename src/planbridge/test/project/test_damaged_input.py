"""Sound samples, damaged at random. A reader takes the result or refuses it by its own error."""

import contextlib
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest
from readers import READERS

_PIECE = re.compile(r'"[^"\n]*"|[A-Za-zА-яё0-9_.?-]+|\s+|.', re.S)
ODD = [
    *"()[]{}:,;\"'\\?-=&*!|>%#\n\t\0，（）“的把不²٣",
    *["null", "true", "[]", "{}", "[[1]]", '{"a": {}}', '""', "-1", "0", "1e999", "NaN", "9" * 30, "9" * 5000],
    *["\\ud800", "\ufeff", "0x" + "f" * 5000, "2024-13-45", "!!int ", "!!timestamp ", "!!set ", "!!bool ", "? ", "<<"],
]


def damaged(luck, samples):
    sample, other = luck.choice(samples), luck.choice(samples)
    if isinstance(sample, bytes):
        pieces, spares = [bytes([byte]) for byte in sample], [b"\0", b"\1", b"\x7f", b"\xff", b"\xff" * 4]
    else:
        pieces, spares = _PIECE.findall(sample), luck.choice([ODD, _PIECE.findall(other)])
    for _ in range(luck.randint(1, 3)):
        at, length = luck.randint(0, len(pieces)), luck.choice([0, 1, 1, 1, 1, 3, 10**6])
        pieces[at : at + length] = luck.choices(spares, k=luck.choice([0, 1, 1, 1, 2]))
    return sample[:0].join(pieces)


@pytest.mark.parametrize("name", READERS)
@pytest.mark.parametrize("count", [30, pytest.param(400, marks=pytest.mark.ci)])
def test_damaged_input_is_read_or_refused(name, count):
    (read, refusal, samples), luck = READERS[name], random.Random(count)
    read(samples[0])
    for _ in range(count):
        given = damaged(luck, samples)
        print(repr(given)[:3000])  # the last line shown is the one at fault
        with contextlib.suppress(refusal):
            read(given)


@pytest.mark.ci
def test_input_that_would_explode_is_refused_within_a_cap_on_memory_and_time():
    done = subprocess.run(
        [sys.executable, Path(__file__).parents[1] / "support/bombs.py"], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
