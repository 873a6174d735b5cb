import shutil
import ssl
import subprocess
from contextlib import closing
from importlib.metadata import EntryPoint

import pytest
from planner_client import Robot, get, in_a_loop, planner
from planner_handshakes import no_ambient_settings, refusal  # noqa: F401 (a fixture)
from planner_process import PLANBRIDGE, planner_process

from planbridge_planner import strategies
from planbridge_planner.server import fleet, server
from planbridge_planner.server.settings import PlannerSettings, SettingsError
from planbridge_planner.store import tokens
from planbridge_planner.store.location import open_database

BREAD_IN_BIN = "(inside bread_1 bin_1)"


@in_a_loop
async def test_the_shared_token_admits_any_robot_and_is_never_logged(tmp_path, monkeypatch, caplog):
    caplog.set_level("DEBUG", "planbridge_planner")
    monkeypatch.setenv("PLANBRIDGE_TOKEN", "sesame")
    async with planner(tmp_path) as url:
        assert (await refusal(url, token="sesame!"))[0] == 401
        (await Robot(robot_id="'; DROP TABLE robots; --%s").connect(url, token="sesame")).cut()
    assert "connected" in caplog.text and "sesame" not in caplog.text


@in_a_loop
async def test_a_robots_own_token_is_stored_hashed_and_admits_only_that_robot(tmp_path):
    with closing(open_database(tmp_path)) as store:
        token = tokens.issue(store, "r1")
    async with planner(tmp_path) as url:
        assert (await refusal(url, "r2", token=token))[0] == (await refusal(url))[0] == 401
        (await Robot().connect(url, token=token)).cut()
    assert all(token.encode() not in file.read_bytes() for file in tmp_path.iterdir())


@in_a_loop
async def test_revoking_the_last_token_stops_its_robot_and_does_not_open_the_planner(tmp_path, monkeypatch):
    monkeypatch.setattr(server, "UPKEEP_SEC", 0.01)
    with closing(open_database(tmp_path)) as store:
        token = tokens.issue(store, "r1")
        async with planner(tmp_path) as url:
            robot = await Robot().connect(url, token=token)
            instruction = await robot.tell(BREAD_IN_BIN)
            await robot.next_list()
            tokens.revoke(store, "r1")
            assert await robot.finish(instruction) == "interrupted" and robot.lists[-1] == []
            assert await robot.request() == {"reason": "token revoked"}
            assert (await refusal(url, token=token))[0] == (await refusal(url, "r2"))[0] == 401


@in_a_loop
async def test_a_revoked_token_is_found_in_any_slice_of_a_fleet(tmp_path, monkeypatch):
    monkeypatch.setattr(server, "UPKEEP_SEC", 0.01)
    monkeypatch.setattr(fleet, "_CHECKED_AT_ONCE", 2)
    with closing(open_database(tmp_path)) as store:
        issued = {name: tokens.issue(store, name) for name in ("r1", "r2", "r3")}
        async with planner(tmp_path) as url:
            robots = {name: await Robot(robot_id=name).connect(url, token=token) for name, token in issued.items()}
            for name in reversed(robots):
                tokens.revoke(store, name)
                assert await robots[name].request() == {"reason": "token revoked"}


def test_an_address_beyond_loopback_needs_tokens(tmp_path):
    with pytest.raises(SettingsError, match="PLANBRIDGE_TOKEN"):
        server.Planner(PlannerSettings(host="0.0.0.0", data_dir=tmp_path))  # refused before anything listens


@pytest.mark.parametrize("content", [b"sesame", b"\xef\xbb\xbfsesame\r\n\r\n", "sesame\r\n".encode("utf-16")])
def test_a_token_file_reads_the_same_however_it_was_saved(tmp_path, content):
    (tmp_path / "token").write_bytes(content)
    assert PlannerSettings(token_file=tmp_path / "token").shared_token() == "sesame"


