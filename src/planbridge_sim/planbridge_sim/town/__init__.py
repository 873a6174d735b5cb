"""The town of Stanford's generative agents, as a Gymnasium environment. It needs no ROS."""

import gymnasium

from planbridge_sim.town.array_env import TownArrayEnv
from planbridge_sim.town.env import TownEnv
from planbridge_sim.town.requests import EnvAction, EnvActionType, EnvObsParams, EnvObsType

__all__ = ["EnvAction", "EnvActionType", "EnvObsParams", "EnvObsType", "TownArrayEnv", "TownEnv"]

gymnasium.register("planbridge/Town-v0", entry_point="planbridge_sim.town:TownArrayEnv")
