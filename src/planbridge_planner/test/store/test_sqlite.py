"""A real SQLite file that is full, locked or damaged."""

import json
import os
import resource
import sqlite3
from contextlib import closing, contextmanager

import pytest
from planner_client import Robot, in_a_loop, planner
from planner_outage import APPLES_IN, CANCEL, rides_out
from planner_process import planner_process
from websockets.exceptions import InvalidStatus

from planbridge_planner.server.server import Planner
from planbridge_planner.server.settings import PlannerSettings
from planbridge_planner.store import database, tokens
from planbridge_planner.store.database import StoreError
from planbridge_planner.store.location import open_database


@pytest.fixture
def short_waits(monkeypatch):
    monkeypatch.setattr(database, "WAIT_SEC", 0.02)


@contextmanager
def locked(folder):
    with closing(sqlite3.connect(folder / "planner.sqlite", timeout=60)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def no_file_can_grow(process):
    limits = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    yield
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, limits)


@in_a_loop
async def test_a_locked_database_is_ridden_out(tmp_path, caplog, short_waits):
    async with planner(tmp_path) as url:
        await rides_out(url, locked(tmp_path), "database is locked; another program")
    assert caplog.text.count("is locked") == 1


@in_a_loop
async def test_a_full_disk_is_ridden_out_and_what_was_acknowledged_outlives_a_kill(tmp_path):
    async with planner_process("--data-dir", tmp_path) as first:
        await rides_out(first.url, no_file_can_grow(first), "its disk is full")
        robot = await Robot(robot_id="r3").connect(first.url)
        assert (await robot.ask("human_interact", {"text": APPLES_IN, "instruction_id": "kept"}))["code"] == 0
        actions = await robot.next_list()
        resource.prlimit(first.pid, resource.RLIMIT_FSIZE, (0, 0))
        await robot.carry_out(actions)
        await robot.next_list()
    async with planner(tmp_path) as url:
        await robot.connect(url, init=False)
        assert await robot.finish("kept") == "success" and robot.tried == robot.home.done
        await robot.socket.close()


@in_a_loop
async def test_a_cancel_that_could_not_be_stored_is_stored_before_the_planner_stops(tmp_path, short_waits):
    async with planner(tmp_path) as url:
        robot = await Robot().connect(url)
        cancelled = await robot.tell(APPLES_IN)
        await robot.next_list()
        with locked(tmp_path):
            await robot.ask("human_interact", CANCEL)
            await robot.finish(cancelled)
            await robot.socket.close()
    with closing(open_database(tmp_path)) as store:
        instructions = json.loads(store.execute("SELECT record FROM robots")[0][0])["instructions"]
        assert all(instruction["ending"] for instruction in instructions)


def test_tokens_can_be_read_while_another_program_writes(tmp_path, short_waits):
    with closing(open_database(tmp_path)) as store:
        tokens.issue(store, "r1")
    with locked(tmp_path), closing(open_database(tmp_path)) as store:
        assert [*tokens.digests(store, [*map(str, range(600)), "r1"])] == ["r1"]
        with pytest.raises(StoreError, match="locked"):
            tokens.revoke(store, "r1")


@pytest.fixture
def open_umask():
    before = os.umask(0)
    yield
    os.umask(before)


def modes(folder):
    return {path.name: path.stat().st_mode & 0o777 for path in [folder, *folder.iterdir()]}


PRIVATE = {"data": 0o700, "planner.sqlite": 0o600, "planner.sqlite-wal": 0o600, "planner.sqlite-shm": 0o600}


def test_a_new_database_is_its_owners_alone(tmp_path, open_umask):
    with closing(open_database(tmp_path / "data")):
        assert modes(tmp_path / "data") == PRIVATE


def test_a_database_that_all_could_read_becomes_its_owners_alone_and_keeps_its_rows(tmp_path, open_umask):
    with closing(open_database(folder := tmp_path / "data")) as left_open:
        tokens.issue(left_open, "r1")
        for path in [folder, *folder.iterdir()]:
            path.chmod(0o755 if path.is_dir() else 0o644)
        with closing(open_database(folder)) as store:
            assert modes(folder) == PRIVATE and tokens.any_issued(store)


def test_a_folder_with_other_things_in_it_is_not_locked(tmp_path, open_umask):
    (folder := tmp_path / "data").mkdir(0o755)
    (folder / "index.html").touch(0o644)
    with closing(open_database(folder)):
        assert modes(folder) == PRIVATE | {"data": 0o755, "index.html": 0o644}


def test_a_commit_waits_for_the_disk(tmp_path):
    with closing(open_database(tmp_path)) as store:
        assert store.execute("PRAGMA synchronous") == [(2,)]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 100,
        lambda data: data[: len(data) // 2],
        lambda data: data[:-4096] + b"\xff" * 4096,
    ],
    ids=["overwritten", "cut short", "one page"],
)
def test_a_damaged_database_is_refused_at_the_start_and_left_as_it_is(tmp_path, damage):
    with closing(open_database(tmp_path)) as store:
        store.atomically(lambda: [tokens.issue(store, f"r{number}") for number in range(300)])
    file = tmp_path / "planner.sqlite"
    file.write_bytes(damaged := damage(file.read_bytes()))
    with pytest.raises(StoreError, match=r"planner\.sqlite: .*it is damaged\. Restore a backup"):
        Planner(PlannerSettings(data_dir=tmp_path))
    assert file.read_bytes() == damaged


@in_a_loop
async def test_losing_the_tokens_does_not_open_a_running_planner_to_all(tmp_path):
    with closing(open_database(tmp_path)) as store:
        tokens.issue(store, "r1")
        async with planner(tmp_path) as url:
            store.execute("DELETE FROM tokens")
            with pytest.raises(InvalidStatus, match="401"):
                await Robot().connect(url)


def test_an_older_database_is_migrated_and_a_newer_one_refused(tmp_path, monkeypatch):
    with closing(open_database(tmp_path)) as store:
        tokens.issue(store, "r1")
    with monkeypatch.context() as later:
        later.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, ("ALTER TABLE tokens ADD note TEXT",)])
        with closing(open_database(tmp_path)) as store:
            assert store.execute("SELECT robot_id, note FROM tokens") == [("r1", None)]
    with pytest.raises(StoreError, match="upgrade"):
        open_database(tmp_path)
