"""What the robot only remembers is said as memory, with its age, and is looked at before it is said as fact."""

import time

import pytest
from planner_client import in_a_loop, served
from planner_home import KITCHEN, Home

from planbridge_planner.task.grounding.ages import ago
from planbridge_scene.graph import write_graph


class Remembering(Home):
    """It saw the bread an hour ago, and sees it again if it `finds` it. Its clock is a day behind."""

    def __init__(self, finds):
        super().__init__(KITCHEN.replace("(:init", "(:init (remembered bread_1)"))
        self.finds, self.then = finds, int(time.time()) - 86_400 - 3600

    def navigate(self, place):
        super().navigate(place)
        if self.finds:
            self.facts.discard(("remembered", "bread_1"))

    def environment(self):
        scene = self.scene()
        scene.last_seen = {"bread_1": self.then} if ("remembered", "bread_1") in self.facts else {}
        return super().environment() | {"graph": write_graph(scene), "timestamp": int(time.time()) - 86_400}


@pytest.mark.parametrize(
    ("question", "memory"),
    [("Where is the bread?", "an hour ago"), ("Где хлеб?", "час назад"), ("面包在哪里", "一小时前")],
)
@in_a_loop
async def test_it_says_where_a_thing_was_and_then_looks(tmp_path, question, memory):
    async with served(tmp_path, Remembering(finds=True)) as robot:
        await robot.instruct(question)
    assert [memory in said for said in robot.said] == [True, False] and robot.home.done


@in_a_loop
async def test_what_a_look_does_not_show_stays_in_the_past(tmp_path):
    async with served(tmp_path, Remembering(finds=False)) as robot:
        await robot.instruct("Where is the bread?")
    assert robot.said[-1].startswith("The bread was on the countertop an hour ago. I cannot see")


def test_an_age_is_rounded_as_a_person_would():
    said = [ago(seconds, "en") for seconds in (-5, 70, 1500, 3300, 9500, 84_000, 260_000)]
    assert ", ".join(said).replace(" ago", "") == "a moment, a minute, 25 minutes, an hour, 3 hours, a day, 3 days"
