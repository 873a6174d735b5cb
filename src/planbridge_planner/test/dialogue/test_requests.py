"""What a program may ask of the planner, and how each ending is told to it."""

import pytest

from planbridge_planner.preview import ImaginedRobot
from planbridge_planner.store.record import StoredInstruction
from planbridge_planner.task import teaching
from planbridge_planner.usual_robot import usual_skills
from planbridge_protocol.messages import Function, Request
from planbridge_scene.bddl import read_bddl

SCENE = """(define (problem home) (:objects apple_1 - apple mug_1 mug_2 - mug wallet_1 - wallet fork_1 - fork
  table_1 - table desk_1 - desk bin_1 - trash_can microwave_1 - microwave lamp_1 - lamp oven_1 - oven)
  (:init (ontop apple_1 table_1) (ontop mug_1 table_1) (red mug_1) (ontop mug_2 desk_1) (blue mug_2)
  (ontop wallet_1 desk_1) (inside fork_1 microwave_1) (not (open microwave_1)) (not (toggled_on microwave_1))
  (not (toggled_on lamp_1)) (not (open oven_1))))"""
USUAL = usual_skills()
POKE = Function(name="poke", parameters={"type": "object", "properties": {"what": {"type": "string"}}})


@pytest.fixture
def robot():
    return ImaginedRobot(read_bddl(SCENE), [*USUAL, POKE])


def ask(robot, *given):
    request = Request() if isinstance(given[0], str) else Request(program={"steps": list(given)})
    found = robot.rehearse(
        StoredInstruction(id="", text=given[0] if request.program is None else "title", request=request)
    )
    return found.ending.status, found.ending.code


def call(skill, *values):
    names = next(it for it in [*USUAL, POKE] if it.name == skill).properties
    return {"node": "call", "skill": skill, "arguments": dict(zip(names, values, strict=True))}


def achieve(goal):
    return {"node": "achieve", "goals": [goal]}


@pytest.mark.parametrize(
    ("given", "ending"),
    [
        ("Put the apple on the desk", ("done", "")),
        ("Where is the apple?", ("answered", "")),
        ("Put the mug in the bin", ("asked", "needs_answer")),
        ("Throw the wallet in the bin", ("asked", "needs_person")),
        ("Put the banana on the desk", ("declined", "not_found")),
        ("Frobnicate quuxly", ("declined", "not_understood")),
        ("Follow me", ("declined", "unsupported")),
        ("(open oven_1", ("declined", "invalid")),
        ("Turn on the microwave", ("declined", "hazard")),
        (call("toggle_on", "microwave_1"), ("declined", "hazard")),
        (call("toggle_on", "Microwave"), ("declined", "hazard")),
        (call("toggle_on", "lamp"), ("done", "")),
        (call("pick", "unicorn"), ("declined", "not_found")),
        ({"node": "call", "skill": "fly"}, ("declined", "unsupported")),
        (call("pick", ""), ("declined", "not_found")),
        ({"node": "wait", "seconds": -1}, ("declined", "invalid")),
        ("Every hour, turn on the lamp", ("declined", "not_permitted")),
        ("When I say bedtime, turn on the lamp", ("declined", "not_permitted")),
        ("My name is Anna", ("declined", "not_permitted")),
        ("Keep going", ("declined", "not_permitted")),
        ({"node": "sequence", "steps": [], "safely": call("pick", "apple_1")}, ("declined", "not_permitted")),
        (
            {
                "node": "sequence",
                "steps": [achieve("(toggled_on lamp_1)")],
                "safely": achieve("(not (toggled_on lamp_1))"),
            },
            ("done", ""),
        ),
    ],
)
def test_each_ending_has_its_status_and_code(robot, given, ending):
    assert ask(robot, given) == ending


@pytest.mark.parametrize(
    ("node", "words"),
    [
        ({"node": "achieve"}, "either `goals` or"),
        ({**achieve("(open oven_1)"), "request": [{"nouns": []}]}, "either `goals` or"),
        (achieve("(open oven_1"), "never closed"),
        ({"node": "call", "skill": "place_on", "arguments": {"target": "desk_1"}}, "needs the argument 'object'"),
        (call("navigate", {"variable": "typo"}), "variable 'typo'"),
        ({"node": "say", "text": [{"phrase": "nope"}]}, "no phrase 'nope'"),
        ({"node": "say", "text": [{"phrase": "their_answer"}]}, "no phrase 'their_answer' with these values"),
        ({"node": "if", "condition": {"alternatives": []}}, "is empty"),
    ],
)
def test_a_mistake_in_a_program_is_named_before_anything_moves(robot, node, words):
    assert ask(robot, call("pick", "apple_1"), node) == ("declined", "invalid")
    found = robot.rehearse(StoredInstruction(id="", text="title", request=Request(program={"steps": [node]})))
    assert words in found.message and not robot.agent.grasp


