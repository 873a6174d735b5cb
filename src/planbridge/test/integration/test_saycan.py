"""The strategy on the simulator's tabletop, with no arm. A stand-in plays the language model where one is needed."""

import asyncio
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tabletop_support import TableRobot, tasks

from planbridge_models.hub import ModelError
from planbridge_planner.model.endpoint import Endpoint
from planbridge_planner.saycan.candidates import CandidateStep
from planbridge_planner.saycan.choosing import SayScore, choose
from planbridge_planner.saycan.served import score_at
from planbridge_planner.store.record import StoredInstruction
from planbridge_planner.strategies import saycan
from planbridge_protocol.affordances import Affordance

RED, GREEN, BLUE = tasks.RED, tasks.GREEN, tasks.BLUE
GIBBERISH = "Frobnicate the blocks quuxly."


@pytest.fixture
def plain(tmp_path):
    return TableRobot(tasks.world_file(tasks.PLAIN, tmp_path))


@pytest.fixture
def cluttered(tmp_path):
    return TableRobot(tasks.world_file(tasks.CLUTTERED, tmp_path))


@pytest.fixture
def model(monkeypatch):
    """Call it with the labels that the model prefers, for each step in turn. It gives the prompts that it was shown."""

    def use(*steps):
        prompts = []

        async def score(prompt, continuations):
            prompts.append(prompt)
            liked = steps[min(len(prompts), len(steps)) - 1]
            return [[liked.get(text.strip(), -9.0)] * 2 for text in continuations]

        monkeypatch.setattr(saycan, "model_from_environment", lambda: score)
        return prompts

    return use


def tell(robot, text):
    return asyncio.run(saycan.SayCan(robot).carry_out(StoredInstruction(id="1", text=text)))


def chosen(robot):
    return [table.rows[table.chosen].step for table in robot.tables if table.chosen is not None]


@pytest.mark.parametrize(
    ("layout", "text", "judge"),
    [
        ("plain", "Build a tower", tasks.tower(3)),
        ("plain", "Assemble a tower", tasks.tower(3)),
        ("cluttered", "Build a tower of height 2", tasks.tower(2)),
        ("plain", "Build a tower of height 2", tasks.tower(2)),
        ("cluttered", "Build a tower of height 3", tasks.tower(3)),
        ("plain", "Put the red block on the green plate", tasks.moves(("red", GREEN))),
        ("cluttered", "put the fish in the plate where the yellow block lies", tasks.moves(("fish", BLUE))),
        ("plain", "Assemble a tower so that the red block is at the base", tasks.tower(3, base="red")),
        (
            "plain",
            "Put the green cube on the red one, then the blue cube on the red plate",
            tasks.moves(("green", "red"), ("blue", RED)),
        ),
        ("plain", "Put the fish on each block in turn", tasks.visits("fish", "red", "green", "blue")),
        ("plain", "Move the fish to the red plate, then to the blue plate", tasks.moves(("fish", RED), ("fish", BLUE))),
        (
            "plain",
            "Put the fish on the red plate, then put it on the table",
            tasks.moves(("fish", RED), ("fish", "table")),
        ),
        ("cluttered", "Put the pink block on the red plate", tasks.moves(("green", ""), ("pink", RED))),
    ],
)
def test_a_task_is_done_with_just_the_moves_that_it_calls_for(tmp_path, layout, text, judge):
    robot = TableRobot(tasks.world_file(layout, tmp_path))
    assert tell(robot, text).state == "success"
    assert judge(robot.history), chosen(robot)


@pytest.mark.ci
def test_the_default_gets_95_percent_of_the_benchmark_right(tmp_path):
    wrong = []
    for task in tasks.TASKS:
        tell(robot := TableRobot(tasks.world_file(task.layout, tmp_path)), task.text)
        wrong += [] if task.judge(robot.history) else [task.text]
    assert len(tasks.TASKS) >= 60 and len(wrong) <= 0.05 * len(tasks.TASKS), wrong


def test_a_task_that_needs_a_thing_out_of_reach_is_explained_and_not_begun(cluttered):
    outcome = tell(cluttered, "Put the red block on the red plate, then put the orange block on it")
    assert (outcome.state, outcome.text) == ("failed", "I cannot do that: the orange block is out of my reach.")
    assert len(cluttered.history) == 1


def test_a_tower_of_any_blocks_is_built_of_those_in_reach(cluttered):
    assert tell(cluttered, "Build a tower").state == "success"
    assert tasks.tower(5)(cluttered.history)
    assert "I cannot reach the orange block, so I leave it out." in cluttered.said


def test_of_all_the_blocks_those_in_reach_are_moved_and_that_is_no_success(cluttered):
    outcome = tell(cluttered, "Put all the blocks on the red plate")
    assert outcome.state == "failed" and "the orange block is out of my reach" in outcome.text
    assert [cluttered.history[-1][block] for block in tasks.COLOURS] == [RED] * 5 + ["table"]


