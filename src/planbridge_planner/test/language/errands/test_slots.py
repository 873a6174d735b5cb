"""A long text takes a bounded effort to read."""

import threading

import pytest

from planbridge_planner.language.reading import Control, ReadRequest, Unread, read
from planbridge_planner.language.vocabulary import Vocabulary
from planbridge_planner.planning.stuck import Budget
from planbridge_scene.scene import Scene

HOME = Vocabulary(Scene({f"{kind}_1": kind for kind in ("apple", "bread", "bowl", "table", "counter", "sink")}))
CHORES = "put the apple on the table in the bowl, and put the bread on the counter next to the sink"
TANGLE = "tell a to " * 90


class Counted(Budget):
    readings = 0

    def tick(self):
        self.readings += 1


def readings_of(text):
    budget = Counted()
    assert isinstance(read(text, "en", HOME, budget), ReadRequest)
    return budget.readings


def test_a_list_twice_as_long_is_read_in_about_twice_as_many_ways():
    assert 0 < readings_of(", and ".join([CHORES] * 10)) < 3 * readings_of(", and ".join([CHORES] * 5))


@pytest.mark.parametrize("text", [TANGLE, f"When I say dinner, {TANGLE}"])
def test_a_reading_ends_once_it_is_abandoned(text):
    (abandoned := threading.Event()).set()
    with Budget(cpu_sec=1000, abandoned=abandoned) as budget:
        assert read(text, "en", HOME, budget) == Unread("too_tangled", is_unclear=True)


def test_a_stop_counts_though_the_rest_is_too_much_to_read():
    with Budget(cpu_sec=0) as budget:
        assert read(f"Stop! {TANGLE}", "en", HOME, budget) == Control("stop")
