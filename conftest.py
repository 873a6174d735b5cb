"""What every package's tests share, under `./run test` and `colcon test` alike."""

import os
import runpy
import signal
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as our commands do

ROOT = Path(__file__).resolve().parent
# By path: under `colcon test` a package can import only what it depends on.
private_domain = runpy.run_path(str(ROOT / "src/planbridge/planbridge/domain.py"))["private_domain"]


def pytest_configure(config):
    """Give each pytest process, and so each parallel worker, a ROS domain and a ROS home of its own."""
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job's children would ignore Ctrl-C
    held = ExitStack()
    os.environ.update(held.enter_context(private_domain()), ROS_HOME=held.enter_context(TemporaryDirectory()))
    config.add_cleanup(held.close)


@pytest.fixture(scope="session")
def repository():
    return ROOT


@pytest.fixture(scope="session")
def shared():
    """The folder of evaluation cases and independent checkers beside the repository."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip(f"{folder} is absent")
    return folder


@pytest.fixture
def fresh_domain(monkeypatch):
    """A domain for one test and the processes it starts, where no node of an earlier test lingers."""
    with private_domain() as variables:
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        yield int(variables["ROS_DOMAIN_ID"])
