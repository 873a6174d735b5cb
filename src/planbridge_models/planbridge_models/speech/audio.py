"""Sound as mono samples from -1 to 1."""

from __future__ import annotations

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from planbridge_models.hub import optional

Samples = NDArray[np.float32]

RATE = 16_000
LONGEST_SEC = 30  # what Whisper hears at once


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
    """From `rate`, in Hz, to `RATE`, by the Fourier method."""
    length = round(len(samples) * RATE / rate)
    if rate == RATE or length < 2:
        return samples[:length]
    return (np.fft.irfft(np.fft.rfft(samples), length) * length / len(samples)).astype(np.float32)
