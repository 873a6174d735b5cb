from pathlib import Path

import pytest
from planner_home import function
from planner_offline import repertoire_of

from planbridge_planner.planning.step import Step

ON_OFF = {"type": "string", "enum": ["on", "off"]}

# What is declared, and each role that it should be given with the action for the things A and B.
DECLARED = [
    (("goto", "", "place"), {"navigate": "goto(A)"}),
    (("moveTo", "Drives the base", "location"), {"navigate": "moveTo(A)"}),
    (("move_base", "Move to a named spot", "target"), {"navigate": "move_base(A)"}),
    (("approach_object", "Get close to an object", "name"), {"navigate": "approach_object(A)"}),
    (("reach", "Get close to something", "name"), {"navigate": "reach(A)"}),
    (("find", "Walk over to an object", "obj"), {"navigate": "find(A)"}),
    (("head_to", "Head for a place", "where"), {"navigate": "head_to(A)"}),
    (("skill_1", "The robot drives up to the given piece of furniture", "x"), {"navigate": "skill_1(A)"}),
    (("grasp_object", "", "name"), {"pick": "grasp_object(A)"}),
    (("PickUp", "", "item"), {"pick": "PickUp(A)"}),
    (("take", "Take an item into the gripper", "item"), {"pick": "take(A)"}),
    (("s2", "Use this to lift something within reach", "x"), {"pick": "s2(A)"}),
    (("grip", "Close the gripper around an item and lift it", "item"), {"pick": "grip(A)"}),
    (("arm_grasp", "", "item"), {"pick": "arm_grasp(A)"}),
    (("put", "", "target item"), {"place_on": "put(B, A)", "place_inside": "put(B, A)"}),
    (("put", "Put the item in hand on a surface", "target item"), {"place_on": "put(B, A)"}),
    (("set_down", "Set what is held onto a surface within reach", "surface"), {"place_on": "set_down(B)"}),
    (("put_down", "Lay the carried item on top of something", "support item"), {"place_on": "put_down(B, A)"}),
    (("release", "Let go of an item inside a container", "container item"), {"place_inside": "release(B, A)"}),
    (("put_in", "", "receptacle obj"), {"place_inside": "put_in(B, A)"}),
    (("stow", "Store the held item in an open container", "item container"), {"place_inside": "stow(A, B)"}),
    (("drop_into", "", {"p": "Where it goes", "q": "The held object"}), {"place_inside": "drop_into(B, A)"}),
    (("insert", "", {"object": "What to put it in", "what": "The item to insert"}), {"place_inside": "insert(B, A)"}),
    (
        ("put_in", "", {"a": "The container to put the held object in", "b": "Which one"}),
        {"place_inside": "put_in(B, A)"},
    ),
    (("put_on", "", {"object": "Surface on which the held item goes"}), {"place_on": "put_on(B)"}),
    (("put_on", "", {"target_object": "The held item", "spot": ""}), {"place_on": "put_on(A, B)"}),
    (("stack", "Puts y on top of x", "x y"), {"place_on": "stack(B, A)"}),
    (("put_beside", "", "reference thing"), {"place_next_to": "put_beside(B, A)"}),
    (("place_close_to", "", "object anchor"), {"place_next_to": "place_close_to(A, B)"}),
    (("slide_beneath", "", "item furniture"), {"place_under": "slide_beneath(A, B)"}),
    (("tuck", "Push the held thing below a piece of furniture", "item furniture"), {"place_under": "tuck(A, B)"}),
    (("hand_over", "", "recipient item"), {"give": "hand_over(B, A)"}),
    (("deliver", "Pass what you hold to someone", "to"), {"give": "deliver(B)"}),
    (("release_to", "Hand the item to a person", "item person"), {"give": "release_to(A, B)"}),
    (("pick_place", "", "a b"), {"place_on": "pick_place(A, B)", "place_inside": "pick_place(A, B)"}),
    (("move_object", "Pick up a and put it on b", "a b"), {"place_on": "move_object(A, B)"}),
    (("open_door", "", "door"), {"open": "open_door(A)"}),
    (("pull_open", "Pull a drawer or door open", "what"), {"open": "pull_open(A)"}),
    (("push_shut", "", "what"), {"close": "push_shut(A)"}),
    (("shut", "Shut a door, lid or drawer", "what"), {"close": "shut(A)"}),
    (("turn_on", "", "device"), {"toggle_on": "turn_on(A)"}),
    (("power_down", "", "device"), {"toggle_off": "power_down(A)"}),
    (("shut_off", "Cut the power of an appliance", "device"), {"toggle_off": "shut_off(A)"}),
    (("stop_device", "Switch an appliance off", "device"), {"toggle_off": "stop_device(A)"}),
    (("activate", "", "appliance"), {"toggle_on": "activate(A)"}),
    (
        ("set_power", "", {"d": "", "state": ON_OFF}),
        {"toggle_on": "set_power(A, on)", "toggle_off": "set_power(A, off)"},
    ),
    (("door", "", {"d": "", "open": {"type": "boolean"}}), {"open": "door(A, true)", "close": "door(A, false)"}),
    (
        ("place", "", {"item": "", "how": {"enum": ["on", "inside", "next_to"]}, "target": ""}),
        {"place_on": "place(A, on, B)", "place_inside": "place(A, inside, B)", "place_next_to": "place(A, next_to, B)"},
    ),
    (("grab", "", {"arm": {"enum": ["left", "right"]}, "item": ""}), {"pick": "grab(left, A)"}),
    (("drive", "", {"to": "", "speed": {"type": "number", "default": 0.3}}), {"navigate": "drive(A, 0.3)"}),
    (("rinse", "Rinse what is in the hand under the tap of a sink", "item"), {"wash": "rinse(A)"}),
    (("warm_up", "Warm the held item", ""), {"heat": "warm_up()"}),
    (("cool_down", "", "item"), {"chill": "cool_down(A)"}),
    (("cut", "", "knife food"), {"slice": "cut(B, A)"}),
    (("f1", "移动到指定物体旁边", "object"), {"navigate": "f1(A)"}),
    (("f2", "抓取一个物体", "object"), {"pick": "f2(A)"}),
    (("f3", "把手中的物体放到容器里", "object target"), {"place_inside": "f3(A, B)"}),
    (("f4", "打开冰箱或柜子", "object"), {"open": "f4(A)"}),
]


