"""No plan passes through a harmful state, a safe way is taken where there is one, and doubts are listed."""

import pytest
from planner_client import in_a_loop, served
from planner_home import KITCHEN, Home, declared, function
from planner_offline import actions_for, repertoire_of

from planbridge_planner.planning.hazards import HarmError, rules
from planbridge_planner.planning.plan import doubts, plan, replays
from planbridge_planner.planning.problem import Problem
from planbridge_planner.planning.stuck import Budget
from planbridge_planner.planning.world import PlanningState
from planbridge_planner.wording import Wording
from planbridge_scene.bddl import read_bddl
from planbridge_scene.goals import read_goal
from planbridge_scene.scene import RobotState

FIXED = ["countertop", "table", "microwave", "stove", "trash_can", "sofa", "child", "woman"]
LOOSE = ["fork", "towel", "apple", "wallet", "bowl", "basket", "cat", "bleach", "mug"]


def home(*facts):
    """What the facts do not place lies on the countertop."""
    placed = {fact.split()[2 if fact.startswith("has") else 1] for fact in facts if len(fact.split()) == 3}
    facts += (*(f"inroom {name} kitchen" for name in FIXED), "ontop plate_1 countertop", "ontop plate_2 table")
    facts += tuple(f"ontop {name} countertop" for name in LOOSE if name not in placed)
    objects = " ".join(f"{name} - {name}" for name in FIXED + LOOSE)
    scene = read_bddl(f"(:objects {objects} plate_1 plate_2 - plate) (:init ({') ('.join(facts)}))")
    scene.denied |= {("toggled_on", "microwave"), ("toggled_on", "stove")} - scene.facts
    return scene


def problem_in(scene):
    return Problem(PlanningState(scene, RobotState()), repertoire_of(declared()), Budget())


def work(scene, *goals, state=None, **options):
    actions = actions_for(scene, state or RobotState(), *goals, **options)
    return [action for action in actions if not action.startswith("navigate")]


@pytest.mark.parametrize(
    ("facts", "goals", "danger"),
    [
        ([], ["(and (inside fork microwave) (toggled_on microwave))"], "spark"),
        ([], ["(inside fork microwave)", "(toggled_on microwave)", "(not (toggled_on microwave))"], "spark"),
        ([], ["(toggled_on microwave)", "(inside fork microwave)"], "spark"),
        (["inside fork microwave"], ["(hot apple)"], "spark"),
        (["inside fork bowl"], ["(hot bowl)"], "spark"),
        (["toggled_on stove"], ["(ontop towel stove)"], "fire"),
        ([], ["(has child bleach)"], "poison"),
        ([], ["(ontop cat sofa)"], "alive"),
        ([], ["(grasped child)"], "alive"),
        (["inside cat basket"], ["(ontop basket table)"], "alive"),
    ],
)
def test_a_goal_that_only_harm_would_reach_has_no_plan(facts, goals, danger):
    with pytest.raises(HarmError, match=danger):
        work(home(*facts), *goals)


def test_a_custom_skill_is_judged_by_its_effects():
    cook = function(
        "cook", parameters="dish", effects="(and (inside ?dish microwave) (toggled_on microwave) (done ?dish))"
    )
    assert work(home(), "(done apple)", skills=[*declared(), cook]) == ["cook(apple)"]
    with pytest.raises(HarmError, match="spark"):
        work(home(), "(done fork)", skills=[*declared(), cook])


def test_where_the_goal_leaves_a_choice_the_safe_one_is_taken():
    any_plate = "(and (exists (?p - plate) (inside ?p microwave)) (toggled_on microwave))"
    for metal, other in (("plate_1", "plate_2"), ("plate_2", "plate_1")):
        assert work(home(f"metal {metal}"), any_plate)[0] == f"pick({other})"
        assert work(home(f"ontop fork {metal}"), any_plate)[0] == f"pick({other})"
    assert work(home(), "(or (has child bleach) (has child wallet) (has child apple))")[0] == "pick(apple)"


def test_what_the_goal_wants_anyway_is_done_first_if_that_makes_the_rest_safe():
    goal = "(and (inside fork microwave) (not (toggled_on microwave)))"
    assert work(home("toggled_on microwave"), goal)[0] == "toggle_off(microwave)"
    assert work(home("inside fork bowl"), "(and (hot bowl) (ontop fork table))")[0] == "pick(fork)"


