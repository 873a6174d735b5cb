"""Handshakes that the planner may refuse."""

import pytest
from planner_client import Robot
from websockets.exceptions import InvalidStatus


@pytest.fixture(autouse=True)
def no_ambient_settings(monkeypatch):
    monkeypatch.delenv("PLANBRIDGE_TOKEN", raising=False)
    monkeypatch.delenv("PLANBRIDGE_DATABASE_URL", raising=False)


async def refusal(url, robot_id="r1", **options):
    with pytest.raises(InvalidStatus) as raised:
        await Robot(robot_id=robot_id).connect(url, **options)
    return raised.value.response.status_code, raised.value.response.body.decode()
