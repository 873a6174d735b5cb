"""Voice activity detection: the stretches of sound in which somebody speaks."""

from __future__ import annotations

import enum
import warnings
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from planbridge_models.hub import optional
from planbridge_models.speech.audio import LONGEST_SEC, RATE, Samples

FRAME = 512  # samples, as Silero takes them
FRAME_SEC = FRAME / RATE
BEGINS_AT, GOES_ON_AT = 0.5, 0.35  # probabilities of speech, as Silero's authors advise
PAUSE_FRAMES, LEAD_FRAMES, SHORTEST_FRAMES = (round(sec / FRAME_SEC) for sec in (0.6, 0.4, 0.1))
EXCERPT_FRAMES, EXCERPT_EVERY = (round(sec / FRAME_SEC) for sec in (3.0, 2.0))  # a word is whole in one of them
SHOUT_FRAMES, SHOUT_RISE, SHOUT_REST = (round(sec / FRAME_SEC) for sec in (0.7, 0.25, 0.4))
SHOUT_POWER = 2.0  # times that of the loud parts of the talk before it
LONGEST_FRAMES = int((LONGEST_SEC - 1) / FRAME_SEC)


class Silero:
    """The detector for one stream. Its weights come with its package."""

    def __init__(self) -> None:
        self._torch = optional("torch")
        threads = self._torch.get_num_threads()
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of TorchScript's age
            self._model = optional("silero_vad").load_silero_vad()
        self._torch.set_num_threads(threads)  # its import leaves Whisper only one

    def speech_probability(self, frame: Samples) -> float:
        with self._torch.inference_mode():
            return float(self._model(self._torch.from_numpy(frame), RATE))

    def reset(self) -> None:
        """It gets used to the robot's voice as to a noise, and then misses short calls."""
        self._model.reset_states()


class Cut(enum.Enum):
    """How an utterance was taken from the stream."""

    WHOLE = enum.auto()
    EXCERPT = enum.auto()  # the last seconds of talk that goes on, or that went on for too long
    SHOUT = enum.auto()  # a word over the robot's voice, which Whisper skips unless it is cut out


@dataclass(frozen=True)
class Utterance:
    """A stretch of sound that holds speech, ready to be transcribed."""

    samples: Samples
    cut: Cut
    speech_sec: float  # from the talk's first voiced frame to its last
    pause_sec: float  # from there to the end of the samples

    @property
    def is_whole(self) -> bool:
        return self.cut is Cut.WHOLE


class UtteranceSegmenter:
    """Cuts a stream of 16-bit little-endian samples at its pauses. A stop cannot wait for one, hence the excerpts."""

    def __init__(self, detector: Silero) -> None:
        self._detector = detector
        self._rest = b""
        self._frames: list[Samples] = []
        self._length = self._voiced = self._quiet = 0  # in frames, since the talk began
        self._powers: deque[float] = deque(maxlen=EXCERPT_FRAMES)
        self._shout_ends_at = 0

    def feed(self, data: bytes, *, over_the_robot: bool = False) -> Iterator[Utterance]:
        data = self._rest + data
        whole = len(data) - len(data) % (2 * FRAME)
        self._rest = data[whole:]
        for frame in (np.frombuffer(data[:whole], "<i2") / 2**15).astype(np.float32).reshape(-1, FRAME):
            self._frames.append(frame)
            is_voiced = self._detector.speech_probability(frame) >= (GOES_ON_AT if self._length else BEGINS_AT)
            if not (is_voiced or self._length):
                del self._frames[:-LEAD_FRAMES]
                continue
            self._length, self._voiced = self._length + 1, self._voiced + is_voiced
            self._quiet = 0 if is_voiced else self._quiet + 1
            del self._frames[:-LONGEST_FRAMES]
            self._powers.append(float(np.var(np.concatenate(self._frames[-SHOUT_RISE:]))))
            if over_the_robot and self._length > self._shout_ends_at + SHOUT_RISE and self._is_shout():
                self._shout_ends_at = self._length + SHOUT_REST
            if self._quiet >= PAUSE_FRAMES:
                yield from self.finish()
            elif self._length == self._shout_ends_at:
                yield self._utterance(Cut.SHOUT)
            elif self._length % EXCERPT_EVERY == 0 and self._quiet < PAUSE_FRAMES // 2:  # else its end is near
                yield self._utterance(Cut.EXCERPT)

    def finish(self) -> Iterator[Utterance]:
        """The stream has paused or ended."""
        cut = Cut.WHOLE if len(self._frames) < LONGEST_FRAMES else Cut.EXCERPT
        last = [self._utterance(cut)] if self._voiced >= SHORTEST_FRAMES else []
        self._frames, self._length, self._voiced, self._quiet, self._shout_ends_at = [], 0, 0, 0, 0
        self._powers.clear()
        self._detector.reset()
        yield from last

    def _is_shout(self) -> bool:
        before = list(self._powers)[:-SHOUT_RISE]
        return len(before) >= 2 * SHOUT_RISE and self._powers[-1] > SHOUT_POWER * float(np.percentile(before, 90))

    def _utterance(self, cut: Cut) -> Utterance:
        count = {Cut.WHOLE: LONGEST_FRAMES, Cut.EXCERPT: EXCERPT_FRAMES, Cut.SHOUT: SHOUT_FRAMES}[cut]
        samples = np.concatenate(self._frames[-count:])
        return Utterance(samples, cut, (self._length - self._quiet) * FRAME_SEC, self._quiet * FRAME_SEC)


def has_speech(recording: Samples) -> bool:
    """Whether Silero finds any utterance in the recording."""
    utterances = UtteranceSegmenter(Silero())
    return any(utterances.feed(as_pcm(recording))) or any(utterances.finish())


def as_pcm(samples: Samples) -> bytes:
    """As 16-bit little-endian samples, clipped to their range."""
    return bytes((np.clip(samples, -1, 1) * (2**15 - 1)).astype("<i2").tobytes())
