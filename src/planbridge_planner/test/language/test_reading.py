"""Plays the files of language_cases/.

`@ name` picks a home. A case is `text = outcome`, with `//` between turns. The outcome is `ask`, `decline`, `stop`,
`say WORDS`, `tower HEIGHT`, `nothing`, or every fact that is to change, with `>` between those that have an order.
A fact names a thing by the start of its name, and may leave its last thing open. Each task must have a plan.
With `do` the robot is a base without an arm, and each of its actions in turn must begin with a pattern.
"""

import re

import pytest
from planner_paraphrases import cases, play

from planbridge_planner.words.lexicon import LANGUAGES
from planbridge_planner.words.phrases import say
from planbridge_protocol.messages import Function

BASE = {
    "navigate": {"target": "string"},
    "speak": {"text": "string"},
    "follow": {"person": "string"},
    "guide": {"person": "string", "target": "string"},
    "take_picture": {"target": "string"},
    "wait": {"seconds": "number"},
    "move": {"metres": "number"},
    "turn": {"degrees": "number"},
    "dock": {},
    "undock": {},
}
STOPPING = [say("stopping", language) for language in LANGUAGES]


def base_skills():
    return [
        Function(name=name, parameters={"properties": {word: {"type": kind} for word, kind in parameters.items()}})
        for name, parameters in BASE.items()
    ]


@pytest.mark.parametrize(("home", "text", "outcome"), list(cases()))
def test_a_paraphrase_has_its_outcome(home, text, outcome):
    kind, _, detail = outcome.partition(" ")
    result, changes = play(home, text, base_skills() if kind == "do" else None)
    if kind == "do":
        done = [" ".join(re.findall(r"[^(),\s]+", action)) for _, actions in result.steps for action in actions]
        assert re.fullmatch(".*\n".join(detail.split(" > ")) + ".*", "\n".join(done)), (done, result.message)
        return
    if kind in ("ask", "decline", "stop", "say"):
        assert result.status != "planned" and not any(actions for _, actions in result.steps), result
        assert (result.message in STOPPING) == (kind == "stop"), result
        assert kind != "ask" or re.search("[?？]", result.message), result
        assert detail in result.message
        assert kind != "say" or result.status == "answer" or detail in text
        return
    assert result.status == "planned" or (kind == "nothing" and result.status == "answer"), result
    if kind == "tower":
        uppers, lowers = ({fact[side] for fact in changes if fact[2] != "table_1"} for side in (1, 2))
        assert (len(uppers), len(lowers), len(uppers | lowers)) == (int(detail) - 1, int(detail) - 1, int(detail))
        return
    reached = 0
    for group in outcome.split(" > ") if kind != "nothing" else ():
        stages = []
        for wanted in map(str.split, group.split(", ")):
            fitting = [f for f in changes if len(f) >= len(wanted) and all(map(str.startswith, f, wanted))]
            assert fitting, (wanted, result.goals)
            stages.append(changes.pop(fitting[0]))
        assert min(stages) > reached
        reached = max(stages)
    assert not changes
