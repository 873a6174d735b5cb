"""Which words are looked for, and which of a detector's boxes are kept."""

from types import SimpleNamespace

import numpy as np
import pytest

from planbridge_models.sight.boxes import NamedBox
from planbridge_models.sight.spotting import spot
from planbridge_models.sight.vocabulary import BUILT_IN, MAX_SOUGHT, RequestedNames
from planbridge_scene.taxonomy import senses, single_nouns


def spotted(*boxes, picture=None):
    detector = SimpleNamespace(min_score=0.1, boxes=lambda *_: [NamedBox(*box) for box in boxes])
    return spot(detector, np.zeros((480, 640, 3), np.uint8) if picture is None else picture)


def names(*boxes):
    return sorted(it.name for it in spotted(*boxes))


def test_every_built_in_name_is_a_known_kind_of_its_own():
    assert len({senses(name)[0] for name in BUILT_IN}) == len(BUILT_IN)


@pytest.mark.parametrize(
    ("text", "nouns"),
    [
        ("Can you bring me the red stapler from the kitchen, please?", ["stapler"]),
        ("Watch the door, then go back to the couch", []),
        ("put all the fruit, my watch and two screwdrivers in the refrigerator", ["watch", "screwdriver"]),
        ("Where is Alice's rubber duck?", ["rubber duck"]),
        ("принеси степлер \0 🦆", []),
    ],
)
def test_the_nouns_that_the_vocabulary_lacks_are_sought(text, nouns):
    sought = RequestedNames()
    assert (sought.hear(text), sought.names, sought.hear(text)) == (bool(nouns), nouns, False)


def test_words_outlast_their_instruction_within_a_bound():
    sought = RequestedNames()
    sought.hear("a stapler")
    sought.hear("a hammer")
    assert sought.names == ["stapler", "hammer"]
    sought.hear(", ".join(single_nouns()[::20]))
    assert len(sought.names) == MAX_SOUGHT


def test_one_thing_has_one_box():
    chair, back, row = (100, 100, 200, 300), (105, 100, 195, 170), (90, 90, 600, 310)
    assert names((0.6, "chair", chair), (0.5, "stool", chair), (0.4, "chair", back), (0.3, "chair", row)) == ["chair"]
    assert names((0.6, "table", row), (0.5, "cup", back), (0.4, "cup", (400, 100, 450, 150))) == ["cup", "cup", "table"]


def test_a_faint_person_counts_also_on_a_chair_but_not_in_a_portrait():
    seat, face = (100, 100, 200, 300), (120, 120, 180, 190)
    assert names((0.6, "chair", seat), (0.12, "person", seat), (0.12, "cup", face)) == ["chair", "person"]
    assert names((0.6, "picture frame", seat), (0.3, "person", face)) == []


def test_a_box_stays_in_the_picture_and_only_a_plain_colour_is_named():
    picture = np.full((480, 640, 3), (150, 120, 90), np.uint8)  # wood
    picture[:50, :50] = (200, 20, 20)
    apple, bowl = spotted((0.9, "apple", (-20, -5, 50, 50)), (0.8, "bowl", (300, 300, 700, 400)), picture=picture)
    assert (apple.colour, apple.corners, bowl.colour, bowl.corners[2]) == ("red", (0, 0, 50, 50), "", 640)
