"""The simulator's own Fast DDS profile, with which its camera outlives a killed subscriber."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

PROFILE = "FASTRTPS_DEFAULT_PROFILES_FILE"
USERS_CHOICES = (PROFILE, "FASTDDS_DEFAULT_PROFILES_FILE", "FASTDDS_BUILTIN_TRANSPORTS")
WITH_FAST_DDS_2 = ("humble", "iron", "jazzy")  # version 3 has other tags


def own_profile(environ: Mapping[str, str]) -> dict[str, str]:
    """The variables that select it, or none if the user has configured Fast DDS."""
    is_configured = any(environ.get(name) for name in USERS_CHOICES)
    return {} if is_configured else profile_for(environ, Path(__file__).with_suffix(".xml"))


def profile_for(environ: Mapping[str, str], file: Path) -> dict[str, str]:
    """The variable that selects a file, or none if this ROS could not read it."""
    return {PROFILE: str(file)} if environ.get("ROS_DISTRO") in WITH_FAST_DDS_2 else {}
