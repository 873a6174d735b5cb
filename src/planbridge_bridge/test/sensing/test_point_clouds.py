"""A `PointCloud2` as a camera's depth."""

import numpy as np
import pytest
from rclpy.serialization import serialize_message
from sensor_rig import cloud

from planbridge_bridge.mapping.depth_frame import DepthFrame
from planbridge_bridge.perception.registration import projected
from planbridge_bridge.perception.view import Lens, View
from planbridge_bridge.sensing.cdr import read_cloud
from planbridge_bridge.sensing.images import ImageError
from planbridge_bridge.sensing.point_clouds import coordinates_of
from planbridge_scene.geometry import Pose

LENS = Lens((160, 120), (130, 130), (79.5, 59.5), (0.3, 2.5))
DEPTH = np.full((120, 160), 2, np.float32)
DEPTH[30:60, 40:80], DEPTH[100:, :20] = 1, np.nan
POINTS = DepthFrame(DEPTH, View(Pose(), LENS)).points()


def depth_of(message, pose=None):
    return projected(coordinates_of(read_cloud(serialize_message(message))), pose or Pose(), LENS)


@pytest.mark.parametrize(
    ("number", "datatype", "unit"), [("<f4", 7, 1), (">f4", 7, 1), ("<f8", 8, 1), ("<i2", 3, 1000)]
)
def test_an_organised_cloud_is_its_depth_image(number, datatype, unit):
    points = POINTS if unit == 1 else np.nan_to_num(POINTS * unit)
    np.testing.assert_allclose(depth_of(cloud(points, "camera", number, datatype)), DEPTH, atol=1e-3)


@pytest.mark.parametrize("share", [1, 0.2])
def test_a_cloud_in_no_order_and_another_frame_is_projected_with_few_holes_and_the_nearest_in_front(share):
    frame, random = Pose.at(1, 2, 0.5, 1.0), np.random.default_rng(0)
    points = random.permutation(POINTS.reshape(-1, 3))[: int(share * DEPTH.size)]
    points = np.concatenate([points, -points, 2 * points[points[:, 2] < 1.5], [[np.inf, 0, 1]]])
    with np.errstate(invalid="ignore"):
        depth = depth_of(cloud(frame.inverse().apply(points)[None], "elsewhere"), frame)
    rows, columns = depth.shape
    assert np.isfinite(depth).mean() > 0.65
    assert np.nanmax(depth[rows // 4 + 1 : rows // 2 - 1, columns // 4 + 1 : columns // 2 - 1]) == pytest.approx(1)
    assert np.nanmin(depth[:, columns // 2 + 1 :]) == pytest.approx(2)


def test_a_cloud_with_nothing_in_view_or_all_in_one_pixel_is_no_trouble():
    assert np.isnan(depth_of(cloud(-POINTS, "camera"))).all()
    in_line = np.outer(np.linspace(1, 3, 50_000), (0, 0, 1))
    assert np.nanmax(depth_of(cloud(in_line[None], "camera"))) == 1


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda it: setattr(it, "height", 121), "cut short"),
        (lambda it: setattr(it, "row_step", 8), "cannot have rows"),
        (lambda it: it.fields.pop(), "no field 'z'"),
        (lambda it: setattr(it.fields[1], "offset", 14), "lies beyond"),
        (lambda it: setattr(it.fields[1], "datatype", 2), "neither a float"),
    ],
)
def test_a_cloud_that_cannot_be_right_says_why(change, words):
    change(message := cloud(POINTS, "camera"))
    with pytest.raises(ImageError, match=words):
        depth_of(message)
