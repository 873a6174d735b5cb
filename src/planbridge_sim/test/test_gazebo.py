"""What the Gazebo adapter decides by itself. src/planbridge/test/integration/test_gazebo.py runs it against Gazebo."""

from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest

from planbridge_scene.geometry import Pose
from planbridge_scene.yaml_file import read_yaml
from planbridge_sim.files.built_in import find_file
from planbridge_sim.files.robot import SimRobot
from planbridge_sim.files.shuffling import shuffled
from planbridge_sim.files.world_file import WorldFile
from planbridge_sim.gazebo.body import GazeboBody
from planbridge_sim.gazebo.film import check_video_path
from planbridge_sim.gazebo.fingers import GazeboFingers
from planbridge_sim.gazebo.home import ObservedHome
from planbridge_sim.gazebo.link import GazeboError, GazeboReport
from planbridge_sim.gazebo.robot_model import ROBOT, robot_urdf
from planbridge_sim.gazebo.world_model import opening_joint, world_sdf
from planbridge_sim.options import Options
from planbridge_sim.physics.facts import true_scene
from planbridge_sim.physics.home import SimHome

APPLE, FRIDGE = "apple.n.01_1", "fridge.n.01_1"
HOUSE = read_yaml(find_file("world", "house"), WorldFile)
SHUT = {opening_joint(name): 0.0 for name in (FRIDGE, "drawer.n.01_1")}


@pytest.fixture
def butler():
    return SimRobot(find_file("robot", "butler"))


@pytest.mark.parametrize("seed", range(5))
def test_shuffled_things_stand_apart_on_furniture_and_the_seed_decides_where(seed):
    world = shuffled(HOUSE, seed)
    assert world == shuffled(HOUSE, seed) != shuffled(HOUSE, seed + 1)
    loose = [thing for thing in SimHome(world).things.values() if thing.entry.on]
    assert sum(thing.entry.at != HOUSE.things[thing.name].at for thing in loose) >= len(loose) - 2
    assert all(thing.support == ("ontop", thing.entry.on) for thing in loose)
    assert all(a.box.floor_gap(b.box) > 0.1 for a, b in combinations(loose, 2))


@pytest.mark.parametrize(
    ("position", "fact"),
    [
        ((2.3, 0.3, 0.735), ("inside", APPLE, FRIDGE)),
        ((2.3, 0.3, 1.395), ("ontop", APPLE, FRIDGE)),
        ((2.3, 0.7, 0.035), ("ontop", APPLE, "floor.n.01_1")),
        ((2.3, 0.7, 0.735), None),
        ((0.36, 3.3, 0.06), ("inside", APPLE, "garbagecan.n.01_1")),
        ((0.36, 3.3, 0.6), None),
    ],
)
def test_where_a_thing_is_follows_from_its_pose_alone(position, fact):
    home = ObservedHome(HOUSE)
    home.observe({APPLE: Pose.at(*position)}, SHUT)
    found = {known for known in true_scene(home).facts if known[:2] in (("inside", APPLE), ("ontop", APPLE))}
    assert found == ({fact} if fact else set())


class Commands(list):
    def tell(self, verb, *_):
        self.append(verb)


@pytest.mark.parametrize(
    ("target", "positions", "touching", "joined"),
    [
        (0.0, (0.035, 0.035), ("finger_link", "thumb_link"), True),
        (0.0, (0.035, 0.035), ("finger_link",), False),
        (0.0, (0.039, 0.035), ("finger_link", "thumb_link"), False),
        (0.035, (0.035, 0.035), ("finger_link", "thumb_link"), False),
    ],
    ids=["squeezed", "one finger", "still closing", "merely touched"],
)
def test_a_thing_is_joined_to_the_hand_only_once_both_fingers_squeeze_it(butler, target, positions, touching, joined):
    commands = Commands()
    fingers = GazeboFingers(commands, ObservedHome(HOUSE), butler, butler.file.arms[0])
    fingers.move(target)
    for position in positions:
        joints = {f"{ROBOT}::{name}": position for name in ("finger_joint", "thumb_joint")}
        fingers.observe(GazeboReport(joints=joints, touches={(link, APPLE) for link in touching}))
    assert ("attach" in commands, fingers.held) == (joined, APPLE if joined else None)
    fingers.move(0.055)
    assert ("detach" in commands, fingers.held) == (joined, None)


def test_the_world_has_free_things_and_a_hinged_door_and_nothing_to_download():
    world = ElementTree.fromstring(world_sdf(SimHome(HOUSE), Path("robot.urdf"), gui=True, film=True))
    free = {model.get("name") for model in world.iter("model") if not model.findall("static") + model.findall("joint")}
    assert free == set(HOUSE.things)
    assert world.find(f".//model[@name='{FRIDGE}']/joint").get("type") == "revolute"
    assert [uri.text for uri in world.iter("uri")] == ["robot.urdf"]


@pytest.mark.parametrize("name", ["butler", "porter", "bench_arm", "rover", "twin"])
def test_each_built_in_robot_gets_its_sensors(name):
    robot = SimRobot(find_file("robot", name))
    kinds = {sensor.get("type") for sensor in ElementTree.fromstring(robot_urdf(robot)).iter("sensor")}
    assert kinds == ({"rgbd_camera", "gpu_lidar"} if robot.file.base else {"rgbd_camera"})


def test_a_moving_link_without_mass_is_named(butler):
    urdf = ElementTree.fromstring(butler.urdf_text)
    thumb = urdf.find("link[@name='thumb_link']")
    thumb.remove(thumb.find("inertial"))
    butler.urdf_text = ElementTree.tostring(urdf, "unicode")
    with pytest.raises(ValueError, match="<inertial> for the robot's link 'thumb_link'"):
        robot_urdf(butler)


def test_a_gazebo_that_does_not_start_is_reported_with_its_own_words(butler, tmp_path):
    gz = tmp_path / "gz"
    with pytest.raises(GazeboError, match=f"cannot run {gz}: No such file"):
        GazeboBody(butler, HOUSE, Options(gazebo=str(gz)))
    gz.write_text("#!/bin/sh\necho no render engine\n")
    gz.chmod(0o755)
    with pytest.raises(GazeboError, match="Its log ends:\nno render engine"):
        GazeboBody(butler, HOUSE, Options(gazebo=str(gz)))


@pytest.mark.parametrize(("name", "why"), [("film.gif", "must end in .mp4 or .avi"), ("no/film.mp4", "no folder")])
def test_a_video_that_cannot_be_written_is_refused_at_once(tmp_path, name, why):
    with pytest.raises(ValueError, match=why):
        check_video_path(tmp_path / name)
