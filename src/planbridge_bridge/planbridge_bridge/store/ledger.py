"""Which instructions are unfinished and which a person has stopped, kept across restarts of the bridge."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import secrets
from typing import Any, Literal

from pydantic import BaseModel

from planbridge_bridge.store.state_files import flush_state, read_state, state_path, write_state
from planbridge_protocol.handshake import MAX_RUNS
from planbridge_protocol.session import MAX_ID_LENGTH

MAX_UNFINISHED = 32
MAX_STOPPED = 256
EVERYTHING = ""  # the id in a cancel that is meant for whatever the planner has in hand

log = logging.getLogger(__name__)


class _File(BaseModel):
    version: Literal[1] = 1
    runs: list[str] = []
    language: str = "en"  # of the latest instruction
    unfinished: dict[str, bool] = {}  # whether it was given here
    stopped: list[str] = []  # given here, so that their ids never come again
    held: list[str] = []  # the planner's own, whose ids it may use for something new
    untold: list[str] = []  # cancels that no planner has acknowledged
    requested: list[str] = []  # those that programs gave: the unfinished and the latest
    holds_programs: bool = False


class _Cancelled(BaseModel):
    """All that version 0.1.0 kept."""

    version: Literal[1] = 1
    ids: list[str] = []


class Ledger:
    """The persistent record of instructions. It lives as long as the node, and is used on the event loop."""

    def __init__(self, node: Any) -> None:
        self._path = state_path(node, "instructions")
        released = read_state(state_path(node, "cancelled"), _Cancelled) or _Cancelled()
        self._kept = read_state(self._path, _File) or _File(stopped=released.ids)
        self._kept.runs = [secrets.token_hex(8), *self._kept.runs][:MAX_RUNS]
        self._interrupted = set(self._kept.unfinished)
        self._write()
        if orphans := [key for key in self._kept.requested if key in self._kept.unfinished]:
            self.stop(orphans)  # their programs cannot follow them any more

    @property
    def holds_programs(self) -> bool:
        """Whether there has been a stop or a pause that no person has ended."""
        return self._kept.holds_programs

    @holds_programs.setter
    def holds_programs(self, holds: bool) -> None:
        self._kept.holds_programs = holds
        self._write()

    @property
    def runs(self) -> tuple[str, ...]:
        """What a planner knows this robot by."""
        return tuple(self._kept.runs)

    @property
    def language(self) -> str:
        """In which the robot was last spoken to."""
        return self._kept.language

    @property
    def unfinished(self) -> list[str]:
        """Oldest first."""
        return list(self._kept.unfinished)

    @property
    def untold(self) -> list[str]:
        """The instructions whose cancel the planner has yet to acknowledge."""
        return list(self._kept.untold)

    def is_stopped(self, instruction_id: str) -> bool:
        """Whether nothing more may be done for this instruction."""
        return instruction_id in self._kept.stopped or instruction_id[:MAX_ID_LENGTH] in self._kept.held

    def is_requested(self, instruction_id: str) -> bool:
        """Whether a program has given it."""
        return instruction_id in self._kept.requested

    def begin(self, instruction_id: str, language: str) -> None:
        """A person gives an instruction."""
        self._kept.language, self._kept.held = language, []
        self._add(instruction_id, is_given_here=True)

    def begin_a_request(self, instruction_id: str) -> None:
        """A program gives one."""
        kept = self._kept
        latest = kept.requested[1 - MAX_UNFINISHED :]
        kept.requested = [*(key for key in kept.requested if key in kept.unfinished or key in latest), instruction_id]
        self.begin(instruction_id, self.language)

    def note(self, instruction_id: str) -> None:
        """The planner works on an instruction, which may be one of its own."""
        if not self.is_stopped(instruction_id) and instruction_id[:MAX_ID_LENGTH] not in self._kept.unfinished:
            self._add(instruction_id[:MAX_ID_LENGTH], is_given_here=False)

    def finish(self, instruction_id: str) -> None:
        """The planner is done with an instruction, and so with any lists that it sent for it without an id."""
        over = {instruction_id[:MAX_ID_LENGTH], ""}
        self._kept.unfinished = {key: ours for key, ours in self._kept.unfinished.items() if key not in over}
        self._kept.held = [key for key in self._kept.held if key not in over]
        self._interrupted -= over
        self._write()

    def stop(self, instruction_ids: list[str], *, tell: bool = True) -> None:
        """End these for good. With `tell` they are `untold` until `told`."""
        kept, keys = self._kept, [key[:MAX_ID_LENGTH] for key in instruction_ids]
        for key in keys:
            if not self.is_stopped(key):
                (kept.stopped if kept.unfinished.pop(key, False) else kept.held).append(key)
        if not any(kept.unfinished.values()) and not self.is_stopped(
            ""
        ):  # a planner need not name a list's instruction
            kept.unfinished.pop("", None)
            kept.held.append("")
        kept.untold = list(dict.fromkeys([*kept.untold, *(keys if tell else ())]))
        for ids in (kept.stopped, kept.held, kept.untold):
            del ids[:-MAX_STOPPED]
        self._write()
        asyncio.get_running_loop().run_in_executor(None, flush_state, self._path)

    def stop_all(self) -> None:
        """Also what the planner has in hand and has not shown yet."""
        self._kept.holds_programs = True
        self.stop([*self._kept.unfinished, EVERYTHING])

    def told(self, instruction_id: str) -> None:
        """The planner has acknowledged this cancel."""
        self._kept.untold = [key for key in self._kept.untold if key != instruction_id]
        self._write()

    def end_session(self) -> None:
        """A planner that has heard of every stop begins its next session with nothing in hand."""
        if not self._kept.untold:
            self._kept.held = []
            self._write()

    def interrupt(self) -> None:
        """The link was lost, so whatever goes on is resumed."""
        self._interrupted = set(self._kept.unfinished)

    def is_resumed(self, instruction_id: str) -> bool:
        """Whether a crash or a lost link has interrupted it, and nobody has been told that it goes on."""
        return instruction_id[:MAX_ID_LENGTH] in self._interrupted

    def announced(self, instruction_id: str) -> None:
        """People have been told that it goes on."""
        self._interrupted.discard(instruction_id[:MAX_ID_LENGTH])

    def _add(self, instruction_id: str, *, is_given_here: bool) -> None:
        unfinished = self._kept.unfinished
        unfinished[instruction_id] = is_given_here
        self._interrupted.discard(instruction_id)
        if len(unfinished) > MAX_UNFINISHED:
            del unfinished[next(iter(unfinished))]
        self._write()

    def _write(self) -> None:
        try:
            write_state(self._path, self._kept)
        except OSError as error:
            log.error("a restarted bridge will not know which instructions are stopped or unfinished: %s", error)
            with contextlib.suppress(OSError):  # an outdated file would let a stopped task go on
                self._path.unlink()
