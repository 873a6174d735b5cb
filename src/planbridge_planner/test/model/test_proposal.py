"""The programs that a language model writes: how they are worded and run, and which are sent back."""

import json

import pytest
from planner_client import Robot, in_a_loop, planner
from planner_home import Home, declared, function
from planner_model_server import BREAD_IN, ODD, call, completion, do, model, named, node, program

from planbridge_planner.language.errands.slots import Slots
from planbridge_planner.language.vocabulary import Vocabulary
from planbridge_planner.model.amounts import check_amounts
from planbridge_planner.model.answers import FaultError, read_answer
from planbridge_planner.model.proposal import question_for
from planbridge_planner.model.schema import schema_for
from planbridge_planner.wording import Wording
from planbridge_scene.bddl import read_bddl

SKILLS = [
    *declared(),
    function("speak", "Say something", "text"),
    function("move", "Drive straight, or backwards if negative", {"distance": {"type": "number"}}),
    function("set_volume", "Set the loudness", {"level": {"type": "integer", "minimum": 0, "maximum": 10}}),
    function("honk", "Sound the horn"),
    function("scan", "Read the barcode", "object"),
    function("polish", "Polish a thing", "object", effects="(shiny ?object)"),
]
SCENE = read_bddl(Home().environment()["bddl"])
IT, NOTE = {"variable": "it"}, {"variable": "note"}
HONK, LAMP_OFF = call("honk"), do("switch_off", "lamp_1")
APPLES = {"words": ["apple"], "determiner": "all"}
IS_OPEN = {"alternatives": [[{"subjects": [named("fridge_1")], "qualities": ["open"]}]]}
SAYS_YES = {"alternatives": [[{"subjects": [NOTE], "qualities": ["yes"]}]]}
COUNT = node("observe", query={"kind": "how_many", "statement": {"subjects": [APPLES]}}, into="note")


class Workshop(Home):
    """It takes down what it has no rules for."""

    def run(self, action):
        return super().run(action) if hasattr(self, action.partition("(")[0]) else None


async def converse(folder, *texts, preference=""):
    async with planner(folder) as url:
        robot = await Robot(Workshop(), SKILLS).connect(url, init=False)
        await robot.ask("init", {"robot_desc": SKILLS, "preference": preference})
        for text in texts:
            robot.before = list(robot.tried)
            robot.state = await robot.instruct(text)
        await robot.socket.close()
    return robot


def at(**when):
    return node("schedule", when=when, body=HONK)


def read(*steps, language="en"):
    schema, wording = schema_for([*SCENE.things], [], ["honk", "move", "set_volume"], False), Wording(SCENE, language)
    return read_answer(json.dumps({"steps": steps}), schema, wording).program, wording


@pytest.mark.parametrize(
    ("text", "steps", "question", "deeds", "last_words"),
    [
        (
            "Scoot 30 cm rearwards, crank it to seven and toot twice",
            [
                call("move", distance={"value": -0.3, "unit": "m"}),
                call("set_volume", level={"value": 7}),
                node("repeat", times=2, body=HONK),
            ],
            'use my skill "move" (distance: -0.3 m), then use my skill "set volume" (level: 7), '
            'then use my skill "honk" 2 times',
            ["move(-0.3)", "set_volume(7)", "honk()", "honk()"],
            "Done.",
        ),
        (
            "Toot should the icebox be gaping, else let there be light; tally the apples",
            [
                node("if", condition=IS_OPEN, then=HONK, otherwise=do("switch_on", "lamp_1")),
                COUNT,
                node("say", text=[NOTE]),
            ],
            'use my skill "honk" if the fridge is open, or else switch on the lamp, then count every apple, '
            "then tell you the answer",
            ["toggle_on(lamp_1)"],
            "I see 3.",
        ),
        (
            "Bleep the apples yonder and yeet them",
            [
                node(
                    "for_each",
                    description=named("apple_1", "apple_3"),
                    into="it",
                    body=node("sequence", steps=[call("scan", object=IT), do("put", IT, in_="bin_1")]),
                ),
                do("go", to="lounge"),
            ],
            "do this for the apple (on the countertop) and the apple (on the table) in turn: "
            '(use my skill "scan" (object: that one), then put that one in the trash can), then go to the lounge',
            [
                f"{skill}({it}{more})"
                for it in ("apple_1", "apple_3")
                for skill, more in (("scan", ""), ("pick", ""), ("place_inside", ", bin_1"))
            ],
            "Done.",
        ),
    ],
    ids=["calls", "a condition and a question", "variables"],
)
@in_a_loop
async def test_a_whole_program_is_worded_and_run(tmp_path, monkeypatch, text, steps, question, deeds, last_words):
    async with model(monkeypatch, program(*steps)):
        robot = await converse(tmp_path, text, "Yes")
    assert (robot.said[0], robot.before) == (f"Do you want me to {question}?", [])
    assert [action for action in robot.tried if not action.startswith("navigate")] == deeds
    assert (robot.state, robot.said[-1]) == ("success", last_words)


