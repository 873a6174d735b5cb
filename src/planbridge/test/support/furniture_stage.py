"""A furnished room, as a noisy depth camera on a poorly localised robot sees it."""

import math

from benchmarks.furniture.rendered import Mount, Photographer

from planbridge_bridge.mapping.furniture_map import FurnitureMap
from planbridge_sim.files.world_file import WorldFile

TABLE = {"at": [2.5, 2.0], "facing_deg": 20, "size": [0.8, 1.3, 0.74], "underside": 0.69}
AROUND_THE_TABLE = [(2.5 + 1.5 * math.cos(n * math.tau / 5), 2 + 1.5 * math.sin(n * math.tau / 5)) for n in range(5)]


def room(furniture, things=None, walls=()):
    return WorldFile.model_validate(
        {
            "version": 1,
            "start": {"at": [1, 1]},
            "rooms": {"room": {"corners": [[0, 0], [5, 4]]}},
            "walls": [[[0, 0], [5, 0], [5, 4], [0, 4], [0, 0]], *walls],
            "furniture": furniture,
            "things": things or {},
        }
    )


def views(world, places, target, seed=0, mount=None, error=0.03, width=240, more=()):
    photographer = Photographer(world, mount or Mount(), seed, error, width, more)
    return [photographer.take(x, y, math.atan2(target[1] - y, target[0] - x)) for x, y in places]


def seen(world, places, target, onto=None, **options):
    furniture_map = onto or FurnitureMap()
    for frame, _ in views(world, places, target, **options):
        furniture_map.add(frame)
    return furniture_map


def furniture_in(furniture_map):
    return [piece.furniture for piece in furniture_map.pieces(None)]
