import math

import numpy as np
import pytest
from sim_support import Arm, body_in, robot_named, tool_pose, world_named

from planbridge_scene.taxonomy import synset_for
from planbridge_scene.yaml_file import FileError, read_yaml
from planbridge_sim.files.built_in import find_file
from planbridge_sim.files.robot import SimRobot
from planbridge_sim.files.world_file import WorldFile, category_of, label_of
from planbridge_sim.motion.roadmap import Roadmap
from planbridge_sim.physics.home import SimHome

WORLDS = ["house", "flat", "bench"]


@pytest.mark.parametrize("name", WORLDS)
def test_things_start_where_their_world_says_under_the_names_that_their_labels_give(name):
    world = world_named(name)
    for thing in SimHome(world).things.values():
        entry = thing.entry
        assert thing.support == (("ontop", entry.on) if entry.on else ("inside", entry.inside))
        assert tuple(thing.pose.position[:2]) == pytest.approx(entry.at)
        assert synset_for(label_of(thing.name)) == category_of(thing.name)


@pytest.mark.parametrize("name", ["house", "flat"])
def test_every_thing_can_be_reached_from_free_floor(name):
    body = body_in(name)
    home, start = body.home, tuple(body.base.position[:2])
    for piece in home.openings:
        home.set_opening(piece, 1)
    plan = Roadmap([box for _, box in home.obstacles()], 0.27)
    for thing in home.things.values():
        facing = home.world.furniture[thing.support[1]].facing_deg
        ahead = np.array([math.cos(math.radians(facing)), math.sin(math.radians(facing))])
        spots = (tuple(thing.pose.position[:2] + distance * ahead) for distance in np.arange(0.6, 0.96, 0.05))
        stance = next(spot for spot in spots if plan.room_at(spot) > 0.02)
        arm = Arm(body).stand(*stance, facing + 180)
        paths, above = arm.paths(home.solids()), (*thing.pose.position[:2], thing.box.top + 0.02)
        assert plan.way(start, stance), thing.name
        assert next(paths.states_for(arm.goal(paths, tool_pose(above, facing + 180, 60))), None) is not None, thing.name


@pytest.mark.parametrize("name", ["butler", "porter", "twin", "bench_arm"])
def test_an_arm_at_home_is_free_and_within_the_bases_outline(name):
    body = body_in("house", name)
    for index in range(len(body.robot.file.arms)):
        paths = Arm(body, index).paths()
        assert paths.collisions.contact(paths.chain.start) is None
    if base := body.robot.file.base:
        solids = body.robot.urdf.solids_at(body.link_poses())
        signs = np.array(np.meshgrid(*[(-1, 1)] * 3)).reshape(3, -1)
        corners = solids.poses[:, :3, :3] @ (solids.halves[:, :, None] * signs) + solids.poses[:, :3, 3:]
        assert np.hypot(corners[:, 0], corners[:, 1]).max() < base.radius + 0.005


def test_the_porter_shares_no_topic_frame_or_server_with_the_butler():
    def names(robot):
        file, arm = robot.file, robot.file.arms[0]
        sections = [section.model_dump().values() for section in (file.topics, file.frames, file.moveit, arm)]
        named = {name for section in sections for name in section if isinstance(name, str)}
        return named | {file.base.server, *robot.urdf.driven}

    assert not names(robot_named("porter")) & names(robot_named("butler"))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version: 1", "version: 2", r"house.yaml:2: version"),
        ("on: desk.n.01_1", "on: dsk.n.01_1", r"house.yaml:\d+: things.mug.*did you mean 'desk.n.01_1'"),
        ("colour: red", "color: red", "did you mean 'colour'"),
        ("at: [2.6, 2.4]", "at: [26, 2.4]", "starts in no room"),
        ("[7.8, 6.4]]}", "[7800, 6.4]]}", "limit of 100 m"),
        ("  person.n.01_1:", "  apple.n.01_1:", "used twice"),
        ("at: [0.48, 1.7]", "at: [4.8, 1.7]", "apple.n.01_1 at .* is not over countertop"),
    ],
)
def test_a_mistake_in_a_world_is_named(tmp_path, old, new, message):
    path = tmp_path / "house.yaml"
    path.write_text(find_file("world", "house").read_text().replace(old, new, 1))
    with pytest.raises(ValueError, match=message):
        SimHome(read_yaml(path, WorldFile))


@pytest.mark.parametrize(
    ("suffix", "old", "new", "message"),
    [
        ("yaml", "grasp_link", "grasp_lnk", "did you mean 'grasp_link'"),
        ("yaml", "arms:", "arms:\n  - {group: gripper, tool_frame: a, finger_joint: b}", "own `gripper_server`"),
        ("yaml", "butler.srdf", "gone.srdf", "gone.srdf: cannot be read"),
        ("urdf", "</robot>", "", "butler.urdf: no element found: line"),
        ("urdf", "<collision><origin", '<collision><geometry><mesh filename="a.stl"/></geometry><origin', "no box"),
        ("urdf", '<parent link="base_link"/>', '<parent link="nowhere"/>', "one tree"),
        ("srdf", 'name="home"', 'name="rest"', "no SRDF state 'home'"),
    ],
)
def test_a_mistake_in_a_robot_is_named(tmp_path, suffix, old, new, message):
    for source in find_file("robot", "butler").parent.glob("butler.*"):
        text = source.read_text()
        (tmp_path / source.name).write_text(text.replace(old, new, 1) if source.suffix == f".{suffix}" else text)
    with pytest.raises(FileError, match=message):
        SimRobot(tmp_path / "butler.yaml")
