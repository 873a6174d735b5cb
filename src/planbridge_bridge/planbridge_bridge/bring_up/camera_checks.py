"""Whether each camera is mounted as the file says, and the head can turn its own."""

from __future__ import annotations

import contextlib
from collections.abc import AsyncIterator, Iterator

from std_msgs.msg import String

from planbridge_bridge.bring_up.finding import Finding, is_not_offered
from planbridge_bridge.bring_up.graph import Graph, Offers
from planbridge_bridge.config.head import HeadConfig
from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.motion.aiming.neck import Neck
from planbridge_bridge.motion.kinematics import Kinematics
from planbridge_bridge.motion.robot_description import TOPIC, urdf_file_of
from planbridge_bridge.sensing.inbox import Inbox
from planbridge_bridge.sensing.sensors import Sensors
from planbridge_bridge.world import SensorError

CONTROLLER = "control_msgs/action/FollowJointTrajectory"
LOOKS_UP = 0.5  # the sine of 30°


def head_offered(graph: Graph, config: Config, offers: Offers) -> Iterator[Finding]:
    """Check that the head's trajectory action is on the graph, if the robot has a head."""
    if config.head:
        name = graph.node.resolve_topic_name(config.head.action)
        fault = is_not_offered("head.action", name, (CONTROLLER,), offers.actions, "the head's controller")
        yield fault or Finding("ok", "head.action", f"{name} is offered by {offers.actions[name].node}")


async def cameras_fit(graph: Graph, config: Config, sensors: Sensors) -> AsyncIterator[Finding]:
    """What TF or a camera's driver fails to give is told with the sensors' health, and not again here."""
    for name in config.perception.cameras:
        with contextlib.suppress(SensorError):
            for finding in _mounting(name, config, sensors):
                yield finding
    if config.head:
        with contextlib.suppress(SensorError):
            yield _head(config.head, await _urdf(graph, config), sensors)


def _mounting(name: str, config: Config, sensors: Sensors) -> Iterator[Finding]:
    key, camera = f"perception.cameras.{name}", config.perception.cameras[name]
    frame = sensors.cameras[name].optics()[0]
    if camera.arm:
        tool = config.arms[camera.arm].tool_frame
        if not sensors.transforms.is_rigid(tool, frame):
            found = f"a joint moves between '{frame}' and the arm's tool frame, '{tool}'"
            yield Finding("fault", f"{key}.arm", found, "leave `arm` out, unless the camera is fixed to that hand")
    elif sensors.view(name).pose.rotation[2, 2] > LOOKS_UP and camera.axes == "optical":
        found = f"by the z axis of '{frame}' it looks at the ceiling"
        yield Finding("warning", f"{key}.axes", found, "name its optical frame as `frame`, or set `axes: body`")


def _head(settings: HeadConfig, urdf: str, sensors: Sensors) -> Finding:
    if not urdf:
        return Finding("fault", "head", f"no URDF has come on {TOPIC}", "start robot_state_publisher, or give `urdf`")
    try:
        neck = Neck(Kinematics(urdf), settings)
    except ValueError as error:
        return Finding("fault", "head", str(error), "name the head's joints and limits as the URDF has them")
    frame = sensors.cameras[settings.camera].optics()[0]
    if not sensors.transforms.is_rigid(neck.tip, frame):
        found = f"'{frame}' is not fixed to '{neck.tip}', which the head's joints turn"
        return Finding("fault", "head.camera", found, "name the camera that is on the head")
    return Finding("ok", "head", f"it turns '{frame}'")


async def _urdf(graph: Graph, config: Config) -> str:
    if text := urdf_file_of(config):
        return text
    inbox = await graph.ros.call(lambda: Inbox(graph.node, [String], TOPIC, 1, latched=True, follows=False))
    message = await graph.until(inbox.newest)
    return str(message.data) if message else ""
