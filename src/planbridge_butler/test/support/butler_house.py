"""A folder for the butler, and two ways to give it events: through the command, and directly."""

import json
import os
import queue
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from planbridge_butler.documents.event import read_event
from planbridge_butler.documents.folder import Folder
from planbridge_butler.mind import decide

EXAMPLE = Path(__file__).parents[4] / "config/examples/home"
CASES = Path(__file__).parents[1] / "butler_cases"
HISTORY = {
    "Ann": {"age": "68", "gender": "F", "role": "Family Member", "hobbies": "Likes sci-fi films, and the room at 26°C"},
    "Ben": {"age": 30, "gender": "male", "role": "family member", "hobbies": "hates horror; prefers 22 degrees"},
    "Gus": {"role": "guest"},
}


def cases(name):
    lines = [line for line in (CASES / name).read_text(encoding="utf-8").splitlines() if not line.startswith("#")]
    return [tuple(part.strip() for part in line.split("=>")) for line in lines]


def person(name, activity, **more):
    return {"name": name, "activity": activity, **more}


def stranger(activity, **more):
    return {"name": "unknown", "role": "stranger", "age": "30", "gender": "M", "activity": activity} | more


def event(time, *people, **said):
    return {"timestamp": str(time), "people": people, "conversation": [{"name": n, "text": t} for n, t in said.items()]}


class Tasks(list):
    def words(self, to=""):
        return " ".join(task["args"]["words"] for task in self if task["task"].startswith(f"say_to_{to}"))

    @property
    def switched(self):
        """Such as {"lamp": "on", "air_conditioner": "on cold 26"}."""
        return {
            task["task"].removesuffix("_control"): " ".join(str(v) for k, v in task["args"].items() if k != "name")
            for task in self
            if task["task"].endswith("_control")
        }


class House:
    def __init__(self, path, history=HISTORY):
        self.path = path
        shutil.copy(EXAMPLE / "static_environment.json", path)
        (path / "history.json").write_text(json.dumps(history))
        self.command = [sys.executable, "-m", "planbridge", "butler", "--dir", str(path)]
        self._folder = Folder(path)

    def reopened(self):
        self._folder = Folder(self.path)
        return self

    def read(self, name):
        return json.loads((self.path / f"{name}.json").read_text())

    def call(self, *arguments, text="", **variables):
        options = {"input": text, "capture_output": True, "encoding": "utf-8", "env": os.environ | variables}
        return subprocess.run([*self.command, *arguments], timeout=150, **options)

    def run(self, *events, arguments=(), **variables):
        """One start of `planbridge butler`."""
        done = self.call(*arguments, text="".join(f"{json.dumps(it)}\n" for it in events), **variables)
        assert done.returncode == 0, done.stderr
        self.log = done.stderr
        answers = [Tasks(json.loads(line)["task_list"]) for line in done.stdout.splitlines()]
        assert len(answers) == len(events)
        return answers

    def tell(self, document):
        with self._folder.open() as home:
            self.decision = decide(home, read_event(json.loads(json.dumps(document))))
        return Tasks(task.model_dump() for task in self.decision.tasks)


@contextmanager
def web_server(answer):
    """On loopback. `answer` gets each posted JSON, and gives a status and a body."""
    posted = queue.Queue()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            posted.put(request)
            status, body = answer(request)
            self.send_response(status)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.handle_error = lambda *_: None  # a client that has given up
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/v1", posted
        server.shutdown()
