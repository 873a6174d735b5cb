import pytest

from evaluation.household import Household

HOME = Household("""
(:objects a1 a2 a3 - apple b1 b2 - bowl fridge - fridge)  ; a comment (with parentheses
(:init (inroom fridge kitchen) (inside b1 fridge) (inside a1 b1) (inside a2 b1) (ontop a3 b1) (nextto b2 fridge))
""")
PAIRS = "(?a - apple) (?b - bowl)"


@pytest.mark.parametrize(
    ("formula", "is_true"),
    [
        ("(inside a3 fridge)", True),
        ("(inside a3 b1)", False),
        ("(nextto ?fridge b2)", True),
        ("(imply (inside a1 b1) (inside a1 b2))", False),
        ("(forall (?a - apple) (inside ?a b1))", False),
        ("(exists (?a - apple) (not (inside ?a b1)))", True),
        ("(forall (?a - bowl) (exists (?a - apple) (ontop ?a b1)))", True),
        ("(forn (2) (?a - apple) (inside ?a b1))", True),
        ("(forn (1) (?a - apple) (inside ?a b1))", False),
        (f"(forpairs {PAIRS} (inside ?a ?b))", False),
        (f"(forpairs {PAIRS} (or (inside ?a ?b) (nextto ?b fridge)))", True),
        (f"(fornpairs (1) {PAIRS} (inside ?a ?b))", True),
        (f"(fornpairs (2) {PAIRS} (inside ?a ?b))", False),
        ("(fornpairs (1) (?c - cup) (?b - bowl) (inside ?c ?b))", False),
    ],
)
def test_a_formula_is_true_or_false_as_in_bddl(formula, is_true):
    assert HOME.shows(formula) == is_true


def test_a_goal_cannot_be_met_by_misspelling_a_name():
    with pytest.raises(LookupError, match="a4"):
        HOME.shows("(not (inside a4 b1))")
