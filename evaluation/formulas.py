"""Whether a BDDL formula is true."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from evaluation.bddl import Fact, Formula, parse


@dataclass(frozen=True)
class Interpretation:
    """The things that quantifiers range over, with their kinds, and what decides a single fact."""

    kinds: Mapping[str, str]
    is_fact: Callable[[Fact], bool]

    def satisfies(self, text: str) -> bool:
        """Whether the formula is true."""
        return self._truth(parse(text)[0])

    def _truth(self, formula: Formula) -> bool:
        match formula:
            case ["and" | ":goal", *parts]:
                return all(map(self._truth, parts))
            case ["or", *parts]:
                return any(map(self._truth, parts))
            case ["not", part]:
                return not self._truth(part)
            case ["imply", condition, consequence]:
                return self._truth(["or", ["not", condition], consequence])
            case ["forall", variable, body]:
                return self._truth(["and", *self._instances(variable, body)])
            case ["exists", variable, body]:
                return self._truth(["or", *self._instances(variable, body)])
            case ["forn", [count], variable, body]:
                return sum(map(self._truth, self._instances(variable, body))) == int(count)
            case ["forpairs", one, other, body]:
                fewer = min(len(self._instances(variable, body)) for variable in (one, other))
                return self._most_pairs(one, other, body) == fewer
            case ["fornpairs", [count], one, other, body]:
                return self._most_pairs(one, other, body) >= int(count)
        return self.is_fact(tuple(word.removeprefix("?") for word in formula))

    def _instances(self, variable: Formula, body: Formula) -> list[Formula]:
        """The body once for each thing that `(?name - kind)` may stand for."""
        return [_bound(body, variable[0], name) for name, kind in self.kinds.items() if kind == variable[2]]

    def _most_pairs(self, one: Formula, other: Formula, body: Formula) -> int:
        """For how many pairs the body is true, if nothing is in two pairs."""
        from scipy.optimize import linear_sum_assignment  # slow to import, and seldom needed

        fits = [list(map(self._truth, self._instances(other, half))) for half in self._instances(one, body)]
        rows, columns = linear_sum_assignment(fits or [[]], maximize=True)
        return sum(fits[row][column] for row, column in zip(rows, columns, strict=True))


def _bound(formula: Formula, variable: str, name: str) -> Formula:
    if any(isinstance(part, list) and part[:2] == [variable, "-"] for part in formula):
        return formula  # an inner quantifier has taken the name over
    return [_bound(it, variable, name) if isinstance(it, list) else name if it == variable else it for it in formula]
