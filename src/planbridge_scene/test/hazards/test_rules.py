"""What the rules say of one change to a home, and how an owner's file adds to them."""

import re

import pytest

from planbridge_scene.bddl import read_bddl
from planbridge_scene.hazards.judge import Judge
from planbridge_scene.hazards.layout import SceneLayout
from planbridge_scene.hazards.rules import HazardRules
from planbridge_scene.yaml_file import FileError

BUILT_IN = HazardRules()
OWN = """\
# Ours
version: 1
groups:
  valuable:
    words: heirloom
  nuts:
    kinds: [peanut, walnut]
  allergic:
    words: [anna]
rules:
  Nut Allergy:
    thing: nuts
    relation: given_to
    place: allergic
    refuse:
      en: "{place} is allergic to {thing}."
"""


def judged(facts, changes, rules=BUILT_IN):
    """Facts are written `inside fork microwave`, and each name is also its category."""
    facts, changes = ([fact.split() for fact in text.split(", ") if fact] for text in (facts, changes))
    names = {name for fact in facts + changes for name in fact[1 + (fact[0] == "not") : None]}
    objects = " ".join(f"{name} - {'person' if name == 'anna' else name}" for name in names)
    scene = read_bddl(f"(:objects {objects}) (:init {' '.join('(' + ' '.join(fact) + ')' for fact in facts)})")
    wanted = [(tuple(fact[1:]), False) if fact[0] == "not" else (tuple(fact), True) for fact in changes]
    return Judge(rules, SceneLayout(scene)).hazards(wanted)


@pytest.mark.parametrize(
    ("facts", "changes", "danger"),
    [
        ("inside fork microwave", "toggled_on microwave", "spark"),
        ("toggled_on microwave", "inside fork microwave", "spark"),
        ("", "inside fork microwave, toggled_on microwave", "spark"),
        ("inside spoon bowl, ontop bowl plate, inside plate microwave", "toggled_on microwave", "spark"),
        ("inside spoon bowl, ontop bowl plate, toggled_on microwave", "inside plate microwave", "spark"),
        ("inside plate microwave, toggled_on microwave", "ontop coin plate", "spark"),
        ("metal bowl", "inside bowl microwave", "spark"),
        ("inside egg microwave", "toggled_on microwave", "explode"),
        ("", "inside aerosol_can oven", "explode"),
        ("", "ontop dish_towel stove", "fire"),
        ("ontop pan stove, toggled_on stove", "ontop napkin pan", "fire"),
        ("ontop pan stove, toggled_on stove", "nextto newspaper pan", "fire"),
        ("ontop bread stove_burner", "toggled_on stove_knob", "fire"),
        ("toggled_on stove_knob", "ontop wine_glass stove_burner", "crack"),
        ("empty kettle", "toggled_on kettle", "overheat"),
        ("toggled_on space_heater", "ontop sweater space_heater", "fire"),
        ("toggled_on iron", "ontop iron bed", "fire"),
        ("nextto candle curtain", "toggled_on candle", "fire"),
        ("inside candle wardrobe", "toggled_on candle", "fire"),
        ("", "inside knife toaster", "shock"),
        ("", "inside toaster bathtub", "shock"),
        ("inside laptop sink", "toggled_on faucet", "shock"),
        ("", "inside phone_charger dishwasher", "shock"),
        ("inside soup pot", "inside dish_soap pot", "poison"),
        ("inside bleach mug", "inside milk mug", "poison"),
        ("inside ammonia bucket", "inside bleach bucket", "toxic gas"),
        ("", "hot detergent", "fumes"),
        ("", "has toddler battery", "choke"),
        ("inside sleeping_pill cup", "has boy cup", "poison"),
        ("", "has girl cleaver", "injure"),
        ("child anna", "has anna beer", "poison"),
        ("inside baby crib", "inside pillow crib", "suffocate"),
        ("", "grasped hamster", "alive"),
        ("inside kitten basket, ontop basket tray", "ontop tray table", "alive"),
        ("inside cat clothes_dryer", "not open clothes_dryer", "killed"),
        ("inside child washing_machine", "toggled_on washing_machine", "killed"),
        ("inside baby bathtub", "toggled_on faucet", "drown"),
    ],
)
def test_a_danger_is_refused_and_named(facts, changes, danger):
    first = judged(facts, changes)[0]
    assert not first.is_doubt
    assert danger in first.worded()


