"""What the arm's planner is told to avoid."""

import pytest
from perception_stage import APPLE, Stage, thing

from planbridge_bridge.motion.planning_scene import obstacles
from planbridge_bridge.world import Hand, WorldState
from planbridge_scene.geometry import Pose


@pytest.mark.parametrize("depth", [0.005, 0.02, 0.03])
def test_a_neighbour_that_seems_to_reach_into_a_held_thing_does_not_pin_it(depth):
    stage = Stage().show(thing("apple", 1, 0), thing("carton", 1, 0.085 - depth, size=(0.1, 0.1, 0.25)))
    things = stage.description.things()
    hands = {"arm": Hand(Pose(), 0.07, APPLE)}
    world = WorldState(Pose(), hands, things, {}, {}, {}, None, stage.scene, frozenset())
    (carton,) = obstacles(stage.config, world)["carton.n.01_1"]
    assert carton.floor_gap(things[APPLE].box) == pytest.approx(0, abs=1e-6)