def test_a_robot_that_rates_nothing_is_judged_by_the_scene(cluttered, model):
    model({"pick_place(pink block, red plate)": -0.1, "pick_place(green block, table)": -1})

    async def nothing(actions):
        return {}

    cluttered.rate = nothing
    assert tell(cluttered, "Put the pink block on the red plate").state == "success"
    assert chosen(cluttered) == ["pick_place(green block, table)", "pick_place(pink block, red plate)"]
    refused = next(row for row in cluttered.tables[0].rows if row.step == "pick_place(pink block, red plate)")
    assert (refused.can, refused.note) == (0, "pink block is under green block")


def test_when_the_only_useful_step_is_infeasible_no_other_is_taken(plain):
    async def blocked(actions):
        return {action: Affordance(score=0.2, reason="a wall") for action in actions if "plate.n.04_2" in action}

    plain.rate = blocked
    outcome = tell(plain, "Put the red block on the green plate")
    assert outcome.text == "I cannot do that: pick_place(red block, green plate) is not feasible: a wall."
    assert len(plain.history) == 1 and plain.tables[0].chosen is None


def test_with_a_goal_the_scene_and_not_the_model_says_when_to_stop(plain, model):
    prompts = model(
        {"done()": -0.1, "pick_place(red block, green plate)": -1}, {"pick_place(blue block, red plate)": 0}
    )
    assert tell(plain, "Put the red block on the green plate").state == "success"
    assert tasks.moves(("red", GREEN))(plain.history)
    assert prompts[0].endswith("red plate on table\nTask: Put the red block on the green plate\n1.")


def test_a_model_that_never_gets_there_meets_the_step_limit(plain, model):
    model({"pick_place(blue block, red plate)": -1, "pick_place(blue block, blue plate)": -1})
    outcome = tell(plain, "Put the red block on the green plate")
    assert outcome.state == "failed" and "limit of 12 steps" in outcome.text
    assert len(plain.history) == 13


@pytest.mark.parametrize("then", [{"done()": -0.1}, {"pick_place(blue block, red plate)": -3}], ids=["done", "unsure"])
def test_with_no_goal_the_model_stops_the_robot_and_no_success_is_claimed(plain, model, then):
    prompts = model({"pick_place(red block, green plate)": -0.2}, then)
    outcome = tell(plain, GIBBERISH)
    assert outcome.state == "interrupted" and "no goal" in outcome.text
    assert tasks.moves(("red", GREEN))(plain.history)
    assert prompts[1].endswith("\n1. pick_place(red block, green plate)\n2.")


def test_with_no_model_what_is_not_understood_moves_nothing(plain):
    assert tell(plain, GIBBERISH).state is None
    assert len(plain.history) == 1


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(
        st.tuples(st.floats(-20, 0), st.sampled_from([0, 0.3, 0.5, 0.8, 1]), st.booleans()), min_size=1, max_size=25
    )
)
def test_asking_the_robot_lazily_finds_the_best_product(entries):
    said = [SayScore(CandidateStep(None, str(n)), say, allowed=allowed) for n, (say, _, allowed) in enumerate(entries)]

    async def can(candidates):
        return [Affordance(score=entries[int(it.label)][1]) for it in candidates]

    choice = asyncio.run(choose(said, can, 1, {}))
    products = {
        n: 2.718281828459045**say * can for n, (say, can, allowed) in enumerate(entries) if allowed and can >= 0.5
    }
    assert bool(choice.best) == bool(products)
    if choice.best:
        assert products[int(choice.best.candidate.label)] == pytest.approx(max(products.values()), abs=0)
        assert choice.table.rows[choice.table.chosen].step == choice.best.candidate.label


@pytest.fixture
def server():
    """Each character is a token, whose log-probability is minus its code. It echoes while `echoes` is set."""

    class Completions(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            choices = []
            for index, text in enumerate(request["prompt"]):
                offsets = range(0 if listener.echoes and request["echo"] else len(text), len(text) + 1)
                values = [-ord(f"{text}!"[offset]) if offset else None for offset in offsets]
                tokens = [f"{text}!"[offset] for offset in offsets]
                choices.insert(0, {"index": index, "logprobs": {"tokens": tokens, "token_logprobs": values}})
            self.send_response(200 if self.path == "/v1/completions" else 404)
            self.end_headers()
            self.wfile.write(json.dumps({"choices": choices}).encode())

    with HTTPServer(("127.0.0.1", 0), Completions) as listener:
        listener.echoes, listener.endpoint = True, Endpoint(f"http://127.0.0.1:{listener.server_port}/v1")
        threading.Thread(target=listener.serve_forever, args=(0.01,)).start()
        yield listener
        listener.shutdown()


def test_a_server_scores_each_candidate_by_its_own_tokens(server):
    texts = [f" {letter}" for letter in "abcdefghijk"]
    assert asyncio.run(score_at(server.endpoint, "1.", texts)) == [[-32, -ord(text[1])] for text in texts]


def test_a_server_that_does_not_echo_is_named_as_the_fault(server, plain, monkeypatch):
    server.echoes = False
    with pytest.raises(ModelError, match="does not echo"):
        asyncio.run(score_at(server.endpoint, "1.", [" a"]))
    monkeypatch.setenv("PLANBRIDGE_SCORER", "server")
    monkeypatch.setenv("PLANBRIDGE_MODEL_URL", server.endpoint.url)
    outcome = tell(plain, "Put the red block on the green plate")
    assert outcome.state == "failed" and "does not echo" in outcome.text
    assert len(plain.history) == 1
