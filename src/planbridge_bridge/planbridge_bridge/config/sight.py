"""Our own detector, for a robot that has none."""

from __future__ import annotations

from pydantic import Field, PositiveFloat, model_validator

from planbridge_bridge.config.perception import Label
from planbridge_bridge.config.values import Name, RosName
from planbridge_scene.yaml_file import Settings, mistake

DEFAULT_TOPIC = "sight/detections"
DEFAULT_MODEL = "google/owlvit-base-patch32"


class SightConfig(Settings):
    """What `planbridge detect` looks for. List its `topic` under `perception.detections` too.

    Without `things` it is the built-in detector, which starts with the bridge.
    """

    camera: Name = Field(description="One of `perception.cameras`, with `image`, `depth` and `info`.")
    topic: RosName = Field(
        DEFAULT_TOPIC, description="Where it publishes: a `Detection2DArray`, or with `things` a `Detection3DArray`."
    )
    things: dict[Label, tuple[PositiveFloat, PositiveFloat, PositiveFloat] | None] = Field(
        {},
        max_length=100,
        description="The only names to look for, each with its length, width and height if they are known.",
    )
    detector: str | None = Field(
        None,
        description="A Hugging Face detector, by name or folder. "
        "Default: OWL-ViT, or with `things`, tell them by colour and size.",
    )
    segmenter: str | None = Field(
        None, description="A SAM model that turns the detector's boxes into masks. Default: colour does that."
    )
    min_score: float = Field(
        0.1,
        gt=0,
        le=1,
        description="The least score of the detector's boxes. Without `things`, 0.7 for a model with fixed labels.",
    )

    @model_validator(mode="after")
    def _can_name_what_it_finds(self) -> SightConfig:
        if self.segmenter and not self.things:
            raise mistake("a segmenter needs `things`", "segmenter")
        if not self.detector:
            if self.segmenter:
                raise mistake("a segmenter needs a `detector`", "segmenter")
            for name in (name for name, size in self.things.items() if size is None):
                raise mistake("without a `detector`, each thing needs its size", "things", name)
        return self
