"""The observers that a configuration asks for."""

from __future__ import annotations

from collections.abc import Iterator
from importlib.metadata import entry_points
from typing import Any

from pydantic import ValidationError

from planbridge_bridge.config.perception import DetectorConfig
from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.errors import ConfigError
from planbridge_bridge.observer import ENTRY_POINT_GROUP, Observer
from planbridge_bridge.observers.adapter import Adapter
from planbridge_bridge.observers.adapters.mapped import Mapped
from planbridge_bridge.observers.adapters.vision import Vision2D, Vision3D
from planbridge_bridge.observers.adapters.yolo import Yolo
from planbridge_bridge.observers.detections import DetectionObserver
from planbridge_bridge.observers.tags import Tags
from planbridge_bridge.ros.interfaces import FieldError
from planbridge_bridge.sensing.sensors import Sensors
from planbridge_scene.yaml_file import suggest

ADAPTERS: dict[str, type[Adapter]] = {
    "Detection3DArray": Vision3D,
    "Detection2DArray": Vision2D,
    "DetectionArray": Yolo,
}


def enabled_observers(config: Config, sensors: Sensors) -> Iterator[tuple[str, Observer]]:
    """Each with the name under which its health is reported."""
    settings = config.perception
    for index, detector in enumerate(settings.detections):
        name = f"detector {sensors.node.resolve_topic_name(detector.topic)}"
        yield name, DetectionObserver(sensors, detector, adapter_for(detector, index))
    if settings.tags:
        yield "tags", Tags(sensors, settings.tags)
    for name, options in settings.observers.items():
        yield f"observer {name}", _plug_in(name, options or {}, sensors)


def adapter_for(detector: DetectorConfig, index: int) -> Adapter:
    """The adapter for entry `index` of `perception.detections`. Raises ConfigError for a bad type or field."""
    where = ("perception", "detections", index)
    try:
        return (Mapped if detector.fields else ADAPTERS[detector.full_type.split("/")[-1]])(detector)
    except FieldError as error:
        raise ConfigError(str(error), *where, "fields", *error.path) from None
    except ValueError as error:
        raise ConfigError(str(error), *where, "type") from None


def _plug_in(name: str, options: dict[str, Any], sensors: Sensors) -> Observer:
    where = ("perception", "observers", name)
    installed = {entry.name: entry for entry in entry_points(group=ENTRY_POINT_GROUP)}
    if name not in installed:
        raise ConfigError(f"no observer '{name}' is installed; {suggest(name, installed)}", *where)
    try:
        kind = installed[name].load()
    except Exception as error:
        raise ConfigError(f"{installed[name].value} cannot be loaded: {error}", *where) from error
    if not (isinstance(kind, type) and issubclass(kind, Observer)):
        raise ConfigError(f"{installed[name].value} is not a subclass of Observer", *where)
    try:
        checked = kind.Options.model_validate(options)
    except ValidationError as invalid:
        problem = invalid.errors()[0]
        raise ConfigError(
            problem["msg"], *where, *problem["loc"], *problem.get("ctx", {}).get("location", ())
        ) from None
    return kind(sensors, checked)
