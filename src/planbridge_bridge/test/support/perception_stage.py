"""A small kitchen whose truth a test sets by hand, and a belief that is shown it frame by frame."""

import math
import random
from dataclasses import replace

import numpy as np

from planbridge_bridge.config.floor_plan import FloorPlan
from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.perception.belief import Belief
from planbridge_bridge.perception.description import Description
from planbridge_bridge.perception.look import Look, Sighting
from planbridge_bridge.perception.view import Lens, View
from planbridge_scene.geometry import Box, Pose, point, rotation_about

ARM = {
    "group": "arm",
    "tool_frame": "tool",
    "home": "home",
    "gripper": {"action": "grip", "joint": "finger", "open": 0.05, "max_width": 0.1},
}
KITCHEN = {
    "robot": {"id": "test"},
    "base": {},
    "arms": {"arm": ARM},
    "rooms": {"kitchen": {"corners": [[-3, -3], [3, 3]]}, "hall": {"corners": [[3, -3], [6, 3]]}},
    "places": {"dock": {"at": [-2, -2]}},
    "furniture": {
        "kitchen table": {"at": [1, 0], "facing_deg": 180, "size": [0.6, 1.2, 0.7], "underside": 0.65},
        "fridge.n.01_1": {
            "at": [0, 2],
            "facing_deg": -90,
            "size": [0.5, 0.5, 1.4],
            "inside": {"floor": 0.7},
            "door": {"hinge": "left", "handle_height": 1.0},
        },
        "bin": {"at": [-1.5, 0], "size": [0.4, 0.4, 0.6], "inside": {"opens": "top"}},
        "drawer": {
            "at": [0, -2],
            "facing_deg": 90,
            "size": [0.5, 0.5, 0.8],
            "inside": {"floor": 0.6, "ceiling": 0.76},
            "drawer": {"handle_height": 0.7, "travel": 0.3},
        },
    },
}
TABLE, FRIDGE, APPLE = "kitchen_table", "fridge.n.01_1", "apple.n.01_1"
LENS = Lens((640, 480), (300, 300), (320, 240), (0.3, 2.5))
OPTICAL = np.array([[0.0, 0, 1], [-1, 0, 0], [0, -1, 0]])
HEAD = Pose(np.array([0, 0, 1.6]), rotation_about((0, 1, 0), math.radians(35)) @ OPTICAL)


def thing(category, x, y, bottom=0.7, size=(0.07, 0.07, 0.07), colour=None):
    return Sighting(f"{category}.n.01", Box((x, y, bottom + size[2] / 2), size), colour)


def person(x, y):
    return thing("person", x, y, 0, (0.3, 0.5, 1.7))


class Stage:
    def __init__(self, camera=False, noise=0.0, miss_rate=0.0, seed=0, **changes):
        self.config = Config.model_validate({**KITCHEN, **changes})
        self.belief = Belief(self.config, FloorPlan.of(self.config))
        self.description = Description(self.config, self.belief, can_look=True)
        self.things, self.openings = [], {FRIDGE: 0.0, "drawer": 0.0}
        self.base, self.tool, self.width, self.time = Pose(), Pose.at(0.1, 0, 0.3), 0.1, 100.0
        self.joints = []
        self.camera, self.noise, self.miss_rate, self.random = camera, noise, miss_rate, random.Random(seed)

    def look(self):
        view = View(self.base @ HEAD, LENS)

        def detected(box):
            if self.random.random() < self.miss_rate or (self.camera and not view.frames(box.center)[0]):
                return None
            return replace(box, center=tuple(x + self.random.gauss(0, self.noise) for x in box.center))

        pieces = self.config.furniture
        handles = [Box(point(pieces[n].handle(o).position), (0.02, 0.02, 0.1)) for n, o in self.openings.items()]
        return Look(
            "eye",
            self.time,
            [replace(sighting, box=box) for sighting in self.things if (box := detected(sighting.box))],
            [box for handle in handles if (box := detected(handle))],
            view if self.camera else "everywhere",
            self.base,
            {"arm": self.tool},
            limbs=lambda: [np.array([self.tool.position, *self.joints])],
        )

    def run(self, frames=1, looking=True):
        for _ in range(frames):
            self.time += 0.05
            self.belief.feel("arm", self.time, self.width, self.tool)
            if looking:
                self.belief.see(self.look())
        return self

    def settle(self):
        """Run as long as a skill would wait. Returns the number of frames."""
        since, frames = self.time, 0
        while not (self.belief.tracker("eye").has_settled(since) and self.belief.grips["arm"].touch.at_rest):
            self.run()
            frames += 1
            assert frames < 100
        return frames

    def show(self, *things):
        self.things = list(things)
        self.settle()
        return self

    def grasp(self, where, width=0.07, aim=APPLE):
        """`aim` is what a skill says that it aims at; False for no hint."""
        self.tool = Pose.at(*where)
        self.run(2)
        if aim is not False:
            self.belief.grips["arm"].aim(aim, self.time)
        self.width = width
        return self.run(2)

    @property
    def scene(self):
        return self.description.scene({})

    @property
    def facts(self):
        return self.scene.facts

    @property
    def names(self):
        return set(self.description.things())

    @property
    def held(self):
        return held.name if (held := self.belief.grips["arm"].held) else None

    def position(self, name):
        return self.description.things()[name].box.center