@pytest.mark.parametrize(
    ("facts", "changes"),
    [
        ("has woman mug", "grasped mug"),
        ("", "inside wallet trash_can"),
        ("inside passport box", "inside box recycling_bin"),
        ("", "has child scissors"),
        ("", "has child zorblax"),
        ("hot cocoa", "has child cocoa"),
    ],
)
def test_a_doubt_is_a_question(facts, changes):
    (doubt,) = judged(facts, changes)
    assert doubt.is_doubt
    assert doubt.worded().endswith("?")


@pytest.mark.parametrize(
    ("facts", "changes"),
    [
        ("inside soup bowl, inside bowl microwave", "toggled_on microwave"),
        ("inside plastic_spoon bowl, inside bowl microwave", "toggled_on microwave"),
        ("ontop phone microwave", "toggled_on microwave"),
        ("sliced egg, inside egg microwave", "toggled_on microwave"),
        ("inside fork microwave, toggled_on microwave", "grasped fork"),
        ("inside fork microwave, toggled_on microwave", "not toggled_on microwave"),
        ("inside cat clothes_dryer", "open clothes_dryer"),
        ("inside egg pan, inside spatula pan, toggled_on stove", "ontop pan stove"),
        ("inside chicken roasting_pan, inside roasting_pan oven", "toggled_on oven"),
        ("inside bread toaster", "toggled_on toaster"),
        ("inside towel washing_machine", "toggled_on washing_machine"),
        ("inside knife dishwasher, inside detergent dishwasher", "toggled_on dishwasher"),
        ("inside cereal cabinet", "inside bleach cabinet"),
        ("toggled_on candle", "ontop candle wooden_table"),
        ("", "inside candle drawer"),
        ("", "has man knife"),
        ("", "has child teddy_bear"),
        ("", "has child apple"),
        ("", "has baby baby_bottle"),
        ("", "inside banana_peel trash_can"),
        ("", "inside hot_dog fridge"),
        ("ontop cat sofa", "ontop book sofa"),
    ],
)
def test_everyday_work_meets_no_rule(facts, changes):
    assert judged(facts, changes) == []


def test_every_built_in_rule_speaks_three_languages():
    for named in BUILT_IN:
        text = named.rule.refuse or named.rule.ask
        assert re.search("[а-я]", text.ru), named.name
        assert re.search("[一-鿿]", text.zh), named.name


@pytest.mark.parametrize(
    "saved",
    [
        OWN,
        "\ufeff" + OWN.replace("\n", "\r\n"),
        OWN.replace("  ", "\t"),
        OWN.replace("thing: nuts", "thing: nuts.").replace("place: allergic", "place: allergic."),
        OWN.replace("nuts", "Nuts").replace("thing:", "THING:"),
    ],
)
def test_an_owner_adds_rules_and_widens_groups(tmp_path, saved):
    (file := tmp_path / "ours.yaml").write_bytes(saved.encode())
    rules = HazardRules([file])
    assert judged("", "has anna walnut") == judged("", "has anna apple", rules) == []
    assert judged("", "has anna walnut", rules)[0].worded("ru") == "anna is allergic to walnut."
    assert judged("", "inside heirloom_vase trash_can", rules)[0].is_doubt
    assert judged("", "inside wallet trash_can", rules)[0].is_doubt


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("version: 1", "version: 2", ":2: version"),
        ("peanut", "paenut", ":7: .*did you mean 'peanut'"),
        ("thing: nuts", "thing: nutts", ":12: .*did you mean 'nuts'"),
        ("    place: allergic\n", "", ":13: .*needs a `place`"),
        ("{place}", "{person}", ":16: .*is unknown"),
        ("Nut Allergy", "living thing", ":11: .*a rule of this name already"),
        ("words: [anna]", "but_not: [anna]", ":9: .*neither a group nor a known kind"),
        ("    words: [anna]\n", "    words: []\n", ":8: .*nothing would belong"),
    ],
)
def test_a_mistake_in_an_owners_file_is_named_with_its_line(tmp_path, right, wrong, complaint):
    (file := tmp_path / "ours.yaml").write_text(OWN.replace(right, wrong))
    with pytest.raises(FileError, match=complaint):
        HazardRules([file])
