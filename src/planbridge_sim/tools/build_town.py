"""Writes the built-in town's asset folder from the drawing below. Run it after changing the drawing."""

import json
import sys
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "planbridge_sim" / "worlds" / "town"
WORLD = "Millbrook"
WALL, SPAWN = "#", "*"
DRAWING = """\
############################################
#..........................................#
#.#############..###########..############.#
#.#r.kc..#b..l#..#r.c.t..p.#..#B.B.B#..w.#.#
#.#......#b*..#..#.........#..#.....#....#.#
#.#t..........#..#nnnn.....#..#...l.#d.d.#.#
#.#......#..e.#..#.........#..#T.T..#....#.#
#.####.########..#.s.s.s..a#..#.....#d.dp#.#
#.#f.......#h.#..#.........#..###.#####.##.#
#.#..v........#..#####.#####..#.........m#.#
#.#........#.o#...............#..........#.#
#.#####.#######...............#####..#####.#
#..........................................#
#..........................................#
#..........................................#
#.######.####..######.####...######.##.....#
#.#........a#..#.........#...#.......#.###.#
#.#f........#..#.nnn...r.#...#.q...q.#.#x#.#
#.###.###.###..#.........#.......F.....#.#.#
#.#r...#...l#..#S.S.S..m.#...#.......#.###.#
#.#k...#.*.b#..#######.###...#.q...q.#.....#
#.#c..t#e..b#..#S........#...###...###.....#
#.###########..#S.S.S..l.#.................#
#..............###########.................#
#..........................................#
############################################"""
THINGS = {
    "a": "radio",
    "b": "bed",
    "B": "bookshelf",
    "c": "stove",
    "d": "desk",
    "e": "closet",
    "f": "sofa",
    "F": "fountain",
    "h": "shower",
    "k": "kitchen sink",
    "l": "lamp",
    "m": "computer",
    "n": "counter",
    "o": "toilet",
    "p": "piano",
    "q": "bench",
    "r": "refrigerator",
    "s": "table",
    "S": "shelf",
    "t": "toaster",
    "T": "reading table",
    "v": "television",
    "w": "blackboard",
    "x": "pump",
}
# The first and the last tile of each arena.
ARENAS = {
    ("Rose Cottage", "kitchen"): (3, 3, 8, 6),
    ("Rose Cottage", "bedroom"): (10, 3, 13, 6),
    ("Rose Cottage", "living room"): (3, 8, 10, 10),
    ("Rose Cottage", "bathroom"): (12, 8, 13, 10),
    ("Corner Cafe", "cafe"): (18, 3, 26, 8),
    ("Hill School", "library"): (31, 3, 35, 7),
    ("Hill School", "classroom"): (37, 3, 40, 7),
    ("Hill School", "hallway"): (31, 9, 40, 10),
    ("Mill House", "living room"): (3, 16, 11, 17),
    ("Mill House", "kitchen"): (3, 19, 6, 21),
    ("Mill House", "bedroom"): (8, 19, 11, 21),
    ("Village Store", "shop"): (16, 16, 24, 19),
    ("Village Store", "stockroom"): (16, 21, 24, 22),
    ("Willow Park", "park"): (30, 16, 36, 20),
    ("Depot", "cellar"): (40, 17, 40, 18),  # walled up
}


def write_town(folder: Path) -> None:
    rows = DRAWING.splitlines()
    sectors: dict[str, list[tuple[int, int, int, int]]] = {}
    for (sector, _), box in ARENAS.items():
        sectors.setdefault(sector, []).append(box)
    blocks: dict[str, dict[str, int]] = {
        level: {} for level in ("world", "sector", "arena", "game_object", "spawning_location")
    }

    def number(level: str, *address: str) -> int:
        return blocks[level].setdefault(", ".join([WORLD, *address]), 2 + sum(map(len, blocks.values())))

    number("world")
    layers: dict[str, list[int]] = {level: [] for level in ("collision", *list(blocks)[1:])}
    for y, row in enumerate(rows):
        for x, sign in enumerate(row):
            arena = next((name for name, box in ARENAS.items() if _is_within(x, y, [box])), None)
            sector = next((name for name, boxes in sectors.items() if _is_within(x, y, boxes)), "")
            layers["collision"].append(int(sign == WALL))
            layers["sector"].append(number("sector", sector) if sector else 0)
            layers["arena"].append(number("arena", *arena) if arena else 0)
            layers["game_object"].append(number("game_object", "<all>", THINGS[sign]) if sign in THINGS else 0)
            spawns = arena and sign == SPAWN
            layers["spawning_location"].append(number("spawning_location", *arena or (), "sp-A") if spawns else 0)

    meta = {"world_name": WORLD, "maze_width": len(rows[0]), "maze_height": len(rows), "sq_tile_size": 32}
    files = {"maze_meta_info.json": json.dumps({**meta, "special_constraint": ""}, indent=1)}
    files |= {f"maze/{level}_maze.csv": ", ".join(map(str, layer)) for level, layer in layers.items()}
    for level, numbers in blocks.items():
        files[f"special_blocks/{level}_blocks.csv"] = "\n".join(f"{n}, {name}" for name, n in numbers.items())
    for name, text in files.items():
        path = folder / "matrix" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text + "\n")


def _is_within(x: int, y: int, boxes: list[tuple[int, int, int, int]]) -> bool:
    """The smallest rectangle round all the boxes."""
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return bool(min(lefts) <= x <= max(rights) and min(tops) <= y <= max(bottoms))


if __name__ == "__main__":
    write_town(Path(sys.argv[1]) if sys.argv[1:] else FOLDER)
