import os
import socket
from contextlib import ExitStack, suppress

import pytest

from planbridge import domain
from planbridge.domain import private_domain


def test_a_domain_that_is_held_is_not_given_out_again(monkeypatch):
    with ExitStack() as held:
        taken = int(held.enter_context(private_domain())["ROS_DOMAIN_ID"])
        monkeypatch.setattr(domain, "DOMAINS", [taken, int(os.environ["ROS_DOMAIN_ID"])])
        with pytest.raises(RuntimeError, match="in use"):
            held.enter_context(private_domain())


def test_a_domain_that_another_program_uses_is_passed_over(monkeypatch):
    # Above those that other tests can pick.
    monkeypatch.setattr(domain, "DOMAINS", [domain.DOMAINS[-1] + 1])
    port = domain.FIRST_DDS_PORT + domain.PORTS_PER_DOMAIN * domain.DOMAINS[0]
    with socket.socket(type=socket.SOCK_DGRAM) as stranger, pytest.raises(RuntimeError, match="in use"):
        with suppress(OSError):  # If the port is taken already, that serves as well.
            stranger.bind(("127.0.0.1", port))
        with private_domain():
            pass


def test_settings_that_reach_other_machines_are_switched_off(monkeypatch):
    monkeypatch.setenv("ROS_STATIC_PEERS", "robot.invalid")
    monkeypatch.setenv("ROS_AUTOMATIC_DISCOVERY_RANGE", "SUBNET")
    with private_domain() as variables:
        assert variables["ROS_STATIC_PEERS"] == ""
        assert variables["ROS_AUTOMATIC_DISCOVERY_RANGE"] == "LOCALHOST"
        assert variables["ROS_DOMAIN_ID"] != "0"
