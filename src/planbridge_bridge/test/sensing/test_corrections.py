"""Which piece "this" is, and what a correction leaves of the running bridge's own knowledge."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from planbridge_bridge.config.robot_file import read_config
from planbridge_bridge.errors import SkillError
from planbridge_bridge.sensing.corrections import correct
from planbridge_bridge.skills.name_this import faced
from planbridge_bridge.store.home_edits import Edit
from planbridge_bridge.store.home_files import HomeFiles
from planbridge_bridge.world import FloorMap, WorldState
from planbridge_scene.furniture import Furniture
from planbridge_scene.geometry import Pose
from planbridge_scene.scene import Scene


def piece(x, y):
    return Furniture(at=(x, y), size=(0.5, 0.5, 0.5))


def this(name="bob", kind="furniture", floor_map=None, **spots):
    scene = Scene({it: it.rstrip("_12") for it in spots})
    furniture = {it: piece(*at) for it, at in spots.items()}
    near = frozenset(it for it, at in spots.items() if np.hypot(*at) < 1.2)
    return faced(WorldState(Pose(), {}, {}, furniture, {}, {}, floor_map, scene, near), kind, name)


def test_this_is_the_piece_ahead_and_not_a_nearer_one_behind():
    assert this(table=(1.5, 0), sofa=(-0.6, 0), desk=(0, 0.7), bed=(2.4, 0)) == "table"


def test_of_two_pieces_ahead_the_words_may_tell_which():
    both = {"table": (1, 0.4), "chair": (1, -0.4)}
    assert this("coffee_table", **both) == "table" and this(kind="chair", **both) == "chair"
    with pytest.raises(SkillError, match="both the"):
        this(**both)
    with pytest.raises(SkillError, match="more than one table"):
        this("coffee_table", table_1=(1, 0.4), table_2=(1, -0.4))


def test_the_table_beside_the_robot_is_sooner_the_coffee_table_than_a_cabinet_across_the_room():
    assert this("coffee_table", table=(0, -0.9), cabinet=(2, 0)) == "table"
    assert this("coffee_table", table_1=(0, -0.9), table_2=(2, 0)) == "table_2"
    with pytest.raises(SkillError, match="both the"):
        this("coffee_table", table=(0, -0.9), cabinet=(0.9, 0))


def test_nothing_far_off_or_behind_a_wall_is_faced():
    cells = np.zeros((80, 80), np.int8)
    cells[:, 50:52] = 100
    for spots in ({"table": (3.5, 0)}, {"table": (1.5, 0), "floor_map": FloorMap(Pose.at(-2, -2, 0), 0.05, cells)}):
        with pytest.raises(SkillError, match="I face no furniture"):
            this(**spots)


def test_a_correction_keeps_what_the_sensors_have_shown_and_files_a_piece_that_only_they_know(tmp_path):
    (path := tmp_path / "robot.yaml").write_text("robot: {id: r}\nfurniture: {desk: {at: [0, 0], size: [1, 1, 1]}}")
    files = HomeFiles(config := read_config(path))
    live = replace(files.read(), furniture={"desk": piece(0.4, 0), "seen_1": piece(3, 3), "seen_2": piece(5, 5)})
    senses = SimpleNamespace(home_files=files, floor_plan=live)
    senses.set_floor_plan = lambda plan, renamed: setattr(senses, "floor_plan", plan)
    correct(senses, config.safety, Edit(section="furniture", name="desk", new_name="bureau"))
    correct(senses, config.safety, Edit(section="furniture", name="seen_1", new_name="stool"))
    places = {name: it.at for name, it in senses.floor_plan.furniture.items()}
    assert places == {"bureau": (0.4, 0), "stool": (3, 3), "seen_2": (5, 5)}
    assert set(HomeFiles(read_config(path)).read().furniture) == {"bureau", "stool"}
