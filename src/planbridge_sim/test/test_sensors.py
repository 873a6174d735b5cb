import json
import math

import cv2
import numpy as np
import pytest
from sim_support import APPLE, BIN, BREAD, FRIDGE, Arm, body_in, tool_pose

from planbridge_sim.faults import Faults
from planbridge_sim.files.built_in import find_file
from planbridge_sim.nodes.truth import body_truth
from planbridge_sim.options import Options
from planbridge_sim.picture import picture_png
from planbridge_sim.sensors.detector import in_the_open, in_view
from planbridge_sim.sensors.floor_sensing import CELL, laser_ranges, occupancy
from planbridge_sim.sensors.rendering import Pinhole, render
from planbridge_sim.sensors.visuals import visuals_of

LENS = Pinhole(320, 240, 96)
MILK = "milk.n.01_1"


def seen_from(body, *stance):
    Arm(body).stand(*stance)
    return {sighting.name for sighting in in_view(body, LENS)}


def test_room_sensors_report_things_in_the_worlds_order_unless_they_are_shut_away():
    home = body_in().home
    labels = [sighting.label for sighting in in_the_open(home)]
    assert labels[:4] == ["apple", "bread", "carrot", "orange juice"] and labels[-3:] == ["person", "handle", "handle"]
    assert "milk" not in labels
    home.set_opening(FRIDGE, 1)
    assert in_the_open(home)[4].label == "milk"


def test_the_camera_sees_from_a_working_stance_but_not_through_doors_walls_or_its_back():
    body = body_in()
    body.home.put(BREAD, None, 0, inside=BIN)
    assert APPLE in seen_from(body, 1.1, 1.7, 180) and APPLE not in seen_from(body, 1.1, 1.7, 0)
    assert BREAD in seen_from(body, 1.0, 3.3, 180) and BREAD not in seen_from(body, 3.0, 3.3, 180)
    assert seen_from(body, 2.4, 1.4, -90) == {f"{FRIDGE} handle"}
    assert not seen_from(body, 1.2, 4.4, -100)
    body.home.set_opening(FRIDGE, 1)
    assert MILK in seen_from(body, 2.5, 1.1, -90)


def test_the_folded_arm_is_out_of_the_picture_and_a_stretched_one_in_it():
    body = body_in()

    def robot_pixels():
        shapes = visuals_of(body, 2.4)
        view = render(shapes, body.pose_of("camera_optical_frame"), LENS)
        return (view.index >= len(shapes) - len(body.robot.urdf.parts)).sum()

    assert robot_pixels() == 0
    Arm(body).reach(tool_pose((1.9, 2.4, 0.9), 180))
    assert robot_pixels() > 500


def test_colour_and_depth_agree_with_where_a_thing_is():
    body = body_in()
    Arm(body).stand(1.1, 1.6, 170)
    camera, shapes = body.pose_of("camera_optical_frame"), visuals_of(body, 2.4)
    centre = camera.inverse().apply(body.home.things[APPLE].pose.position)
    column, row = LENS.project(centre).round().astype(int)
    view = render(shapes, camera, LENS)
    red, green, blue = view.colours(shapes)[row, column]
    assert (
        red > 150 and max(green, blue) < 50 and view.depth[row, column] == pytest.approx(centre[2] - 0.035, abs=0.003)
    )


def test_the_map_has_walls_and_furniture_and_the_laser_sees_an_open_door_too():
    body = body_in()
    (x, y), cells = occupancy(body.home.world)
    spots = [(2, 2), (4, 1), (5.9, 0.7), (-0.2, 3), (4, 2.3)]
    assert [cells[int((b - y) / CELL), int((a - x) / CELL)] for a, b in spots] == [0, 100, 100, -1, 0]
    Arm(body).stand(3.15, 0.8, 180)
    ahead = [laser_ranges(body.home, body.pose_of("laser_link"))[180]]
    body.home.set_opening(FRIDGE, 1)
    ahead.append(laser_ranges(body.home, body.pose_of("laser_link"))[180])
    assert ahead == pytest.approx([3.1, 1.0], abs=1e-3)


def test_random_faults_come_at_their_rate_and_repeat_with_their_seed():
    def slips(seed):
        faults = Faults(Options(seed=seed, slip_rate=0.2, block_rate=1))
        return [faults.draw("gripper", ["slip"]) is not None for _ in range(500)]

    assert slips(1) == slips(1) != slips(2) and math.isclose(sum(slips(1)), 100, abs_tol=30)


def test_the_picture_shows_the_truth_that_it_is_given():
    body = body_in()
    body.home.set_opening(FRIDGE, 1)
    body.home.put(APPLE, (3, 3), 0)
    files = {"world": str(find_file("world", "house")), "robot": str(body.robot.path)}
    png = picture_png(json.loads(json.dumps(body_truth(body))) | {"files": files})
    blue, green, red = cv2.split(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR))
    rows, columns = np.nonzero((red > 140) & (green < 50) & (blue < 50))
    assert (np.hypot(rows - 480, columns - 640) < 200).sum() > 20  # the apple, now in the middle of the house
