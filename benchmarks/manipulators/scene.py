"""A MuJoCo model of a maker's URDF, furniture and YCB things."""

from __future__ import annotations

import math
import random
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import mujoco
import numpy as np

from benchmarks.manipulators.robots import Servo, Setup
from planbridge_scene.furniture import Furniture
from planbridge_scene.geometry import Array

THINGS_PER_RUN, APART = 3, 0.11
SLICES = 10
ROBOT, SURROUNDINGS = 1, 2  # contact bits: the robot's links pass through each other
BASE_JOINTS = {"base_x": (1, 0, 0), "base_y": (0, 1, 0), "base_yaw": (0, 0, 1)}
SLIDE, HINGE = mujoco.mjtJoint.mjJNT_SLIDE, mujoco.mjtJoint.mjJNT_HINGE


def read_urdf(folder: Path, setup: Setup) -> ElementTree.Element:
    """With the meshes' full paths, as an installed description has them."""
    path = folder / setup.urdf
    urdf = ElementTree.parse(path).getroot()
    for mesh in urdf.iter("mesh"):
        mesh.set("filename", f"file://{(path.parent / mesh.attrib['filename']).resolve()}")
    return urdf


def shuffled(setup: Setup, dice: random.Random) -> dict[str, tuple[float, float, float]]:
    """Some of the things, each with its x, y and yaw."""
    (x1, y1), (x2, y2) = setup.spread
    while True:
        spots = [(dice.uniform(x1, x2), dice.uniform(y1, y2), dice.uniform(0, math.tau)) for _ in range(THINGS_PER_RUN)]
        if all(math.dist(a[:2], b[:2]) > APART for n, a in enumerate(spots) for b in spots[:n]):
            return dict(zip(dice.sample(setup.things, THINGS_PER_RUN), spots, strict=True))


def build(folder: Path, setup: Setup, things: dict[str, tuple[float, float, float]]) -> mujoco.MjModel:
    spec = _robot(folder, setup)
    spec.option.integrator, spec.option.cone = mujoco.mjtIntegrator.mjINT_IMPLICITFAST, mujoco.mjtCone.mjCONE_ELLIPTIC
    spec.option.impratio, spec.option.noslip_iterations = 10, 3  # or a thing creeps through the firmest grip
    spec.visual.global_.offwidth, spec.visual.global_.offheight = 960, 720
    spec.visual.headlight.ambient = [0.4] * 3
    spec.worldbody.add_body(name="floor").add_geom(
        type=mujoco.mjtGeom.mjGEOM_PLANE, size=[5, 5, 1], contype=0, conaffinity=SURROUNDINGS, rgba=[0.8, 0.8, 0.8, 1]
    )
    for n, (name, piece) in enumerate(setup.furniture.items()):
        body = spec.worldbody.add_body(name=name)
        for box in Furniture(**piece).solids():
            body.add_geom(
                type=mujoco.mjtGeom.mjGEOM_BOX,
                size=np.array(box.size) / 2,
                pos=box.center,
                quat=_about_z(box.yaw),
                conaffinity=ROBOT | SURROUNDINGS,
                contype=0,
                rgba=[0.3, 0.4, 0.6, 1] if n else [0.6, 0.45, 0.3, 1],
            )
    for name, (x, y, yaw) in things.items():
        _add_thing(spec, folder, name, (x, y, setup.furniture["table"]["size"][2]), yaw)
    for geom in spec.geoms:
        geom.solref = [0.005, 1]
    return spec.compile()


def _robot(folder: Path, setup: Setup) -> mujoco.MjSpec:
    urdf = read_urdf(folder, setup)
    for link in urdf.findall("link"):
        if "aruco" in link.attrib["name"]:  # stickers, which have no volume
            link[:] = []
    options = {"fusestatic": "false", "strippath": "false", "balanceinertia": "true", "boundinertia": "1e-7"}
    ElementTree.SubElement(ElementTree.SubElement(urdf, "mujoco"), "compiler", options)
    spec = mujoco.MjSpec.from_string(ElementTree.tostring(urdf, "unicode").replace("file://", ""))
    spec.compiler.discardvisual = False  # from here on, for the things' textures
    root = spec.worldbody.first_body()
    root.pos = [0, 0, setup.foot_height]
    for link in setup.fingers:
        _slice(spec, spec.body(link))
    for geom in spec.geoms:
        geom.contype, geom.conaffinity, geom.friction[0] = ROBOT, 0, setup.pad_friction
    for joint in spec.joints:
        joint.actfrclimited = mujoco.mjtLimited.mjLIMITED_FALSE  # the servos have the limits
    for name, servo in setup.servos.items():
        _add_servo(spec, name, servo)
    if setup.base:
        for body in spec.bodies[1:]:
            body.gravcomp = 1  # as Stretch's lift has it
        for name, axis in BASE_JOINTS.items():
            root.add_joint(name=name, type=HINGE if axis[2] else SLIDE, axis=axis)
            motor = spec.add_actuator(name=name, target=name, trntype=mujoco.mjtTrn.mjTRN_JOINT)
            motor.set_to_velocity(kv=40 if axis[2] else 600)
    return spec


