import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from planbridge_scene.taxonomy import is_a, synset_for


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


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.text(max_size=30))
def test_any_label_gives_a_synset_that_can_be_written_in_a_scene(label):
    synset = synset_for(label)
    assert re.fullmatch(r"[^\s();]+\.n\.\d+", synset)
    assert synset_for(synset) == synset
