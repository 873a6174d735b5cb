"""Decide when to try again, when to try another way, and when to give up."""

from __future__ import annotations

from collections import Counter

from planbridge_planner.planning.step import Step
from planbridge_planner.planning.stuck import NoPlanError
from planbridge_planner.task.failures import Failure
from planbridge_protocol.error_codes import ErrorCode

TRIES_BEFORE_ANOTHER_WAY = 3
TRIES_AFTER_A_PERMANENT_FAILURE = 2  # the second guards against a misreading
TRIES_WITH_THE_SAME_ERROR = 4  # unless it is a transient one
TRIES_WITHOUT_A_SENSOR = 2  # the robot waits for it in each
TRIES_OF_ONE_STEP = 8  # with one try in five failing, eight in a row fail once in 400,000 steps
FAILURES_WITHOUT_PROGRESS = 20
SURPRISES = 20  # replans that no failure explains, besides one for each step of the plan

Key = tuple[str, ...]


class BlindError(NoPlanError):
    """A sensor stays silent, so there is no use in looking somewhere else."""


class RetryPolicy:
    """Counts failures. `discouraged` steps are avoided if there is an alternative, and `ruled_out` ones always."""

    def __init__(self) -> None:
        self.discouraged: set[Key] = set()
        self.ruled_out: dict[Key, NoPlanError] = {}
        self.surprises_left = SURPRISES
        self._failures: Counter[Key] = Counter()
        self._errors: Counter[tuple[Key, str]] = Counter()
        self._permanent: Counter[Key] = Counter()
        self._unshown: Counter[Key] = Counter()
        self._since_progress = self._blind_since_progress = 0

    def succeeded(self, key: Key) -> None:
        self._failures.pop(key, None)
        self._permanent.pop(key, None)
        self.discouraged.discard(key)

    def progressed(self) -> None:
        self._since_progress = self._blind_since_progress = 0

    def failed(self, key: Key, action: str, failure: Failure) -> None:
        """Raises NoPlanError when it is time to give up."""
        self._failures[key] += 1
        self._since_progress += 1
        failures = self._failures[key]
        self._blind_since_progress += ErrorCode.SENSOR_SILENT in failure.codes
        if self._blind_since_progress >= TRIES_WITHOUT_A_SENSOR:
            raise BlindError("keeps_failing", action=action, error=failure.text)
        reason = NoPlanError("keeps_failing", action=action, error=failure.text or "no reason given")
        if failures >= TRIES_OF_ONE_STEP or self._since_progress >= FAILURES_WITHOUT_PROGRESS:
            raise reason
        self._errors[key, failure.text] += 1
        repeated = self._errors[key, failure.text] >= TRIES_WITH_THE_SAME_ERROR
        self._permanent[key] += not failure.codes.isdisjoint((ErrorCode.PERMANENT, ErrorCode.UNKNOWN_THING))
        is_permanent = self._permanent[key] >= TRIES_AFTER_A_PERMANENT_FAILURE
        if is_permanent or (repeated and ErrorCode.TRANSIENT not in failure.codes):
            self.ruled_out[key] = reason
        elif failures >= TRIES_BEFORE_ANOTHER_WAY:
            self.discouraged.add(key)

    def not_shown(self, step: Step) -> None:
        """The robot reported success, and the scene does not bear it out. Only what is safe to repeat is repeated."""
        self._unshown[step.key] += 1
        if step.operator.effects is not None or self._unshown[step.key] >= TRIES_BEFORE_ANOTHER_WAY:
            self.ruled_out[step.key] = NoPlanError("not_shown", action=step.action)

    def surprised(self) -> None:
        self.surprises_left -= 1
        if self.surprises_left < 0:
            raise NoPlanError("keeps_changing")
