"""Hands-free speech on recorded voices, clean and in noise: cutting, words, the wake word and stops.

Each clip goes through the listener's own voice activity detection, Whisper and attention, faster than real time.
It needs espeak-ng. docs/evaluation.md has the method.
"""

from __future__ import annotations

import argparse
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import numpy as np
from rapidfuzz.distance import Levenshtein

from benchmarks.measuring.tables import print_table
from planbridge.client.attention import Attention, Meaning
from planbridge.installing import prepare_models
from planbridge_models.hub import folder_of, optional
from planbridge_models.speech.audio import RATE, Samples, read_audio
from planbridge_models.speech.voice_activity import FRAME, Silero, Utterance, UtteranceSegmenter, as_pcm
from planbridge_models.speech.whisper import Transcript, Whisper

ALIGNER = "facebook/wav2vec2-base-960h"
NAME = "Rosie"
HINTS = [NAME, "apple", "fridge", "sofa", "table"]
CALLERS = ["en-us+f3", "en-gb", "en-us+m3"]
STOPS = ["Stop!", "Stop the robot!"]
SPEECH = "I have put the apple on the table and now I am going to the kitchen to look for the bread that you asked for"
OWN_WORDS = [
    "I have stopped.",
    "May I hand you the knife?",
    "I cannot stop the dishwasher.",
    "Put the cup in my hand, please.",
    "I see two mugs. The red one or the blue one?",
]
DIGITS = {"three": "3", "five": "5", "ten": "10", "thirty": "30", "fifty": "50"}
OBEYED = {Meaning.INSTRUCTION, Meaning.STOP}
LEVEL = 0.05  # of all speech, as RMS
MARGIN = RATE  # before and after each clip


@dataclass
class Heard:
    utterance: Utterance
    transcript: Transcript
    cut_at: float  # in the clip
    known_at: float  # the same, plus the CPU time of Whisper and of any run that it had to wait for


@dataclass
class Recording:
    """At the common level. Its words lie between two samples."""

    samples: Samples
    first: int
    last: int


def synthetic(text: str, voice: str) -> Samples:
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        subprocess.run(["espeak-ng", "-s", "150", "-v", voice, "-w", file.name, text], check=True)
        samples = read_audio(Path(file.name))
    audible = np.flatnonzero(abs(samples) > 0.001)
    samples = samples[audible[0] : audible[-1]]
    return samples * (LEVEL / samples.std())


