"""Checks a robot's file against the live system. It sends no goal and publishes no command."""

from __future__ import annotations

import asyncio
import contextlib
import time
from collections.abc import Iterator

import numpy as np
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus

from planbridge_bridge.bring_up.camera_checks import cameras_fit, head_offered
from planbridge_bridge.bring_up.direct_arm_checks import direct_arms_fit
from planbridge_bridge.bring_up.end_effector_checks import (
    end_effectors_felt,
    end_effectors_offered,
    finger_controllers_fit,
)
from planbridge_bridge.bring_up.finding import Finding
from planbridge_bridge.bring_up.graph import POLL_SEC, Graph, Offers
from planbridge_bridge.bring_up.planner_check import planner_admits
from planbridge_bridge.bring_up.server_checks import servers_fit, servers_offered
from planbridge_bridge.bring_up.topic_checks import BUILT_IN, TopicChecks
from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.perception.floor import Floor
from planbridge_bridge.sensing.senses import Senses
from planbridge_bridge.world import SensorError

MEASURE_SEC = 3.0  # after the last node was discovered
FIXES = {  # by the first word of a source's name
    "tf": "check `frames` and each `tool_frame`, that the robot is localised, and that all clocks agree",
    "joint": "name the gripper's joint as its controller publishes it",
    "vacuum": "start the cup's driver, and see that `suction.vacuum` names what it publishes",
    "clock": "start or unpause the simulation, or do without simulated time",
    "map": "check the map server, and that its frame is in TF",
    "camera": "check the camera's driver and its calibration",
    "detector": "it must publish also when it finds nothing, with a current stamp and a frame that is in TF",
    "switch": "publish a std_msgs/Bool on its `state_topic`, latched",
}


async def examine(graph: Graph, config: Config) -> list[Finding]:
    """Raises ConfigError. What is amiss is looked at again and again, until the graph's patience ends."""
    senses, topics = await graph.ros.call(lambda: Senses(graph.node, config)), TopicChecks(graph, config)
    try:
        began = grew_at = time.monotonic()
        offers = Offers()
        while True:
            known, offers = offers.nodes, graph.offers()
            grew_at = time.monotonic() if offers.nodes - known else grew_at
            await topics.measure(offers)
            findings = [*topics.findings(offers), *servers_offered(graph, config, offers)]
            findings += end_effectors_offered(graph, config, offers)
            findings += head_offered(graph, config, offers)
            findings += _sensed(graph, senses, offers, findings)
            is_well = all(finding.state != "fault" for finding in findings)
            if (is_well and time.monotonic() - grew_at > MEASURE_SEC) or time.monotonic() - began > graph.wait_sec:
                break
            await asyncio.sleep(POLL_SEC)
        findings += _places(config, senses)
        findings += end_effectors_felt(config, senses)
        findings += [finding async for finding in cameras_fit(graph, config, senses.sensors)]
    finally:
        await graph.ros.call(senses.close)
    if offers.nodes:
        findings += [finding async for finding in servers_fit(graph, config, offers)]
        findings += [finding async for finding in direct_arms_fit(graph, config, offers)]
        findings += [finding async for finding in finger_controllers_fit(graph, config, offers)]
    else:
        found = f"no node is to be seen in ROS_DOMAIN_ID {graph.node.context.get_domain_id()}"
        findings = [Finding("fault", "ros", found, "start the robot, and use its domain, middleware and network")]
    return [*findings, await _running_bridge(graph, config, offers) or await planner_admits(config)]


def _sensed(graph: Graph, senses: Senses, offers: Offers, earlier: list[Finding]) -> Iterator[Finding]:
    if "/clock" in offers.topics and not graph.node.get_clock().ros_time_is_active:
        found = f"{offers.topics['/clock'].node} publishes /clock, so the robot runs in simulated time"
        yield Finding("fault", "clock", found, "give the bridge use_sim_time:=true, and the doctor --use-sim-time")
    absent = [it.found.split()[-1] for it in earlier if it.found.startswith(("nothing offers", BUILT_IN))]
    for source, problem in senses.health().items():
        if problem is None:
            yield Finding("ok", source, "in order")
        elif not any(f"nobody publishes {name}" in problem for name in absent):
            yield Finding("fault", source, problem, FIXES.get(source.split()[0], "see docs/how-to/detectors.md"))


def _places(config: Config, senses: Senses) -> Iterator[Finding]:
    with contextlib.suppress(SensorError):
        world = senses.world()
        for name, place in world.places.items() if config.base and world.floor_map else ():
            assert config.base
            if Floor(world, config.base.radius).room_around(np.array([place.at]))[0] < config.base.radius:
                found = "the robot does not fit there, or the map has no way to it"
                yield Finding("warning", f"places.{name}", found, f"drive there, and save it: planbridge place {name}")


async def _running_bridge(graph: Graph, config: Config, offers: Offers) -> Finding | None:
    """A second connection under the robot's id would end the session of a bridge that is at work."""
    if (node := graph.node.resolve_topic_name("planbridge")) not in offers.nodes:
        return None
    reports = await graph.listen(DiagnosticArray, "/diagnostics", 50)

    def link() -> list[bool]:
        parts = (part for data in reports.take() for part in reports.decode(data).status)
        ours = (part for part in parts if (part.name, part.hardware_id) == (f"{node}: planner", config.robot.id))
        return [part.level == DiagnosticStatus.OK for part in ours]

    if any(await graph.until(link)):
        return Finding("ok", "planner", f"{node} is connected to its planner, so no second connection was tried")
    return None
