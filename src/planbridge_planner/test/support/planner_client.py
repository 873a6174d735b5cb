"""A robot that knows only the documented protocol, and a planner in the test's own event loop for it to talk to."""

import ast
import asyncio
import functools
import http.client
import itertools
import json
import uuid
from contextlib import asynccontextmanager, closing
from urllib.parse import urlsplit

from planner_home import Home, ImpossibleError, declared

from evaluation import wire
from planbridge_planner.server.server import Planner
from planbridge_planner.server.settings import PlannerSettings


def in_a_loop(test, timeout_sec=120):
    @functools.wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(asyncio.wait_for(test(*arguments, **fixtures), timeout_sec))

    return run


@asynccontextmanager
async def planner(folder, **settings):
    async with Planner(PlannerSettings(port=0, data_dir=folder, **settings)).listening() as url:
        yield url


@asynccontextmanager
async def served(folder, *arguments, **options):
    async with planner(folder) as url:
        robot = await Robot(*arguments, **options).connect(url)
        yield robot
        await robot.socket.close()


async def get(url, path):
    def fetch():
        with closing(http.client.HTTPConnection(urlsplit(url).netloc)) as connection:
            connection.request("GET", path)
            response = connection.getresponse()
            return response.status, response.read().decode()

    return await asyncio.to_thread(fetch)


class Robot:
    """`fault(action)` may give an error message in place of carrying the action out."""

    def __init__(self, home=None, skills=None, fault=lambda action: None, robot_id="r1"):
        self.home, self.skills, self.fault, self.id = home or Home(), skills or declared(), fault, robot_id
        self.environment = self.home.environment
        self.said, self.statuses, self.lists, self.processed, self.tried = [], [], [], [], []
        self.seen, self.inbox, self.numbers = set(), [], itertools.count(1)

    async def connect(self, url, *, init=True, token="none", headers=None, **options):
        self.socket = await wire.dial(url, self.id, token, headers, **options)
        self.inbox.clear()
        if init:
            assert (await self.ask("init", wire.introduction("test", self.skills)))["code"] == 0
        return self

    def cut(self):
        self.socket.transport.abort()

    async def send(self, kind, content, msg_id=None):
        msg_id = msg_id or str(uuid.uuid4())
        await self.socket.send(wire.request(kind, content, msg_id))
        return msg_id

    async def ask(self, kind, content, msg_id=None):
        return await self.reply_to(await self.send(kind, content, msg_id))

    async def reply_to(self, msg_id):
        if early := [message for message in self.inbox if message["msg_id"] == msg_id]:
            return early[0]
        while (message := json.loads(await self.socket.recv()))["msg_id"] != msg_id:
            self.inbox.append(message)
        return message

    async def tell(self, text, msg_id=None, **more):
        instruction = str(next(self.numbers))
        await self.send("human_interact", {"text": text, "instruction_id": instruction, **more}, msg_id)
        return instruction

    async def instruct(self, text):
        """Serve the planner until it is done with this text, and give the last status."""
        self.statuses.clear()
        return await self.finish(await self.tell(text))

    async def finish(self, instruction):
        while instruction not in self.processed:
            if (actions := await self.request()).get("actions") is not None:
                await self.carry_out(actions)
        return self.statuses[-1]["plan_task"][1] if self.statuses else None

    async def next_list(self):
        while "actions" not in (content := await self.request()):
            pass
        return content

    async def request(self, *, acknowledge=True):
        """Answer the next new request and give its content."""
        while True:
            message = self.inbox.pop(0) if self.inbox else json.loads(await self.socket.recv())
            kind, content = message["msg_type"], message.get("content")
            if kind.endswith("_reply"):
                continue
            if acknowledge or kind == "get_env":
                await self.socket.send(wire.acknowledgement(message, self.environment() if kind == "get_env" else None))
            if message["msg_id"] not in self.seen:
                self.seen.add(message["msg_id"])
                self.note(kind, content)
                return content

    def note(self, kind, content):
        if kind == "actions":
            self.lists.append([entry["action"] for entry in content["actions"]])
        elif content.get("human_id") == "SYSTEM_TASK_STATUS":
            self.statuses.append(ast.literal_eval(content["text"]))
        elif content.get("human_id") == "SYSTEM_INSTRUCTION":
            self.processed.append(content["instruction_id"])
        elif kind == "human_interact":
            self.said.append(content["text"])

    async def carry_out(self, content):
        status, last, error = "interrupt" if content["interrupt"] else "success", {}, ""
        for last in content["actions"]:
            self.tried.append(last["action"])
            try:
                error = self.fault(last["action"]) or self.home.run(last["action"]) or ""
            except ImpossibleError as why:
                error = str(why)
            if error:
                status = "error"
                break
        await self.report(status, last, error)

    async def report(self, status, last_action=None, error=""):
        feedback = {"status": status, "last_action": last_action or {}, "error_message": error}
        await self.send("action_feedback", feedback | self.environment())
