"""The town, with the interface and the results of MetaGPT's `StanfordTownExtEnv`. See docs/reference/town.md."""

from __future__ import annotations

import math
from collections.abc import Mapping
from itertools import product
from operator import index
from pathlib import Path
from typing import Any

import gymnasium

from planbridge_scene.yaml_file import suggest
from planbridge_sim.town import spaces
from planbridge_sim.town.assets import OWN_TOWN, Tile, read_assets
from planbridge_sim.town.requests import MAX_TEXT, EnvAction, EnvActionType, EnvObsParams, EnvObsType, Event

Observation = dict[str, Any]
_DEPTH_OF_LEVEL = {"world": 1, "sector": 2, "arena": 3}
_READERS = ("get_collision_maze", "get_address_tiles", "access_tile", "get_tile_path", "get_nearby_tiles")
_WRITERS = (
    *("add_event_from_tile", "remove_event_from_tile"),
    *("turn_event_from_tile_idle", "remove_subject_events_from_tile"),
)
# Looking a member up in its enum costs as much as the action itself.
_, _ADD, _REMOVE, _TURN_IDLE, _REMOVE_SUBJECT = map(int, EnvActionType)
_EVERYTHING, _TILE, _PATH, _NEIGHBOURS = map(int, EnvObsType)


class OffMapError(IndexError, ValueError):
    """A coordinate is no tile of the town."""


