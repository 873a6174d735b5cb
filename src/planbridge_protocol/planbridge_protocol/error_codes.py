"""The extension `action_results`: why an action failed, for programs."""

from __future__ import annotations

from enum import Enum


class ErrorCode(str, Enum):
    """Each code calls for another reaction. Where one has a subject, the feedback's `error_subject` names it."""

    REFUSED = "refused"  # a rule, a person or the stop forbids it: neither try again nor find a way round
    PERMANENT = "permanent"  # this action cannot work as things are, though another may
    TRANSIENT = "transient"  # a passing fault, such as a slip or a time-out: try again
    UNCERTAIN = "uncertain"  # its server never said how it ended: repeat it only if the scene shows it undone
    SENSOR_SILENT = "sensor_silent"  # it was waited for in vain: no other action will fare better until it is back
    UNKNOWN_THING = "unknown_thing"  # the subject is not in the robot's scene
    OUT_OF_REACH = "out_of_reach"  # drive up to the subject first
    HAND_NOT_FREE = "hand_not_free"  # put the subject down first
    NOT_HOLDING = "not_holding"  # pick the subject up first
    SHUT = "shut"  # open the subject, a door that is shut or ajar, first
    FAILED = "failed"  # the robot knows no more than that
