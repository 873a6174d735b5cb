"""The home file: the owner's word wins over the survey's, and their files keep their comments."""

import difflib

import pytest

from planbridge_bridge.config.robot_file import read_config
from planbridge_bridge.store import drafts
from planbridge_bridge.store.home_edits import Edit, EditError
from planbridge_bridge.store.home_files import HomeFiles
from planbridge_scene.furniture import Furniture, Room
from planbridge_scene.taxonomy import is_a
from planbridge_scene.yaml_file import FileError

ROBOT = """\
# My robot
robot:  { id: r }   # spaced as I like

Furniture:
    # bought in May
    Old Desk:
        at: [5.0, 5.0]  # measured
        size: [0.60, 1.20,
               0.74]
    # the next one wobbles
    stool: { at: [7, 7], size: [0.3, 0.3, 0.45] }

# Limits
safety:
  forbidden_zones:
    stairs: {corners: [[8, 8], [9, 9]]}
"""
ROOMS = {"room_1": Room(corners=[(0, 0), (4, 4)]), "room_2": Room(corners=[(4, 0), (9, 4)])}


def piece(x, y, size=(0.8, 1.2, 0.72), **more):
    return Furniture(at=(x, y), size=size, **more)


def chair(x, y):
    return piece(x, y, (0.45, 0.45, 0.45))


SEEN = {"table.n.02_1": piece(1, 1), "chair.n.01_1": chair(1, 1.5), "chair.n.01_2": chair(1.5, 1.5)}


@pytest.fixture
def robot(tmp_path):
    (path := tmp_path / "robot.yaml").write_text(ROBOT)
    return path


@pytest.fixture
def files(robot):
    files = HomeFiles(read_config(robot))
    files.write_survey(ROOMS, SEEN, {"table.n.02_1": b"table", "chair.n.01_1": b"chair"})
    return files


def edit(files, name="", section="furniture", **fields):
    return files.edit(Edit(section=section, name=name, **fields))


def changed_lines(before, after):
    return [line for line in difflib.ndiff(before.splitlines(), after.splitlines()) if line[0] in "+-"]


def survey_again(files):
    """A few centimetres off, and under other names."""
    pieces = {f"seen_{n}": piece(it.at[0] + 0.04, it.at[1], it.size) for n, it in enumerate(SEEN.values())}
    return files.write_survey({f"area_{n}": room for n, room in enumerate(ROOMS.values())}, pieces, {})


def test_a_missing_or_empty_home_file_adds_nothing_and_reading_writes_nothing(robot):
    files = HomeFiles(read_config(robot))
    assert set(files.read().furniture) == {"old_desk", "stool"}
    assert files.path == robot.with_name("robot.home.yaml") and not files.path.exists()
    files.path.write_text("# later\n")
    assert set(files.write_survey({}, SEEN, {}).furniture) == {"old_desk", "stool", *SEEN}
    assert files.path.read_text().startswith("# later\n")


def test_a_survey_outlasts_a_restart_and_keeps_only_the_pictures_in_use(files, robot):
    files.write_survey(ROOMS, {"table.n.02_1": piece(1, 1.1)}, {})
    restarted = HomeFiles(read_config(robot))
    assert restarted.read().rooms == ROOMS
    assert restarted.surveyed().furniture == {"table.n.02_1": piece(1, 1.1)}
    assert restarted.picture("table.n.02_1") == b"table"
    assert len(list(robot.with_name("robot.home.pictures").iterdir())) == 1
    assert robot.read_text() == ROBOT


def test_renaming_moving_and_deleting_outlast_the_next_survey(files):
    edit(files, "table.n.02_1", new_name="Coffee Table")
    edit(files, "coffee_table", values={"at": [3, 3]})
    edit(files, "chair.n.01_1", delete=True)
    edit(files, "room_1", "rooms", new_name="kitchen")
    edit(files, "room_2", "rooms", delete=True)
    assert set(files.read().furniture) == {"old_desk", "stool", "coffee_table", "chair.n.01_2"}
    plan = survey_again(files)
    assert set(plan.furniture) == {"old_desk", "stool", "coffee_table", "seen_2"} and set(plan.rooms) == {"kitchen"}
    assert plan.furniture["coffee_table"].at == (3, 3) and files.picture("coffee_table") == b"table"


