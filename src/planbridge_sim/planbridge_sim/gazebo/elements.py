"""The SDF elements that the world and the robot are written with."""

from __future__ import annotations

from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement

from planbridge_scene.geometry import Box, Point, Pose
from planbridge_sim.sensors.visuals import Visual


def words(values: Iterable[float]) -> str:
    """Numbers as SDF writes a vector: separated by spaces."""
    return " ".join(f"{value:.7g}" for value in values)


def add(parent: Element, tag: str, named: str = "", /, **children: object) -> Element:
    """A child element. Each keyword becomes a child of that: from a dict, a pose, numbers or a plain value."""
    element = SubElement(parent, tag, {"name": named} if named else {})
    for name, value in children.items():
        if isinstance(value, dict):
            add(element, name, **value)
        elif isinstance(value, Pose):
            text = words([*value.position, *value.quaternion])
            SubElement(element, name, rotation_format="quat_xyzw").text = text
        else:
            SubElement(element, name).text = words(value) if isinstance(value, tuple) else _text(value)
    return element


def add_solid(link: Element, pose: Pose, size: Point, mask: int) -> None:
    """Two solids collide if their masks share a bit."""
    surface = {"contact": {"collide_bitmask": mask}}
    add(link, "collision", f"solid{len(link)}", pose=pose, geometry={"box": {"size": size}}, surface=surface)


def add_look(link: Element, look: Visual, frame: Pose, **more: object) -> None:
    """`frame` is the link's pose on the map."""
    x, y, z = look.size
    geometry = {
        "box": {"box": {"size": look.size}},
        "cylinder": {"cylinder": {"radius": min(x, y) / 2, "length": z}},
        "round": {"ellipsoid": {"radii": (x / 2, y / 2, z / 2)}},
    }[look.shape]
    linear = (*(part**2.2 for part in look.rgb), 1)  # the renderer works in linear light
    material = {"ambient": linear, "diffuse": linear}
    pose = frame.inverse() @ look.pose
    add(link, "visual", f"look{len(link)}", pose=pose, geometry=geometry, material=material, **more)


def add_mass(link: Element, mass: float, box: Box) -> None:
    """Spread evenly through a box that is given in the link's frame."""
    x, y, z = (mass * side**2 / 12 for side in box.size)
    add(link, "inertial", pose=box.pose, mass=mass, inertia={"ixx": y + z, "iyy": x + z, "izz": x + y})


def _text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
