"""Decide when to try again, when to try another way, and when to give up."""

from __future__ import annotations

import re
from collections import Counter

from planbridge_planner.planning.step import Step
from planbridge_planner.planning.stuck import NoPlanError

TRIES_BEFORE_ANOTHER_WAY = 3
TRIES_AFTER_A_LASTING_ERROR = 2  # the second guards against a misreading
TRIES_WITH_THE_SAME_ERROR = 4  # if nothing in its words tells of bad luck
TRIES_OF_ONE_STEP = 8  # with one try in five failing, eight in a row fail once in 400,000 steps
FAILURES_WITHOUT_PROGRESS = 20
SURPRISES = 20  # replans that no failure explains, besides one for each step of the plan

_FINAL = re.compile(
    r"^\s*refused:|forbidden|keep-?out|emergency.stop|\be-?stop|robot is stopped|not (allowed|permitted)", re.I
)

# Errors that luck has no part in, and those that it may have.
_LASTING = re.compile(
    r"too (wide|heavy|big|large|high|low|far)|no free (pose|spot|place|room)|cannot be|has no |is not a "
    r"|is a (person|place)|(is|are) not two|unknown|no such|there is no|not a declared|unreachable|no (valid )?path"
    r"|dry run|do not hold|not supported|unsupported|not implemented|invalid|\blocked|in the way|no.ik.solution"
    r"|workspace|this needs|; use ",
    re.I,
)
_CHANCY = re.compile(
    r"^\W*$|fail|slip|miss|drop|fell|lost|nothing|time|abort|reject|block|busy|again|retry|temporar|transient|random"
    r"|glitch|error|fault|失败|超时|滑|掉",
    re.I,
)


def is_final(error_message: str) -> bool:
    """Whether an error is a decision, which trying again would defy."""
    return bool(_FINAL.search(error_message))


class Setbacks:
    """`tiresome` steps are avoided if there is another way, and `futile` ones in any case."""

    def __init__(self) -> None:
        self.tiresome: set[tuple[str, ...]] = set()
        self.futile: dict[tuple[str, ...], NoPlanError] = {}
        self.surprises_left = SURPRISES
        self._failures: Counter[tuple[str, ...]] = Counter()
        self._errors: Counter[tuple[tuple[str, ...], str]] = Counter()
        self._lasting: Counter[tuple[str, ...]] = Counter()
        self._unshown: Counter[tuple[str, ...]] = Counter()
        self._since_progress = 0

    def succeeded(self, step: Step) -> None:
        self._failures.pop(step.key, None)
        self._lasting.pop(step.key, None)
        self.tiresome.discard(step.key)

    def progressed(self) -> None:
        self._since_progress = 0

    def failed(self, step: Step, error_message: str) -> None:
        """Raises NoPlanError when it is time to give up."""
        self._failures[step.key] += 1
        self._since_progress += 1
        failures = self._failures[step.key]
        reason = NoPlanError("keeps_failing", action=step.action, error=error_message[:500] or "no reason given")
        if failures >= TRIES_OF_ONE_STEP or self._since_progress >= FAILURES_WITHOUT_PROGRESS:
            raise reason
        self._errors[step.key, error_message] += 1
        repeated = self._errors[step.key, error_message] >= TRIES_WITH_THE_SAME_ERROR
        self._lasting[step.key] += bool(_LASTING.search(error_message))
        lasting = self._lasting[step.key] >= TRIES_AFTER_A_LASTING_ERROR
        if lasting or (repeated and not _CHANCY.search(error_message)):
            self.futile[step.key] = reason
        elif failures >= TRIES_BEFORE_ANOTHER_WAY:
            self.tiresome.add(step.key)

    def not_shown(self, step: Step) -> None:
        """The robot reported success, and the scene does not bear it out. Only what is safe to repeat is repeated."""
        self._unshown[step.key] += 1
        if step.way.effects is not None or self._unshown[step.key] >= TRIES_BEFORE_ANOTHER_WAY:
            self.futile[step.key] = NoPlanError("not_shown", action=step.action)

    def surprised(self) -> None:
        self.surprises_left -= 1
        if self.surprises_left < 0:
            raise NoPlanError("keeps_changing")