@pytest.mark.parametrize("change", [{"new_name": "mine"}, {"values": {"at": [1, 2.2]}}, {"delete": True}])
def test_a_change_to_one_chair_leaves_its_neighbour_and_the_table_over_it(files, change):
    edit(files, "chair.n.01_1", **change)
    assert {"seen_0", "seen_2"} == {name for name in survey_again(files).furniture if name.startswith("seen")}


def test_what_an_entry_only_lay_over_comes_back(files):
    edit(files, "stool", values={"at": [1.5, 1.5]})
    edit(files, section="rooms", new_name="all", values={"corners": [[-9, -9], [9, 9]]})
    assert "chair.n.01_2" not in files.read().furniture and set(files.read().rooms) == {"all"}
    edit(files, "stool", values={"at": [7, 7]})
    edit(files, "all", "rooms", delete=True)
    edit(files, new_name="twin", values=SEEN["table.n.02_1"].model_dump(mode="json"))
    plan = edit(files, "twin", delete=True, is_undo=True)
    assert set(plan.furniture) == {"old_desk", "stool", *SEEN} and plan.rooms == ROOMS


def test_a_piece_that_is_moved_in_small_steps_is_not_doubled(files):
    for step in range(1, 5):
        plan = edit(files, "table.n.02_1", values={"at": [1 + 0.3 * step, 1]})
    assert set(plan.furniture) == {"old_desk", "stool", *SEEN}


def test_a_mismeasured_piece_is_not_doubled_and_another_of_its_name_is_not_lost(files):
    found = {"desk.n.01_1": piece(5.4, 5, (0.6, 1.2, 0.84)), "stool": chair(2, 2)}
    plan = files.write_survey({}, found, {"desk.n.01_1": b"desk"})
    assert set(plan.furniture) == {"old_desk", "stool", "stool_2"} and files.picture("old_desk") == b"desk"
    assert set(edit(files, "old_desk", delete=True).furniture) == {"stool", "stool_2"}


@pytest.mark.parametrize(
    ("was", "name", "kind"),
    [("table", "coffee table", "coffee table"), ("table", "Bob", "table"), ("stove", "shelf", "stove")],
)
def test_a_new_name_says_what_a_piece_is_if_it_can_but_no_appliance_is_talked_away(files, was, name, kind):
    edit(files, new_name=was, values={"at": [3, 3], "size": [1, 1, 1]})
    assert is_a(edit(files, was, new_name=name).furniture[name.lower().replace(" ", "_")].category, kind)


def test_an_edit_changes_only_its_own_line_in_the_file_where_the_entry_stands(files, robot):
    edit(files, "stool", values={"at": [7, 8]})  # the first edit also evens out the spacing
    before = robot.read_text()
    edit(files, "old_desk", values={"at": [5.5, 5]})
    removed, added = sorted(changed_lines(before, robot.read_text()), reverse=True)
    assert "at: [5.0, 5.0]" in removed and added.split() == ["+", "at:", "[5.5,", "5.0]", "#", "measured"]
    assert "old_desk" not in files.path.read_text()


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: ("\ufeff" + text).encode("utf-16-be"),
        lambda text: text.replace("    ", "\t").replace("\n  f", "\n\tf").replace("\tstairs", "\t\tstairs").encode(),
        lambda text: f"```yaml\n{text}```\n".encode(),
    ],
)
def test_comments_order_and_encoding_are_kept(robot, saved):
    robot.write_bytes(before := saved(ROBOT))
    files = HomeFiles(read_config(robot))
    assert list(edit(files, "old_desk", new_name="bureau").furniture) == ["bureau", "stool"]
    assert list(edit(files, "bureau", delete=True).furniture) == ["stool"]
    after = robot.read_bytes()
    assert after[:17] == before[:17] and after[-20:] == before[-20:]
    text = drafts.decode(after)
    assert text.count("#") == ROBOT.count("#") and text.index("stool") < text.index("# Limits") < text.index("safety")
    assert text.index("# bought in May") < text.index("# the next one wobbles") < text.index("stool")


