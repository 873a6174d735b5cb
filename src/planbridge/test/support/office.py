"""Names in the built-in office, and what the simulator's truth says of it."""

import math

LEADER, AT_THE_DESK, WAVING, AT_THE_BENCH = (f"person.n.01_{number}" for number in range(1, 5))
KITCHEN_SPOT = (4.5, 4.2)  # to which the leader walks


def spot_of(truth, name="robot"):
    return (truth["robot"]["x"], truth["robot"]["y"]) if name == "robot" else tuple(truth["people"][name]["at"])


def gap(truth, person):
    return math.dist(spot_of(truth), spot_of(truth, person))


def result_of(rig, action):
    """Of a planner that has listed `action_results`."""
    rig.planner.send(action)
    feedback = rig.planner.expect("action_feedback")
    assert feedback["status"] == "success", feedback["error_message"]
    return feedback["result"][0]


def with_extensions(rig, *extensions):
    rig.planner.extensions = list(extensions)
    rig.planner.forget()
    rig.planner.cut()
    rig.planner.expect("send_env")
