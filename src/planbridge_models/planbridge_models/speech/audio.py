"""Sound as mono samples from -1 to 1, and the stretches of it in which somebody may be speaking."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from planbridge_models.hub import optional

Samples = NDArray[np.float32]

RATE = 16_000
LONGEST_SEC = 30  # what Whisper hears at once
FRAME = RATE // 50
QUIETEST = 0.002
ABOVE_NOISE = 3.0
PAUSE_FRAMES, LEAD_FRAMES, SHORTEST_FRAMES, NOISE_FRAMES = 30, 15, 6, 150


def read_audio(file: Path) -> Samples:
    """WAV, FLAC, Ogg or MP3, at any rate. Raises ValueError."""
    soundfile = optional("soundfile")
    try:
        with file.open("rb") as stream, soundfile.SoundFile(stream) as sound:
            rate = sound.samplerate
            samples = sound.read(LONGEST_SEC * rate + 1, dtype="float32", always_2d=True)
    except OSError as error:
        raise ValueError(f"{file} cannot be read: {error.strerror}") from None
    except RuntimeError:
        raise ValueError(f"{file} is not a WAV, FLAC, Ogg or MP3 file") from None
    if len(samples) > LONGEST_SEC * rate:
        raise ValueError(f"{file} is longer than the limit of {LONGEST_SEC} s")
    return resampled(np.nan_to_num(samples.mean(axis=1), posinf=0, neginf=0), rate)


def resampled(samples: Samples, rate: int) -> Samples:
    length = round(len(samples) * RATE / rate)
    if rate == RATE or length < 2:
        return samples[:length]
    return (np.fft.irfft(np.fft.rfft(samples), length) * length / len(samples)).astype(np.float32)


def may_be_speech(samples: Samples) -> bool:
    """Speech rises and falls, which silence, hum and steady noise do not. A click is too short."""
    loudness = _loudness(samples)
    if len(loudness) < SHORTEST_FRAMES:
        return False
    return int(np.sum(loudness > _threshold(loudness))) >= SHORTEST_FRAMES


class Utterances:
    """Cuts a stream of 16-bit little-endian samples at its pauses."""

    def __init__(self) -> None:
        self._rest = b""
        self._recent: deque[float] = deque(maxlen=NOISE_FRAMES)
        self._frames: list[Samples] = []
        self._loud = self._quiet = 0

    def feed(self, data: bytes) -> Iterator[Samples]:
        data = self._rest + data
        whole = len(data) - len(data) % (2 * FRAME)
        self._rest = data[whole:]
        for frame in (np.frombuffer(data[:whole], "<i2") / 2**15).reshape(-1, FRAME):
            self._recent.append(float(frame.std()))
            is_loud = self._recent[-1] > _threshold(np.array(self._recent, np.float32))
            self._loud, self._quiet = self._loud + is_loud, 0 if is_loud else self._quiet + 1
            self._frames.append(frame.astype(np.float32))
            if not self._loud:
                del self._frames[:-LEAD_FRAMES]
            elif self._quiet >= PAUSE_FRAMES or len(self._frames) * FRAME >= LONGEST_SEC * RATE:
                yield from self.finish()

    def finish(self) -> Iterator[Samples]:
        frames, loud, self._frames, self._loud = self._frames, self._loud, [], 0
        if loud >= SHORTEST_FRAMES:
            yield np.concatenate(frames)


def _loudness(samples: Samples) -> Samples:
    return np.asarray(samples[: len(samples) - len(samples) % FRAME].reshape(-1, FRAME).std(axis=1))


def _threshold(loudness: Samples) -> float:
    return max(ABOVE_NOISE * float(np.sort(loudness)[len(loudness) // 10]), QUIETEST)
