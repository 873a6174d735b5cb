"""OWL-ViT on onnxruntime: boxes for any names."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from planbridge_models.hub import ModelError, converted, folder_of, optional
from planbridge_models.sight import owlvit_export
from planbridge_models.sight.boxes import NamedBox
from planbridge_models.sight.colours import Picture

MEAN, DEVIATION = np.array([[122.77, 116.75, 104.09], [68.50, 66.63, 70.32]], np.float32)  # CLIP's, for RGB
GPU_PROVIDERS = ("CUDAExecutionProvider", "DmlExecutionProvider", "ROCMExecutionProvider")
MAX_KEPT_NAMES = 2000
START, END = "<|startoftext|>", "<|endoftext|>"
Floats = NDArray[np.float32]


def is_owlvit(folder: str) -> bool:
    """Whether its weights are in the form that the export reads."""
    try:
        kind = json.loads(Path(folder, "config.json").read_text()).get("model_type")
    except (OSError, ValueError, AttributeError):
        return False
    return kind == "owlvit" and all(Path(folder, it).exists() for it in ("model.safetensors", "vocab.json"))


class OwlVit:
    """The model is exported on first use: in int8 for the CPU, and as it is for a GPU. Raises ModelError."""

    def __init__(self, name: str, min_score: float = 0.1, threads: int = 0) -> None:
        self._runtime, self._folder = optional("onnxruntime", "detector"), Path(folder_of(name, "detector"))
        self.min_score, self._threads = min_score, threads or max(len(os.sched_getaffinity(0)) // 2, 1)
        self._embeddings: dict[str, Floats] = {}
        try:
            sizes = json.loads((self._folder / "config.json").read_text())
            self._side, self._patch = (sizes["vision_config"][key] for key in ("image_size", "patch_size"))
            self._tokenizer = _tokenizer(self._folder, sizes["text_config"].get("max_position_embeddings", 16))
            self._text = self._session(owlvit_export.export_text_network)
            self._image = self._on_a_gpu() or self._session(owlvit_export.export_image_network)
        except ModelError:
            raise
        except Exception as error:  # those of onnxruntime, safetensors and tokenizers share no other base
            raise ModelError(f"'{name}' cannot be loaded as OWL-ViT: {error!r:.300}") from None
        self.device = "the GPU" if self._image.get_providers()[0] in GPU_PROVIDERS else "the CPU"

    def boxes(self, picture: Picture, names: Sequence[str]) -> list[NamedBox]:
        """One for each patch whose likeliest name reaches the threshold."""
        if not names:
            return []
        scores, corners = self._scores_and_corners(picture, names)
        best = zip(scores.max(axis=1).tolist(), scores.argmax(axis=1), corners.tolist(), strict=True)
        return [NamedBox(score, names[index], tuple(box)) for score, index, box in best if score >= self.min_score]

    def _scores_and_corners(self, picture: Picture, names: Sequence[str]) -> tuple[Floats, Floats]:
        """A row for each patch."""
        patches, pixels = self._patches(picture)
        embedding, shift, scale, box = (it[0] for it in self._image.run(None, {"patches": patches[None]}))
        likeness = _unit(embedding) @ self._embedded(names).T
        scores = _sigmoid((likeness + shift) * np.where(scale > 0, scale + 1, np.exp(np.minimum(scale, 0))))
        centres, sizes = np.split(_sigmoid(box + self._box_priors(len(box))), 2, axis=1)
        corners = np.hstack([centres - sizes / 2, centres + sizes / 2]) * np.tile(pixels, 2)
        return scores, np.clip(corners, 0, np.tile(picture.shape[1::-1], 2))

    def _patches(self, picture: Picture) -> tuple[Floats, tuple[float, float]]:
        """Also the size, in the picture's pixels, of the square that the network's boxes are fractions of.

        A wide picture fills only the square's upper rows, and the rest is left out, which saves its share of the time.
        """
        (height, width), across, patch = picture.shape[:2], self._side // self._patch, self._patch
        rows = min(max(round(across * height / width), 1), across)
        how = cv2.INTER_AREA if width > self._side else cv2.INTER_CUBIC
        pixels = (cv2.resize(picture, (self._side, rows * patch), interpolation=how) - MEAN) / DEVIATION
        patches = pixels.reshape(rows, patch, across, patch * 3).swapaxes(1, 2).reshape(rows * across, -1)
        return patches, (width, height * across / rows)

    def _box_priors(self, count: int) -> Floats:
        """A box is predicted as a change to its own patch."""
        across = self._side // self._patch
        rows, columns = np.divmod(np.arange(count), across)
        shares = np.column_stack([columns + 1, rows + 1, np.ones((count, 2))]) / across
        return np.asarray(np.log(shares + 1e-4) - np.log1p(1e-4 - shares), np.float32)

    def _embedded(self, names: Sequence[str]) -> Floats:
        if len(self._embeddings) > MAX_KEPT_NAMES:
            self._embeddings.clear()
        if new := [name for name in names if name not in self._embeddings]:
            encoded = self._tokenizer.encode_batch([f"a photo of a {name}" for name in new])
            (tokens,) = self._text.run(None, {"ids": np.array([it.ids for it in encoded], np.int64)})
            whole = _unit(tokens[np.arange(len(encoded)), [sum(it.attention_mask) - 1 for it in encoded]])
            self._embeddings.update(zip(new, whole, strict=True))
        return np.array([self._embeddings[name] for name in names])

    def _on_a_gpu(self) -> Any:
        """onnxruntime lists a provider even where its driver is lacking, and then falls back on the CPU."""
        for provider in (it for it in GPU_PROVIDERS if it in self._runtime.get_available_providers()):
            session = self._session(owlvit_export.export_image_network, provider)
            if session.get_providers()[0] == provider:
                return session
        return None

    def _session(self, export: Callable[[Path, Path, bool], None], gpu: str = "") -> Any:
        form = f"{export.__name__.split('_')[1]}-{'float' if gpu else 'int8'}-{owlvit_export.VERSION}.onnx"
        file = converted(self._folder / "model.safetensors", form, lambda target: export(self._folder, target, not gpu))
        options = self._runtime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = self._threads, 3
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # the robot has other work
        return self._runtime.InferenceSession(str(file), options, [*filter(None, [gpu]), "CPUExecutionProvider"])


def _tokenizer(folder: Path, longest: int) -> Any:
    """CLIP's."""
    tokenizers = optional("tokenizers", "detector")
    files, parting = (str(folder / name) for name in ("vocab.json", "merges.txt")), tokenizers.pre_tokenizers
    tokenizer = tokenizers.Tokenizer(tokenizers.models.BPE.from_file(*files, end_of_word_suffix="</w>", unk_token=END))
    tokenizer.normalizer = tokenizers.normalizers.Lowercase()
    words = parting.Split(tokenizers.Regex(r"'s|\p{L}+|\p{N}|[^\s\p{L}\p{N}]+"), "removed", invert=True)
    tokenizer.pre_tokenizer = parting.Sequence([words, parting.ByteLevel(add_prefix_space=False, use_regex=False)])
    ends = [(token, tokenizer.token_to_id(token)) for token in (START, END)]
    tokenizer.post_processor = tokenizers.processors.TemplateProcessing(f"{START} $A {END}", special_tokens=ends)
    tokenizer.enable_truncation(longest)
    tokenizer.enable_padding()
    return tokenizer


def _unit(rows: Floats) -> Floats:
    return np.asarray(rows / (np.linalg.norm(rows, axis=-1, keepdims=True) + 1e-6), np.float32)


def _sigmoid(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2), np.float32)
