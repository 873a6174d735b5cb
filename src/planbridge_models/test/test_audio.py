import numpy as np
import pytest

from planbridge_models.speech.audio import RATE, Utterances, may_be_speech, resampled
from planbridge_models.speech.whisper import means_stop

RANDOM = np.random.default_rng(0)
TIME = np.arange(2 * RATE) / RATE
TONE = 0.3 * np.sin(2 * np.pi * 200 * TIME)
SYLLABLES = TONE * (np.sin(2 * np.pi * 3 * TIME) > 0)
NOT_SPEECH = {
    "nothing": TIME[:0],
    "silence": 0 * TIME,
    "hiss": RANDOM.normal(0, 0.2, len(TIME)),
    "hum": TONE,
    "offset": 0 * TIME + 0.5,
    "click": TONE * (abs(TIME - 1) < 0.01),
}


def pcm(*parts):
    return (np.clip(np.concatenate(parts), -1, 1) * 32767).astype("<i2").tobytes()


@pytest.mark.parametrize("kind", NOT_SPEECH)
def test_silence_and_noise_are_not_speech(kind):
    utterances = Utterances()
    assert not may_be_speech(NOT_SPEECH[kind].astype(np.float32))
    assert [*utterances.feed(pcm(NOT_SPEECH[kind])), *utterances.finish()] == []


@pytest.mark.parametrize("chunk", [333, 4096, 10**6])
def test_a_stream_is_cut_at_its_pauses_however_it_arrives(chunk):
    parts = [part + RANDOM.normal(0, 0.01, len(part)) for part in (0 * TIME, SYLLABLES, 0 * TIME, SYLLABLES, 0 * TIME)]
    data, utterances = pcm(*parts), Utterances()
    heard = [it for start in range(0, len(data), chunk) for it in utterances.feed(data[start : start + chunk])]
    assert [2 < len(it) / RATE < 3 and may_be_speech(it) for it in heard] == [True, True]


def test_endless_talk_is_cut_to_what_whisper_takes():
    assert [len(it) for it in Utterances().feed(pcm(*[SYLLABLES] * 17))] == [30 * RATE]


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
