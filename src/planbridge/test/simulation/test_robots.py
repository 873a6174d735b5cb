"""The files with which the simulator's robots are described to their bridges."""

from argparse import Namespace

import pytest

from planbridge.simulation.robots import CONFIGS, robots_of


@pytest.mark.parametrize(("sensing", "is_named"), [("room", False), ("camera", True)])
def test_a_file_whose_detector_sees_more_than_the_simulated_one_is_named(tmp_path, capsys, sensing, is_named):
    robots_of(Namespace(world="house", config=CONFIGS / "sim.yaml", sensing=sensing), tmp_path)
    assert ("Give that detector its `camera`" in capsys.readouterr().err) == is_named
