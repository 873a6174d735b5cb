"""Speech to text."""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np

from planbridge_models.hub import ModelError, loading, optional
from planbridge_models.speech.audio import RATE, Samples, may_be_speech

MAX_TOKENS = 120
MAX_HINT_CHARS = 400
NO_SPEECH = 0.5  # the probability above which Whisper's own doubt is believed
LEAST_LOG_PROBABILITY = -1.0  # of the mean token
# The first sound of a call is easily lost, which leaves "top".
_STOP = re.compile(r"^top\b|\b(stop|halt|freeze|cancel|abort|стоп|стой|стойте|остановись|хватит)\b|停")
_STOP_WORDS_AT_MOST = 5
_SOUND = re.compile(r"\[.*?\]|\(.*?\)|\*.*?\*|[♪♫]")  # how Whisper notes what is not speech


def means_stop(text: str) -> bool:
    """A short call that has a word for it, or anything that begins with one. In doubt the robot stops."""
    words = re.findall(r"\w+", text.lower())
    return bool(_STOP.search(" ".join(words if len(words) <= _STOP_WORDS_AT_MOST else words[:2])))


def _as_prompt(hints: Sequence[str]) -> str:
    """A list and no sentence: Whisper recites its prompt when in doubt, and that must never be an instruction."""
    names = ", ".join(" ".join(name.replace("<|", "").split()) for name in hints)[:MAX_HINT_CHARS]
    return f"Words: Put, Move, Stop, red, green, blue, {names}."


class Whisper:
    def __init__(self, name: str, *, translate: bool = False) -> None:
        with loading(name, "a Whisper model") as (transformers, folder):
            self._processor = transformers.WhisperProcessor.from_pretrained(folder)
            self._model = transformers.WhisperForConditionalGeneration.from_pretrained(folder).float().eval()
        self._torch = optional("torch")
        self._task = {"task": "translate" if translate else "transcribe"}
        if not getattr(self._model.generation_config, "is_multilingual", False):
            if translate:
                raise ModelError(f"'{name}' knows English alone, so it cannot translate")
            self._task = {}

    def hear(self, samples: Samples, hints: Sequence[str] = ()) -> str:
        """What is said, or "" for silence and noise. `hints` are words to expect, such as the names of things."""
        if not may_be_speech(samples):
            return ""
        torch, settings = self._torch, self._model.generation_config
        samples = np.pad(samples, (RATE // 4, 0))  # it loses the first sound of a recording that begins with it
        features = self._processor(samples, sampling_rate=RATE, return_tensors="pt").input_features
        with torch.inference_mode():
            encoded = self._model.get_encoder()(features)
            first = self._model(
                encoder_outputs=encoded, decoder_input_ids=torch.tensor([[settings.decoder_start_token_id]])
            )
            chances = first.logits[0, -1].softmax(-1)
            # It is asked before it has the hints, which it would otherwise recite to any noise.
            if chances[settings.no_timestamps_token_id - 1] > NO_SPEECH:
                return ""
            options: dict[str, object] = dict(self._task)
            if self._task:
                options["language"] = max(settings.lang_to_id, key=lambda code: chances[settings.lang_to_id[code]])
            if hints and (options.get("language", "<|en|>") == "<|en|>" or options["task"] == "translate"):
                options["prompt_ids"] = self._processor.get_prompt_ids(_as_prompt(hints), return_tensors="pt")
            output = self._model.generate(
                encoder_outputs=encoded,
                max_new_tokens=MAX_TOKENS,
                return_dict_in_generate=True,
                output_scores=True,
                **options,
            )
        tokens = output.sequences[0, -len(output.scores) :]
        mean = torch.cat(output.scores).log_softmax(-1)[range(len(tokens)), tokens].mean()
        text = " ".join(_SOUND.sub(" ", self._processor.decode(tokens, skip_special_tokens=True)).split())
        if means_stop(text):
            return text
        is_doubtful = mean < LEAST_LOG_PROBABILITY or len(tokens) >= MAX_TOKENS
        return "" if is_doubtful or not any(map(str.isalpha, text)) else text
