import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from planbridge_scene.taxonomy import is_a, is_living, is_person, kinds_of, synset_for, synset_for_detection


@pytest.mark.parametrize(
    ("category", "ancestor"),
    [
        ("banana.n.02", "fruit"),
        ("banana.n.02", "fruit.n.01"),
        ("banana", "edible_fruit.n.01"),
        ("half__apple.n.01", "fruit"),
        ("carrot.n.03", "vegetables"),
        ("orange_juice.n.01", "drink"),
        ("fridge.n.01", "electric_refrigerator.n.01"),
        ("electric_refrigerator.n.01", "fridge.n.01"),
        ("garbagecan.n.01", "ashcan.n.01"),
        ("GarbageCan", "trash bin"),
        ("coke_can", "soda"),
        ("coke_can", "can"),
        ("bottle__of__water.n.01", "drink"),
        ("multigrain_chips", "snack"),
        ("dining_table.n.01", "table"),
        ("zorblax.n.01", "zorblax.n.01"),
    ],
)
def test_a_category_belongs_to_its_everyday_kinds(category, ancestor):
    assert is_a(category, ancestor)


@pytest.mark.parametrize(
    ("category", "ancestor"),
    [
        ("carrot.n.03", "fruit"),
        ("orange_juice.n.01", "fruit"),
        ("orange_juice.n.01", "orange"),
        ("fruit_bowl", "fruit"),
        ("walnut.n.01", "fruit.n.01"),
        ("wine_glass", "drink"),
        ("toilet.n.02", "pot"),
        ("desk.n.01", "table"),
        ("fruit", "banana"),
        ("zorblax.n.01", "fruit"),
    ],
)
def test_a_shared_word_does_not_make_a_kind(category, ancestor):
    assert not is_a(category, ancestor)


@pytest.mark.parametrize(
    ("label", "synset"),
    [
        ("Orange Juice", "orange_juice.n.01"),
        ("banana", "banana.n.02"),
        ("mugs", "mug.n.04"),
        ("couch", "sofa.n.01"),
        ("cell phone", "cellular_telephone.n.01"),
        ("fridge.n.01", "fridge.n.01"),
        ("Flux (Capacitor)", "flux_capacitor.n.01"),
    ],
)
def test_a_label_gives_its_household_synset(label, synset):
    assert synset_for(label) == synset


@pytest.mark.parametrize(
    ("label", "kind"),
    [
        ("cushion", "padding.n.01"),
        ("Gloves", "clothing"),
        ("basket", "container"),
        ("tie", "clothing"),
        ("Power outlet", "electrical_device.n.01"),
        ("Cleaning Products", "cleansing_agent.n.01"),
        ("Trash bin Can", "trash can"),
        ("Washing Machine/Drying Machine", "washer"),
        ("aerosol can/spray can", "aerosol.n.02"),
        ("orange_(fruit)", "fruit"),
        ("fish_(food)", "food"),
        ("iron_(for_clothing)", "appliance"),
        ("mouse", "electronic_device.n.01"),
        ("hot dog", "food"),
        ("olive_oil", "food.n.01"),
        ("milkshake", "drink"),
        ("sleeping tablets", "medicine"),
    ],
)
def test_a_detectors_label_gets_the_sense_that_the_detector_means(label, kind):
    assert is_a(synset_for_detection(label), kind)


PEOPLE = "person, Person, child, children, kid, baby, toddler, little girl, boy, old woman, grandma, pedestrian, nurse"
ANIMALS = (
    "bird, cat, dog, horse, sheep, cow, elephant, bear, zebra, giraffe, Wild Bird, Duck, Pig, Seal, Chicken, Yak, "
    "bat_(animal), bat/bat animal, pug-dog, puppy, kitten, hamster, rabbit, turtle, golden retriever, black cat, "
    "fish, toy poodle, corn snake, guinea pig, pet"
)
LIFELESS = (
    "teddy bear, hot dog, corn dog, toy dog, stuffed elephant, rubber duck, ceramic cat, chocolate bunny, roast duck, "
    "gingerbread man, dog food, cat toy, baby bottle, baby monitor, picture of a cat, tin of cat food, rocking horse, "
    "potted plant, mouse, crane, baseball bat, weed killer, phone charger, bird feeder, doll, shaver, bat"
)


@pytest.mark.parametrize("label", PEOPLE.split(", "))
def test_people_of_any_age_are_people(label):
    assert is_person(label)
    assert is_person(synset_for_detection(label))


@pytest.mark.parametrize("label", ANIMALS.split(", "))
def test_an_animal_is_alive_and_is_no_food(label):
    synset = synset_for_detection(label)
    assert is_living(synset)
    assert is_a(synset, "animal")
    assert not is_person(synset)
    assert "food.n.01" not in kinds_of(synset)


@pytest.mark.parametrize("label", LIFELESS.split(", "))
def test_what_is_named_after_a_creature_is_not_alive(label):
    assert not is_living(label)
    assert not is_living(synset_for_detection(label))


def test_a_scenes_category_is_alive_only_where_it_cannot_be_a_thing():
    assert all(map(is_living, ["woman.n.01", "child.n.02", "plumber.n.01", "dog.n.01", "chicken.n.02"]))
    assert not any(map(is_living, ["toaster.n.01", "washer.n.01", "charger.n.01", "chicken", "half__duck.n.01"]))


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.text(max_size=30))
def test_any_label_gives_a_synset_that_can_be_written_in_a_scene(label):
    synset = synset_for(label)
    assert re.fullmatch(r"[^\s();]+\.n\.\d+", synset)
    assert synset_for(synset) == synset
