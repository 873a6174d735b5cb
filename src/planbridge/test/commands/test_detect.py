"""What `robot.launch.py` asks before it starts the built-in detector."""

import pytest

from planbridge.cli import make_parser

SIGHT = """
perception:
  cameras: {head: {image: image, depth: depth, info: info}}
  detections: [{topic: sight/detections, type: Detection2DArray, camera: head}]
sight: {camera: head}
"""


@pytest.mark.parametrize(("more", "status"), [(SIGHT, 0), ("", 1), ("sight: [", 1)], ids=["asked", "not", "faulty"])
def test_the_check_says_whether_the_file_asks_for_a_detector(tmp_path, more, status):
    (path := tmp_path / "robot.yaml").write_text(f"robot: {{id: r}}\n{more}")
    args = make_parser().parse_args(["detect", "--config", str(path), "--check"])
    assert args.run(args) == status