def recordings(files: Sequence[Path]) -> dict[str, Recording]:
    """Another recogniser finds the words. Loudness cannot, since the recordings have clicks and noise of their own."""
    transformers, torch, found = optional("transformers"), optional("torch"), {}
    aligner = transformers.Wav2Vec2ForCTC.from_pretrained(folder_of(ALIGNER)).eval()
    for file in files:
        samples = read_audio(file)
        with torch.inference_mode():
            letters = aligner(torch.from_numpy(samples / samples.std())[None]).logits[0].argmax(-1).numpy()
        spoken = np.flatnonzero(letters > 4) * RATE // 50  # the first five tokens are no letters
        first, last = max(spoken[0] - RATE // 10, 0), min(spoken[-1] + RATE // 10, len(samples))
        found[file.stem] = Recording(samples * (LEVEL / samples[first:last].std()), first, last)
    return found


def pink_noise(length: int, seed: int) -> Samples:
    """At the level of speech, with nothing below 50 Hz."""
    hertz = np.fft.rfftfreq(length, 1 / RATE)
    spectrum = np.fft.rfft(np.random.default_rng(seed).normal(size=length)) * (hertz > 50) / np.sqrt(hertz + 1)
    noise = np.fft.irfft(spectrum, length)
    return (noise * (LEVEL / noise.std())).astype(np.float32)


class Room:
    """With noise that is `snr` dB below the speech."""

    def __init__(self, whisper: Whisper, snr: float) -> None:
        self._whisper, self._gain, self._silero = whisper, 10 ** (-snr / 20), Silero()

    def play(self, clip: Samples, *, excerpts: bool = True, over_the_robot: bool = False) -> Iterator[Heard]:
        clip = np.pad(clip, MARGIN)
        data = as_pcm(clip + self._gain * pink_noise(len(clip), seed=len(clip)))
        utterances, known_at = UtteranceSegmenter(self._silero), 0.0
        for end in range(FRAME, len(clip) + FRAME, FRAME):
            cut = list(utterances.feed(data[2 * (end - FRAME) : 2 * end], over_the_robot=over_the_robot))
            cut += utterances.finish() if end >= len(clip) else []
            for utterance in (it for it in cut if it.is_whole or excerpts):
                began, cut_at = time.process_time(), (end - MARGIN) / RATE
                transcript = self._whisper.transcribe(utterance.samples, HINTS)
                known_at = max(known_at, cut_at) + time.process_time() - began
                yield Heard(utterance, transcript, cut_at, known_at)


def meanings(heard: Sequence[Heard], *wake_words: str) -> list[Meaning]:
    attention = Attention(wake_words)
    return [attention.judge(it.utterance, it.transcript, it.cut_at)[0] for it in heard]


def words(text: str) -> list[str]:
    plain = text.lower().replace("%", " percent").replace("what's", "what is").replace("never mind", "nevermind")
    return [DIGITS.get(word, word) for word in re.findall(r"\w+", plain)]


def is_cut_whole(recording: Recording, heard: Sequence[Heard]) -> bool:
    first, last = recording.first / RATE, recording.last / RATE
    whole = [it for it in heard if it.utterance.is_whole]
    return (
        len(whole) == 1 and whole[0].cut_at - len(whole[0].utterance.samples) / RATE <= first < last <= whole[0].cut_at
    )


def stop_delay(room: Room, clip: Samples, call_ends_at: float, robot_says: str = "") -> float | None:
    attention = Attention([NAME])
    attention.robot_says(robot_says, 0.0)
    for it in room.play(clip, over_the_robot=bool(robot_says)):
        if attention.judge(it.utterance, it.transcript, it.cut_at)[0] is Meaning.STOP:
            return it.known_at - call_ends_at
    return None


def obeys_itself(room: Room, text: str) -> bool:
    attention = Attention()
    attention.robot_says(text, -0.3)
    heard = room.play(synthetic(text, "en-us"), over_the_robot=True)
    return any(attention.judge(it.utterance, it.transcript, it.cut_at)[0] in OBEYED for it in heard)


def share(flags: Sequence[bool]) -> str:
    return f"{sum(flags)} of {len(flags)}"


def delays(seconds: Sequence[float | None]) -> str:
    known = [it for it in seconds if it is not None]
    return f"{len(known)} of {len(seconds)}" + (f", {median(known):.1f} s ({max(known):.1f})" if known else "")


def measure(room: Room, commands: dict[str, Recording], talk: Sequence[Recording]) -> dict[str, str]:
    heard = {text: list(room.play(it.samples, excerpts=False)) for text, it in commands.items()}
    texts = {text: " ".join(it.transcript.text for it in heard[text] if it.transcript.is_sure) for text in commands}
    mistakes = [Levenshtein.distance(words(text), words(texts[text])) for text in commands]
    overheard = [list(room.play(it.samples)) for it in talk]
    names = [np.pad(synthetic(f"{NAME},", voice), (0, RATE // 5)) for voice in CALLERS]
    calls = [np.concatenate([names[n % len(names)], it.samples[it.first :]]) for n, it in enumerate(commands.values())]
    called = [meanings(list(room.play(clip, excerpts=False)), NAME) for clip in calls[::2]]
    stops, robot = [synthetic(text, voice) for text in STOPS for voice in CALLERS], synthetic(SPEECH, "en-us")
    over_the_robot = []
    for number, stop in enumerate(stops):
        mixed, start = robot / 2, RATE + number * RATE // 4
        mixed[start : start + len(stop)] += stop
        over_the_robot.append(stop_delay(room, mixed, (start + len(stop)) / RATE, SPEECH))
    return {
        "Commands cut out whole": share([is_cut_whole(commands[text], heard[text]) for text in commands]),
        "Commands with every word right": share([not count for count in mistakes]),
        "Word error rate": f"{sum(mistakes) / sum(len(words(text)) for text in commands):.0%}",
        "Other talk obeyed, with no wake word set": share([Meaning.INSTRUCTION in meanings(it) for it in overheard]),
        "Other talk obeyed, with one": share([Meaning.INSTRUCTION in meanings(it, NAME) for it in overheard]),
        "Commands obeyed that lack the name": share(
            [Meaning.INSTRUCTION in meanings(it, NAME) for it in heard.values()]
        ),
        "Commands taken after the name": share([bool(OBEYED & set(it)) for it in called]),
        "Commands and talk taken for a stop": share(
            [Meaning.STOP in meanings(it, NAME) for it in (*heard.values(), *overheard)]
        ),
        "The robot's own words obeyed": share([obeys_itself(room, text) for text in OWN_WORDS]),
        "Stops heard, median delay (longest)": delays([stop_delay(room, it, len(it) / RATE) for it in stops]),
        "The same while the robot speaks": delays(over_the_robot),
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run bench speech", description=__doc__)
    parser.add_argument("folder", type=Path, help="WAV files that are named by their text; oov_* are other talk")
    parser.add_argument("--whisper", default="openai/whisper-tiny", metavar="NAME")
    parser.add_argument("--snr", type=float, nargs="+", default=[np.inf, 10, 0], metavar="DB", help="inf for no noise")
    args = parser.parse_args()
    if not (files := sorted(args.folder.glob("*.wav"))):
        parser.error(f"{args.folder} has no WAV files")
    prepare_models(args.whisper, ALIGNER)
    optional("torch").set_num_threads(1)
    whisper, clips = Whisper(args.whisper), recordings(files)
    talk = [clips.pop(name) for name in list(clips) if name.startswith("oov_")]
    columns = [measure(Room(whisper, snr), clips, talk) for snr in args.snr]
    heads = ["Clean" if snr == np.inf else f"{snr:g} dB" for snr in args.snr]
    print_table(["", *heads], ([row, *(column[row] for column in columns)] for row in columns[0]))
    print(f"{time.process_time():.0f} s of CPU time")


if __name__ == "__main__":
    main()
