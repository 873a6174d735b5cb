"""The town as a Gymnasium environment. Values marked as the original's were read from MetaGPT's class."""

import asyncio
import copy
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from planbridge_sim.town import EnvAction, EnvActionType, EnvObsParams, EnvObsType, TownArrayEnv, TownEnv
from planbridge_sim.town.assets import OWN_TOWN
from planbridge_sim.town.drawing import ACTIVE

PIANO, ADDRESS = (25, 3), "Millbrook:Corner Cafe:cafe:piano"
IDLE, PLAYED = (ADDRESS, None, None, None), (ADDRESS, "is", "played", "a waltz")
VISIT = ("resident_1", "is", "listening", None)


@pytest.fixture
def env():
    return TownEnv()


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(OWN_TOWN / "matrix", tmp_path / "town")


def act(env, kind, **fields):
    observation, *rest = env.step(EnvAction(action_type=EnvActionType[kind], coord=PIANO, **fields))
    assert rest == [1.0, False, False, {}]
    return observation["tiles"][PIANO[1]][PIANO[0]]["events"]


def look(env, kind, coord=PIANO, **fields):
    return env.observe(EnvObsParams(obs_type=EnvObsType[kind], coord=coord, **fields))


def test_it_imports_without_ros():
    code = "import sys; sys.modules['rclpy'] = None; from planbridge_sim.town import TownEnv; TownEnv().reset()"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_shipped_town_is_what_its_drawing_makes(tmp_path, env):
    runpy.run_path(str(Path(__file__).parents[2] / "tools" / "build_town.py"))["write_town"](tmp_path)
    assert TownEnv(tmp_path).observe() == env.observe()


def test_a_tile_tells_its_address_and_its_events(env):
    assert look(env, "GET_TITLE") == {
        "world": "Millbrook",
        "sector": "Corner Cafe",
        "arena": "cafe",
        "game_object": "piano",
        "spawning_location": "",
        "collision": False,
        "events": {IDLE},
    }
    paths = [look(env, "TILE_PATH", level=level) for level in ("world", "sector", "arena", "game_object", "")]
    assert paths == ["Millbrook", "Millbrook:Corner Cafe", "Millbrook:Corner Cafe:cafe", ADDRESS, ADDRESS]
    assert look(env, "TILE_PATH", (1, 1)) == "Millbrook:::"
    assert look(env, "NONE")["address_tiles"][ADDRESS] == {PIANO}


def test_neighbours_come_by_column_and_never_from_the_last_row_or_column(env):
    assert look(env, "TILE_NBR", (0, 0), vision_radius=1) == [(0, 0), (0, 1), (1, 0), (1, 1)]
    assert look(env, "TILE_NBR", (43, 25), vision_radius=1) == [(42, 24)]
    assert look(env, "TILE_NBR", vision_radius=-1) == []
    assert {type(n) for tile in look(env, "TILE_NBR", np.array(PIANO), vision_radius=2) for n in tile} == {int}


def test_events_are_added_made_idle_and_removed(env):
    assert act(env, "ADD_TILE_EVENT", event=VISIT) == {IDLE, VISIT}
    assert act(env, "TURN_TILE_EVENT_IDLE", event=("nobody", "is", "here", None)) == {IDLE, VISIT}
    assert act(env, "RM_TILE_EVENT", event=IDLE) == act(env, "RM_TILE_EVENT", event=IDLE) == {VISIT}
    assert act(env, "ADD_TILE_EVENT", event=PLAYED) == act(env, "NONE") == {VISIT, PLAYED}
    assert act(env, "TURN_TILE_EVENT_IDLE", event=PLAYED) == {VISIT, IDLE}
    assert act(env, "RM_TITLE_SUB_EVENT", subject="resident_1") == {IDLE}


def test_reset_undoes_steps_and_direct_changes(env):
    first = copy.deepcopy(env.reset()[0])
    act(env, "ADD_TILE_EVENT", event=VISIT)
    env.tiles[0][0]["events"].add(VISIT)
    env.collision_maze[0][0] = "0"
    env.address_tiles[ADDRESS].clear()
    assert env.reset() == (first, {})


def test_samples_of_the_action_space_are_carried_out(env):
    env.action_space.seed(0)
    for _ in range(40):
        sample = env.action_space.sample()
        observation, _, terminated, _, _ = env.step(sample)
        assert not terminated
        assert (sample["event"] in env.access_tile(sample["coord"])["events"]) == (sample["action_type"] == 1)
    assert observation in env.observation_space
    assert env.observation_space.sample() in env.observation_space
    observation["tiles"][0][0]["events"].add(("too", "short"))
    assert observation not in env.observation_space


@pytest.mark.parametrize("coord", [(44, 0), (0, 26), (-1, 0), (1.5, 2), (3,)])
def test_what_is_no_tile_is_named_as_such(env, coord):
    reason = "off the map: x runs from 0 to 43|two whole numbers"
    for kind in ("GET_TITLE", "TILE_PATH", "TILE_NBR"):
        with pytest.raises(IndexError, match=reason):
            look(env, kind, coord)
    observation, _, terminated, _, info = env.step(EnvAction(action_type=1, coord=coord, event=VISIT))
    assert terminated
    assert re.search(reason, info["error"])
    assert observation == TownEnv().observe()