def _add_servo(spec: mujoco.MjSpec, name: str, servo: Servo) -> None:
    motor = spec.add_actuator(name=name, target=name, trntype=mujoco.mjtTrn.mjTRN_JOINT)
    motor.set_to_position(kp=servo.stiffness)
    motor.forcerange = [-servo.force, servo.force]
    spec.joint(name).damping[0] = servo.damping
    for joint in map(spec.joint, (name, *servo.followers)):
        joint.armature = servo.armature
        if servo.limits:
            joint.range = servo.limits
    for follower in servo.followers:
        gear = spec.add_equality(type=mujoco.mjtEq.mjEQ_JOINT, name1=follower, name2=name, solref=[0.005, 1])
        gear.data[:5], gear.solimp[:2] = [0, 1, 0, 0, 0], 0.999


def _slice(spec: mujoco.MjSpec, body: mujoco.MjsBody) -> None:
    """MuJoCo collides a mesh as its convex hull, which would fill the hand. So each is cut across its length."""
    for geom in list(body.geoms):
        corners = _triangles(Path(spec.mesh(geom.meshname).file))
        starts, ends = corners.reshape(-1, 3), np.roll(corners, 1, axis=1).reshape(-1, 3)
        axis = int(np.argmax(np.ptp(starts, axis=0)))
        a, b = starts[:, axis], ends[:, axis]
        for n, planes in enumerate(pairwise(np.linspace(a.min(), a.max(), SLICES + 1))):
            points = [starts[(planes[0] <= a) & (a <= planes[1])]]
            for plane in planes:
                cut = (a - plane) * (b - plane) < 0
                points.append(starts[cut] + (ends - starts)[cut] * ((plane - a[cut]) / (b - a)[cut])[:, None])
            name = f"{geom.meshname}_slice_{n}"
            spec.add_mesh(name=name, uservert=np.unique(np.vstack(points), axis=0).ravel(), maxhullvert=48)
            body.add_geom(type=geom.type, meshname=name, pos=geom.pos, quat=geom.quat, rgba=geom.rgba)
        spec.delete(geom)


def _triangles(stl: Path) -> Array:
    record = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
    return np.fromfile(stl, record, offset=84)["corners"].astype(float)


def _add_thing(spec: mujoco.MjSpec, folder: Path, name: str, foot: tuple[float, float, float], yaw: float) -> None:
    """The hull of its scan, with its true mass. The data set's inertias are placeholders, and are not used."""
    path = folder / "YCB_Dataset/ycb" / name
    mass = float(ElementTree.parse(path.with_suffix(".xml")).findall(".//inertial")[0].attrib["mass"])
    lines = (path / "textured.obj").read_text().splitlines()
    points = np.array([line.split()[1:4] for line in lines if line.startswith("v ")], dtype=float)
    low, high = points.min(axis=0), points.max(axis=0)
    spec.add_mesh(name=name, file=str(path / "textured.obj"), maxhullvert=200)
    spec.add_texture(name=name, type=mujoco.mjtTexture.mjTEXTURE_2D, file=str(path / "texture_map.png"))
    spec.add_material(name=name, textures=["", name])
    body = spec.worldbody.add_body(name=name, pos=foot, quat=_about_z(yaw))
    body.add_freejoint()
    body.add_geom(
        name=name,
        type=mujoco.mjtGeom.mjGEOM_MESH,
        meshname=name,
        material=name,
        mass=mass,
        pos=[*(-(low + high)[:2] / 2), 0.001 - low[2]],
        contype=SURROUNDINGS,
        conaffinity=ROBOT | SURROUNDINGS,
        condim=6,
        friction=[1, 0.005, 0.001],
    )


def _about_z(yaw: float) -> list[float]:
    return [math.cos(yaw / 2), 0, 0, math.sin(yaw / 2)]
