"""The bridge against Nav2 and MoveIt: the simulator's stand-ins, or with --real those of the sourced ROS."""

import pytest


def pytest_addoption(parser):
    parser.addoption("--real", action="store_true", help="run the contract suite against the real Nav2 and MoveIt")


@pytest.fixture(scope="session")
def real(request):
    return request.config.getoption("--real", False)
