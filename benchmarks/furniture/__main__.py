"""Furniture from depth: how much of the simulator's worlds is found and how exactly, or what real frames give.

Each world is seen from places 1.5 m apart, in six directions, with depth noise and a pose error of 3 cm that differs
from view to view. A simulated detector misses a fifth of the pieces and misnames a tenth. Then each piece is entered
40 cm and 10 cm wrong, and located from two views of where it is believed to be.
"""

from __future__ import annotations

import argparse
import math
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from benchmarks.furniture import picture, recorded
from benchmarks.furniture.rendered import LOW, Mount, Names, Photographer, floor_map_of, viewpoints
from benchmarks.furniture.scoring import height_error, matched, misplaced, outline_error
from benchmarks.measuring.tables import percentile, print_table
from planbridge_bridge.mapping.depth_frame import DepthFrame
from planbridge_bridge.mapping.furniture_map import FurnitureMap
from planbridge_scene.furniture import Furniture
from planbridge_scene.taxonomy import name_of
from planbridge_scene.yaml_file import read_yaml
from planbridge_sim.files.built_in import find_file
from planbridge_sim.files.world_file import WorldFile, category_of

WORLDS = Path(__file__).parents[1] / "unmeasured" / "worlds"
HEADS = (
    "World",
    "Found",
    "False",
    "Named",
    "Outline, cm",
    "Height, cm",
    "Located",
    "Frame, ms",
    "Pieces, ms",
    "Locate, ms",
)
LOCATED, LOCATED_HEIGHT = 0.08, 0.01


def fused(frames: Iterable[tuple[DepthFrame, Names]]) -> tuple[FurnitureMap, list[float]]:
    furniture_map, times = FurnitureMap(), []
    for frame, named in frames:
        start = time.process_time()
        furniture_map.add(frame)
        times.append(1000 * (time.process_time() - start))
        furniture_map.add_names(frame.view, named)
    return furniture_map, times


def locations(photographer: Photographer, seed: int) -> Iterator[tuple[Furniture, Furniture | None, float]]:
    """Each true piece, what was located, and the milliseconds that this took."""
    world, random = photographer.world, np.random.default_rng(seed)
    places, floor_map = viewpoints(world, 0.5), floor_map_of(world)
    for piece in world.furniture.values():
        believed = misplaced(piece, random)
        before = piece.frame.apply((piece.size[0] / 2 + 1.0, 0, 0))[:2]
        stands = sorted(places, key=lambda place: math.dist(place, before))[:2]
        frames = [photographer.take(x, y, math.atan2(believed.at[1] - y, believed.at[0] - x)) for x, y in stands]
        furniture_map, start = fused(frames)[0], time.process_time()
        yield piece, furniture_map.locate(believed, floor_map), 1000 * (time.process_time() - start)


def score(name: str, mount: Mount, seed: int) -> list[object]:
    own = WORLDS / f"{name}.yaml"
    world = read_yaml(own if own.is_file() else find_file("world", name), WorldFile)
    photographer = Photographer(world, mount, seed)
    furniture_map, frame_ms = fused(photographer.tour())
    start = time.process_time()
    found = [piece.furniture for piece in furniture_map.pieces(floor_map_of(world))]
    pieces_ms, matches = 1000 * (time.process_time() - start), matched(found, world.furniture)
    pairs = [(found[index], world.furniture[name]) for name, index in matches.items()]
    located = list(locations(photographer, seed))
    right = sum(
        bool(it and outline_error(it, true) < LOCATED and height_error(it, true) < LOCATED_HEIGHT)
        for true, it, _ in located
    )
    return [
        name,
        f"{len(matches)} of {len(world.furniture)}",
        len(found) - len(matches),
        sum(found[index].category == category_of(name) for name, index in matches.items()),
        *(_spread([100 * error(*pair) for pair in pairs]) for error in (outline_error, height_error)),
        right,
        _spread(frame_ms, 0),
        round(pieces_ms),
        _spread([ms for _, _, ms in located], 0),
    ]


def _spread(values: list[float], digits: int = 1) -> str:
    return f"{percentile(values, 50):.{digits}f} / {max(values):.{digits}f}" if values else ""


def survey_of(folder: Path, every: int, drawing: Path | None) -> None:
    frames = recorded.frames_in(folder, every)
    furniture_map, frame_ms = fused((frame, []) for frame in frames)
    pieces = furniture_map.pieces(None)
    print(f"{len(frames)} frames, in {_spread(frame_ms, 0)} ms each (median / most)\n")
    rows = [
        (name_of(it.furniture.category or ""), *it.furniture.size, it.furniture.underside, len(it.unseen))
        for it in pieces
    ]
    print_table(("By its shape", "Depth", "Width", "Top", "Underside", "Unseen points"), rows)
    if drawing:
        picture.draw(drawing, frames, pieces)


def main() -> None:
    everywhere = ["house", "flat", *sorted(file.stem for file in WORLDS.glob("*.yaml"))]
    parser = argparse.ArgumentParser(prog="./run bench furniture", description=__doc__)
    parser.add_argument("--worlds", nargs="+", default=everywhere, metavar="WORLD")
    parser.add_argument("--low", action="store_true", help="with a level camera at 0.3 m, as on a TurtleBot")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--frames", type=Path, metavar="FOLDER", help=f"real frames: {recorded.LAYOUTS}")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="use every Nth of them")
    parser.add_argument("--picture", type=Path, metavar="FILE.png", help="draw them from above")
    args = parser.parse_args()
    if args.frames:
        survey_of(args.frames, max(args.every, 1), args.picture)
    else:
        print("Two figures are the median and the worst.\n")
        print_table(HEADS, (score(name, LOW if args.low else Mount(), args.seed) for name in args.worlds))


if __name__ == "__main__":
    main()
