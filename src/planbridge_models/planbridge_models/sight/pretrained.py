"""Masks from a Hugging Face detector: one with an open vocabulary, such as OWL-ViT, or one with fixed labels."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from planbridge_models.hub import loading, optional
from planbridge_models.sight.boxes import Corners, NamedBox, area, compared, distinct
from planbridge_models.sight.colours import Mask, Picture, colour_within, colours_of
from planbridge_scene.taxonomy import synset_for

BACKGROUND = 0.8  # a box with this share of the picture is round the scenery


@dataclass(frozen=True, eq=False)
class MaskedDetection:
    """`score` is 0.5 at the detector's threshold, so that those of different models can be compared."""

    name: str
    colour: str
    corners: Corners
    mask: Mask
    score: float


class PretrainedDetector:
    """Runs a detector by its name or folder, and optionally a segmenter that turns its boxes into masks."""

    def __init__(self, name: str, segmenter: str | None = None, min_score: float = 0.1) -> None:
        self.min_score, self._lock = min_score, threading.Lock()
        with loading(name, "a detector") as (transformers, folder):
            open_kinds = optional("transformers.models.auto.modeling_auto").MODEL_FOR_ZERO_SHOT_OBJECT_DETECTION_MAPPING
            self.is_open = type(transformers.AutoConfig.from_pretrained(folder)) in open_kinds
            if self.is_open:
                self._processor = transformers.AutoProcessor.from_pretrained(folder)
                self._model = transformers.AutoModelForZeroShotObjectDetection.from_pretrained(folder).eval()
            else:
                self._processor = transformers.AutoImageProcessor.from_pretrained(folder)
                self._model = transformers.AutoModelForObjectDetection.from_pretrained(folder).eval()
        self._torch = optional("torch")
        self._model.to("cuda" if self._torch.cuda.is_available() else "cpu")
        self.device = "the CPU" if self._model.device.type == "cpu" else "the GPU"
        self._segmenter: tuple[Any, Any] | None = None
        if segmenter:
            with loading(segmenter, "a SAM segmenter") as (transformers, folder):
                model = transformers.AutoModelForMaskGeneration.from_pretrained(folder).eval()
                self._segmenter = transformers.AutoProcessor.from_pretrained(folder), model

    def find(self, picture: Picture, names: Sequence[str]) -> list[MaskedDetection]:
        """The likeliest first."""
        if not names:
            return []
        image, colours = optional("PIL.Image").fromarray(picture), colours_of(picture)
        kept = distinct(box for box in self.boxes(picture, names) if area(box.corners) <= BACKGROUND * colours.size)
        with self._lock, self._torch.inference_mode():
            masks = self._masks(image, colours, [box.corners for box in kept])
        return [
            MaskedDetection(name, colour_within(colours, mask), corners, mask, compared(score, self.min_score))
            for (score, name, corners), mask in zip(kept, masks, strict=True)
            if mask.any()
        ]

    def boxes(self, picture: Picture, names: Sequence[str]) -> list[NamedBox]:
        """Of a model with fixed labels, those whose label means one of the names."""
        with self._lock, self._torch.inference_mode():
            found = self._labelled(optional("PIL.Image").fromarray(picture), names)
        wanted = {key: name for name in reversed(names) for key in (synset_for(name), name.lower())}
        named = ((box, wanted.get(box.name.lower()) or wanted.get(synset_for(box.name))) for box in found)
        return [box._replace(name=name) for box, name in named if name]

    def _labelled(self, image: Any, names: Sequence[str]) -> list[NamedBox]:
        options = {"threshold": self.min_score, "target_sizes": [image.size[::-1]]}
        if self.is_open:
            queries = [[f"a {name}" for name in names]]
            inputs = self._processor(images=image, text=queries, return_tensors="pt", truncation=True, padding=True)
            result = self._processor.post_process_grounded_object_detection(
                self._model(**inputs.to(self._model.device)), text_labels=queries, **options
            )[0]
            labels = [label.removeprefix("a ") for label in result["text_labels"]]
        else:
            output = self._model(**self._processor(images=image, return_tensors="pt").to(self._model.device))
            result = self._processor.post_process_object_detection(output, **options)[0]
            labels = [self._model.config.id2label[label] for label in result["labels"].tolist()]
        boxes = zip(result["scores"].tolist(), labels, result["boxes"].tolist(), strict=True)
        return [NamedBox(score, label, tuple(box)) for score, label, box in boxes]

    def _masks(self, image: Any, colours: Picture, boxes: list[Corners]) -> list[Mask]:
        if not (self._segmenter and boxes):
            return [_of_one_colour(colours, corners) for corners in boxes]
        processor, model = self._segmenter
        inputs = processor(images=image, input_boxes=[list(map(list, boxes))], return_tensors="pt")
        small = model(**inputs, multimask_output=False).pred_masks
        sizes = [inputs[key] for key in ("original_sizes", "reshaped_input_sizes") if key in inputs]
        return list(processor.post_process_masks(small, *sizes)[0][:, 0].numpy())


def _of_one_colour(colours: Picture, corners: Corners) -> Mask:
    """Within a box, the pixels of its commonest colour."""
    left, top, right, bottom = (max(round(edge), 0) for edge in corners)
    mask = np.zeros(colours.shape, bool)
    inner = colours[top:bottom, left:right]
    mask[top:bottom, left:right] = inner == np.bincount(inner.ravel(), minlength=1).argmax()
    return mask
