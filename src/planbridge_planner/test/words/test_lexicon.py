"""A user's own words."""

import json

import pytest
from planner_client import in_a_loop
from planner_paraphrases import CASES
from planner_process import planbridge

OWN_WORDS = "version: 1\nlanguage: en\nverbs:\n  discard: yeet\nnouns:\n  remote control: doofer, zapper\n"


@pytest.mark.parametrize("saved", [OWN_WORDS, "\ufeff# Ours\r\n" + OWN_WORDS.upper().replace("\n", "\r\n")])
@in_a_loop
async def test_a_users_words_are_added(tmp_path, saved):
    (tmp_path / "ours.yaml").write_bytes(saved.encode())
    arguments = ["plan", "--json", "--scene", CASES / "cottage.bddl", "Yeet the doofer"]
    _, output, _ = await planbridge(*arguments, PLANBRIDGE_WORDS=str(tmp_path))
    assert json.loads(output)["goals"] == ["(inside remote_1 bin_1)"]


@in_a_loop
async def test_what_a_users_words_say_would_be_ruined_is_not_treated(tmp_path):
    (tmp_path / "ours.yaml").write_text("version: 1\nlanguage: en\nruined_by:\n  wash: fruit\n")
    arguments = ["plan", "--scene", CASES / "cottage.bddl", "Wash the banana"]
    assert "would ruin" in "".join((await planbridge(*arguments, PLANBRIDGE_WORDS=str(tmp_path)))[1:])


@in_a_loop
async def test_a_faulty_file_of_words_keeps_the_planner_from_starting(tmp_path):
    (tmp_path / "ours.yaml").write_text(OWN_WORDS.replace("discard", "discrad"))
    code, _, errors = await planbridge("planner", "--port", 0, "--data-dir", tmp_path, PLANBRIDGE_WORDS=str(tmp_path))
    assert code == 2 and "verbs.discrad" in errors and "discard" in errors
