"""The whole robot on the tabletop: pixels, detector, affordances and `pick_place`."""

import subprocess
import sys
import wave

import pytest
from rig import running
from scripted_planner import PATIENCE_SEC
from std_msgs.msg import String
from tabletop_support import tasks

from planbridge.client.audio_input import AudioInput
from planbridge_scene.bddl import read_bddl

pytestmark = pytest.mark.ci

PLANBRIDGE = [sys.executable, "-m", "planbridge"]


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    with running(tmp_path_factory.mktemp("tabletop"), "sim_tabletop.yaml", world="tabletop") as rig:
        rig.planner.extensions = ["affordances"]
        rig.start("detector", [*PLANBRIDGE, "detect", "--config", str(rig.configure())])
        rig.start_bridge()
        rig.wait_until(lambda: len(tasks.supports_in(seen(rig))) == 10)
        yield rig


def seen(rig):
    return read_bddl(rig.planner.environment()["bddl"])


def action(rig, thing, target):
    scene, names = seen(rig), []
    for words in (thing, target):
        *colour, kind = words.split()
        names += [it for it in scene.things if it.startswith(kind) and all((c, it) in scene.facts for c in colour)]
    return f"pick_place({', '.join(names)})"


def ratings(rig, *pairs):
    actions = [action(rig, *pair) for pair in pairs]
    rated = rig.planner.ask("get_env", {"condition": {"affordances": actions}})["content"]["affordances"]
    return [rated[it] for it in actions]


def truth(rig):
    return tasks.supports_in(read_bddl(rig.sim.truth()["bddl"]))


def test_the_scene_from_pixels_is_the_true_one(table):
    assert tasks.supports_in(seen(table)) == truth(table)


def test_the_names_in_the_scene_are_the_hints_for_speech(table):
    ears = AudioInput(table.context, "")
    assert table.wait_until(ears.wait_for_names) == ["block", "fish", "plate", "table"]


def test_the_bridge_rates_steps_and_moves_nothing(table):
    before = table.sim.truth()
    easy, beside, far, covered, wide, occupied = ratings(
        table,
        ("red block", "red plate"),
        ("fish", "blue plate"),
        ("orange block", "red plate"),
        ("pink block", "red plate"),
        ("red plate", "green plate"),
        ("red block", "pink block"),
    )
    assert easy["score"] >= 0.7 and beside["score"] >= 0.7
    assert far["score"] == covered["score"] == wide["score"] == occupied["score"] == 0
    assert "out of reach" in far["reason"] and len(far["out_of_reach"]) == 1
    assert "is under" in covered["reason"] and "too wide" in wide["reason"] and "no free spot" in occupied["reason"]
    after = table.sim.truth()
    assert (after["robot"], after["things"]) == (before["robot"], before["things"])


def test_a_partial_straight_path_makes_the_bridge_try_a_pose_nearby(table):
    def asked_for(*pair):
        before = table.sim.truth()["received"]["compute_cartesian_path"]
        assert ratings(table, pair)[0]["score"] >= 0.7
        return table.sim.truth()["received"]["compute_cartesian_path"] - before

    usual = asked_for("red block", "red plate")
    table.sim.do("fault", server="compute_cartesian_path", kind="partial")
    assert asked_for("red block", "red plate") > usual


@pytest.mark.parametrize("asked", ["pick_place(a, b)", ["x"] * 65], ids=["no list", "too many"])
def test_a_bad_question_is_refused_by_name(table, asked):
    reply = table.planner.ask("get_env", {"condition": {"affordances": asked}})
    assert reply["code"] == -2 and "affordances" in reply["msg"]


def test_nothing_is_picked_up_that_could_not_be_put_down(table):
    assert "out of reach" in table.planner.fail(action(table, "red block", "orange block"))
    assert not table.sim.truth()["received"]["gripper_controller/gripper_cmd"]


def test_what_an_interrupt_leaves_in_the_hand_is_put_down_by_the_same_skill(table):
    step = action(table, "fish", "blue plate")
    table.sim.do("fault", server="gripper_controller/gripper_cmd", kind="hang", skip=2)  # when it would let go
    table.planner.send(step)
    table.sim.wait_until(lambda now: now["received"]["gripper_controller/gripper_cmd"] == 3)
    assert table.planner.interrupt()[0] == "interrupt"
    assert table.sim.truth()["held"]
    table.planner.succeed(step)
    assert (truth(table)["fish"], truth(table)["yellow"]) == (tasks.BLUE, tasks.BLUE)
    assert table.sim.truth()["collisions"] == []


def test_the_voice_speaks_what_is_published(table, tmp_path):
    table.start("voice", [*PLANBRIDGE, "voice", "--topic", "spoken", "--output", str(tmp_path)])
    publisher = table.node.create_publisher(String, "spoken", 10)

    def has_spoken_once():
        publisher.publish(String(data="--help is here"))
        return (tmp_path / "2.wav").exists()

    table.wait_until(has_spoken_once)
    with wave.open(str(tmp_path / "1.wav")) as sound:
        assert sound.getnframes() > sound.getframerate() / 2


def test_detect_says_what_its_configuration_lacks(repository):
    command = [*PLANBRIDGE, "detect", "--config", str(repository / "config/sim.yaml")]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_SEC)
    assert done.returncode == 2 and "with `image`, `depth` and `info`" in done.stderr
