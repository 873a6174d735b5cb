from types import SimpleNamespace

import numpy as np
import pytest

from planbridge_models.speech.audio import RATE, resampled
from planbridge_models.speech.voice_activity import Cut, UtteranceSegmenter, as_pcm
from planbridge_models.speech.whisper import is_hallucination, means_stop

TIME = np.arange(2 * RATE) / RATE
TONE = 0.3 * np.sin(2 * np.pi * 200 * TIME)
SYLLABLES = TONE * (np.sin(2 * np.pi * 3 * TIME) > 0)


def cut(*parts, chunk=4096, **options):
    """Loudness stands in for Silero here. test_real_models.py has the real one."""
    detector = SimpleNamespace(speech_probability=lambda frame: frame.std() > 0.02, reset=lambda: None)
    data, utterances = as_pcm(np.concatenate(parts)), UtteranceSegmenter(detector)
    return [
        it for start in range(0, len(data), chunk) for it in utterances.feed(data[start : start + chunk], **options)
    ]


@pytest.mark.parametrize("chunk", [333, 4096, 10**6])
def test_a_stream_is_cut_at_its_pauses_however_it_arrives(chunk):
    click = TONE * (abs(TIME - 1) < 0.01)
    heard = [it for it in cut(0 * TIME, SYLLABLES, click, SYLLABLES, 0 * TIME, chunk=chunk) if it.is_whole]
    assert [(round(len(it.samples) / RATE, 1), round(it.speech_sec, 1)) for it in heard] == [(2.8, 1.9)] * 2


def test_endless_talk_gives_short_excerpts_and_nothing_whole():
    heard = cut(*[SYLLABLES] * 17, 0 * TIME)
    assert len(heard) >= 17 and {it.cut for it in heard} == {Cut.EXCERPT}
    assert max(len(it.samples) for it in heard) < 3.1 * RATE


def test_a_shout_over_the_robots_voice_is_cut_out():
    shout = 2 * TONE * (abs(TIME - 1) < 0.2)
    talk = (SYLLABLES / 3, SYLLABLES / 3 + shout, SYLLABLES / 3)
    [heard] = [it.samples for it in cut(*talk, over_the_robot=True) if it.cut is Cut.SHOUT]
    assert len(heard) < RATE and np.sum(heard**2) > np.sum(shout**2)
    assert not [it for it in cut(*talk) if it.cut is Cut.SHOUT]


def test_what_whisper_makes_up_is_told_from_what_people_say():
    made_up = [
        "you",
        "Thank you.",
        "Thanks for watching!",
        "Продолжение следует...",
        "blue, apple, sofa.",
        "go on " * 20,
    ]
    said = ["Thank you, now get the apple.", "Yes.", "Blue.", "The apple, the sofa, the cup", "Stop! " * 20]
    assert [text for text in made_up + said if is_hallucination(text, ["apple", "sofa"])] == made_up


@pytest.mark.parametrize("rate", [8000, 22050, 48000])
def test_resampling_keeps_pitch_and_loudness(rate):
    tone = 0.3 * np.sin(2 * np.pi * 200 * np.arange(2 * rate) / rate)
    assert np.allclose(resampled(tone.astype(np.float32), rate), TONE, atol=1e-3)


def test_a_call_to_stop_is_told_from_an_instruction_that_has_the_word():
    assert all(
        map(
            means_stop,
            [
                "Stop!",
                "Robot, please stop.",
                "Stop putting the blocks on that plate",
                "Top, the robot.",
                "Стоп",
                "停下来",
            ],
        )
    )
    assert not any(
        map(means_stop, ["", "Put it on top.", "Get the stopwatch", "Put the red block next to the stop sign"])
    )
