"""A slow detector is given its time, and a fast one none."""

import random
from types import SimpleNamespace

import pytest
from perception_stage import APPLE, Stage, thing

from planbridge_bridge.sensing import image_buffer
from planbridge_bridge.sensing.pace import Pace


def paced(gaps, latency):
    pace, now = Pace(stale_sec=2), 0.0
    for gap in (0, *gaps):
        pace.note(now := now + gap, latency)
    return pace


@pytest.mark.parametrize("seed", range(10))
def test_a_slow_detectors_newest_report_is_never_stale_and_its_death_is_noticed(seed):
    chance = random.Random(seed)
    usual, pace, now = chance.uniform(1, 6), Pace(stale_sec=2), 0.0
    pace.note(now, latency := usual)
    for _ in range(50):
        takes = usual * chance.uniform(0.8, 1.25)
        assert latency + takes <= pace.stale_sec < 4 * usual
        pace.note(now := now + takes, latency := takes)


@pytest.mark.parametrize(
    ("gaps", "latency"),
    [([0.1] * 9, 0.05), ([0.1] * 9 + [8], 0.05), ([0.1] * 9, 5), ([4] * 9 + [0.1] * 5, 0.05), ([], 1e9)],
    ids=["fast", "after a pause", "with a wrong clock", "once it has warmed up", "in another time"],
)
def test_a_fast_detector_gets_no_allowance(gaps, latency):
    assert paced(gaps, latency).stale_sec == 2


def test_the_allowance_has_a_bound():
    assert paced([10, 10, 500], 10).stale_sec == 30


def test_few_frames_of_a_slow_detector_settle_what_is_there_and_what_has_gone():
    stage = Stage()
    stage.belief.tracker("eye").reliability.period_sec = 5
    stage.things = [thing("apple", 1, 0)]
    assert not stage.run().names and stage.run().names == {APPLE}
    stage.things = []
    assert stage.settle() == 3 and not stage.names


def test_frames_kept_for_a_long_span_are_thinned_evenly_within_their_bound(monkeypatch):
    monkeypatch.setattr(image_buffer, "MAX_BYTES", 50 * 8)
    monkeypatch.setattr(image_buffer, "stamp_of", lambda data: int(data))
    sent = [(b"%8d" % stamp, 0) for stamp in range(1, 1001)]
    kept = image_buffer.ImageBuffer("depth", 5, None, lambda *_, **__: SimpleNamespace(take_dated=lambda: sent))
    kept.span_ns = 200
    kept.read()
    assert len(kept.kept) <= 50 and max(kept.nearest(stamp)[0] for stamp in range(810, 1001)) <= 4
