"""Saving a place in a file that a person wrote."""

import pytest

from planbridge_bridge.bring_up.places import save_place
from planbridge_bridge.config.robot_file import read_config
from planbridge_scene.furniture import Place
from planbridge_scene.yaml_file import FileError

HERE = Place(at=(1.5, -2), facing_deg=90)
ROBOT = "# mine\nrobot: {id: r}\n"


@pytest.mark.parametrize(
    "text",
    [
        ROBOT.rstrip(),
        '{"robot": {"id": "r"}} # mine',
        ROBOT + "places:\nbase: {} # after\n",
        ROBOT + "Places: {}\n",
        ROBOT + "places: {a: {at: [0, 0]}} # after\n",
        ROBOT + "places:\n\ta: {at: [0, 0]} # after\n",
        ROBOT + "places:\n  Front Door:\n    at:\n      - 0\n      - 0\n  # after\n  b: {at: [0, 0]}\n",
        "\ufeff" + (ROBOT + "places:\n    # after\n    a: {at: [0, 0]}\n").replace("\n", "\r\n"),
    ],
)
def test_the_place_is_added_or_replaced_and_the_rest_stays(tmp_path, text):
    (path := tmp_path / "robot.yaml").write_bytes(text.encode())
    before = read_config(path)
    save_place(path, "front door", HERE)
    assert read_config(path).places == before.places | {"front_door": HERE}
    saved = path.read_bytes().decode()
    assert all(saved.count(part) == text.count(part) for part in ("# mine", "# after", "\ufeff"))
    assert ("\n" in saved.replace("\r\n", "")) == ("\n" in text.replace("\r\n", ""))
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("name", "reason"), [("kitchen", "already a room called kitchen"), ("a: b}", "a name of letters")]
)
def test_a_name_that_cannot_be_used_changes_nothing_and_the_pose_is_told(tmp_path, name, reason):
    (path := tmp_path / "robot.yaml").write_text(text := ROBOT + "rooms: {kitchen: {corners: [[0, 0], [1, 1]]}}\n")
    with pytest.raises(FileError, match=rf"(?s){reason}.*\[1.5, -2"):
        save_place(path, name, HERE)
    assert path.read_text() == text
    assert list(tmp_path.iterdir()) == [path]
