"""Why an action failed. Our bridge says so by a code. This is the one place that reads other robots' error texts."""

from __future__ import annotations

import re
from dataclasses import dataclass

from planbridge_planner.robot import ActionReport
from planbridge_protocol.error_codes import ErrorCode

_CUES = {
    ErrorCode.REFUSED: r"^\s*refused:|forbidden|keep-?out|emergency.stop|\be-?stop|robot is stopped"
    r"|not (allowed|permitted)",
    ErrorCode.PERMANENT: r"too (wide|heavy|big|large|high|low|far)|no free (pose|spot|place|room)|cannot be|has no "
    r"|is not a |is a (person|place)|(is|are) not two|unknown|no such|there is no|not a declared|unreachable"
    r"|no (valid )?path|dry run|do not hold|not supported|unsupported|not implemented|invalid|\blocked|in the way"
    r"|no.ik.solution|workspace|this needs|; use ",
    ErrorCode.TRANSIENT: r"^\W*$|fail|slip|miss|drop|fell|lost|nothing|time|abort|reject|block|busy|again|retry"
    r"|temporar|transient|random|glitch|error|fault|失败|超时|滑|掉",
    ErrorCode.HAND_NOT_FREE: r"(hand|gripper).{0,20}(empty|full|free|busy|occupied)|(empty|free) (hand|gripper)"
    r"|holding",
    ErrorCode.OUT_OF_REACH: r"out of reach|not (with)?in reach|too far|not (near|close enough)",
    ErrorCode.SHUT: r"\b(closed|shut|not open)\b",
}


@dataclass(frozen=True)
class Failure:
    """A text can point to several causes. `subject` is the thing that the failure is about, if the robot says."""

    codes: frozenset[ErrorCode]
    text: str
    subject: str | None = None

    def names(self, thing: str) -> bool:
        return thing == self.subject if self.subject else thing in self.text


def failure_of(report: ActionReport) -> Failure:
    """Classify a failed report by its error code, or by the words of its message if it has none."""
    text = report.error_message.strip()[:500]
    if report.error_code:
        return Failure(frozenset({report.error_code}), text, report.error_subject)
    return Failure(frozenset(code for code, cue in _CUES.items() if re.search(cue, text, re.I)), text)
