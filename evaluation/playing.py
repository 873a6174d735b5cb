"""Plays cases against a planner, each as a new robot on a connection of its own."""

from __future__ import annotations

import ast
import asyncio
import json
import os
import time
import uuid
from collections.abc import Iterable, Mapping

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from evaluation.cases import Case, ErrandCase, InstructionCase
from evaluation.errand_trial import ErrandTrial
from evaluation.instruction_trial import InstructionTrial
from evaluation.skills import HOUSEHOLD_SKILLS, Declaration
from evaluation.trial import BreachError, Judgement, Trial
from evaluation.wire import Json, acknowledgement, dial, introduction, request


async def judge(
    cases: Iterable[Case],
    url: str,
    *,
    skills: Mapping[str, Declaration] = HOUSEHOLD_SKILLS,
    slip: float = 0,
    timeout_sec: float = 30,
) -> dict[str, Judgement]:
    """By each case's id. `skills` and `slip` are for household instructions."""
    judgements = {}
    for case in cases:
        await play(trial := trial_of(case, skills, slip), url, timeout_sec)
        judgements[case.id] = trial.judgement()
    return judgements


def trial_of(case: Case, skills: Mapping[str, Declaration] = HOUSEHOLD_SKILLS, slip: float = 0) -> Trial:
    """The checker for this kind of case."""
    if isinstance(case, ErrandCase):
        return ErrandTrial(case)
    assert isinstance(case, InstructionCase)
    return InstructionTrial(case, skills, slip)


async def play(trial: Trial, url: str, timeout_sec: float = 30) -> None:
    """Give each instruction and obey the planner, for at most `timeout_sec` each. The token is PLANBRIDGE_TOKEN."""
    async with dial(url, f"checker-{uuid.uuid4().hex}", os.environ.get("PLANBRIDGE_TOKEN", "none")) as socket:
        robot = _ObedientRobot(socket, trial)
        try:
            await robot.introduce()
            for text in trial.texts:
                await asyncio.wait_for(robot.instruct(text), timeout_sec)
        except asyncio.TimeoutError:
            trial.breach = f"the instruction was not processed within {timeout_sec:g} s"
        except ConnectionClosed:
            trial.breach = "the planner hung up"
        except BreachError as breach:
            trial.breach = str(breach)
        except (KeyError, TypeError, ValueError, SyntaxError) as error:
            trial.breach = f"a frame was malformed: {error!r}"


class _ObedientRobot:
    def __init__(self, socket: ClientConnection, trial: Trial) -> None:
        self._socket, self._trial = socket, trial

    async def introduce(self) -> None:
        content = introduction("checker", (skill.function() for skill in self._trial.skills.values()))
        await self._socket.send(request("init", content | {"work_mode": "STAND_ALONE"}))
        await self._socket.send(request("send_env", self._environment()))

    async def instruct(self, text: str) -> None:
        instruction = await self._pass_on(self._trial.speaker, text)
        while await self._serve(json.loads(await self._socket.recv())) != instruction:
            pass

    async def _pass_on(self, speaker: str, text: str) -> str:
        instruction = str(uuid.uuid4())
        content = {"instruction_id": instruction, "text": text, "timestamp": int(time.time())}
        await self._socket.send(request("human_interact", content | {"human_id": speaker} if speaker else content))
        return instruction

    async def _serve(self, message: Json) -> str | None:
        """Gives an instruction's id, if the message says that it is processed."""
        kind = message["msg_type"]
        if kind.endswith("_reply"):
            if message["code"] != 0:
                raise BreachError(f"the planner rejected a request: {message}")
            return None
        await self._socket.send(acknowledgement(message, self._environment() if kind == "get_env" else None))
        if kind == "actions":
            await self._obey(message["content"])
        return self._listen(message["content"]) if kind == "human_interact" else None

    def _listen(self, content: Json) -> str | None:
        sender, text = content.get("human_id") or "", content["text"]
        if (sender, text) == ("SYSTEM_INSTRUCTION", "Instruction Processed"):
            return str(content["instruction_id"])
        if sender == "SYSTEM_TASK_STATUS":
            _, self._trial.status, *_ = ast.literal_eval(text)["plan_task"]
        elif not sender.startswith("SYSTEM_"):
            self._trial.hear(text)
        return None

    async def _obey(self, content: Json) -> None:
        last, error = {}, ""
        for last in content["actions"]:
            if error := self._trial.attempt(last["action"]):
                break
        status = "error" if error else "interrupt" if content["interrupt"] else "success"
        feedback = {"status": status, "last_action": last, "error_message": error}
        await self._socket.send(request("action_feedback", feedback | self._trial.world.environment()))
        while self._trial.replies:
            await self._pass_on(*self._trial.replies.pop(0))

    def _environment(self) -> Json:
        return self._trial.world.environment() | {"timestamp": int(time.time())}
