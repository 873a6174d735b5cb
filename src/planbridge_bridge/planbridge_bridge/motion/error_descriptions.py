"""The error codes of Nav2 and MoveIt, in words."""

from __future__ import annotations

from typing import Any

from moveit_msgs.msg import MoveItErrorCodes

# Those of nav2_msgs' FollowPath (100 on), ComputePathToPose (200 on), the behaviours (700 on) and docking (900 on).
_NAV2 = {
    100: "the controller failed",
    101: "the controller's name is not valid",
    102: "the controller could not look up a transform",
    103: "the path is not valid",
    104: "the controller ran out of patience",
    105: "the robot made no progress; the way may be blocked",
    106: "the controller found no safe command; the way may be blocked",
    107: "the controller timed out",
    200: "the path planner failed",
    201: "the path planner's name is not valid",
    202: "the path planner could not look up a transform",
    203: "the robot is outside the map",
    204: "the goal is outside the map",
    205: "the robot stands in an obstacle",
    206: "the goal is occupied",
    207: "the path planner timed out",
    208: "there is no path to the goal",
    **dict.fromkeys((701, 711, 721), "it took too long"),
    **dict.fromkeys((702, 712, 722), "the behaviour could not look up a transform"),
    **dict.fromkeys((703, 714, 723), "something is in the way"),
    901: "its database has no dock of that `id`",
    902: "it has no dock of that `type`",
    903: "it found no way to the dock",
    904: "it does not detect the dock",
    905: "it could not steer the robot; the way may be blocked",
    906: "the battery did not begin to charge",
}
NOTHING_PLANS = (
    "MoveIt cannot even plan to where the hand is, and its own log says why: the arm may touch an obstacle or be past "
    "a joint limit, or `group`, `tool_frame`, `pipeline` or the acceleration limits may be wrong"
)


def describe_nav2_error(
    result: Any, otherwise: str = "it gave no reason; another goal may have taken its place"
) -> str:
    """Humble's result has no fields at all."""
    code, said = getattr(result, "error_code", 0), getattr(result, "error_msg", "")
    if not code:
        return said or otherwise
    return f"{_NAV2.get(code, 'it failed')} (code {code}{', ' + said if said else ''})"


def describe_moveit_error(code: int) -> str:
    """A `MoveItErrorCodes` value as a phrase for an error message, with its number."""
    if code == MoveItErrorCodes.FAILURE:
        return f"no motion was found (code {code})"
    names = [name for name in dir(MoveItErrorCodes) if name.isupper() and getattr(MoveItErrorCodes, name) == code]
    return f"{names[0].lower().replace('_', ' ') if names else 'unknown error'} (code {code})"
