"""Masks from a Hugging Face detector: one with an open vocabulary, such as OWL-ViT, or one with fixed labels."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from planbridge_models.hub import loading, optional
from planbridge_models.sight.colours import Mask, Picture, colour_within, colours_of

MAX_FOUND = 50
SAME_THING = 0.5  # the overlap of two boxes, over their union
BACKGROUND = 0.8  # a box with this share of the picture is round the scenery
Corners = tuple[float, float, float, float]  # left, top, right, bottom


@dataclass(frozen=True, eq=False)
class Found:
    """`score` is 0.5 at the detector's threshold, so that those of different models can be compared."""

    name: str
    colour: str
    corners: Corners
    mask: Mask
    score: float


class PretrainedDetector:
    def __init__(self, name: str, segmenter: str | None = None, min_score: float = 0.1) -> None:
        self._min_score, self._lock = min_score, threading.Lock()
        with loading(name, "a detector") as (transformers, folder):
            open_kinds = optional("transformers.models.auto.modeling_auto").MODEL_FOR_ZERO_SHOT_OBJECT_DETECTION_MAPPING
            self._is_open = type(transformers.AutoConfig.from_pretrained(folder)) in open_kinds
            if self._is_open:
                self._processor = transformers.AutoProcessor.from_pretrained(folder)
                self._model = transformers.AutoModelForZeroShotObjectDetection.from_pretrained(folder).eval()
            else:
                self._processor = transformers.AutoImageProcessor.from_pretrained(folder)
                self._model = transformers.AutoModelForObjectDetection.from_pretrained(folder).eval()
        self._torch = optional("torch")
        self._segmenter: tuple[Any, Any] | None = None
        if segmenter:
            with loading(segmenter, "a SAM segmenter") as (transformers, folder):
                model = transformers.AutoModelForMaskGeneration.from_pretrained(folder).eval()
                self._segmenter = transformers.AutoProcessor.from_pretrained(folder), model

    def find(self, picture: Picture, names: Sequence[str]) -> list[Found]:
        """The likeliest first."""
        if not names:
            return []
        image, colours = optional("PIL.Image").fromarray(picture), colours_of(picture)
        with self._lock, self._torch.inference_mode():
            kept: list[tuple[float, str, Corners]] = []
            for box in sorted(self._boxes(image, names), reverse=True):
                is_background = _area(box[2]) > BACKGROUND * colours.size
                if (
                    len(kept) < MAX_FOUND
                    and not is_background
                    and all(_overlap(box[2], other[2]) < SAME_THING for other in kept)
                ):
                    kept.append(box)
            masks = self._masks(image, colours, [corners for *_, corners in kept])
        return [
            Found(name, colour_within(colours, mask), corners, mask, self._compared(score))
            for (score, name, corners), mask in zip(kept, masks, strict=True)
            if mask.any()
        ]

    def _compared(self, score: float) -> float:
        return 0.5 + 0.5 * (score - self._min_score) / max(1 - self._min_score, 1e-6)

    def _boxes(self, image: Any, names: Sequence[str]) -> list[tuple[float, str, Corners]]:
        options = {"threshold": self._min_score, "target_sizes": [image.size[::-1]]}
        if self._is_open:
            queries = [[f"a {name}" for name in names]]
            inputs = self._processor(images=image, text=queries, return_tensors="pt", truncation=True, padding=True)
            result = self._processor.post_process_grounded_object_detection(
                self._model(**inputs), text_labels=queries, **options
            )[0]
            labels = [label.removeprefix("a ") for label in result["text_labels"]]
        else:
            output = self._model(**self._processor(images=image, return_tensors="pt"))
            result = self._processor.post_process_object_detection(output, **options)[0]
            labels = [self._model.config.id2label[label] for label in result["labels"].tolist()]
        wanted = {name.lower(): name for name in names}
        boxes = zip(result["scores"].tolist(), labels, result["boxes"].tolist(), strict=True)
        return [(score, wanted[label.lower()], tuple(box)) for score, label, box in boxes if label.lower() in wanted]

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


def _area(corners: Corners) -> float:
    return max(corners[2] - corners[0], 0) * max(corners[3] - corners[1], 0)


def _overlap(a: Corners, b: Corners) -> float:
    shared = _area((max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])))
    return shared / max(_area(a) + _area(b) - shared, 1e-9)