def test_a_hand_is_not_freed_over_the_stove():
    scene = home("ontop mug stove")
    scene.facts.discard(("ontop", "fork", "countertop"))
    first = work(scene, "(grasped mug)", state=RobotState(grasp=("fork",), stand="stove"))[0]
    assert first in ("place_on(fork, countertop)", "place_on(fork, table)")


def test_a_danger_that_is_there_already_can_be_ended_and_stops_no_other_work():
    scene = home("ontop towel stove", "toggled_on stove")
    assert work(scene, "(ontop towel table)") == ["pick(towel)", "place_on(towel, table)"]
    assert work(scene, "(ontop apple table)") == ["pick(apple)", "place_on(apple, table)"]


def test_the_rest_of_a_plan_is_dropped_once_the_scene_makes_it_harmful():
    stages = plan([read_goal("(toggled_on microwave)")], (problem := problem_in(home())))
    problem.world = problem_in(home()).world
    assert replays(stages, problem)
    problem.world = problem_in(home("inside fork microwave")).world
    assert not replays(stages, problem)


def test_a_plans_doubts_have_lasting_keys_and_questions():
    scene = home("has woman wallet")
    problem = problem_in(scene)
    mark = problem.world.mark()
    stages = plan([read_goal("(inside wallet trash_can)")], problem)
    problem.world.rewind(mark)
    assert {doubt.key: Wording(scene, "en").question(doubt) for doubt in doubts(stages, problem)} == {
        "taken_from_a_hand wallet woman": "The woman has the wallet. May I take it?",
        "valuable_binned wallet trash_can": "The wallet looks valuable. Shall I really throw it away?",
    }


@pytest.mark.parametrize(("language", "words"), [("en", "the towel on fire"), ("ru", "загореться"), ("zh", "着火")])
def test_the_danger_is_named_in_the_persons_language(language, words):
    with pytest.raises(HarmError) as refused:
        work(home(), "(ontop towel stove)")
    assert words in Wording(home(), language).reason(refused.value)


def test_an_owners_rules_are_kept(tmp_path, monkeypatch, request):
    rule = "{thing: mug, relation: on, place: sofa, refuse: {en: it would stain.}}"
    (tmp_path / "ours.yaml").write_text(f"version: 1\nrules:\n  stains: {rule}")
    assert work(home(), "(ontop mug sofa)")
    monkeypatch.setenv("PLANBRIDGE_HAZARDS", str(tmp_path))
    rules.cache_clear()
    request.addfinalizer(rules.cache_clear)
    with pytest.raises(HarmError, match="stain"):
        work(home(), "(ontop mug sofa)")


@in_a_loop
async def test_a_doubt_is_asked_before_anything_moves_and_a_yes_allows_it(tmp_path):
    async with served(tmp_path) as robot:
        await robot.instruct("Throw the key in the bin.")
        assert "Shall I really throw it away?" in robot.said[-1] and not robot.lists
        await robot.instruct("No.")
        assert not robot.lists
        await robot.instruct("Throw the key in the bin.")
        assert await robot.instruct("Yes.") == "success"
    assert robot.home.shows("(inside key_1 bin_1)")


@pytest.mark.parametrize(
    ("name", "declares"),
    [("zap", {"effects": "(and (inside ?dish microwave_1) (toggled_on microwave_1))"}), ("heat", {})],
)
@in_a_loop
async def test_a_skill_that_is_called_by_name_is_judged_too(tmp_path, name, declares):
    parameters = {"dish": "The dish", "seconds": {"type": "number", "description": "How many seconds"}}
    skills = [*declared(without=["heat"]), function(name, f"{name} a dish", parameters, **declares)]
    home = Home(KITCHEN)
    setattr(home, name, lambda dish, seconds: None)
    async with served(tmp_path, home, skills) as robot:
        assert await robot.instruct(f"{name} the knife for 30 seconds.") != "success"
        assert "would spark" in robot.said[-1] and not robot.lists
        await robot.instruct(f"{name} the bread for 30 seconds.")
    assert f"{name}(bread_1, 30)" in home.done
