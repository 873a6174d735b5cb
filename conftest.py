"""What every package's tests share, under `./run test` and `colcon test` alike."""

import os
import runpy
import signal
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as our commands do

ROOT = Path(__file__).resolve().parent
# Not by the setting `pythonpath`, which Humble's pytest lacks.
sys.path[:0] = map(str, [ROOT, ROOT / "evaluation/test/support", *sorted(ROOT.glob("src/*/test/support"))])
# By path: under `colcon test` a package can import only what it depends on.
private_domain = runpy.run_path(str(ROOT / "src/planbridge/planbridge/domain.py"))["private_domain"]


def pytest_configure(config):
    """Give each pytest process, and so each parallel worker, a ROS domain and a ROS home of its own."""
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job's children would ignore Ctrl-C
    held = ExitStack()
    os.environ.update(held.enter_context(private_domain()), ROS_HOME=held.enter_context(TemporaryDirectory()))
    config.add_cleanup(held.close)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """Each parallel worker begins with integration tests, in whole modules, and the quick tests even out the end.

    `--dist=worksteal` cuts the list into equal shares, and a worker that is done takes over the end of another's.
    """
    if not hasattr(config, "workerinput"):
        return
    shares = [[] for _ in range(config.workerinput["workercount"])]
    modules, quick = {}, []
    for item in items:
        is_slow = "integration" in item.nodeid.partition("::")[0].split("/")
        (modules.setdefault(item.path, []) if is_slow else quick).append(item)
    for module in sorted(modules.values(), key=_longest_timeout, reverse=True):
        min(shares, key=len).extend(module)
    ordered = []
    for number, share in enumerate(shares):
        room = max(0, (len(items) - len(ordered)) // (len(shares) - number) - len(share))
        ordered, quick = [*ordered, *share, *quick[:room]], quick[room:]
    items[:] = ordered


def _longest_timeout(tests):
    """Only a test that takes minutes has one of its own."""
    return max((mark.args[0] for test in tests for mark in test.iter_markers("timeout")), default=0)


@pytest.fixture(scope="session")
def repository():
    return ROOT


@pytest.fixture(scope="session")
def shared():
    """The folder of public data sets and outside checkers beside the repository. A file that it lacks is a failure."""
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