@in_a_loop
async def test_a_wrong_handshake_is_told_what_is_wrong(tmp_path):
    async with planner(tmp_path, max_robots=1) as url:
        assert await refusal(url.replace("keepalive", "x")) == (404, "the planner is at /keepalive\n")
        assert "Robot-Id" in (await refusal(url, ""))[1]
        assert "symbolic" in (await refusal(url, headers={"Model-Id": "oracle"}))[1]
        robot = await Robot().connect(url)
        assert (await refusal(url, "r2"))[0] == 503
        robot.cut()


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
@in_a_loop
async def test_a_task_runs_over_tls(tmp_path):
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=planner -keyout key -out cert"
    subprocess.run(["openssl", *request.split(), "-addext", "subjectAltName=IP:127.0.0.1"], cwd=tmp_path, check=True)
    async with planner(tmp_path, tls_cert=tmp_path / "cert", tls_key=tmp_path / "key") as url:
        robot = await Robot().connect(url, ssl=ssl.create_default_context(cafile=tmp_path / "cert"))
        assert url.startswith("wss://") and await robot.instruct(BREAD_IN_BIN) == "success"
        robot.cut()


@in_a_loop
async def test_health_and_metrics_tell_what_has_happened(tmp_path):
    async with planner(tmp_path) as url:
        robot = await Robot().connect(url)
        await robot.instruct(BREAD_IN_BIN)
        assert await get(url, "/healthz") == (200, "ok\n")
        lines = (await get(url, "/metrics"))[1].splitlines()
        robot.cut()
    assert {
        "planbridge_robots 1",
        'planbridge_instructions_total{outcome="success"} 1',
        'planbridge_first_action_seconds_bucket{le="+Inf"} 1',
    } <= set(lines)


PLUG_IN = """
from planbridge_planner.strategy import Outcome, Strategy

class Wanderer(Strategy):
    async def carry_out(self, instruction):
        scene = (await self.robot.look()).scene
        report = await self.robot.run([f"navigate({scene.things[instruction.text] and instruction.text})"])
        return Outcome("Here I am.", "success" if report.status == "success" else "failed")
"""


@in_a_loop
async def test_model_id_picks_a_strategy_from_another_package_whose_crash_still_ends_the_instruction(
    tmp_path, monkeypatch
):
    (tmp_path / "wanderer.py").write_text(PLUG_IN)
    (info := tmp_path / "wanderer-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: wanderer\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[planbridge.strategies]\nwander = wanderer:Wanderer\n")
    monkeypatch.syspath_prepend(tmp_path)
    strategies.available.cache_clear()
    async with planner(tmp_path) as url:
        robot = await Robot().connect(url, headers={"Model-Id": "wander"})
        assert await robot.instruct("sofa_1") == "success" and robot.said == ["Here I am."]
        assert await robot.instruct("nowhere") == "failed"
        robot.cut()
    strategies.available.cache_clear()


@in_a_loop
async def test_a_strategy_that_cannot_be_loaded_is_named_in_the_log(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(strategies, "available", lambda: {"broken": EntryPoint("broken", "not_installed:Broken", "")})
    async with planner(tmp_path) as url:
        assert (await refusal(url, headers={"Model-Id": "broken"}))[0] == 500
    assert "not_installed" in caplog.text


@in_a_loop
async def test_the_planner_takes_the_open_files_that_its_robots_need(tmp_path):
    limited = ("sh", "-c", 'ulimit -Sn 30 && ulimit -Hn 160 && exec "$@"', "sh", *PLANBRIDGE, "planner", "--port", "0")
    async with planner_process("--data-dir", tmp_path, command=limited) as process:
        robots = [await Robot(robot_id=f"r{number}").connect(process.url) for number in range(60)]
        assert await refusal(process.url, "one more") == (503, "the planner is full\n")
        for robot in robots:
            robot.cut()
    assert b"room for 60 robots" in await process.log
