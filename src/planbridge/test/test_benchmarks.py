"""The benchmark of the bridge still runs. What it measures is no test's concern."""

import subprocess
import sys

import pytest


def bench(repository, *words):
    command = [sys.executable, "-m", "benchmarks", *words]
    return subprocess.run(command, cwd=repository, capture_output=True, text=True)


def test_a_mistyped_benchmark_is_refused_with_the_names_that_exist(repository):
    ended = bench(repository, "bridge", "flet")
    assert ended.returncode == 2
    assert "'flet'" in ended.stderr and "fleet" in ended.stderr


@pytest.mark.ci
def test_the_bridge_is_measured_and_a_missing_peer_is_said_to_be(repository, monkeypatch):
    monkeypatch.delenv("ROSBRIDGE_URL", raising=False)
    ended = bench(repository, "bridge", "--loads", "tf", "--trials", "2")
    assert ended.returncode == 0, ended.stderr
    rows = [line.split(" | ") for line in ended.stdout.splitlines() if line.startswith("| TF alone")]
    assert [(row[1], row[4]) for row in rows] == [("custom", "not measured"), ("navigate", "not measured")] * 2
    assert "./run bench bridge --help" in ended.stdout
