"""Nav2 and MoveIt together, on errands in the simulator's house with the demo's own configuration."""

import pytest
from contract_servers import SIM_TIME, at_rest, rig_in, start_moveit, start_nav2

pytestmark = [pytest.mark.ci, pytest.mark.timeout(1200)]

FRIDGE, BIN, DRAWER, LAMP = "fridge.n.01_1", "garbagecan.n.01_1", "drawer.n.01_1", "lamp.n.02_1"
APPLE, BREAD, SPONGE, DESK = "apple.n.01_1", "bread.n.01_1", "sponge.n.01_1", "desk.n.01_1"
ERRANDS = {
    "fridge": (
        [
            *(f"navigate({FRIDGE})", f"open({FRIDGE})", f"navigate({APPLE})", f"pick({APPLE})"),
            *(f"navigate({FRIDGE})", f"place_inside({APPLE}, {FRIDGE})", f"close({FRIDGE})"),
        ],
        [f"(inside {APPLE} {FRIDGE})", f"(not (open {FRIDGE}))"],
    ),
    "bin": (
        [f"navigate({BREAD})", f"pick({BREAD})", f"navigate({BIN})", f"place_inside({BREAD}, {BIN})"],
        [f"(inside {BREAD} {BIN})"],
    ),
    "drawer": (
        [
            *(f"navigate({DRAWER})", f"open({DRAWER})", f"pick({SPONGE})"),
            *(f"navigate({DESK})", f"place_on({SPONGE}, {DESK})"),
        ],
        [f"(ontop {SPONGE} {DESK})"],
    ),
    "lamp": ([f"navigate({LAMP})", f"toggle_on({LAMP})"], [f"(toggled_on {LAMP})"]),
}


@pytest.fixture(scope="module")
def rig(backend, tmp_path_factory, real):
    with rig_in(tmp_path_factory.mktemp(f"errands_{backend}"), real, "house") as rig:
        moveit = start_moveit(rig, backend)
        start_nav2(rig)
        rig.start_bridge(SIM_TIME, moveit=moveit)
        yield rig


@pytest.mark.parametrize("errand", ERRANDS)
def test_an_errand_is_done_without_touching_anything_else(rig, errand):
    actions, facts = ERRANDS[errand]
    earlier = rig.sim.truth()["collisions"]
    for action in actions:
        rig.planner.succeed(action)
        assert rig.sim.truth()["collisions"] == earlier, action
    scene = at_rest(rig)["bddl"]
    assert [fact for fact in facts if fact not in scene] == []