def test_a_home_file_of_comments_in_another_encoding_is_named_and_left(robot):
    files = HomeFiles(read_config(robot))
    files.path.write_bytes(saved := "# später\n".encode("cp1252"))
    with pytest.raises(FileError, match="line 1 is not UTF-8"):
        files.write_survey({}, SEEN, {})
    assert files.path.read_bytes() == saved


def test_an_entry_that_shares_values_by_an_anchor_changes_alone(robot):
    robot.write_text("robot: {id: r}\nfurniture:\n  a: &a {at: [0, 0], size: [1, 1, 1]}\n  b: {<<: *a, at: [2, 2]}\n")
    pieces = edit(HomeFiles(read_config(robot)), "a", values={"size": [1, 1, 2]}).furniture
    assert (pieces["a"].size, pieces["b"].size) == ((1, 1, 2), (1, 1, 1))


def test_what_was_changed_by_hand_meanwhile_is_kept(files, robot):
    robot.write_text(ROBOT.replace("0.74", "0.8"))
    files.path.write_text(files.path.read_text().replace("places:", "places:\n  door: {at: [1, 2]} # by hand"))
    edit(files, "old_desk", values={"at": [5, 6]})
    edit(files, section="places", new_name="window", values={"at": [2, 2]})
    plan = survey_again(files)
    assert plan.furniture["old_desk"].size[2] == 0.8 and list(plan.places) == ["door", "window"]
    assert "# by hand" in files.path.read_text()


def test_a_file_that_changes_during_an_edit_is_left_to_its_owner(robot):
    draft = drafts.Draft(robot)
    draft.remove(["furniture"], "stool")
    robot.write_text(ROBOT + "# just now\n")
    with pytest.raises(FileError, match="just changed"):
        drafts.save(draft)
    assert robot.read_text() == ROBOT + "# just now\n" and list(robot.parent.iterdir()) == [robot]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"section": "zones", "name": "stairs", "delete": True}, "robot's own file"),
        ({"section": "zones", "name": "stairs", "values": {"corners": [[0, 0], [1, 1]]}}, "robot's own file"),
        ({"section": "zones", "new_name": "stairs", "values": {"corners": [[0, 0], [1, 1]]}}, "already"),
        ({"name": "stool", "new_name": "Room 1"}, "already a room called room 1"),
        ({"name": "stool", "new_name": "<b>"}, "letters"),
        ({"name": "stool", "values": {"size": [1, 1, 0]}}, "size 2: .* greater than 0"),
        ({"name": "stool", "values": {"size": [30, 30, 45]}}, "in metres"),
        ({"name": "chair.n.01_1", "values": {"door": {"hinge": "left", "handle_height": 1}}}, "needs an `inside`"),
        ({"name": "gone", "delete": True}, "no piece of furniture called gone"),
    ],
)
def test_a_mistake_is_told_and_changes_nothing(files, robot, fields, words):
    before = files.path.read_text()
    with pytest.raises(EditError, match=words):
        edit(files, **fields)
    assert (robot.read_text(), files.path.read_text()) == (ROBOT, before)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("version: 2\n", ":1: version"),
        ("version: 1\nrooms:\n  hall: {corner: []}\n", ":3: .*did you mean 'corners'"),
        ("\nforbidden_zones:\n  stairs: {corners: [[0, 0], [1, 1]]}\n", ":3: .*robot's file has this name"),
        ("furniture:\n  a: {at: [0, 0], size: [1, 1, 1], picture: ../a.jpg}\n", ":2: .*picture"),
    ],
)
def test_a_faulty_home_file_is_named_with_its_line_and_never_overwritten(files, text, words):
    files.path.write_text(text)
    for attempt in (files.read, lambda: survey_again(files), lambda: edit(files, "stool", delete=True)):
        with pytest.raises(FileError, match=rf"robot\.home\.yaml{words}"):
            attempt()
    assert files.path.read_text() == text
