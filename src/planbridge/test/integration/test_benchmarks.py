"""The usual benchmarks still run. What they measure is no test's concern."""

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


@pytest.mark.ci
def test_planning_is_measured_and_missing_peers_are_said_to_be(repository, monkeypatch):
    monkeypatch.delenv("BENCH_PLANNERS", raising=False)
    ended = bench(repository, "planning")
    assert ended.returncode == 0, ended.stderr
    assert "Fast Downward is not measured" in ended.stdout and "pymimir is not measured" in ended.stdout
    assert "| 4,003 | not measured |" in ended.stdout


@pytest.mark.ci
def test_a_fleet_is_measured(repository):
    ended = bench(repository, "fleet", "--fleets", "1x100x0", "20x100x0", "--seconds", "0.2")
    assert ended.returncode == 0, ended.stderr
    assert "\n| 20 | 100 | 0 |" in ended.stdout and "not measured" not in ended.stdout
