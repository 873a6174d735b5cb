"""What moveit_py is given, but does not hand out again."""

from __future__ import annotations

from pathlib import Path

import yaml


def urdf_in(params_file: Path) -> str:
    """The `robot_description` of a ROS parameter file, under whichever node and namespace; or nothing."""
    sections = [yaml.safe_load(params_file.read_bytes())]
    for section in sections:
        if isinstance(section, dict):
            if isinstance(urdf := section.get("robot_description"), str):
                return urdf
            sections += section.values()
    return ""
