"""A world file as SDF. It is made of plain shapes alone, so Gazebo fetches nothing."""

from __future__ import annotations

import math
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from planbridge_scene.geometry import Box, Pose
from planbridge_sim.files.world_file import WALL_HEIGHT, FurnitureEntry
from planbridge_sim.gazebo.elements import add, add_look, add_mass, add_solid
from planbridge_sim.gazebo.robot_model import ROBOT
from planbridge_sim.physics.falling import FLOOR
from planbridge_sim.physics.home import WALL, SimHome
from planbridge_sim.physics.thing import SimThing
from planbridge_sim.sensors import visuals

STEP_SEC = 0.01
FIXED, MOVING, EVERYTHING = 0b01, 0b10, 0b11  # a door does not rub on its own frame
DENSITY, HEAVIEST = 700, 1.0  # of things: kg per cubic metre, and kg
DOOR_MASS = 3.0
SEAL = 0.01  # the share of its travel by which a shut door gives
BUTTON_TRAVEL = 0.004
FILM, FILM_TOPIC, FILM_SIZE, FILM_RATE = "_film", "/film", (800, 600), 5
FILMED_WALL_HEIGHT, UNFILMED, FILMED = 0.6, 0b01, 0b10  # the film's camera sees through the rest of a wall
SKY = (0.85, 0.88, 0.92, 1)
LIGHTS = {"sun": (0.45, (-0.12, -0.1, -1)), "east": (0.5, (-1, -0.55, -0.2)), "west": (0.5, (0.55, 1, -0.2))}


def opening_joint(name: str) -> str:
    """Gazebo's name for the joint of this piece's door or drawer."""
    return f"{name}::opening"


def full_travel(piece: FurnitureEntry) -> float:
    """Of the joint, in radians or metres."""
    return math.radians(piece.door.opens_deg) if piece.door else piece.drawer.travel if piece.drawer else 0.0


def world_sdf(home: SimHome, robot_urdf: Path, *, gui: bool = False, film: bool = False) -> str:
    """The SDF text of the home with the robot in it. `gui` adds a window, and `film` a camera that follows."""
    sdf = Element("sdf", version="1.10")
    world = add(sdf, "world", "home")
    # A factor of 0 lifts Gazebo's own pace: it steps when it is told to.
    add(world, "physics", "steps", max_step_size=STEP_SEC, real_time_factor=0).set("type", "dart")
    _add_systems(world, gui)
    _add_light(world, shadows=gui or film)
    _add_building(world, home)
    for name, piece in home.world.furniture.items():
        if piece.handled:
            _add_door_or_drawer(world, name, piece)
    for thing in home.things.values():
        _add_thing(world, thing)
    for name, person in home.people.items():
        link = add(add(world, "model", name, static=True), "link", name)
        add_solid(link, person.box.pose, person.box.size, EVERYTHING)
        for look in visuals.person(person):
            add_look(link, look, Pose())
    start = Pose.at(*home.world.start.at, 0, math.radians(home.world.start.facing_deg))
    add(world, "include", uri=robot_urdf, name=ROBOT, pose=start)
    if film:
        _add_film_camera(world)
    if gui:
        _add_window(world, home)
    return ElementTree.tostring(sdf, "unicode")


def _add_systems(world: Element, gui: bool) -> None:
    def add_system(name: str, filename: str) -> Element:
        return SubElement(world, "plugin", name=name, filename=filename)

    add_system("planbridge::Lockstep", "planbridge_lockstep")
    physics = add_system("gz::sim::systems::Physics", "gz-sim-physics-system")
    add(physics, "contacts", include_entity_names=False)
    SubElement(add_system("gz::sim::systems::Sensors", "gz-sim-sensors-system"), "render_engine").text = "ogre2"
    if gui:
        add_system("gz::sim::systems::SceneBroadcaster", "gz-sim-scene-broadcaster-system")


def _add_light(world: Element, shadows: bool) -> None:
    add(world, "scene", ambient=(0.8, 0.8, 0.8, 1), background=SKY, grid=False, shadows=shadows)
    for name, (strength, direction) in LIGHTS.items():
        colour, casts = (strength, strength, strength, 1), shadows and name == "sun"
        add(world, "light", name, diffuse=colour, direction=direction, cast_shadows=casts).set("type", "directional")


