"""The frames, and the settings of the mobile base."""

from __future__ import annotations

import math
import re

from planbridge_bridge.bring_up.commented_yaml import Section, guess, rounded
from planbridge_bridge.bring_up.draft.survey import GraphSnapshot, first_of
from planbridge_bridge.bring_up.graph import named
from planbridge_bridge.bring_up.server_checks import NAVIGATE
from planbridge_bridge.config.base_skills import BatteryConfig, BehaviorsConfig, DockConfig

BEHAVIORS = {"drive_on_heading": "DriveOnHeading", "backup": "BackUp", "spin": "Spin"}
BEYOND_NAV2 = 0.1  # the localisation may still shift after Nav2 has judged the arrival


def frames_of(survey: GraphSnapshot) -> Section:
    """Map and base are above and below the odometry's frame. A fixed arm stands on the root of its URDF."""
    model, parents = survey.model, survey.moving
    above = next((parent for child, parent in (survey.fixed | parents).items() if "odom" in child), None)
    below = next((child for child, parent in parents.items() if "odom" in parent), None)
    if survey.names(NAVIGATE):
        frames: Section = {"map": above or guess("map", "the robot is not localised yet"), "base": below or "base_link"}
        if {"base_footprint", frames["base"]} <= model.links:
            floor = (model.pose_of(frames["base"]).inverse() @ model.pose_of("base_footprint")).position[2]
            frames |= {"floor_z": rounded(floor)} if abs(floor) > 0.005 else {}
        return frames
    roots = [joint for joint in model.joints.values() if not model.above(joint.parent)]
    if len(roots) == 1 and roots[0].parent == "world" and not roots[0].moves:
        foot = roots[0].child
    else:
        foot = roots[0].parent if roots else next((it for it in parents.values() if it not in parents), "base_link")
    foot = below or foot
    floor_z = guess(0, "where the floor is in the map frame: -0.75 for an arm on a table")
    return {"map": guess(survey.ancestry(foot)[-1], "it must be fixed, with z up"), "base": foot, "floor_z": floor_z}


def base_of(survey: GraphSnapshot) -> Section:
    """Draft the `base` section from Nav2's actions, topics and parameters. Empty if Nav2 is not running."""
    if not (actions := survey.names(NAVIGATE)):
        if any("odom" in parent for parent in survey.moving.values()):
            survey.left_out.append("the mobile base: no NavigateToPose action is offered; start Nav2")
        return {}
    grids = [name for name in survey.names("nav_msgs/msg/OccupancyGrid") if "costmap" not in name]
    base = {
        **first_of("action", actions),
        **first_of("map_topic", grids),
        **first_of("speed_limit_topic", named(survey.heard, "nav2_msgs/msg/SpeedLimit")),
        "radius": _radius(survey),
    }
    if tolerance := survey.nav2.get("xy_goal_tolerance"):
        base["arrival_tolerance"] = rounded(tolerance + BEYOND_NAV2)
    behaviors = {key: survey.names(f"nav2_msgs/action/{kind}") for key, kind in BEHAVIORS.items()}
    docking = {"action": survey.names("irobot_create_msgs/action/Dock")}
    docking |= {"undock_action": survey.names("irobot_create_msgs/action/Undock")}
    docking |= {"status_topic": survey.names("irobot_create_msgs/msg/DockStatus")}
    usual_dock = dict(zip(docking, (*DockConfig().actions, DockConfig().status_topic), strict=True))
    if not docking["action"] and (servers := survey.names("nav2_msgs/action/DockRobot")):
        survey.left_out.append(f"{servers[0]}: for docking, give `base.dock` its `server: nav2` and the dock's `id`")
    parts = {
        "behaviors": _unusual(behaviors, BehaviorsConfig().model_dump()),
        "dock": _unusual(docking, usual_dock),
        "battery": _unusual({"topic": survey.names("sensor_msgs/msg/BatteryState")}, BatteryConfig().model_dump()),
    }
    return base | {key: part for key, part in parts.items() if part}


def _radius(survey: GraphSnapshot) -> object:
    """In Nav2 a footprint overrides the radius."""
    numbers = [float(it) for it in re.findall(r"-?\d*\.?\d+", str(survey.nav2.get("footprint") or ""))]
    if len(numbers) >= 6:
        return rounded(max(map(math.hypot, numbers[::2], numbers[1::2])))
    return survey.nav2.get("robot_radius") or guess(0.3, "of a circle round the footprint")


def _unusual(offered: dict[str, list[str]], usual: Section) -> Section:
    found: Section = {}
    for key, names in offered.items():
        found |= {} if usual[key] in names else first_of(key, names)
    return found