@pytest.mark.parametrize(("declaration", "expected"), DECLARED, ids=[" ".join(d[:2]) for d, _ in DECLARED])
def test_a_skill_is_known_by_its_words(declaration, expected):
    operators = repertoire_of([function(*declaration)]).operators
    assert {
        operator.role: Step(operator, ("A", "B")[: len(operator.variables)]).action for operator in operators
    } == expected


@pytest.mark.parametrize(
    ("declaration", "service"),
    [
        (("tts", "", "text"), "speak"),
        (("take_photo", "Take a photo of something", "subject"), "take_picture"),
        (("turn", "Turn on the spot", {"degrees": {"type": "number"}}), "turn"),
        (("rotate", "Positive is clockwise", {"angle": {"type": "number"}}), "turn_right"),
        (("go_forward", "Drive straight", {"metres": {"type": "number"}}), "move"),
        (("follow", "Follow a person as they walk", "person"), "follow"),
        (("f9", "Return to the charging station", ""), "dock"),
    ],
)
def test_a_service_is_known_by_its_words_and_is_no_step_of_a_plan(declaration, service):
    repertoire = repertoire_of([function(*declaration)])
    assert not repertoire.operators and list(repertoire.services) == [service]


@pytest.mark.parametrize(
    "declaration",
    [
        ("dance", "Do a little dance", "style"),
        ("open_gripper", "Open the gripper", "side"),
        ("close_gripper", "Close the fingers", ""),
        ("get_weather", "Get the weather", "city"),
        ("get_object_position", "Get the position of an object", "object"),
        ("move_arm", "Move the arm to a named pose", "pose"),
        ("set_colour", "Set the colour of a lamp", "lamp colour"),
        ("pour", "Pour the held bottle into a cup", "bottle cup"),
        ("wipe", "Wipe a surface clean", "surface"),
        ("clean_room", "Vacuum a room", "room"),
        ("throw", "Throw the held object at a target", "object target"),
        ("is_open", "Check whether a door is open", "door"),
    ],
    ids=lambda declaration: declaration[0],
)
def test_a_skill_that_only_sounds_familiar_is_reported_and_not_used(declaration):
    repertoire = repertoire_of([function(*declaration)])
    assert not repertoire.operators and list(repertoire.unused) == [declaration[0]]


def test_a_plain_put_stands_in_only_where_no_skill_is_more_exact():
    operators = repertoire_of([function("put", "", "item target"), function("put_in", "", "item target")]).operators
    assert {operator.role: operator.skill.name for operator in operators} == {
        "place_on": "put",
        "place_inside": "put_in",
    }


def test_declared_effects_outrank_a_misleading_name():
    skill = function("open", "", "where what", conditions="(grasped ?what)", effects="(ontop ?what ?where)")
    (operator,) = repertoire_of([skill]).operators
    assert (operator.role, Step(operator, ("A", "B")).action) == ("place_on", "open(B, A)")


@pytest.mark.parametrize("effects", ["(clean ?x", "(or (clean ?x) (hot ?x))"])
def test_effects_that_cannot_be_used_are_reported(effects):
    assert list(repertoire_of([function("scrub", "", "x", effects=effects)]).unused) == ["scrub"]


@pytest.mark.parametrize("words", ["The hand must be empty", "Needs a free gripper", "Not while holding anything"])
def test_a_description_can_ask_for_an_empty_hand(words):
    assert repertoire_of([function("open", f"Open a door. {words}", "door")]).operators[0].needs_free_hand


SKILL_CASES = Path(__file__).with_name("skill_cases.txt").read_text(encoding="utf-8").splitlines()[2:]


@pytest.mark.parametrize("line", SKILL_CASES, ids=range(3, len(SKILL_CASES) + 3))
def test_a_skill_in_other_words_gets_its_one_role(line):
    role, name, description, listed = map(str.strip, line.split("|"))
    parameters = [parameter.split(":") for parameter in listed.split(",") if parameter]
    operators = repertoire_of([function(name, description, {key: about for key, _, about in parameters})]).operators
    assert [(operator.role, operator.fetches) for operator in operators] == ([] if role == "none" else [(role, False)])
    for key, part, _ in parameters if operators else ():
        assert operators[0].variables[part == "target"] == f"?{key.lower()}"
