"""The robot's own URDF, with what Gazebo needs to know besides: friction, sensors, and wheels that touch at a point."""

from __future__ import annotations

import math
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import numpy as np

from planbridge_scene.geometry import Pose
from planbridge_sim.files.robot import SimRobot
from planbridge_sim.gazebo.elements import add
from planbridge_sim.sensors.floor_sensing import BEAMS, LASER_RANGE
from planbridge_sim.solids import pose_of

ROBOT = "_robot"  # no name in a world file begins like this
CAMERA_TOPIC, SCAN_TOPIC = "/camera", "/scan"
SCANS_PER_SECOND = 10
CASTER_LIFT = 0.0003  # so that the wheels, not the casters, bear the weight
LIMIT_PLAY = 0.005  # a joint that rests on its stop is slow to solve
# Gazebo's cameras look along x, and an optical frame along z.
CAMERA_IN_OPTICAL_FRAME = Pose(rotation=np.array([[0.0, -1, 0], [0, 0, -1], [1, 0, 0]]))


def wheels_of(robot: SimRobot) -> dict[str, tuple[float, float]]:
    """How far to the left each wheel's joint is, and the wheel's radius."""
    urdf, radii = robot.urdf, {part.link: part.size[0] / 2 for part in robot.urdf.parts}
    spinning = [joint for joint in urdf.driven.values() if joint.kind == "continuous" and joint.parent == urdf.root]
    return {j.name: (float(j.origin[1, 3]), radii[j.child]) for j in spinning if robot.file.base and j.child in radii}


def body_of(robot: SimRobot, link: str) -> tuple[str, Pose]:
    """The link that this one is merged into, as Gazebo does across fixed joints, and its pose there."""
    pose = Pose()
    for joint in reversed(robot.urdf.joints_above(link)):
        if joint.kind != "fixed":
            break
        link, pose = joint.parent, pose_of(joint.origin) @ pose
    return link, pose


def robot_urdf(robot: SimRobot) -> str:
    """The URDF text that Gazebo loads. Mimic joints become driven ones, since its physics has none."""
    urdf = ElementTree.fromstring(robot.urdf_text)
    _check_masses(robot, urdf)
    for joint in urdf.findall("joint"):
        if (mimic := joint.find("mimic")) is not None:  # Gazebo's physics has none, so the follower gets a motor
            joint.remove(mimic)
        for limit in joint.findall("limit[@lower][@upper]"):
            limit.set("lower", str(float(limit.attrib["lower"]) - LIMIT_PLAY))
            limit.set("upper", str(float(limit.attrib["upper"]) + LIMIT_PLAY))
        # A joint that reaches its speed limit is held at that speed, whatever its motor wants. The motors keep to it.
        for limit in joint.findall("limit[@velocity]"):
            limit.set("velocity", str(float(limit.attrib["velocity"]) * 100))
    _add_camera(robot, urdf)
    if base := robot.file.base:
        _prepare_running_gear(robot, urdf)
        _add_lidar(robot, urdf, base.radius)
    else:
        add(urdf, "link", "world")
        mount = SubElement(urdf, "joint", name="mount", type="fixed")
        SubElement(mount, "parent", link="world")
        SubElement(mount, "child", link=robot.urdf.root)
    return ElementTree.tostring(urdf, "unicode")


def _check_masses(robot: SimRobot, urdf: Element) -> None:
    """Gazebo would leave a moving link without mass out, with all that hangs on it."""
    massive = {link.attrib["name"] for link in urdf.findall("link") if link.find("inertial/mass") is not None}
    bodies = {body_of(robot, link)[0] for link in robot.urdf.links} - {body_of(robot, link)[0] for link in massive}
    if bodies:
        raise ValueError(f"Gazebo needs an <inertial> for the robot's link '{min(bodies)}'")


def _prepare_running_gear(robot: SimRobot, urdf: Element) -> None:
    radii = {robot.urdf.joints[joint].child: radius for joint, (_, radius) in wheels_of(robot).items()}
    if len(radii) < 2:
        raise ValueError("Gazebo needs wheels on the robot: links on continuous joints of its root link")
    poses = robot.urdf.link_poses(robot.start_positions())
    for link in urdf.findall("link"):
        name = link.attrib["name"]
        for geometry in link.findall("collision/geometry"):
            ball = geometry.find("sphere")
            if name in radii:
                geometry.clear()
                SubElement(geometry, "sphere", radius=str(radii[name]))
            elif ball is not None and poses[name][2, 3] < (radius := float(ball.attrib["radius"])) + 0.005:
                ball.set("radius", str(radius - CASTER_LIFT))
                add(urdf, "gazebo", mu1=0, mu2=0).set("reference", name)


def _add_camera(robot: SimRobot, urdf: Element) -> None:
    camera, frame = robot.file.camera, robot.file.frames.camera
    sensor = _add_sensor(robot, urdf, "rgbd_camera", frame, CAMERA_IN_OPTICAL_FRAME, CAMERA_TOPIC)
    SubElement(sensor, "update_rate").text = str(camera.images_per_second)
    add(
        sensor,
        "camera",
        horizontal_fov=math.radians(camera.field_of_view_deg),
        image={"width": camera.width, "height": camera.height},
        clip={"near": 0.05, "far": 20},
        optical_frame_id=frame,
    )


def _add_lidar(robot: SimRobot, urdf: Element, radius: float) -> None:
    beams = {"samples": BEAMS, "min_angle": -math.pi, "max_angle": math.pi - math.tau / BEAMS}
    sensor = _add_sensor(robot, urdf, "gpu_lidar", robot.file.frames.laser, Pose(), SCAN_TOPIC)
    SubElement(sensor, "update_rate").text = str(SCANS_PER_SECOND)
    add(sensor, "lidar", scan={"horizontal": beams}, range={"min": nearest_range(radius), "max": LASER_RANGE})


def nearest_range(base_radius: float) -> float:
    """The lidar does not see the base around it."""
    return base_radius + 0.02


def _add_sensor(robot: SimRobot, urdf: Element, kind: str, frame: str, offset: Pose, topic: str) -> Element:
    link, pose = body_of(robot, frame)
    extension = SubElement(urdf, "gazebo", reference=link)
    sensor = add(extension, "sensor", kind, pose=pose @ offset, topic=topic, gz_frame_id=frame)
    sensor.set("type", kind)
    return sensor
