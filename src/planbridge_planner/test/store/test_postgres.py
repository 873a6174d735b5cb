"""A real PostgreSQL server that is gone, crashed, read-only or locked, or set up otherwise than usual."""

import asyncio
import os
import signal
import uuid
from contextlib import closing, contextmanager

import pytest
from planner_client import Robot, in_a_loop, planner
from planner_outage import APPLES_IN, rides_out
from planner_postgres import running_postgres

from planbridge_planner.store import batches, tokens
from planbridge_planner.store.database import StoreError
from planbridge_planner.store.location import URL_VARIABLE, open_database
from planbridge_planner.store.store import Store

pytestmark = pytest.mark.ci


@pytest.fixture(scope="module")
def server():
    with running_postgres() as server:
        yield server


def connected(url):
    import psycopg

    return psycopg.connect(url, autocommit=True)


def new_database(server, monkeypatch, options=""):
    name = f"test_{uuid.uuid4().hex}"
    with connected(server.url) as admin:
        admin.execute(f"CREATE DATABASE {name} {options}")
    monkeypatch.setenv(URL_VARIABLE, url := f"{server.url}&dbname={name}")
    return url


@pytest.fixture
def url(server, monkeypatch):
    return new_database(server, monkeypatch)


@contextmanager
def crashed(server, url):
    server.control("stop", "-m", "immediate")
    try:
        yield
    finally:
        server.control("start")


@contextmanager
def read_only(server, url):
    """As after a failover, when the address still leads to the former primary."""
    (standby := server.data / "standby.signal").touch()
    server.control("restart")
    try:
        yield
    finally:
        standby.unlink()
        server.control("restart")


@contextmanager
def locked(server, url):
    with connected(url) as other, other.transaction():
        other.execute("LOCK TABLE robots")
        yield


@pytest.mark.parametrize(("outage", "cause"), [(crashed, "connection"), (read_only, "read-only"), (locked, "lock")])
@in_a_loop
async def test_an_outage_is_ridden_out(server, url, monkeypatch, outage, cause):
    monkeypatch.setenv(URL_VARIABLE, f"{url}&options=-clock_timeout%3D20")
    async with planner(None) as planner_url:
        await rides_out(planner_url, outage(server, url), cause)


@in_a_loop
async def test_a_restart_between_two_writes_goes_unnoticed(server, url):
    async with planner(None) as planner_url:
        robot = await Robot().connect(planner_url)
        server.control("restart")
        assert (await robot.ask("human_interact", {"text": APPLES_IN, "instruction_id": "1"}))["code"] == 0
        assert await robot.finish("1") == "success"
        await robot.socket.close()


def test_a_lock_is_not_waited_for_for_ever(server, url):
    with closing(open_database(None)) as store, locked(server, url), pytest.raises(StoreError, match="it is locked"):
        store.execute("SELECT 1 FROM robots")


@in_a_loop
async def test_a_server_that_hangs_is_not_waited_for_for_ever(server, url, monkeypatch):
    database = open_database(None)
    hung = [database.execute("SELECT pg_backend_pid()")[0][0], server.pid]
    store = Store(database)
    claim = await store.claim("r1")
    with monkeypatch.context() as impatient:
        impatient.setattr(batches, "STALLED_SEC", 0.1)
        try:
            for pid in hung:
                os.kill(pid, signal.SIGSTOP)
            with pytest.raises(StoreError, match="timeout"):
                await claim.save()
        finally:
            for pid in hung:
                os.kill(pid, signal.SIGCONT)
    await store.catch_up()
    store.close()
    assert not store.unsaved


def test_a_user_who_may_not_create_tables_can_use_them(url, monkeypatch):
    open_database(None).close()
    with connected(url) as admin:
        admin.execute(
            "CREATE USER modest; GRANT SELECT, INSERT, UPDATE, DELETE ON migrations, robots, tokens TO modest"
        )
    monkeypatch.setenv(URL_VARIABLE, f"{url}&user=modest")
    with closing(open_database(None)) as store:
        assert tokens.digest_of(tokens.issue(store, "r1")) == tokens.digests(store, ["r1"])["r1"]


def test_text_is_text_in_a_database_without_an_encoding(server, monkeypatch):
    new_database(server, monkeypatch, "ENCODING SQL_ASCII TEMPLATE template0")
    with closing(open_database(None)) as store:
        tokens.issue(store, "机器人")
        assert [*tokens.digests(store, ["机器人"])] == ["机器人"]


def test_the_urls_own_settings_come_first(url, monkeypatch):
    monkeypatch.setenv(URL_VARIABLE, f"{url}&application_name=mine")
    with closing(open_database(None)) as store:
        assert store.execute("SHOW application_name") == [("mine",)]


@pytest.mark.parametrize("wrong", ["postgresql://me:se@same@/x", "postgres:/me:sesame@db/x", "me:sesame@db/x"])
def test_a_wrong_url_is_refused_without_its_password(monkeypatch, wrong):
    monkeypatch.setenv(URL_VARIABLE, wrong)
    with pytest.raises(StoreError, match="must look like") as raised:
        open_database(None)
    assert "same" not in str(raised.value)


@in_a_loop
async def test_planners_that_claim_the_same_robots_in_opposite_orders_do_not_deadlock(url):
    first, second = Store(open_database(None)), Store(open_database(None))
    robots = [f"r{number}" for number in range(100)]
    claims = await asyncio.gather(*map(first.claim, robots), *map(second.claim, reversed(robots)))
    saves = await asyncio.gather(*(claim.save() for claim in claims), return_exceptions=True)
    first.close(), second.close()
    assert saves.count(None) == len(robots)
