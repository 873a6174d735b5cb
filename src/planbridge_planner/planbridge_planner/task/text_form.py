"""A program's short text form, for people: one line for each node."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from planbridge_planner.task import program as p
from planbridge_planner.task.descriptions import Command, Condition, Inquiry, Noun, Remark, Statement

Path = tuple[int, ...]


@dataclass(frozen=True)
class Line:
    """`path` is the index of each child on the way to the node, as a task's position has them."""

    path: Path
    depth: int
    text: str


def lines_of(steps: list[p.Node]) -> list[Line]:
    """The lines of a program from top to bottom, each with its node's path and its depth."""
    return [line for index, step in enumerate(steps) for line in _lines(step, (index,), 0)]


def text_of(steps: list[p.Node]) -> str:
    """The whole text form, with nested nodes indented."""
    return "\n".join("  " * line.depth + line.text for line in lines_of(steps))


def _lines(node: p.Node, path: Path, depth: int) -> Iterator[Line]:
    if isinstance(node, p.Sequence):
        for index, step in enumerate(node.steps):
            yield from _lines(step, (*path, index), depth)
        return
    yield Line(path, depth, title(node))
    if isinstance(node, p.If):
        yield from _lines(node.then, (*path, 0), depth + 1) if node.then else ()
        if node.otherwise:
            yield Line((*path, 1, -1), depth, "otherwise")
            yield from _lines(node.otherwise, (*path, 1), depth + 1)
    elif body := getattr(node, "body", None):
        yield from _lines(body, (*path, 0), depth + 1)


def title(node: p.Node) -> str:
    """The node's own line."""
    match node:
        case p.If() | p.Until():
            return f"{node.node} {_condition(node.condition)}"
        case p.Repeat():
            return f"repeat {node.times} times" if node.times else "repeat until cancelled"
        case p.ForEach():
            return f"for each ${node.into} of {_value(node.description)}"
        case p.Achieve():
            return "achieve " + "; ".join([*node.goals, *filter(None, map(_clause, node.request))])
        case p.Call():
            return f"call {node.skill}({', '.join(map(_value, node.arguments.values()))})"
        case p.Find():
            return f"${node.into} = find {_value(node.description)}"
        case p.Observe():
            return f"${node.into} = observe {_value(node.query)}"
        case p.Ask():
            return f"${node.into} = ask {_value(node.person)} {_value(node.question)}"
        case p.Say():
            return f"say {' '.join(map(_value, node.text))}" + (f" to {_value(node.to)}" if node.to else "")
        case p.Wait():
            return f"wait {node.seconds:g} s"
        case p.Schedule():
            return "schedule " + " ".join(f"{k}={v}" for k, v in node.when.model_dump(exclude_defaults=True).items())
        case p.Remember():
            return f'remember "{node.said}"'
        case p.Forget():
            return f"forget {node.what} {_value(node.thing) if node.thing else node.words}".strip()
    return node.node


def _value(value: p.Argument | p.Text | Inquiry | p.SelfReport) -> str:
    match value:
        case p.Quantity():
            return f"{value.value:g} {value.unit}".strip()
        case p.Variable() | Noun() if value.variable:
            return f"${value.variable}"
        case Noun():
            return value.said or " ".join(value.words) or value.pronoun
        case p.Phrase():
            return f"<{value.phrase}>"
        case Inquiry():
            return f"{value.kind.replace('_', ' ')} {_statement(value.statement)}".strip()
        case p.SelfReport():
            return value.topic + (f" of {_value(value.about)}" if value.about else "")
    return f'"{value}"'


def _clause(clause: Command | Remark) -> str:
    if isinstance(clause, Remark):
        return ""
    verb = clause.verb.replace("_", " ") or clause.token.text
    parts = (f"{part.prep} {_value(part.noun)}".strip() for part in clause.parts)
    return " ".join([*["do not"] * clause.negated, verb, *parts, *clause.results])


def _condition(condition: Condition) -> str:
    text = " or ".join(" and ".join(map(_statement, statements)) for statements in condition.alternatives)
    return f"not ({text})" if condition.negated else text


def _statement(statement: Statement) -> str:
    places = (f"{part.prep} {_value(part.noun)}" for part in statement.places)
    subjects = " and ".join(_value(noun) for noun in statement.subjects)
    return " ".join([subjects, *["not"] * statement.negated, *statement.qualities, *places])
