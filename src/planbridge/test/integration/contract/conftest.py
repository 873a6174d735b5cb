"""The bridge against Nav2 and MoveIt: the simulator's stand-ins, or with --real those of the sourced ROS."""

import importlib.util

import pytest


def pytest_addoption(parser):
    parser.addoption("--real", action="store_true", help="run the contract suite against the real Nav2 and MoveIt")


@pytest.fixture(scope="session")
def real(request):
    return request.config.getoption("--real", False)


def pytest_generate_tests(metafunc):
    """moveit_py has no stand-in."""
    if "backend" in metafunc.fixturenames:
        backends = ["move_group", "moveit_py"] if metafunc.config.getoption("--real", False) else ["move_group"]
        metafunc.parametrize("backend", backends, indirect=True, scope="module")


@pytest.fixture(scope="module")
def backend(request):
    if request.param == "moveit_py" and not importlib.util.find_spec("moveit"):
        pytest.skip("this ROS has no moveit_py")
    return request.param
