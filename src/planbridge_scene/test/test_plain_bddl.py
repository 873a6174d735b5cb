import random

from planbridge_scene.bddl import read_bddl, write_bddl
from planbridge_scene.plain_bddl import read_plain

TEXT = """(:objects cup_1 - Cup Hall - room table_1 - table box_1 - box )
(:init (ontop cup_1 table_1 ) (inroom table_1 kitchen ) (not (open box_1 )) (handempty ) )"""
WORDS = [*TEXT.split(), "(", ")", "()", "(and", "(not", ";", "hall", "CUP_1", "?cup_1", "mug_2", "(Ontop", "(open", ""]


def in_full(text):
    return read_bddl(f"; a comment rules the shortcut out\n{text}")


def test_what_we_write_takes_the_shortcut():
    assert read_plain(write_bddl(in_full(TEXT))) == read_plain(TEXT) == in_full(TEXT)


def test_whatever_the_shortcut_accepts_it_reads_as_the_full_reader_does():
    chance, accepted = random.Random(0), 0
    for _ in range(10_000):
        words = TEXT.split()
        for _ in range(chance.randint(1, 2)):
            place = chance.randrange(len(words))
            words[place : place + chance.randint(0, 1)] = [chance.choice(WORDS)]
        if scene := read_plain(text := " ".join(words)):
            accepted += 1
            assert scene == in_full(text), text
    assert accepted > 500
