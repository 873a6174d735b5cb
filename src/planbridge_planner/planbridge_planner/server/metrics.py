"""Counts for Prometheus. No label names a robot or repeats what one sent."""

from __future__ import annotations

from collections import Counter

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"

_COUNTERS = {
    "connections": ("result", "Handshakes, by how they were answered."),
    "messages": ("type", "Valid requests from robots."),
    "instructions": ("outcome", "Instructions that have ended."),
    "action_lists": ("status", "Action lists that robots have reported on."),
}
_BUCKETS_SEC = (0.005, 0.02, 0.05, 0.2, 1.0, 5.0, float("inf"))


class Metrics:
    """The counters and the latency histogram of one planner, which `text` writes in Prometheus's format."""

    def __init__(self) -> None:
        self._counts: Counter[tuple[str, str]] = Counter()
        self._waits: Counter[float] = Counter()
        self._waited_sec = 0.0

    def count(self, counter: str, label: str) -> None:
        self._counts[counter, label] += 1

    def first_action_after(self, seconds: float) -> None:
        self._waits.update(bound for bound in _BUCKETS_SEC if seconds <= bound)
        self._waited_sec += seconds

    def text(self, robots: int) -> str:
        lines = [*_heading("robots", "gauge", "Connected robots."), f"planbridge_robots {robots}"]
        for name, (label, meaning) in _COUNTERS.items():
            lines += _heading(f"{name}_total", "counter", meaning)
            counts = sorted((value, count) for (counter, value), count in self._counts.items() if counter == name)
            lines += [f'planbridge_{name}_total{{{label}="{value}"}} {count}' for value, count in counts]
        name = "first_action_seconds"
        lines += _heading(name, "histogram", "From taking an instruction up to sending its first list.")
        for bound in _BUCKETS_SEC:
            lines.append(f'planbridge_{name}_bucket{{le="{str(bound).replace("inf", "+Inf")}"}} {self._waits[bound]}')
        lines += [
            f"planbridge_{name}_sum {self._waited_sec}",
            f"planbridge_{name}_count {self._waits[_BUCKETS_SEC[-1]]}",
        ]
        return "\n".join(lines) + "\n"


def _heading(name: str, kind: str, meaning: str) -> list[str]:
    return [f"# HELP planbridge_{name} {meaning}", f"# TYPE planbridge_{name} {kind}"]