def _add_window(world: Element, home: SimHome) -> None:
    """A view into the whole home. It has none of the usual tools, with which things could be teleported."""
    gui, (x1, y1, x2, y2) = add(world, "gui"), home.world.bounds
    span = max(x2 - x1, y2 - y1)
    camera = ((x1 + x2) / 2, (y1 + y2) / 2 - 0.27 * span, 0.85 * span, 0, 1.3, math.pi / 2)
    view = add(gui, "plugin", "view", engine="ogre2", scene="scene", camera_pose=camera, background_color=SKY)
    view.set("filename", "MinimalScene")
    _add_properties(view, showTitleBar=("bool", "false"), state=("string", "docked"))
    for name in ("GzSceneManager", "InteractiveViewControl"):
        unseen = SubElement(gui, "plugin", name=name, filename=name)
        size = ("double", "1")
        _add_properties(unseen, showTitleBar=("bool", "false"), state=("string", "floating"), width=size, height=size)


def _add_properties(plugin: Element, **properties: tuple[str, str]) -> None:
    settings = add(plugin, "gz-gui")
    for key, (kind, value) in properties.items():
        SubElement(settings, "property", key=key, type=kind).text = value


def _add_building(world: Element, home: SimHome) -> None:
    """One model, with a link for the floor, for the walls and for each piece, so that a contact can be named."""
    model, (x1, y1, x2, y2) = add(world, "model", "_building", static=True), home.world.bounds
    floor = Box(((x1 + x2) / 2, (y1 + y2) / 2, -0.25), (x2 - x1 + 4, y2 - y1 + 4, 0.5))
    parts = {
        FLOOR: ([floor], visuals.floors(home.world)),
        WALL: (home.world.wall_boxes(), visuals.walls(home.world, FILMED_WALL_HEIGHT)),
    }
    for name, piece in home.world.furniture.items():
        # A button gives way, and so must the piece behind it.
        solids = [box.grown(-BUTTON_TRAVEL) if piece.switch else box for box in piece.fixed_solids()]
        parts[name] = [*solids, *visuals.legs(piece)], visuals.carcass(piece, piece.switched_on)
    for name, (solids, seen) in parts.items():
        link = add(model, "link", name)
        for box in solids:
            add_solid(link, box.pose, box.size, FIXED)
        for look in seen:
            add_look(link, look, Pose())
    upper_walls = add(model, "link", "_upper_walls")
    for look in visuals.walls(home.world, WALL_HEIGHT - FILMED_WALL_HEIGHT):
        add_look(upper_walls, look, Pose.at(0, 0, -FILMED_WALL_HEIGHT), visibility_flags=UNFILMED, cast_shadows=False)


def _add_door_or_drawer(world: Element, name: str, piece: FurnitureEntry) -> None:
    """It has no motor: friction holds it where the hand leaves it."""
    side = 0 if not piece.door else 1 if piece.door.hinge == "right" else -1
    frame = piece.frame @ Pose.at(piece.size[0] / 2, side * piece.size[1] / 2)
    model, back = add(world, "model", name, pose=frame), frame.inverse()
    link = add(model, "link", name)
    solids = [box.seen_from_parent_of(back) for box in piece.moving_solids(0)]
    add_mass(link, DOOR_MASS, solids[0])
    for box in solids:
        add_solid(link, box.pose, box.size, MOVING)
    bar = {"capsule": {"radius": 0.01, "length": 0.12}}
    surface = {"contact": {"collide_bitmask": MOVING}}
    add(link, "collision", "handle", pose=back @ piece.handle(0), geometry=bar, surface=surface)
    for look in visuals.door_or_drawer(piece, 0):
        add_look(link, look, frame)
    axis = {
        "xyz": (0, 0, side) if piece.door else (1, 0, 0),
        "limit": {"lower": -full_travel(piece) * SEAL, "upper": full_travel(piece) * 1.05},
        "dynamics": {"friction": 0.5 if piece.door else 3.0, "damping": 0.3},
    }
    joint = add(model, "joint", "opening", parent="world", child=name, axis=axis)
    joint.set("type", "revolute" if piece.door else "prismatic")


def _add_thing(world: Element, thing: SimThing) -> None:
    """A round thing collides as its box: the physics has no rolling resistance, and a ball would never stop."""
    link = add(add(world, "model", thing.name, pose=thing.pose), "link", thing.name)
    volume = sum(math.prod(size) for _, size in thing.parts())
    add_mass(link, min(DENSITY * volume, HEAVIEST), Box((0, 0, 0), thing.entry.size))
    for pose, size in thing.parts():
        add_solid(link, thing.pose.inverse() @ pose, size, EVERYTHING)
    for look in visuals.movable(thing):
        add_look(link, look, thing.pose)


def _add_film_camera(world: Element) -> None:
    link = add(add(world, "model", FILM, static=True), "link", "camera")
    image = {"width": FILM_SIZE[0], "height": FILM_SIZE[1]}
    lens = {"horizontal_fov": 1.0, "image": image, "clip": {"near": 0.1, "far": 50}, "visibility_mask": FILMED}
    add(link, "sensor", "film", topic=FILM_TOPIC, update_rate=FILM_RATE, camera=lens).set("type", "camera")