@in_a_loop
async def test_a_skill_with_effects_is_planned_for_and_must_show_them(tmp_path, monkeypatch):
    async with model(monkeypatch, program(do("polish", "bowl_1"))):
        robot = await converse(tmp_path, "Make that bowl gleam", "Yes")
    assert "polish(bowl_1)" in robot.tried and robot.state == "failed"


def nested(depth):
    return node("repeat", times=1, body=nested(depth - 1)) if depth else HONK


FAULTS = {
    "JSON object": completion("Sure, I would love to!"),
    "Expecting": completion(json.dumps({"steps": [BREAD_IN, HONK]})[:-2]),
    "'unicorn_1' is not one of": program(do("take", "unicorn_1")),
    "do not see": program(do("take", {"words": ["unicorn"], "determiner": "a"})),
    "'fly' is not one of": program(call("fly")),
    "'open' is not one of": program(call("open", object="cabinet_1")),
    "'forget' is not one of": program(node("forget", what="lessons", every=True)),
    "maximum of 10": program(call("set_volume", level={"value": 11})),
    "'level' is a required": program(call("set_volume")),
    "no parameter 'pitch'": program(call("honk", pitch="high")),
    '"unit": "m"': program(call("move", distance={"value": 1, "unit": "s"})),
    "less than or equal to 1000": program(node("repeat", times=1001, body=HONK)),
    "at most 30 nodes": program(nested(40)),
    "too long": program(node("say", text=["la " * 400], to=named("person_1"))),
    "stays done": program(node("repeat", times=2, body=BREAD_IN)),
    "must have the preps": program(do("put", "bread_1")),
    "cannot carry": program(do("put", "fridge_1", on="sofa_1")),
    "so already": program(do("close", "fridge_1")),
    "variable 'it'": program(do("take", IT)),
    "for one thing": program(node("find", description=APPLES, into="it")),
    "earlier ask": program(node("if", condition=SAYS_YES, then=HONK)),
    "Nobody is told": program(COUNT),
    "Do not answer": program(node("say", text=["The bread is in the fridge now."])),
    "not a person": program(node("say", text=["Hello"], to=named("sofa_1"))),
    "either after_sec": program(at(tomorrow=True)),
    "leave the milk alone": program(call("scan", object="milk_1")),
    "must not go to": program(node("if", condition=IS_OPEN, then=HONK, otherwise=do("put", "bowl_1", in_="sink_1"))),
    "microwave": program(do("put", "knife_1", in_="microwave_1"), do("switch_on", "microwave_1")),
}


