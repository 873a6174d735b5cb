"""How an arm goes on after a halt."""

import math

import numpy as np
import pytest
from arm_trajectories import trajectory

from planbridge_bridge.errors import SkillError
from planbridge_bridge.motion.trajectories import joined, rest_of


def test_the_rest_of_a_trajectory_starts_from_rest_and_is_nowhere_faster():
    rest = rest_of(trajectory(*((a, 0) for a in range(6))), {"a": 3.8 - math.tau, "b": 0.01}).joint_trajectory.points
    assert [point.positions[0] for point in rest] == pytest.approx([3.8, 4, 5])
    assert [point.velocities[0] for point in rest] == pytest.approx([0, math.sqrt(0.4), 1])
    times = [point.time_from_start.sec + point.time_from_start.nanosec / 1e9 for point in rest]
    assert times[0] == 0 and (np.diff(times) > [0.2, 1]).all()


def test_an_arm_at_the_end_has_no_rest_and_one_off_its_path_does_not_go_on():
    assert rest_of(trajectory((0, 0), (1, 0)), {"a": 1, "b": 0}) is None
    with pytest.raises(SkillError, match="off its path"):
        rest_of(trajectory((0, 0), (1, 0)), {"a": 0.5, "b": 0.4})


def test_two_trajectories_join_by_joint_name_with_no_point_twice():
    second = trajectory((5, 2), (6, 3))
    second.joint_trajectory.joint_names = ["b", "a"]
    path = joined(trajectory((0, 0), (1, 0), (2, 5)), second).joint_trajectory
    assert path.joint_names == ["a", "b"]
    assert [list(point.positions) for point in path.points] == [[0, 0], [1, 0], [2, 5], [3, 6]]
    assert [point.time_from_start.sec for point in path.points] == [0, 1, 2, 3]
    assert list(path.points[-1].velocities) == list(second.joint_trajectory.points[-1].velocities)[::-1]
