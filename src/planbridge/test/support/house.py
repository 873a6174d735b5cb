"""Names in the built-in house, and for each skill a way to use it there."""

import math
from dataclasses import dataclass

from planbridge_scene.bddl import read_bddl
from planbridge_scene.goals import holds, read_goal
from planbridge_scene.scene import RobotState

APPLE, BREAD, CARROT, BANANA = "apple.n.01_1", "bread.n.01_1", "carrot.n.03_1", "banana.n.02_1"
BOWL, MILK, SPONGE, JUICE, ORANGE = (
    "bowl.n.01_1",
    "milk.n.01_1",
    "sponge.n.01_1",
    "orange_juice.n.01_1",
    "orange.n.01_1",
)
COUNTER, FRIDGE, BIN, TABLE = "countertop.n.01_1", "fridge.n.01_1", "garbagecan.n.01_1", "dining_table.n.01_1"
DRAWER, LAMP, PERSON, SOFA, DESK = "drawer.n.01_1", "lamp.n.02_1", "person.n.01_1", "sofa.n.01_1", "desk.n.01_1"
STUDY_FLOOR = "floor.n.01_3"
NAV2, EXECUTE, PLAN, GRIPPER = "navigate_to_pose", "execute_trajectory", "move_action", "gripper_controller/gripper_cmd"
CONTROLLER = "arm_controller/follow_joint_trajectory"


def arm_joints(truth):
    names = ("lift", "shoulder", "elbow", "wrist")
    return {name: position for name, position in truth["robot"]["joints"].items() if name.startswith(names)}


def fetch(thing):
    return f"navigate({thing})", f"pick({thing})"


@dataclass(frozen=True)
class Use:
    before: tuple[str, ...]
    action: str
    goal: str  # by the simulator's truth
    server: str = EXECUTE


USES = {
    "navigate": Use(("navigate(kitchen)",), f"navigate({TABLE})", f"(visited {TABLE})", NAV2),
    "look_at": Use((f"navigate({COUNTER})",), f"look_at({SOFA})", f"(facing {SOFA})", NAV2),
    "pick": Use((f"navigate({APPLE})",), f"pick({APPLE})", f"(grasped {APPLE})"),
    "place_on": Use((*fetch(APPLE), f"navigate({SOFA})"), f"place_on({APPLE}, {SOFA})", f"(ontop {APPLE} {SOFA})"),
    "place_inside": Use(
        (*fetch(BREAD), f"navigate({BIN})"), f"place_inside({BREAD}, {BIN})", f"(inside {BREAD} {BIN})"
    ),
    "place_next_to": Use(
        (*fetch(APPLE), f"navigate({BANANA})"), f"place_next_to({APPLE}, {BANANA})", f"(nextto {APPLE} {BANANA})"
    ),
    "give": Use((*fetch(APPLE), f"navigate({PERSON})"), f"give({APPLE}, {PERSON})", f"(has {PERSON} {APPLE})"),
    "push": Use((f"navigate({APPLE})",), f"push({APPLE}, {BREAD})", f"(nextto {APPLE} {BREAD})"),
    "open": Use((f"navigate({FRIDGE})",), f"open({FRIDGE})", f"(open {FRIDGE})"),
    "close": Use((f"navigate({DRAWER})", f"open({DRAWER})"), f"close({DRAWER})", f"(not (open {DRAWER}))"),
    "toggle_on": Use((f"navigate({LAMP})",), f"toggle_on({LAMP})", f"(toggled_on {LAMP})"),
    "toggle_off": Use((f"navigate({LAMP})", f"toggle_on({LAMP})"), f"toggle_off({LAMP})", f"(not (toggled_on {LAMP}))"),
}


def is_true(rig, goal):
    truth = rig.sim.truth()
    scene, robot = read_bddl(truth["bddl"]), truth["robot"]
    near = []
    for name, piece in rig.settings["furniture"].items():
        x, y = piece["at"][0] - robot["x"], piece["at"][1] - robot["y"]
        near += [name] * (math.hypot(x, y) < 1.3)
        if abs(math.remainder(math.atan2(y, x) - robot["yaw"], math.tau)) < 0.3:
            scene.facts.add(("facing", name))
    return holds(read_goal(goal), scene, RobotState(grasp=tuple(truth["held"]), near=tuple(near)))
