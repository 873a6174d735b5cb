"""A corridor that is bent like a hairpin, so that straight lines mislead."""

from planner_home import Home

from planbridge_protocol.distances import Distances

# Along the corridor. The first is across a wall from the last.
ALONG = {"sofa_1": 0, "desk_1": 4, "shelf_1": 8, "fridge_1": 12, "counter_1": 16, "bed_1": 20}
KINDS = "sofa_1 - sofa desk_1 - desk shelf_1 - shelf fridge_1 - fridge counter_1 - countertop bed_1 - bed"
POSITIONS = {name: (min(at, 20 - at), 0 if at < 10 else 1, 0.4) for name, at in ALONG.items()}


def hairpin(things="", facts=""):
    rooms = " ".join(f"(inroom {name} hall)" for name in ALONG)
    return Home(f"(:objects {KINDS} {things}) (:init {rooms} (not (open fridge_1)) {facts})")


def distances(robot_at=None):
    along = list(ALONG.values())
    return Distances(
        places=list(ALONG),
        metres=[abs(here - there) for number, here in enumerate(along) for there in along[:number]],
        from_robot=[] if robot_at is None else [abs(here - robot_at) for here in along],
    )
