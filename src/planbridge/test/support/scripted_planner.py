"""A planner that knows the documented protocol alone, acknowledges everything and sends what a test tells it to."""

import json
import queue
import socket
import threading
import uuid
from collections import defaultdict
from contextlib import contextmanager, suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

PATIENCE_SEC = 90


class ScriptedPlanner:
    def __init__(self):
        self.url, self.socket = "", None
        self.extensions = []
        self.refusals = {}  # the code with which to answer a type of request
        self.answers_init = True
        self._heard = defaultdict(queue.Queue)
        self._seen = set()

    def handle(self, connection):
        self.socket = connection
        with suppress(ConnectionClosed):
            for message in map(json.loads, connection):
                kind, msg_id = message["msg_type"], message["msg_id"]
                if kind.endswith("_reply"):
                    self._heard[msg_id].put(message)
                    continue
                reply = {"msg_type": f"{kind}_reply", "msg_id": msg_id, "code": self.refusals.get(kind, 0), "msg": "so"}
                if kind == "init" and self.extensions:
                    reply["content"] = {"extensions": self.extensions}
                if msg_id not in self._seen:
                    self._seen.add(msg_id)
                    self._heard[kind].put(message["content"])
                if kind != "init" or self.answers_init:
                    connection.send(json.dumps(reply))

    def ask(self, kind, content):
        msg_id = uuid.uuid4().hex
        replies = self._heard[msg_id]
        self.socket.send(json.dumps({"msg_type": kind, "msg_id": msg_id, "content": content}))
        return replies.get(timeout=PATIENCE_SEC)

    def expect(self, kind):
        return self._heard[kind].get(timeout=PATIENCE_SEC)

    def has_heard(self, kind):
        return not self._heard[kind].empty()

    def forget(self):
        self._heard.clear()

    def send(self, *actions, interrupt=False, instruction_id="task"):
        entries = [{"action_id": number, "action": action} for number, action in enumerate(actions, 1)]
        return self.ask("actions", {"actions": entries, "interrupt": interrupt, "instruction_id": instruction_id})

    def report(self):
        feedback = self.expect("action_feedback")
        return feedback["status"], feedback["error_message"]

    def run(self, *actions):
        self.send(*actions)
        return self.report()

    def succeed(self, *actions):
        self.send(*actions)
        feedback = self.expect("action_feedback")
        assert feedback["status"] == "success", (feedback["last_action"], feedback["error_message"])

    def fail(self, *actions):
        """The error message."""
        status, why = self.run(*actions)
        assert status == "error", f"{status} {why}"
        return why

    def interrupt(self):
        self.send(interrupt=True)
        return self.report()

    def say(self, text, instruction_id, human_id=None):
        self.ask("human_interact", {"text": text, "instruction_id": instruction_id, "human_id": human_id})

    def show(self, instruction_id, task, state, *steps):
        self.say(repr({"plan_task": [task, state], "mid_task": list(steps)}), instruction_id, "SYSTEM_TASK_STATUS")

    def finish(self, instruction_id, state=None):
        if state:
            self.show(instruction_id, "The task", state)
        self.say("Instruction Processed", instruction_id, "SYSTEM_INSTRUCTION")

    def environment(self):
        return self.ask("get_env", {"condition": {}})["content"]

    def cut(self):
        self.socket.socket.shutdown(socket.SHUT_RDWR)


@contextmanager
def listening_planner(**options):
    planner = ScriptedPlanner()
    with serve(planner.handle, "127.0.0.1", 0, max_size=None, **options) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        planner.url = f"ws://127.0.0.1:{server.socket.getsockname()[1]}/keepalive"
        yield planner
