"""Each line of standard input as an instruction, also while the robot works."""

from __future__ import annotations

import sys
import threading

from planbridge.client.instructing import EXIT_STATUS, FollowedInstruction, Instructor
from planbridge.client.narration import Narration
from planbridge_protocol.phrases import includes_stop, verdict_in


class TerminalConversation:
    """What a person says, typed or heard, passed on as it comes."""

    def __init__(self, instructor: Instructor, human_id: str) -> None:
        self._instructor, self._human_id = instructor, human_id
        self._last: FollowedInstruction | None = None
        self.narration = Narration()

    @property
    def exit_status(self) -> int:
        """Of the last instruction. The answer to a confirmation is none."""
        return EXIT_STATUS[self._last.result.status] if self._last and self._last.result else 0

    def say(self, text: str) -> None:
        if self._instructor.unconfirmed and verdict_in(text) is not None:
            self._instructor.begin(text, self._human_id, None)
        else:
            self._last = self._instructor.begin(text, self._human_id, Narration(beside=self.narration))


def converse(instructor: Instructor, human_id: str, stop: threading.Event) -> int:
    """Until the input has ended and all is done. On a terminal, Ctrl-C during a task cancels only the tasks.

    Lines that were there before a task began are a script: each waits its turn, unless the robot asks something.
    A stop waits for nothing, and drops the lines before it.
    """
    conversation, keyboard, scripted = TerminalConversation(instructor, human_id), instructor.keyboard, 0
    is_terminal, has_prompt = bool(sys.stdin and sys.stdin.isatty()), False
    while instructor.open or not stop.is_set():
        if was_idle := not instructor.open:
            print("> " * (is_terminal and not has_prompt), end="", flush=True)
        elif keyboard.skip_to(includes_stop, scripted):
            scripted = 0
            instructor.stop_the_robot()
        has_prompt = was_idle
        text = keyboard.line() if was_idle or not scripted or instructor.is_asked else None
        if text is None:
            if was_idle and keyboard.has_ended:
                break
            instructor.follow()
            if is_terminal and not was_idle and not instructor.open:
                stop.clear()
            continue
        scripted, has_prompt = keyboard.waiting() if was_idle else max(scripted - 1, 0), False
        if was_idle:
            conversation.narration = Narration()
        elif is_terminal:
            conversation.narration.leave_footer()
        if text:
            conversation.say(text)
    print(end="\n" * is_terminal)
    return conversation.exit_status
