"""Goals as BDDL text, and whether a scene meets them."""

from __future__ import annotations

from planbridge_scene.forms import Form, read_forms, sections
from planbridge_scene.formula import And, AtLeast, Atom, Goal, Not, Or, Pairs, Quantified
from planbridge_scene.grounding import ground
from planbridge_scene.scene import RobotState, Scene, SceneError
from planbridge_scene.truth import SceneTruth, evaluate

__all__ = ["And", "AtLeast", "Atom", "Goal", "Not", "Or", "Quantified", "holds", "read_goal", "write_goal"]

_ARITY = {
    **dict.fromkeys(("ontop", "inside", "nextto", "under", "inroom", "has", "="), 2),
    **dict.fromkeys(("open", "toggled_on", "grasped", "visited"), 1),
    "handempty": 0,
}


def read_goal(text: str) -> Goal:
    """Read a formula, a `(:goal ...)`, or the goal of a whole problem. Several formulas must all hold."""
    top = read_forms(text)
    if found := sections(top, ":goal"):
        parts = [part for section in found for part in _read_parts(section, 1)]
    elif sections(top, ":objects") or sections(top, ":init"):
        raise top.error("the problem has no (:goal ...) section")
    else:
        parts = list(_read_parts(top, 0))
    if not parts:
        raise top.error("expected a goal such as (inside apple.n.01_1 fridge.n.01_1)")
    return parts[0] if len(parts) == 1 else And(tuple(parts))


def write_goal(goal: Goal) -> str:
    """One line that `read_goal` reads back."""
    if isinstance(goal, Atom):
        words = list(goal.fact)
    elif isinstance(goal, Not):
        words = ["not", write_goal(goal.part)]
    elif isinstance(goal, Quantified):
        count = [f"({goal.count})"] if goal.kind in ("forn", "fornpairs") else []
        words = [goal.kind, *count, *(f"({name} - {kind})" for name, kind in goal.variables), write_goal(goal.body)]
    elif isinstance(goal, AtLeast):
        words = ["atleast", f"({goal.count})", *map(write_goal, goal.parts)]
    elif isinstance(goal, Pairs):
        raise SceneError("a grounded pair form has no text: write the goal that it came from")
    else:
        words = ["and" if isinstance(goal, And) else "or", *map(write_goal, goal.parts)]
    return f"({' '.join(words)})"


def holds(goal: Goal, scene: Scene, robot: RobotState | None = None) -> bool:
    """Whether the scene shows the goal. Raises SceneError if the goal names a thing that the scene lacks."""
    return evaluate(ground(goal, scene), SceneTruth(scene, robot or RobotState()))


def _read_parts(form: Form, first: int) -> tuple[Goal, ...]:
    return tuple(_read(form.form(index, "a formula in parentheses")) for index in range(first, len(form)))


def _read(form: Form) -> Goal:
    head = form.head
    if head in ("and", "or"):
        return (And if head == "and" else Or)(_read_parts(form, 1))
    if head == "not":
        _expect(form, 2, "(not formula)")
        return Not(_read_parts(form, 1)[0])
    if head == "imply":
        _expect(form, 3, "(imply condition formula)")
        condition, consequence = _read_parts(form, 1)
        return Or((Not(condition), consequence))
    if head == "atleast" and len(form) > 1:
        return AtLeast(_count(form), _read_parts(form, 2))
    if head in ("forall", "exists"):
        _expect(form, 3, f"({head} (?x - category) formula)")
        goal = _read_parts(form, 2)[0]
        for variable in reversed(_variables(form, 1, several=True)):
            goal = Quantified("forall" if head == "forall" else "exists", (variable,), goal)
        return goal
    if head == "forn":
        _expect(form, 4, "(forn (2) (?x - category) formula)")
        return Quantified("forn", _variables(form, 2), _read_parts(form, 3)[0], _count(form))
    if head == "forpairs":
        _expect(form, 4, "(forpairs (?x - category) (?y - category) formula)")
        return Quantified("forpairs", _variables(form, 1) + _variables(form, 2), _read_parts(form, 3)[0])
    if head == "fornpairs":
        _expect(form, 5, "(fornpairs (2) (?x - category) (?y - category) formula)")
        return Quantified("fornpairs", _variables(form, 2) + _variables(form, 3), _read_parts(form, 4)[0], _count(form))
    if not head:
        raise form.error("expected a word such as 'and', 'forall' or 'inside' after '('")
    names = form.words()[1:]
    if len(names) != _ARITY.get(head, len(names)):
        raise form.error(f"'{head}' takes {_ARITY[head]} names, found {len(names)}")
    return Atom((head, *names))


def _expect(form: Form, length: int, shape: str) -> None:
    if len(form) != length:
        raise form.error(f"expected {shape}")


def _count(form: Form) -> int:
    words = [form[1]] if isinstance(form[1], str) else form[1].words()
    if len(words) != 1 or not (words[0].isascii() and words[0].isdigit()) or len(words[0]) > 9:
        raise form.error("expected a count such as (2)", 1)
    return int(words[0])


def _variables(form: Form, index: int, several: bool = False) -> tuple[tuple[str, str], ...]:
    declaration = form.form(index, "(?x - category)")
    variables: list[tuple[str, str]] = []
    names: list[str] = []
    words = iter(declaration.words())
    for word in words:
        if word == "-" and names and (category := next(words, "")):
            variables += [(name, category.lower()) for name in names]
            names = []
        elif word.startswith("?"):
            names.append(word)
        else:
            raise declaration.error("expected (?x - category)")
    if names or not 1 <= len(variables) <= (4 if several else 1):
        raise declaration.error("expected (?x - category)")
    return tuple(variables)
