"""An edit changes its own lines, and every comment stays where a reader expects it."""

import pytest

from planbridge_bridge.store.yaml_edits import rewritten
from planbridge_scene.yaml_text import parse_yaml

TEXT = """\
# Mine
places:
  # the first
  door: {at: [0, 0]} # by hand
  # the second
  sofa:
    at: [1, 1.50] # measured

# Limits
safety:
  name: 'quoted'
"""
DOOR, SOFA = {"door": {"at": [0, 0]}}, {"sofa": {"at": [1, 1.5]}}


@pytest.mark.parametrize(
    ("places", "old", "new"),
    [
        (DOOR | SOFA | {"bed": {"at": [2, 2]}}, "\n\n# Limits", "\n  bed: {at: [2, 2]}\n\n# Limits"),
        (DOOR | {"couch": SOFA["sofa"]}, "sofa:", "couch:"),
        (DOOR | {"sofa": {"at": [3, 1.5]}}, "[1, 1.50]", "[3, 1.50]"),
        (DOOR, "  sofa:\n    at: [1, 1.50] #", " " * 18 + "#"),
        (SOFA, "  door: {at: [0, 0]} #", " " * 21 + "#"),
    ],
    ids=["add", "rename", "change", "delete the last", "delete the first"],
)
def test_nothing_else_changes(places, old, new):
    assert rewritten(TEXT, parse_yaml(TEXT)[1] | {"places": places}) == TEXT.replace(old, new)


def test_a_section_that_is_emptied_and_filled_again_stays_above_the_next_heading():
    emptied = rewritten(TEXT, parse_yaml(TEXT)[1] | {"places": {}})
    filled = rewritten(emptied, parse_yaml(TEXT)[1] | {"places": DOOR})
    assert filled.count("#") == TEXT.count("#") and filled.endswith(TEXT[TEXT.index("\n\n# Limits") :])
