"""The tagger and the encoder under it. language_cases/as_it_comes.txt has whole texts."""

import re
from pathlib import Path

import pytest

from planbridge_planner.language.errands.templates import split
from planbridge_planner.language.learned.clauses import FORMS
from planbridge_planner.language.learned.tagger import WEIGHTS, tagger
from planbridge_planner.words.embeddings import similarities
from planbridge_planner.words.encoder import MAX_PIECES, PRETRAINED, Encoder

REQUESTS = Path(__file__).parents[3] / "tools/requests"


def tagged(text):
    words = split(text, "en")
    return [
        (it.intent, [(kind, " ".join(word.text for word in words[start:end])) for kind, start, end in it.slots])
        for it in tagger().segments(words)
    ]


def test_a_text_is_cut_into_intents_and_slots_also_with_nouns_that_training_never_had():
    assert tagged("nip over to the orangery then take the trowel to Wanjiru") == [
        ("go", [("place", "the orangery")]),
        ("bring", [("thing", "the trowel"), ("person", "wanjiru")]),
    ]


def test_a_text_that_is_too_long_has_no_segments():
    assert tagged("go " * MAX_PIECES) == []


def test_each_intent_of_the_training_data_has_its_plain_clause():
    intents = {it for file in REQUESTS.glob("*.txt") for it in re.findall(r"@(\w+)", file.read_text())}
    assert intents - FORMS.keys() == {"chat", "other", "anyway"}


def test_texts_that_go_through_the_encoder_together_do_not_affect_each_other():
    encoder = Encoder()
    one, other = (encoder.pieces.encode(text.split())[0] for text in ("a red mug", "sweep the whole hallway floor"))
    assert encoder([other, one])[1] == pytest.approx(encoder([one])[0], abs=1e-3)


def test_the_pretrained_encoder_knows_what_is_alike():
    [[sofa, wrench]] = similarities(["couch"], ["sofa", "wrench"])
    assert sofa > 0.7 > 0.4 > wrench


def test_the_weights_stay_under_twenty_megabytes():
    assert WEIGHTS.stat().st_size + PRETRAINED.stat().st_size < 20e6
