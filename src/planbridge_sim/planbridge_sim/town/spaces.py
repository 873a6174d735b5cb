"""The Gymnasium spaces of `TownEnv`."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces
from pydantic import TypeAdapter, ValidationError

from planbridge_sim.town.assets import Assets
from planbridge_sim.town.requests import MAX_TEXT, EnvActionType, Event

_EVENT: TypeAdapter[Event] = TypeAdapter(Event)


def is_event(value: object) -> bool:
    """Whether a value is a tile event as it stands, with no conversion."""
    try:
        _EVENT.validate_python(value, strict=True)
    except ValidationError:
        return False
    return True


def action_space(assets: Assets) -> spaces.Dict:
    """The fields of `EnvAction`, with `coord` bounded by the town's size."""
    last_tile = np.array([assets.meta.maze_width - 1, assets.meta.maze_height - 1])
    return spaces.Dict(
        {
            "action_type": spaces.Discrete(len(EnvActionType)),
            "coord": spaces.Box(np.zeros_like(last_tile), last_tile, dtype=np.int64),
            "subject": spaces.Text(MAX_TEXT),
            "event": spaces.Tuple([spaces.Text(MAX_TEXT) for _ in range(4)]),
        }
    )


def observation_space(assets: Assets) -> spaces.Dict:
    """The full observation: the fixed collision maze and addresses, and the tiles with their events."""
    fixed = {part: Fixed(assets, part) for part in ("collision_maze", "address_tiles")}
    return spaces.Dict({**fixed, "tiles": Tiles(assets, "tiles")})


class Fixed(spaces.Space[Any]):
    """A part of the observation that no action changes."""

    def __init__(self, assets: Assets, part: str) -> None:
        super().__init__()
        self._at_the_start, self._key = getattr(assets, part), (assets, part)

    @property
    def is_np_flattenable(self) -> bool:
        return False

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        return self._at_the_start()

    def contains(self, x: Any) -> bool:
        return isinstance(x, list | dict) and bool(x == self._at_the_start())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Fixed) and self._key == other._key

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._key[1]} of {self._key[0].world})"


class Tiles(Fixed):
    """The town's tiles, with any events on them."""

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        tiles, text = self._at_the_start(), spaces.Text(MAX_TEXT, seed=self.np_random)
        y, x = self.np_random.integers([len(tiles), len(tiles[0])])
        tiles[y][x]["events"].add(tuple(text.sample() for _ in range(4)))
        return tiles

    def contains(self, x: Any) -> bool:
        try:
            return all(
                {**tile, "events": None} == {**first, "events": None} and all(map(is_event, tile["events"]))
                for row, first_row in zip(x, self._at_the_start(), strict=True)
                for tile, first in zip(row, first_row, strict=True)
            )
        except (TypeError, KeyError, ValueError):
            return False
