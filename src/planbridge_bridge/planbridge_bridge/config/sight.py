"""Our own detector, for a robot that has none."""

from __future__ import annotations

from pydantic import Field, PositiveFloat, model_validator

from planbridge_bridge.config.perception import Label
from planbridge_bridge.config.values import Name, RosName
from planbridge_scene.yaml_file import Settings, mistake


class Sight(Settings):
    """What `planbridge detect` looks for. List its `topic` under `perception.detections` too."""

    camera: Name = Field(description="One of `perception.cameras`, with `image`, `depth` and `info`.")
    topic: RosName = Field("sight/detections", description="Where the `Detection3DArray` is published.")
    things: dict[Label, tuple[PositiveFloat, PositiveFloat, PositiveFloat] | None] = Field(
        min_length=1,
        max_length=100,
        description="The names to look for, each with its length, width and height if they are known.",
    )
    detector: str | None = Field(
        None, description="A Hugging Face detector, by name or folder. Default: tell things by colour and size."
    )
    segmenter: str | None = Field(
        None, description="A SAM model that turns the detector's boxes into masks. Default: colour does that."
    )
    min_score: float = Field(0.1, gt=0, le=1, description="The least score of the detector's boxes.")

    @model_validator(mode="after")
    def _can_name_what_it_finds(self) -> Sight:
        if not self.detector:
            if self.segmenter:
                raise mistake("a segmenter needs a `detector`", "segmenter")
            for name in (name for name, size in self.things.items() if size is None):
                raise mistake("without a `detector`, each thing needs its size", "things", name)
        return self
