"""Speech to text."""

from __future__ import annotations

import re
import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from planbridge_models.hub import ModelError, loading, optional
from planbridge_models.speech.audio import RATE, Samples
from planbridge_models.speech.voice_activity import has_speech

MAX_TOKENS, TOKENS_PER_SEC = 120, 12
MAX_HINT_CHARS = 400
NO_SPEECH = 0.6  # the probability above which Whisper's own doubt is believed, as by its authors
LEAST_LOG_PROBABILITY = -1.0  # of the mean token
MOST_COMPRESSION = 2.4  # a text that shrinks more is a loop. Whisper's authors draw the line here
STOP_WORD = re.compile(r"\b(?:stop|halt|freeze|cancel|abort|стоп|стой|стойте|остановись|хватит)\b|停")
# The first sound of a call is easily lost, which leaves "top".
_STOP = re.compile(rf"^top\b|{STOP_WORD.pattern}")
_STOP_WORDS_AT_MOST = 5
_SOUND = re.compile(r"\[.*?\]|\(.*?\)|\*.*?\*|[♪♫]")  # how Whisper notes what is not speech
# It has learnt from subtitles to end with these, and writes them for a cough or a murmur.
_STOCK_PHRASE = re.compile(
    r"^(you|so|uh|um|oh|hmm+|bye|bye bye|the end|thanks|thank you( very much| so much)?)$"
    r"|\b(thanks|thank you)( \w+){0,2} for (watching|listening)|\b(please|like and) subscribe|^subtitles by"
    r"|продолжение следует|спасибо за просмотр|^(редактор )?субтитр|[谢謝]{2}[观觀]看|^字幕"
)


class Transcript(NamedTuple):
    """Words that Whisper is not sure of are good only for a stop."""

    text: str
    is_sure: bool = True
    stop_probability: float = 0.0  # that "stop" is among the first words, whichever were chosen


def means_stop(text: str) -> bool:
    """A short call that has a word for it, or anything that begins with one. In doubt the robot stops."""
    words = re.findall(r"\w+", text.lower())
    return bool(_STOP.search(" ".join(words if len(words) <= _STOP_WORDS_AT_MOST else words[:2])))


def is_hallucination(text: str, hints: Sequence[str] = ()) -> bool:
    """Whether it is one of Whisper's stock phrases, a loop, or its prompt recited."""
    plain, items = " ".join(re.findall(r"\w+", text.lower())), re.split(r"[,:] ", text.lower().rstrip("."))
    is_recited = len(items) > 2 and ", ".join(items) in _as_prompt(hints).lower().replace(":", ",")
    is_loop = len(plain.encode()) > MOST_COMPRESSION * len(zlib.compress(plain.encode()))
    return is_recited or ((is_loop or bool(_STOCK_PHRASE.search(plain))) and not STOP_WORD.search(plain))


def _as_prompt(hints: Sequence[str]) -> str:
    """A list and no sentence: Whisper recites its prompt when in doubt, and that must never be an instruction."""
    names = ", ".join(" ".join(name.replace("<|", "").split()) for name in hints)[:MAX_HINT_CHARS]
    return f"Words: Put, Move, Stop, red, green, blue, {names}."


class Whisper:
    """A Whisper model, by its name or folder. With `translate` it writes English, whatever is spoken."""

    def __init__(self, name: str, *, translate: bool = False) -> None:
        with loading(name, "a Whisper model") as (transformers, folder):
            self._processor = transformers.WhisperProcessor.from_pretrained(folder)
            self._model = transformers.WhisperForConditionalGeneration.from_pretrained(folder).float().eval()
        self._torch = optional("torch")
        encode = self._processor.tokenizer.encode
        self._stop_tokens = [encode(word, add_special_tokens=False)[0] for word in (" Stop", " stop")]
        self._task = {"task": "translate" if translate else "transcribe"}
        if not getattr(self._model.generation_config, "is_multilingual", False):
            if translate:
                raise ModelError(f"'{name}' knows English alone, so it cannot translate")
            self._task = {}

    def hear(self, samples: Samples, hints: Sequence[str] = ()) -> str:
        """What is said, or "" for silence and noise. `hints` are words to expect, such as the names of things."""
        if not has_speech(samples):
            return ""
        text, is_sure, _ = self.transcribe(samples, hints)
        return text if is_sure or means_stop(text) else ""

    def transcribe(self, samples: Samples, hints: Sequence[str] = ()) -> Transcript:
        """For sound in which a voice has been detected."""
        torch, settings = self._torch, self._model.generation_config
        samples = np.pad(samples, (RATE // 4, 0))  # it loses the first sound of a recording that begins with it
        limit = min(MAX_TOKENS, TOKENS_PER_SEC * (len(samples) // RATE + 1))  # a loop must not hold up a stop
        features = self._processor(samples, sampling_rate=RATE, return_tensors="pt").input_features
        with torch.inference_mode():
            encoded = self._model.get_encoder()(features)
            first = self._model(
                encoder_outputs=encoded, decoder_input_ids=torch.tensor([[settings.decoder_start_token_id]])
            )
            chances = first.logits[0, -1].softmax(-1)
            # It is asked before it has the hints, which it would otherwise recite to any noise.
            # It doubts a lone "Stop" too, so it goes on.
            is_speech = chances[settings.no_timestamps_token_id - 1] <= NO_SPEECH
            options: dict[str, object] = dict(self._task)
            if self._task:
                options["language"] = max(settings.lang_to_id, key=lambda code: chances[settings.lang_to_id[code]])
            if hints and (options.get("language", "<|en|>") == "<|en|>" or options["task"] == "translate"):
                options["prompt_ids"] = self._processor.get_prompt_ids(_as_prompt(hints), return_tensors="pt")
            output = self._model.generate(
                encoder_outputs=encoded,
                max_new_tokens=limit,
                return_dict_in_generate=True,
                output_scores=True,
                **options,
            )
        tokens = output.sequences[0, -len(output.scores) :]
        scores = torch.cat(output.scores).log_softmax(-1)
        mean, stop = scores[range(len(tokens)), tokens].mean(), scores[:3, self._stop_tokens].exp().sum(-1).max()
        text = " ".join(_SOUND.sub(" ", self._processor.decode(tokens, skip_special_tokens=True)).split())
        if is_hallucination(text, hints) or not any(map(str.isalpha, text)):
            return Transcript("", is_sure=False)
        is_sure = is_speech and mean >= LEAST_LOG_PROBABILITY and len(tokens) < limit
        return Transcript(text, bool(is_sure), float(stop))