@in_a_loop
async def test_a_fault_is_named_to_the_model_which_gets_one_more_try(tmp_path, monkeypatch):
    first = FAULTS["JSON object"]
    answers = [*(it for fault in FAULTS.values() for it in (fault, program(BREAD_IN))), first, first]
    async with model(monkeypatch, *answers) as requests:
        preference = "Never touch the milk. Never put the bowl in the sink."
        robot = await converse(tmp_path, *[ODD] * (len(FAULTS) + 1), "Yes", preference=preference)
    sent = [requests.get_nowait()[1]["messages"][-1]["content"] for _ in range(requests.qsize())]
    assert [(wanted, told) for wanted, told in zip(FAULTS, sent[1::2], strict=False) if wanted not in told] == []
    assert robot.said[: len(FAULTS)] == ["Do you want me to put the bread in the fridge?"] * len(FAULTS)
    assert robot.said[len(FAULTS)].endswith("another way?") and len(sent) == len(answers) and not robot.tried


@in_a_loop
async def test_a_program_that_drops_a_number_is_not_proposed(tmp_path, monkeypatch):
    async with model(monkeypatch, program(HONK), program(HONK)) as requests:
        robot = await converse(tmp_path, "Toot three times", "Yes")
    assert 'leaves out "three"' in [requests.get_nowait() for _ in range(2)][1][1]["messages"][-1]["content"]
    assert '"three times"' in robot.said[0] and not robot.tried


def move(value, unit="m"):
    return call("move", distance={"value": value, "unit": unit})


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("Scoot half a metre", [move(0.5)], [move(0.5, "s")]),
        ("Scoot 2 m, then another 2 m", [move(2), move(2)], [move(2)]),
        ("Toot twice, give it a few goes", [node("repeat", times=2, body=HONK)], [HONK]),
        ("Nab two apples", [do("take", named("apple_1", "apple_2"))], [do("take", "apple_2")]),
        ("Toot in ten minutes", [at(after_sec=600)], [at(after_sec=10)]),
        ("Toot every hour", [at(every_sec=3600)], [at(after_sec=3600)]),
        ("Toot at 6:30", [at(hour=18, minute=30)], [at(hour=6)]),
        ("Toot at 6 pm", [at(hour=18)], [at(hour=6)]),
        ("Toot tomorrow at nine", [at(hour=9, tomorrow=True)], [at(hour=9)]),
        ("Toot every Monday at noon", [at(hour=12, weekdays=[0], repeats=True)], [at(hour=12, weekdays=[0])]),
        ("Toot tonight", [at(hour=20)], [HONK]),
        ("Holler that 4 guests come at 3 pm", [node("say", text=["4 guests come at 3 pm"])], [node("say", text=["4"])]),
        ("Прокатись на три метра", [move(3)], [move(1)]),
        ("溜达二十五米", [move(25)], [move(20)]),
    ],
)
def test_no_number_or_time_is_dropped(text, right, wrong):
    slots = Slots(text, "en" if text.isascii() else "ru" if " " in text else "zh", Vocabulary(SCENE))
    check_amounts(slots, read(*right)[0])
    with pytest.raises(FaultError):
        check_amounts(slots, read(*wrong)[0])


def test_all_that_a_program_does_is_in_its_question():
    steps = [
        node("find", description={"words": ["person"], "determiner": "a", "qualities": ["waving"]}, into="it"),
        node("ask", person=IT, question="Tea?", into="note"),
        node("if", condition={**SAYS_YES, "negated": True}, then=node("repeat", times=None, body=HONK)),
        node("sequence", steps=[node("until", condition=IS_OPEN, body=node("wait", seconds=120))], safely=LAMP_OFF),
        do(
            "bring",
            {"pronoun": "everything", "links": [{"prep": "on", "noun": named("table_1")}]},
            to={"pronoun": "me"},
        ),
        at(hour=7, minute=5, weekdays=[0, 4], repeats=True),
    ]
    assert question_for(*read(*steps)) == (
        'Do you want me to find any waving person, then ask what I find (any waving person) "Tea?", then (use my skill '
        '"honk" again and again until you say stop) if it is not so that the answer is yes, then wait 2 min again and '
        "again until the fridge is open (if I am cut short: switch off the lamp), "
        "then give everything on the table to you, "
        'then use my skill "honk" on Monday and Friday at 07:05 every week?'
    )
    for language in ("ru", "zh"):
        question = question_for(*read(*steps, language=language))
        assert "07:05" in question and "then" not in question
