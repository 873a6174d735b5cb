"""The table by which a step was chosen, as a system message."""

from __future__ import annotations

from typing import Literal, NamedTuple

from pydantic import Field

from planbridge_protocol.messages import Part

SCORES = "SYSTEM_SCORES"


class Row(NamedTuple):
    """`say` is the step's share of the scorer's probability, and `score` that times `can`."""

    step: str
    say: float
    can: float
    score: float
    note: str = ""


class ScoreTable(Part):
    """`rows` are the best candidates, and `chosen` is an index into them."""

    version: Literal[1] = 1
    title: str
    columns: tuple[str, ...] = Row._fields
    rows: list[Row] = Field(max_length=100)
    chosen: int | None = None

    def lines(self) -> list[str]:
        width = max((len(row.step) for row in self.rows), default=0)
        lines = [self.title, f"{'':{width + 2}}    say    can  score"]
        for index, (step, say, can, score, note) in enumerate(self.rows):
            mark = ">" if index == self.chosen else " "
            lines.append(f"{mark} {step:{width}}  {say:.3f}  {can:.3f}  {score:.3f}  {note}".rstrip())
        return lines
