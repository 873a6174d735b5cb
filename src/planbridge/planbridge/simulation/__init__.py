"""The simulator, on its own physics or on Gazebo's, with a bridge in front of each robot."""

from planbridge.simulation.flags import add_arguments, check_arguments
from planbridge.simulation.programs import child_name, prepare_physics, quick_discovery, start_bridges, start_simulator
from planbridge.simulation.robots import CONFIGS, robots_of

__all__ = [
    "CONFIGS",
    "add_arguments",
    "check_arguments",
    "child_name",
    "prepare_physics",
    "quick_discovery",
    "robots_of",
    "start_bridges",
    "start_simulator",
]