class TownEnv(gymnasium.Env[Observation, EnvAction | Mapping[str, Any]]):
    """Observations are the town's own lists and sets, not copies: later steps show in them, until the next reset."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 4}  # noqa: RUF012

    def __init__(self, maze_asset_path: str | Path | None = None, render_mode: str | None = None) -> None:
        if render_mode not in (None, "rgb_array"):
            raise ValueError(f"render_mode is 'rgb_array' or None, not {render_mode!r}")
        self.render_mode = render_mode
        self.maze_asset_path = OWN_TOWN if maze_asset_path is None else Path(maze_asset_path).expanduser()
        self._assets = assets = read_assets(self.maze_asset_path)
        self.maze_width, self.maze_height = assets.meta.maze_width, assets.meta.maze_height
        self.sq_tile_size, self.special_constraint = assets.meta.sq_tile_size, assets.meta.special_constraint
        self.action_space = spaces.action_space(assets)
        self.observation_space = spaces.observation_space(assets)
        self._begin()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._begin()
        return self._get_obs(), {}

    def step(self, action: EnvAction | Mapping[str, Any]) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An action that cannot be carried out changes nothing and ends the episode. `info["error"]` says why."""
        try:
            if type(action) is not EnvAction:
                action = EnvAction.model_validate(action)
            kind = action.action_type
            if kind == _ADD:
                self.add_event_from_tile(action.event, action.coord)
            elif kind == _REMOVE:
                self.remove_event_from_tile(action.event, action.coord)
            elif kind == _TURN_IDLE:
                self.turn_event_from_tile_idle(action.event, action.coord)
            elif kind == _REMOVE_SUBJECT:
                self.remove_subject_events_from_tile(action.subject, action.coord)
        except (TypeError, ValueError) as error:
            return self._get_obs(), 1.0, True, False, {"error": str(error)}
        return self._get_obs(), 1.0, False, False, {}

    def observe(self, obs_params: EnvObsParams | None = None) -> Any:
        if obs_params is None or (kind := obs_params.obs_type) == _EVERYTHING:
            return self._get_obs()
        if kind == _TILE:
            return self.access_tile(obs_params.coord)
        if kind == _PATH:
            return self.get_tile_path(obs_params.coord, obs_params.level)
        if kind == _NEIGHBOURS:
            return self.get_nearby_tiles(obs_params.coord, obs_params.vision_radius)
        known = ", ".join(f"{member.name} ({member.value})" for member in EnvObsType)
        raise ValueError(f"obs_type is one of {known}, not {kind}")

    def render(self) -> Any:
        """An RGB image, as an array of rows."""
        from planbridge_sim.town.drawing import draw_tiles  # OpenCV takes longer to load than the town

        return draw_tiles(self.tiles)

    def turn_coordinate_to_tile(self, px_coordinate: tuple[float, float]) -> Tile:
        return math.ceil(px_coordinate[0] / self.sq_tile_size), math.ceil(px_coordinate[1] / self.sq_tile_size)

    def get_collision_maze(self) -> list[list[str]]:
        return self.collision_maze

    def get_address_tiles(self) -> dict[str, set[Tile]]:
        return self.address_tiles

    def access_tile(self, tile: Any) -> dict[str, Any]:
        x, y = self._on_the_map(tile)
        return self.tiles[y][x]

    def get_tile_path(self, tile: Any, level: str) -> str:
        """Any level but world, sector and arena gives the whole address."""
        details = self.access_tile(tile)
        address = details["world"], details["sector"], details["arena"], details["game_object"]
        return ":".join(address[: _DEPTH_OF_LEVEL.get(level)])

    def get_nearby_tiles(self, tile: Any, vision_r: int) -> list[Tile]:
        """A square, column by column. As in the original, the map's last row and last column are never in it."""
        x, y = self._on_the_map(tile)
        columns = range(max(x - vision_r, 0), min(x + vision_r + 1, self.maze_width - 1))
        return list(product(columns, range(max(y - vision_r, 0), min(y + vision_r + 1, self.maze_height - 1))))

    def add_event_from_tile(self, curr_event: Event, tile: Any) -> None:
        events = self.access_tile(tile)["events"]
        if not isinstance(curr_event, tuple):
            raise TypeError(f"an event is a tuple of four texts of up to {MAX_TEXT} characters, not {curr_event!r:.80}")
        events.add(curr_event)

    def remove_event_from_tile(self, curr_event: Event, tile: Any) -> None:
        events = self.access_tile(tile)["events"]
        if isinstance(curr_event, tuple):
            events.discard(curr_event)

    def turn_event_from_tile_idle(self, curr_event: Event, tile: Any) -> None:
        events = self.access_tile(tile)["events"]
        if isinstance(curr_event, tuple) and curr_event in events:
            events.remove(curr_event)
            events.add((curr_event[0], None, None, None))

    def remove_subject_events_from_tile(self, subject: str, tile: Any) -> None:
        if events := self.access_tile(tile)["events"]:
            events.difference_update([event for event in events if event[0] == subject])

    async def read_from_api(self, env_action: Any) -> Any:
        """Call a method that reads, by its name or by an object with `api_name`, `args` and `kwargs`."""
        return self._call(env_action, _READERS)

    async def write_thru_api(self, env_action: Any) -> None:
        """The same for a method that writes."""
        self._call(env_action, _WRITERS)

    def _call(self, call: Any, offered: tuple[str, ...]) -> Any:
        name, args, kwargs = (call, (), {}) if isinstance(call, str) else (call.api_name, call.args, call.kwargs)
        if name not in offered:
            raise KeyError(f"there is no API '{name}'; {suggest(name, offered)}")
        return getattr(self, name)(*args, **kwargs)

    def _begin(self) -> None:
        assets = self._assets
        self.collision_maze, self.tiles = assets.collision_maze(), assets.tiles()
        self.address_tiles = assets.address_tiles()

    def _get_obs(self) -> Observation:
        return {"collision_maze": self.collision_maze, "tiles": self.tiles, "address_tiles": self.address_tiles}

    def _on_the_map(self, tile: Any) -> Tile:
        try:
            x, y = index(tile[0]), index(tile[1])
        except (TypeError, LookupError):
            raise OffMapError(f"a coordinate is two whole numbers, x and y, not {tile!r:.80}") from None
        if 0 <= x < self.maze_width and 0 <= y < self.maze_height:
            return x, y
        raise OffMapError(
            f"the coordinate ({x}, {y}) is off the map: x runs from 0 to {self.maze_width - 1}, "
            f"and y from 0 to {self.maze_height - 1}"
        )
