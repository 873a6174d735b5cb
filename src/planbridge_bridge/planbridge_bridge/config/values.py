"""Kinds of value that several sections of the configuration share."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, ValidationInfo

from planbridge_scene.names import scene_name


def _name(words: str) -> str:
    name = scene_name(words)
    if not re.fullmatch(r"\w[\w.-]*", name):
        raise ValueError("a name is made of letters, digits, spaces and _ . - '")
    return name


def _ros_name(name: str) -> str:
    if not re.fullmatch(r"(~/|/)?[A-Za-z_]\w*(/[A-Za-z_]\w*)*", name, re.ASCII):
        raise ValueError("a ROS name is made of letters, digits and _, with / between its parts")
    return name


def _beside_the_file(path: Path, info: ValidationInfo) -> Path:
    return Path((info.context or {}).get("folder", ".")) / path.expanduser()


def _existing(path: Path) -> Path:
    if not path.is_file():
        raise ValueError(f"there is no file {path}")
    return path


Name = Annotated[str, AfterValidator(_name)]
RosName = Annotated[str, AfterValidator(_ros_name)]
Frame = Annotated[str, AfterValidator(lambda frame: frame.lstrip("/"))]
NewPath = Annotated[Path, AfterValidator(_beside_the_file)]
FilePath = Annotated[NewPath, AfterValidator(_existing)]