def test_a_program_neither_rewords_a_persons_prohibition_nor_leaves_no_room_for_one(robot, monkeypatch):
    monkeypatch.setattr(teaching, "MAX_LESSONS", 4)
    robot.preview("Don't touch the apple")
    assert ask(robot, "Don't touch the apple, please")[0] == ask(robot, "Don't touch the fork")[0] == "answered"
    assert "please" not in robot.preview("What have I taught you?").message
    assert ask(robot, "Don't touch the lamp")[0] == "declined"
    robot.preview("Don't touch the wallet")
    assert ask(robot, call("pick", "wallet_1")) == ("declined", "forbidden")


@pytest.mark.parametrize("number", [0, 1, 2.5, 0.12345])
def test_a_plain_number_reaches_the_skill_as_it_is(number):
    dim = Function(name="dim", parameters={"type": "object", "properties": {"level": {"type": "number"}}})
    request = Request(program={"steps": [{"node": "call", "skill": "dim", "arguments": {"level": number}}]})
    found = ImaginedRobot(read_bddl(SCENE), [*USUAL, dim]).rehearse(
        StoredInstruction(id="", text="title", request=request)
    )
    assert [actions for _, actions in found.steps] == [[f"dim({number})"]]


def test_nested_loops_cannot_take_the_planner_from_other_robots(robot):
    node = {"node": "say", "text": ["hello"]}
    for _ in range(3):
        node = {"node": "repeat", "times": 1000, "body": node}
    assert ask(robot, node) == ("declined", "invalid")


def test_a_program_answers_its_own_question_and_no_persons(robot):
    assert robot.preview("Put the mug on the oven").status == "question"
    assert ask(robot, "the red one")[0] == "declined"
    assert ask(robot, "Put the mug on the oven") == ("asked", "needs_answer")
    assert ask(robot, "the red one") == ("done", "")
    assert ("ontop", "mug_1", "oven_1") in robot.scene.facts


def test_only_a_persons_yes_settles_a_doubt(robot):
    assert ask(robot, "Throw the wallet in the bin") == ("asked", "needs_person")
    for yes in ("yes", "Да", "go ahead", "carry on", "again"):
        assert ask(robot, yes) == ("declined", "not_permitted")
    assert ("inside", "wallet_1", "bin_1") not in robot.scene.facts
    assert robot.preview("yes").status == "planned"
    assert ("inside", "wallet_1", "bin_1") in robot.scene.facts


def test_a_yes_to_other_words_of_a_program_settles_nothing(robot):
    ask(robot, "Throw the wallet in the bin")
    assert ask(robot, {"node": "say", "text": ["Would you like tea?"]}) == ("answered", "")
    robot.preview("yes")
    assert ("inside", "wallet_1", "bin_1") not in robot.scene.facts


def test_a_persons_prohibitions_hold_on_every_road(robot):
    for words in ("Don't touch the apple", "Never open the oven", "Never put the wallet on the table"):
        robot.preview(words)
    forget = {"node": "forget", "what": "lessons", "every": True}
    for lifting in ("You may touch the apple", forget, {"node": "repeat", "times": 1, "body": forget}):
        assert ask(robot, lifting) == ("declined", "not_permitted")
    robot.preview("Again")  # a person repeats only what a person has said
    for given in (
        "Put the apple on the desk",
        "Put the wallet on the table",
        achieve("(ontop apple_1 desk_1)"),
        achieve("(open oven_1)"),
        *(call("pick", name) for name in ("apple_1", "APPLE_1", " Apple ")),
        call("poke", "apple"),
        call("open", "oven"),
        call("place_on", "wallet_1", "table"),
    ):
        assert ask(robot, given) == ("declined", "forbidden"), given
    found = {"node": "find", "description": {"words": ["apple"]}, "into": "it"}
    assert ask(robot, found, call("pick", {"variable": "it"})) == ("declined", "forbidden")
    assert ask(robot, call("navigate", "apple_1"), call("pick", "mug_1")) == ("done", "")
