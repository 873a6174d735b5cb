"""The town for learning code, which wants arrays that it may keep."""

from __future__ import annotations

from pathlib import Path

import numpy as np
from gymnasium import spaces

from planbridge_sim.town.env import Observation, TownEnv

MAX_COUNT = 255


class TownArrayEnv(TownEnv):
    """An observation is a new array for each layer, by row and column. `names[level][number]` spells a number out."""

    def __init__(self, maze_asset_path: str | Path | None = None, render_mode: str | None = None) -> None:
        super().__init__(maze_asset_path, render_mode)
        shape = self.maze_height, self.maze_width
        self.names: dict[str, list[str]] = {}
        self._layers = {"collision": (np.array(self.collision_maze) != "0").astype(np.int32)}
        for level, layer in self._assets.names.items():
            names, numbers = np.unique(["", *layer], return_inverse=True)
            self.names[level], self._layers[level] = names.tolist(), numbers[1:].reshape(shape).astype(np.int32)
        highest = {key: max(int(layer.max()), 1) for key, layer in self._layers.items()}
        highest |= {"idle_events": MAX_COUNT, "active_events": MAX_COUNT}
        self.observation_space = spaces.Dict({key: spaces.Box(0, top, shape, np.int32) for key, top in highest.items()})

    def _get_obs(self) -> Observation:
        counts = np.zeros((2, self.maze_height, self.maze_width), np.int32)
        for y, row in enumerate(self.tiles):
            for x, tile in enumerate(row):
                for event in tile["events"]:
                    counts[int(any(event[1:])), y, x] += 1
        idle, active = (np.minimum(count, MAX_COUNT) for count in counts)
        layers = {key: layer.copy() for key, layer in self._layers.items()}
        return {**layers, "idle_events": idle, "active_events": active}
