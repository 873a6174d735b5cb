"""The robot's YAML file, as people write it and get it wrong."""

import contextlib
import json
import re
import runpy

import jsonschema
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from planbridge_bridge.config.robot_file import Config
from planbridge_scene.yaml_file import FileError, read_yaml

PLAIN = """robot:
  id: r1
base:
  radius: 0.25
arms:
  left:
    group: arm
    tool_frame: tcp
    home: ready
    gripper: {action: hand/cmd, joint: jaw, open: 0.04, max_width: 0.08}
places:
  charging_dock: {at: [1, 2]}
safety:
  dry_run: true
"""


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("files") / "robot.yaml"

    def read(content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_yaml(path, Config)

    return read


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + PLAIN.replace("\n", "\r\n"),
        PLAIN.encode("utf-16"),
        PLAIN.replace("  ", "\t"),
        PLAIN.replace("    home", "\t\thome"),
        PLAIN.replace("\n", "  # a note\n\n"),
        PLAIN.replace("base:", "Base:").replace("tool_frame: tcp", "Tool-Frame: /tcp").replace("true", "Yes"),
        PLAIN.replace("charging_dock", "Charging Dock").replace("0.25", '"0.25"') + "rooms:\nplanner:\n",
    ],
    ids=["bom and crlf", "utf-16", "tabs", "some tabs", "comments", "letter case", "loose values"],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, saved):
    assert read(saved) == read(PLAIN)


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("radius", "radios", ":4: base.radios: unknown key; did you mean 'radius'?"),
        ("0.25", "-1", ":4: base.radius: Input should be greater than 0, but found -1"),
        ("0.25", ".nan", ":4: base.radius: Input should be a finite number"),
        ("    group: arm\n", "", ":6: arms.left.group: this is required"),
        ("joint: jaw", "joint: jaw, type: GriperCommand", ":10: arms.left.gripper.type: unknown choice"),
        ("hand/cmd", "hand cmd", ":10: arms.left.gripper.action: a ROS name is made of"),
        ("open: 0.04", "open: 0", ":10: arms.left.gripper.open: the open and the closed position are the same"),
        ("safety:", "base:", ":13: 'base' is given twice"),
        (
            "safety:",
            "rooms: {Charging Dock: {corners: [[0, 0], [1, 1]]}}\nsafety:",
            ":12: places.charging_dock: a room",
        ),
        ("safety:", "  Charging Dock: {at: [3, 4]}\nsafety:", ":13: places.Charging Dock: this name is given twice"),
        ("safety:", "planner: {url: 'http://a'}\nsafety:", ":13: planner.url: a planner's address looks like"),
        ("safety:", "planner: {ca_file: ca.pem}\nsafety:", ":13: planner.ca_file: there is no file"),
        ("safety:", "version: 2\nsafety:", ":13: version: Input should be 1"),
        (
            "dry_run: true",
            "forbidden_things: [knife, sissors]",
            ":14: safety.forbidden_things.1: 'sissors' is no known",
        ),
        ("[1, 2]}", "[1, 2}", ":12: not valid YAML"),
        ("r1", "!!python/object/apply:os.getcwd []", ":2: not valid YAML"),
        ("r1", "[" * 50 + "]" * 50, ":2: nested deeper than the limit of 40"),
        ("r1", "a" * 2_000_000, ": larger than the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named_with_its_line(read, right, wrong, complaint):
    with pytest.raises(FileError) as error:
        read(PLAIN.replace(right, wrong))
    assert f"robot.yaml{complaint}" in str(error.value)


def test_aliases_that_explode_are_refused(read):
    levels = "".join(f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(12))
    with pytest.raises(FileError, match="more than the limit"):
        read(f"a0: &a0 x\n{levels}")


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.integers(0, len(PLAIN)), st.integers(0, 12), st.text("[]{}:,-&*!#'\"\n a1.?<|é\0", max_size=6))
def test_any_slip_of_the_hand_gives_settings_or_a_file_error(read, start, length, typed):
    with contextlib.suppress(FileError):
        assert read(PLAIN[:start] + typed + PLAIN[start + length :]).robot.id


def test_the_reference_and_the_schema_are_those_of_the_models(repository):
    tool = repository / "src/planbridge_bridge/tools/write_reference.py"
    for name, text in runpy.run_path(str(tool))["files"]().items():
        assert (repository / name).read_text(encoding="utf-8") == text, f"run {tool.name}"


def test_the_shipped_files_are_valid_also_by_the_schema(repository):
    schema = json.loads((repository / "config/schema.json").read_text())
    paths = [*repository.glob("config/sim*.yaml"), *repository.glob("config/examples/*.yaml")]
    assert len(paths) >= 6
    for path in paths:
        read_yaml(path, Config)
        jsonschema.validate(yaml.safe_load(path.read_text()), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(yaml.safe_load(PLAIN.replace("radius", "radios")), schema)


def test_the_examples_in_the_docs_are_valid(repository, read, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / ".config/planbridge").mkdir(parents=True)
    (tmp_path / ".config/planbridge/token").touch()
    pages = [page for kind in ("how-to", "explanation") for page in repository.glob(f"docs/{kind}/*.md")]
    examples = [it for page in pages for it in re.findall(r"```yaml\n(.*?)```", page.read_text("utf-8"), re.S)]
    assert len(examples) >= 6
    for example in examples:
        example = example.replace("params_file: moveit.yaml", f"params_file: {__file__}")  # any file that exists
        read(example if example.startswith("robot:") else f"robot: {{id: r1}}\n{example}")
