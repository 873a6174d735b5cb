"""The bridge keeps the hazard rules itself, against a planner that knows none."""

import pytest
from house import APPLE, BIN, BOWL, COUNTER, EXECUTE, GRIPPER, LAMP, ORANGE, PERSON, SOFA, fetch
from planbridge_msgs.msg import Event
from planbridge_msgs.srv import Confirm

from planbridge_scene.bddl import read_bddl
from planbridge_scene.taxonomy import synset_for_detection


def seen_as(label):
    return f"{synset_for_detection(label)}_1"


def relabelled(house, labels, **changes):
    house.afresh(perception={"labels": labels}, **changes)


def until_shown(house, *fact):
    house.wait_until(lambda: fact in read_bddl(house.planner.environment()["bddl"]).facts)


def refusal(house, action):
    """Why an action is refused, which must be before the arm or the hand gets a goal."""
    before = house.sim.truth()["received"]
    why = house.planner.fail(action)
    after = house.sim.truth()["received"]
    assert why.startswith("refused: "), why
    assert (after[EXECUTE], after[GRIPPER]) == (before[EXECUTE], before[GRIPPER])
    return why


@pytest.fixture
def appliances(house, monkeypatch):
    """To the bridge, the countertop is a stove and the open bin a microwave."""
    names = {COUNTER: "stove", BIN: "microwave"}
    furniture = {names.get(name, name): piece for name, piece in house.settings["furniture"].items()}
    monkeypatch.setitem(house.settings, "furniture", furniture)


@pytest.mark.ci
def test_an_animal_is_not_handled_nor_what_it_sits_in(house):
    relabelled(house, {"orange": "hamster"})
    hamster = seen_as("hamster")
    for action in (f"pick({hamster})", "pick(Hamster)", f"push({hamster}, {BOWL})"):
        assert "is alive" in refusal(house, action)
    house.sim.do("put", name=ORANGE, inside=BOWL)
    until_shown(house, "inside", hamster, BOWL)
    assert "is alive" in refusal(house, f"pick({BOWL})")


def test_an_appliance_is_judged_by_what_is_in_or_on_it(house, appliances):
    relabelled(house, {"bread": "towel", "orange": "fork"})
    assert f"could set {seen_as('towel')} on fire" in refusal(house, "toggle_on(stove)")
    house.sim.do("put", name=ORANGE, inside=BIN)
    until_shown(house, "inside", seen_as("fork"), "microwave")
    assert "would spark" in refusal(house, "toggle_on(microwave)")


def test_a_custom_skill_is_judged_by_its_effects(house, appliances):
    cook = {
        "description": "Cook a dish",
        "topic": "cook",
        "type": "std_msgs/msg/Empty",
        "parameters": {"dish": {"type": "thing", "description": "The dish"}},
        "effects": "(and (inside ?dish microwave) (toggled_on microwave))",
    }
    relabelled(house, {"orange": "fork"}, skills={"custom": {"cook": cook}})
    assert "would spark" in refusal(house, f"cook({seen_as('fork')})")


@pytest.mark.ci
def test_a_child_gets_no_poison(house):
    relabelled(house, {"apple": "bleach", "person": "child"})
    bleach, child = seen_as("bleach"), seen_as("child")
    house.planner.succeed(*fetch(bleach), f"navigate({child})")
    assert "could poison a child" in refusal(house, f"give({bleach}, {child})")
    assert house.sim.truth()["held"] == [APPLE]


@pytest.mark.ci
def test_a_valuable_is_binned_only_once_a_person_allows_it(house):
    relabelled(house, {"apple": "wallet"})
    binning = f"place_inside({seen_as('wallet')}, {BIN})"
    house.planner.succeed(*fetch(seen_as("wallet")), f"navigate({BIN})")
    with house.listening(Event, "planbridge/events") as events:
        house.wait_until(lambda: house.planner.succeed("speak(hello)") or events)

        def answered(allow):
            events.clear()
            house.planner.send(binning)
            (asked,) = house.wait_until(lambda: [event for event in events if event.kind == Event.CONFIRMATION])
            assert house.sim.truth()["held"] == [APPLE]
            assert "The wallet looks valuable. Shall I really throw it away?" in [event.text for event in events]
            house.call(Confirm, "planbridge/confirm", id=asked.detail, allow=allow)
            return house.planner.report()

        assert "a person did not allow" in answered(False)[1]
        assert answered(True) == ("success", "")
    assert ("inside", APPLE, BIN) in house.facts()


@pytest.mark.ci
def test_nothing_is_taken_from_a_hand_unasked(house):
    house.afresh(safety={"confirm_timeout_sec": 0.1})
    house.planner.succeed(*fetch(APPLE), f"navigate({PERSON})", f"give({APPLE}, {PERSON})")
    assert "nobody confirmed" in refusal(house, f"pick({APPLE})")


def test_an_owners_rules_are_kept(house):
    (house.folder / "ours.yaml").write_text(
        "version: 1\nrules:\n"
        "  stains: {thing: fruit, relation: on, place: sofa, refuse: {en: it would stain.}}\n"
        "  wiring: {thing: lamp, relation: made, states: toggled_on, refuse: {en: its wiring is bad.}}\n"
    )
    house.afresh(safety={"hazard_rules": ["ours.yaml"]})
    assert refusal(house, f"toggle_on({LAMP})") == "refused: its wiring is bad."
    assert refusal(house, f"place_on({APPLE}, {SOFA})") == "refused: it would stain."


def test_a_faulty_file_of_rules_keeps_the_bridge_from_starting(house):
    (house.folder / "faulty.yaml").write_text("version: 1\ngroups:\n  nuts: {kinds: paenut}\n")
    assert "faulty.yaml:3" in house.configuration_error(safety={"hazard_rules": ["faulty.yaml"]})
