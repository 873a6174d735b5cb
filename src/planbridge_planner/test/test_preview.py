"""Any text gets a plan or a reply: seeded sweeps over the paraphrases, and the names of people, places and skills."""

import json
import random

import pytest
from planner_client import in_a_loop
from planner_home import declared, function
from planner_paraphrases import CASES, cases, play, stages_for
from planner_process import planbridge

from planbridge_planner.language.reading import MAX_CHARACTERS
from planbridge_planner.preview import ImaginedRobot
from planbridge_planner.usual_robot import usual_skills
from planbridge_scene.scene import Scene
from planbridge_scene.taxonomy import name_of

TEXTS = [case.values for case in cases()]


def in_ci(*values):
    return [pytest.param(value, marks=pytest.mark.ci) for value in values]


def scrambled(luck):
    """Two texts spliced, with a word dropped, doubled or moved."""
    (home, first, _), (_, second, _) = luck.sample(TEXTS, 2)
    pieces = [text.split() if " " in text else list(text) for text in (first, second)]
    words = pieces[0][: luck.randint(0, len(pieces[0]))] + pieces[1][luck.randint(0, len(pieces[1])) :]
    for _ in range(luck.randint(0, 2) if words else 0):
        words.insert(luck.randint(0, len(words)), luck.choice(words))
        del words[luck.randrange(len(words))]
    return home, " ".join(words)


@pytest.mark.parametrize("count", [200, *in_ci(1000)])
def test_any_text_has_a_meaning(count):
    luck = random.Random(count)
    for home, text in (scrambled(luck) for _ in range(count)):
        result, _ = play(home, text)
        assert result.steps or result.message, text


@pytest.mark.parametrize("denial", ["Do not", *in_ci("Never", "Please don't", "I don't want you to")])
def test_a_denied_request_changes_nothing(denial):
    verbs, clause_ends = ("Put", "Move", "Bring", "Throw", "Wash", "Open"), {*",;:", "then", "and", "but", "after"}
    plain = [(home, text) for home, text, _ in TEXTS if text.startswith(verbs) and "//" not in text]
    plain = [(home, text) for home, text in plain if not any(end in text for end in clause_ends) and ". " not in text]
    assert len(plain) > 100
    assert [text for home, text in plain if play(home, f"{denial} {text}")[1]] == []


@pytest.mark.parametrize("piece", ["on the table ", "the red ", "and then ", "if the ", "of the ", *in_ci("把苹果的")])
def test_the_longest_text_has_a_meaning_too(piece):
    text = f"put the pen {piece * MAX_CHARACTERS}"
    assert not play("cottage", text[:MAX_CHARACTERS])[1]
    assert str(MAX_CHARACTERS) in play("cottage", text)[0].message


@pytest.mark.parametrize("human_id", ["bob", "Bob"])
def test_me_is_the_person_that_human_id_names(human_id):
    assert stages_for("Bring me the stapler", "office", human_id=human_id) == ["bob stapler_1"]


@pytest.mark.parametrize(
    "name", ["front_door", "back_door", "charging_dock", "reading_corner", "spot_a", "ChargingDock", "loading_bay_1"]
)
def test_a_place_is_found_by_the_words_of_its_own_name(name):
    scene = Scene({"side_door": "place.n.01", name: "place.n.01", "door_1": "door.n.01"})
    result = ImaginedRobot(scene, usual_skills()).preview(f"Go to the {name_of(name).rstrip(' 1')}")
    assert result.goals == [f"(visited {name})"]


@in_a_loop
async def test_a_custom_skill_gives_its_verb_a_meaning(tmp_path):
    fold = function("fold_cloth", "Fold a cloth", "x", conditions="(grasped ?x)", effects="(folded ?x)")
    (tmp_path / "skills.json").write_text(json.dumps([*declared(), fold]))
    options = ["--json", "--scene", CASES / "cottage.bddl", "--skills", tmp_path / "skills.json"]
    _, output, _ = await planbridge("plan", *options, "Fold the towel and put it on the sofa")
    actions = [action for action in json.loads(output)["actions"] if not action.startswith("navigate")]
    assert actions == ["pick(towel_1)", "fold_cloth(towel_1)", "place_on(towel_1, sofa_1)"]
