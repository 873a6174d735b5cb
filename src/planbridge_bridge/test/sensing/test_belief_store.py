"""What a bridge knows of the home when it starts again, after an hour or after a crash."""

import hashlib
import json
import os
import threading
import time
from types import SimpleNamespace

import pytest
from perception_stage import APPLE, KITCHEN, TABLE, Stage, person, thing

from planbridge_bridge.perception import snapshot
from planbridge_bridge.sensing.belief_store import BeliefStore

HOUR, DAY = 3600, 86_400
NODE = SimpleNamespace(context=SimpleNamespace(get_domain_id=lambda: 0), get_fully_qualified_name=lambda: "/bridge")
PEAR = "pear.n.01_1"


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("ROS_HOME", str(tmp_path))
    return tmp_path / "planbridge/scene.0.bridge"


def memory_of(stage):
    return BeliefStore(
        NODE, stage.config, SimpleNamespace(lock=threading.RLock(), belief=stage.belief), stage.description
    )


def restarted(**changes):
    memory_of(stage := Stage(**changes)).recall()
    return stage


def seen_ago(stage, **seconds):
    for kind, ago in seconds.items():
        stage.belief.tracks.named[f"{kind}.n.01_1"].last_seen = time.time() - ago
    return stage


def busy_kitchen():
    """A pear in the hand, a sponge in the open drawer, a person, and a fact that is taken on trust."""
    stage = Stage()
    stage.openings["drawer"] = 1.0
    stage.show(thing("apple", 1, 0), thing("pear", 1, 0.3), thing("sponge", 0, -1.6, bottom=0.6), person(-1, 1))
    stage.grasp((1, 0.3, 0.735), aim=PEAR).description.assume([("clean", APPLE)], True)
    assert stage.held == PEAR and {("open", "drawer"), ("inside", "sponge.n.01_1", "drawer")} <= stage.facts
    return stage


@pytest.mark.parametrize("crashes", [False, True])
def test_only_where_things_were_outlasts_an_orderly_end_or_a_long_time(file, crashes):
    before = seen_ago(busy_kitchen(), apple=HOUR)
    if crashes:
        memory_of(before).keep(before.scene)
        os.utime(file, (time.time() - HOUR,) * 2)
    else:
        memory_of(before).close()
        assert "person" not in file.read_text()
    after = restarted()
    assert after.names == {APPLE, "sponge.n.01_1"} and not after.held
    assert {("ontop", APPLE, TABLE), ("remembered", APPLE), ("inside", "sponge.n.01_1", "drawer")} <= after.facts
    assert not {("open", "drawer"), ("clean", APPLE)} & after.facts and ("unexplored", TABLE) in after.facts
    assert after.scene.last_seen[APPLE] == int(before.belief.tracks.named[APPLE].last_seen)


def test_a_crash_loses_nothing_though_the_furniture_has_changed(file):
    memory_of(before := busy_kitchen()).keep(before.scene)
    after = restarted(
        furniture={"kitchen table": KITCHEN["furniture"]["kitchen table"], "box": {"at": [2, 2], "size": [1, 1, 1]}}
    )
    assert after.names == before.names and after.held == PEAR
    assert {("ontop", APPLE, TABLE), ("clean", APPLE), ("unexplored", "box")} <= after.facts


def test_a_restart_makes_no_memory_younger_and_a_look_corrects_it(file):
    memory_of(seen_ago(Stage().show(thing("apple", 1, 0), thing("pear", 1, 0.3)), apple=DAY)).close()
    memory_of(restarted()).close()
    after = restarted()
    assert after.scene.last_seen[APPLE] <= time.time() - DAY
    after.show(thing("apple", 1, -0.4))
    assert after.names == {APPLE} and after.position(APPLE)[1] == -0.4 and not after.scene.last_seen


def test_memory_is_bounded_in_age_and_number_and_is_one_robots(file, monkeypatch):
    stage = Stage().show(thing("apple", 1, 0), thing("pear", 1, 0.3), thing("lemon", 1, -0.3))
    memory_of(seen_ago(stage, apple=DAY, pear=29 * DAY, lemon=31 * DAY)).close()
    assert restarted().names == {APPLE, PEAR}
    assert not restarted(perception={"memory_days": 0}).names and not restarted(robot={"id": "other"}).names
    monkeypatch.setattr(snapshot, "MAX_TRACKS", 2)
    assert restarted().names == {APPLE}


def test_version_1_is_read_and_dated_by_the_file(file):
    apple = {"name": APPLE, "category": "apple.n.01", "center": [1, 0, 0.735], "size": [0.07] * 3, "yaw": 0}
    apple |= {"identity": None, "colour": "red", "in_hand": None}
    settings = Stage().config.model_dump_json(include={"robot", "frames", "arms", "rooms", "furniture", "places"})
    old = {"version": 1, "home": hashlib.sha256(settings.encode()).hexdigest(), "things": [apple], "grip_widths": {}}
    file.parent.mkdir()
    file.write_text(json.dumps(old | {"openings": {}, "unexplored": [], "assumed": [[["clean", APPLE], True]]}))
    assert {("ontop", APPLE, TABLE), ("clean", APPLE)} <= restarted().facts
    os.utime(file, (then := int(time.time()) - DAY, then))
    assert restarted().scene.last_seen == {APPLE: then} and ("clean", APPLE) not in restarted().facts
