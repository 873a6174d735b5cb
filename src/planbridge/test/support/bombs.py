"""Input that is made to take all memory or time. Each is read in a process of its own, under a cap on both."""

import json
import os
import resource
import struct
import sys
import tempfile
import zlib
from pathlib import Path

import zstandard
from readers import READERS, frame, live_through, picture, recording

from planbridge_scene.bddl import read_bddl
from planbridge_scene.goals import holds, read_goal

MEMORY_BYTES, CPU_SEC = 400 * 2**20, 15


def laughs(last):
    levels = [f"- &a{n + 1} [{f'*a{n},' * 9}]" for n in range(12)]
    return "\n".join(["- &a0 ha", *levels, f"- {last}"])


def huge_png():
    header = b"IHDR" + struct.pack(">IIBBBBB", 20_000, 20_000, 8, 2, 0, 0, 0)
    return picture(".png")[:12] + header + struct.pack(">I", zlib.crc32(header)) + picture(".png")[33:]


def huge_jpeg():
    return picture(".jpg").replace(struct.pack(">BHH", 8, 12, 16), struct.pack(">BHH", 8, 20_000, 20_000))


def packed_recording():
    packer = zstandard.ZstdCompressor().compressobj(2**30)
    packed = b"".join(packer.compress(bytes(2**20)) for _ in range(2**10)) + packer.flush()
    chunk = struct.pack("<QQQII4sQ", 0, 0, 2**30, 0, 4, b"zstd", len(packed)) + packed
    at = recording().index(b"planbridge.Entry") - 15
    return recording()[:at] + struct.pack("<BQ", 6, len(chunk)) + chunk


def in_a_warehouse(goal, facts=()):
    things = " ".join(f"box_{n}" for n in range(20_000))
    return holds(read_goal(goal), read_bddl(f"(:objects {things} - box) (:init {' '.join(facts)})"))


def room_news():
    news = [json.dumps({"environment": {f"{turn}-{n}": 1 for n in range(12_000)}}) for turn in range(2)]
    with tempfile.TemporaryDirectory() as folder:
        live_through(Path(folder), news)


TOWER = [f"(ontop box_{n} box_{n + 1})" for n in range(19_999)]
# By reader: input, or a function that makes it, and words of the refusal. Without words, it may also be taken.
BOMBS = [
    ("frame", "[" * 10**5, "not JSON"),
    ("frame", lambda: "[" + "{}," * 5_000_000 + "1]", "values"),
    ("frame", lambda: frame("send_env", bddl="", image=[[]] * 900_000), "image"),
    ("frame", frame("end").replace('"1"', "9" * 10**6), "not JSON"),
    *[("action", f"act({piece * 99_000}"[:99_000] + ")", "") for piece in ("[", ",s", " ", '"\\', "9", "s=,", "“")],
    *[("status", (piece * 99_000)[:99_000] + "1", "not a task") for piece in ("[", "1+", "-", "a.", "not ")],
    ("bddl", "(" * 10**5, "nested"),
    ("bddl", lambda: "()" * 8_000_000, "forms"),
    ("bddl", lambda: "(:objects " + "ab " * 5_000_000 + ")", "words"),
    ("bddl", lambda: "(:objects ) (:init " + "(a)" * 5_000_000 + ")", "forms"),
    ("bddl", lambda: " " * 17_000_000, "characters"),
    ("bddl", f"(:objects {'a_1' * 10**6})", "characters"),
    ("graph", "[" * 10**5, "nested"),
    ("graph", lambda: "[" + "{}," * 5_000_000 + "{}]", "forms"),
    ("goal", "(forall (?a ?b ?c ?d - fruit) " * 5 + "(open ?a)" + ")" * 5, "parts"),
    ("goal", "(forall (?a ?b ?c ?d - pen) " * 63 + "(open ?a)" + ")" * 63, "variables"),
    ("goal", f"(forall (?a ?b ?c ?d - food) (near {'?a ' * 30_000}))", "parts"),
    ("goal", lambda: in_a_warehouse("(forall (?a - box) (forpairs (?b - box) (?c - yak) (open ?a)))"), "parts"),
    ("goal", lambda: in_a_warehouse("(exists (?a - box) (inside ?a box_0))", TOWER), "rests on"),
    *[("english", f"put {piece * 999}"[:1000], "") for piece in ("it then ", "a of ", "mug, ", "9", "qzx ", "not ")],
    *[("chinese", (piece * 999)[:1000], "") for piece in ("把", "的苹果", "如果", "九")],
    *[("russian", f"положи {piece * 999}"[:1000], "") for piece in ("на стол ", "и ", "который ")],
    ("robot file", laughs("x"), "limit"),
    ("robot file", "? " + laughs("x").replace("\n", "\n  ") + "\n: 1", "a key"),
    ("robot file", "[" * 10**6, "nested"),
    ("robot file", "[" + "a," * 900_000 + "]", "limit"),
    ("robot file", " " * 900_000 + "a:\n" + "\t" * 900_000, ""),
    ("robot file", "planner: {ping_sec: " + "1:" * 900_000 + "1}", "ping_sec"),
    ("word file", f"nouns: {{a: &a {'a,' * 400_000}z, {''.join(f'n{n}: *a, ' for n in range(9_000))}}}", "limit"),
    *[("event", (piece * 199_000)[:199_000], "") for piece in ("[", '"\\', "/* ", "'\\", "9")],
    ("event", room_news, "limit"),
    ("history.json", lambda: '{"Ann": {"hobbies": "' + "like 2 and " * 700_000 + '"}}', "limit"),
    ("history.json", lambda: "[" + "[]," * 2_700_000 + "]", "limit"),
    ("picture", huge_png, "limit"),
    ("picture", huge_jpeg, "limit"),
    ("recording", packed_recording, "compressed"),
]


def defuse(name, given, words):
    read, refusal, _ = READERS[name]
    used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + MEMORY_BYTES,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SEC,) * 2)
    try:
        outcome = read(given() if callable(given) else given)
    except refusal as error:
        outcome = error
    assert words in str(outcome)[:2000], str(outcome)[:200]


if __name__ == "__main__":
    for name in ("english", "chinese", "russian", "event"):  # so that each child need not load the words
        READERS[name].read(READERS[name].samples[0])
    failed = False
    for number, (name, given, words) in enumerate(BOMBS):
        if not (child := os.fork()):
            defuse(name, given, words)
            os._exit(0)
        _, status, usage = os.wait4(child, 0)
        print(f"{number} {name}: {'FAILED' if status else 'ok'}, {usage.ru_utime + usage.ru_stime:.2f} s", flush=True)
        failed |= bool(status)
    sys.exit(failed)
