"""Writes docs/reference/ros-interface.md from a configured bridge node and the files in msgs/.

./run exec python src/planbridge/tools/write_ros_interface.py
"""

from __future__ import annotations

import asyncio
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rclpy.action import ActionServer
from rclpy.parameter import Parameter
from rclpy.qos import DurabilityPolicy

from planbridge.client.context import ros_context
from planbridge.domain import private_domain
from planbridge_bridge.link.goal_server import MAX_TEXT
from planbridge_bridge.node import SUCCESS, BridgeNode
from planbridge_bridge.ros.thread import RosThread

ROOT = Path(__file__).resolve().parents[3]
PAGE = ROOT / "docs/reference/ros-interface.md"
PREFACE = """# ROS interface

<!-- Written by src/planbridge/tools/write_ros_interface.py. Change the node or that file, and run it. -->

The bridge is a lifecycle node named `planbridge`. Configured, it senses. Active, it connects to the planner and carries
out actions. With `autostart` it goes through both by itself, and exits with 2 if the file has a mistake. To read a
changed file without a restart: deactivate, clean up, configure and activate.

```sh
ros2 action send_goal --feedback /planbridge/instruct planbridge_msgs/action/Instruct "{text: Go to the kitchen}"
```

Several robots each get a namespace and a `robot.id` of their own. The topics and servers that the bridge uses are named
in its [configuration](configuration.md). Topics under `~/_console/` are not public. Other nodes have their own pages:
the [simulator](simulator.md), the [people node](../how-to/butler.md#the-people-node) and
the [planner](../how-to/fleet.md).
"""
PARAMETERS = {
    "config": "The robot's YAML file",
    "planner_url": "In place of the file's `planner.url`",
    "record": "A folder for [recordings](../how-to/console.md#record), in place of the file's",
    "autostart": "Configure and activate at once, or else leave that to a lifecycle manager",
}
NAMES = {
    (
        "~/instruct",
        "action",
    ): f"An instruction of up to {MAX_TEXT:,} characters. Cancelling stops the robot, as the text `stop` does",
    ("~/execute", "action"): "A [program's request](../how-to/programs.md): words, a task program or one skill",
    ("~/keep_alive", "subscribes"): "Renews the lease of the goal of `~/execute` whose id it gives",
    ("~/preview", "service"): "What such a request would do",
    ("~/get_scene", "service"): "Things and facts, and what the robot holds",
    ("~/get_skills", "service"): "The skills, with the schemas of their arguments",
    ("~/get_picture", "service"): "A camera's present picture",
    ("~/task", "publishes"): "The task and its steps",
    ("~/events", "publishes"): "Answers, actions as they begin and end, requests for confirmation, system messages",
    ("~/confirm", "service"): "Allows or refuses an action",
    ("~/cancel", "service"): "Ends every instruction for good, also one from before a restart, and latches nothing",
    ("~/stop", "service"): "Engages the [latched stop](../explanation/safety.md#stopping)",
    ("~/stop", "subscribes"): "The same, on `true`",
    ("~/release", "service"): "Releases it",
    ("~/stopped", "publishes"): "Whether it is engaged. An empty file in `$ROS_HOME/planbridge/` remembers that",
    ("~/pictures", "publishes"): "The last picture of `take_picture`",
    ("~/markers", "publishes"): "What the robot believes",
    (
        "~/sought",
        "publishes",
    ): "Nouns for the [built-in detector](../how-to/speech-and-sight.md#sight) to look for, one a line",
    ("~/alert", "publishes"): "With a section `home`: the [butler's](../how-to/butler.md) last alert, as JSON",
    ("/diagnostics", "publishes"): "The link, and each server and sensor, once a second",
}
# What rclpy gives every lifecycle node.
STANDARD_PACKAGES = {"lifecycle_msgs", "rcl_interfaces", "type_description_interfaces"}


def page() -> str:
    with tempfile.TemporaryDirectory() as folder, ros_context() as context:
        (config := Path(folder, "robot.yaml")).write_text("{robot: {id: any}, base: {}, home: {}}")
        return "\n".join([PREFACE, *asyncio.run(_tables(context, config)), *_definitions()])


async def _tables(context: Any, config: Path) -> list[str]:
    node = BridgeNode(RosThread(context), context=context)
    lines = ["## Parameters", "", "| Name | Default | |", "| --- | --- | --- |"]
    for name, parameter in node.get_parameters_by_prefix("").items():
        if name not in ("use_sim_time", "start_type_description_service"):
            default = f"`{str(parameter.value).lower()}`" if parameter.value != "" else ""
            lines.append(f"| `{name}` | {default} | {PARAMETERS[name]} |")
    node.set_parameters([Parameter("config", value=str(config))])
    assert node.trigger_configure() == SUCCESS
    found = {(name, role): kind for name, role, kind in _offered(node)}
    node._bridge.close()
    node.destroy_node()
    if differing := found.keys() ^ NAMES.keys():
        raise ValueError(f"the node and NAMES in {Path(__file__).name} differ in {sorted(differing)}")
    lines += ["", "## Topics, services and actions", "", "| Name | | Type | |", "| --- | --- | --- | --- |"]
    return [*lines, *(f"| `{name}` | {role} | {found[name, role]} | {it} |" for (name, role), it in NAMES.items()), ""]


def _offered(node: Any) -> Iterator[tuple[str, str, str]]:
    entities = [
        *((it.topic_name, "publishes", it.msg_type, it.qos_profile.durability) for it in node.publishers),
        *((it.topic_name, "subscribes", it.msg_type, None) for it in node.subscriptions),
        *((it.srv_name, "service", it.srv_type, None) for it in node.services),
        *(
            (f"~/{it.action_type.__name__.lower()}", "action", it.action_type, None)
            for it in node.waitables
            if isinstance(it, ActionServer)
        ),
    ]
    for name, role, kind, durability in entities:
        name, package = name.replace("/planbridge/", "~/"), kind.__module__.partition(".")[0]
        if name.startswith(("~/", "/diagnostics")) and "/_" not in name and package not in STANDARD_PACKAGES:
            latched = ", latched" if durability == DurabilityPolicy.TRANSIENT_LOCAL else ""
            yield name, role, f"`{package}/{kind.__name__}`{latched}"


def _definitions() -> Iterator[str]:
    yield from ("## planbridge_msgs", "", "Each definition explains its fields.", "")
    for folder, title in (("action", "Actions"), ("srv", "Services"), ("msg", "Messages")):
        public = sorted(file for file in ROOT.glob(f"msgs/{folder}/*.*") if not file.name.startswith("Console"))
        yield f"- {title}: " + ", ".join(f"[`{file.stem}`](../../msgs/{folder}/{file.name})" for file in public)
    yield ""


if __name__ == "__main__":
    with private_domain() as variables:
        os.environ.update(variables)
        PAGE.write_text(page(), encoding="utf-8")
