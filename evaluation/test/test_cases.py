import pytest

from evaluation.cases import read_cases

GOOD = '{"id": "a", "scene": "room.bddl", "text": "Stop", "expect": "decline"}'


@pytest.fixture
def file(tmp_path):
    (tmp_path / "room.bddl").write_text("\ufeff(:objects cup - cup)\r\n(:init)")
    return tmp_path / "cases.jsonl"


def test_a_file_is_read_as_an_editor_on_windows_saves_it(file):
    file.write_text(f"\ufeff{GOOD}\r\n\r\n")
    assert [case.scene for case in read_cases(file)] == ["(:objects cup - cup)\n(:init)"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (GOOD, "an earlier case has the id a"),
        (GOOD.replace("decline", "done"), "needs a `goal`"),
        (GOOD.replace("room.bddl", "hall.bddl"), "hall.bddl"),
        (GOOD.replace("room.bddl", "(:objects"), "left open"),
        (GOOD[:-1], "Expecting"),
    ],
)
def test_a_case_that_cannot_be_played_is_named_with_its_line(file, line, cause):
    file.write_text(f"{GOOD}\n{line}")
    with pytest.raises(ValueError, match=f"(?s)cases.jsonl:2: .*{cause}"):
        read_cases(file)