def test_other_bad_requests_are_refused(env):
    with pytest.raises(ValueError, match="at most 256 characters"):
        EnvAction(event=("x" * 257, None, None, None))
    with pytest.raises(ValueError, match="TILE_NBR"):
        env.observe(EnvObsParams(obs_type=9))
    assert "four texts" in env.step(EnvAction(action_type=1))[4]["error"]


def test_methods_can_be_called_by_name(env):
    asyncio.run(env.write_thru_api(SimpleNamespace(api_name="add_event_from_tile", args=(VISIT, PIANO), kwargs={})))
    assert VISIT in env.access_tile(PIANO)["events"]
    assert asyncio.run(env.read_from_api("get_collision_maze")) is env.collision_maze


@pytest.mark.filterwarnings("error", "ignore:.*symmetric and normalized")  # advice that tiles cannot follow
def test_the_registered_environment_passes_gymnasiums_checker():
    check_env(gymnasium.make("planbridge/Town-v0", render_mode="rgb_array").unwrapped)


def test_arrays_and_the_picture_show_an_event():
    env, (x, y) = TownArrayEnv(), PIANO
    before, picture = env.reset()[0], env.render()
    after = env.step(EnvAction(action_type=1, coord=PIANO, event=PLAYED))[0]
    assert env.names["game_object"][after["game_object"][y, x]] == "piano"
    assert np.argwhere(after["active_events"] - before["active_events"]).tolist() == [[y, x]]
    side, changed = len(picture) // env.maze_height, (env.render() != picture).any(axis=2)
    assert {(column // side, row // side) for row, column in np.argwhere(changed)} == {PIANO}
    assert (env.render()[changed] == ACTIVE).all()


def test_files_as_people_save_them_read_like_clean_ones(folder, env):
    for path in folder.rglob("*.*"):
        text = path.read_text()
        if path.name.endswith("_maze.csv"):
            text = re.sub(r"((?:\d+, ){44})", "\\1\n", text)
        elif path.suffix == ".csv":
            text = "# number, address\n\n" + re.sub(r", ([^,\n]+)\n", ",\t\\1 ,,\n", text)
        path.write_bytes(("\ufeff" + text + "\n").replace("\n", "\r\n").encode())
    assert TownEnv(folder).observe() == env.observe()


@pytest.mark.parametrize("separator", [";", "\t"])
def test_tables_as_spreadsheets_save_them_read_like_clean_ones(folder, env, separator):
    for path in folder.rglob("*.csv"):
        text = re.sub(r"\b(\d+),", r"\1.0,", path.read_text()).replace(", ", separator)
        path.write_text(f"sep={separator}\n{text}", encoding="utf-16")
    assert TownEnv(folder).observe() == env.observe()


@pytest.mark.parametrize(
    ("name", "damage", "reason"),
    [
        ("maze/arena_maze.csv", lambda text: text[:300], "100 tiles, but the 44 by 26 map"),
        ("maze/collision_maze.csv", lambda text: "1, wall" + text[4:], r"tile \(1, 0\), found 'wall'"),
        ("maze/collision_maze.csv", lambda text: "1, " + text[4:], "1143 tiles"),
        ("special_blocks/world_blocks.csv", lambda text: "", "names no world"),
        ("special_blocks/sector_blocks.csv", lambda text: text.replace(",", " "), ":1: expected a block's number"),
        ("maze_meta_info.json", lambda text: text[:-3], "not valid JSON"),
        ("maze_meta_info.json", lambda text: text.replace("maze_width", "width"), "maze_width: Field required"),
        ("maze_meta_info.json", lambda text: text.replace("44", "44000"), "maze_width: .* 1000"),
    ],
)
def test_a_damaged_file_is_named_with_its_fault(folder, name, damage, reason):
    (folder / name).write_text(damage((folder / name).read_text()))
    with pytest.raises(ValueError, match=f"{name}.*{reason}"):
        TownEnv(folder)


def test_a_missing_file_is_named(folder):
    (folder / "maze" / "sector_maze.csv").unlink()
    with pytest.raises(FileNotFoundError, match=r"sector_maze\.csv"):
        TownEnv(folder)


def test_the_ville_has_the_originals_values(shared):
    env = TownEnv(maze_asset_path=shared / "data" / "town")
    assert (env.maze_width, env.maze_height, len(env.get_address_tiles())) == (140, 100, 306)
    assert env.turn_coordinate_to_tile((64, 65)) == (2, 3)
    assert len(look(env, "TILE_NBR", (58, 9), vision_radius=5)) == 121
    assert look(env, "TILE_PATH", (72, 14), level="arena") == "the Ville:Isabella Rodriguez's apartment:main room"
    assert {block for row in env.get_collision_maze() for block in row} == {"0", "32125"}
