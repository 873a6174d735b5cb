"""An alert counts as delivered only when the webhook itself has taken it."""

import asyncio
import logging
import socket

import pytest
from butler_house import web_server

from planbridge_butler import webhook
from planbridge_butler.documents.folder import Folder
from planbridge_butler.state import Alert


@pytest.fixture(autouse=True)
def no_proxies(monkeypatch):
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)


def is_delivered(path, url):
    (path / "role.yaml").write_text(f"webhook: {url}")
    with (folder := Folder(path)).open() as home:
        home.state.unposted = [Alert(name="Ann", reason="no_answer", timestamp="1", text="Ann fell")]

    async def post():
        (hook := webhook.Webhook(folder)).wake()
        await hook.finish()

    asyncio.run(post())
    with folder.open() as home:
        return not home.state.unposted


@pytest.mark.parametrize(("status", "is_taken"), [(202, True), (302, False), (500, False)])
def test_only_a_success_counts_and_the_address_stays_out_of_the_log(tmp_path, caplog, status, is_taken):
    caplog.set_level(logging.INFO)
    with web_server(lambda alert: (status, {})) as (url, posted):
        assert is_delivered(tmp_path, f"{url}/secret") == is_taken
    assert [alert["name"] for alert in posted.queue] == ["Ann"] and "secret" not in caplog.text


def test_a_webhook_that_never_answers_is_given_up(tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(webhook, "TIMEOUT_SEC", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        assert not is_delivered(tmp_path, f"http://127.0.0.1:{silent.getsockname()[1]}")
    assert "no answer within 0.1 s" in caplog.text


def test_a_proxy_is_for_other_hosts_alone(tmp_path, monkeypatch):
    with web_server(lambda alert: (200, {})) as (url, posted), web_server(lambda alert: (200, {})) as (proxy, relayed):
        monkeypatch.setenv("http_proxy", proxy.removeprefix("http://").removesuffix("/v1"))
        monkeypatch.setenv("all_proxy", proxy.replace("http:", "socks5:"))
        assert is_delivered(tmp_path, url) and (posted.qsize(), relayed.qsize()) == (1, 0)
        assert is_delivered(tmp_path, url.replace("127.0.0.1", "127.0.0.2")) and relayed.qsize() == 1
