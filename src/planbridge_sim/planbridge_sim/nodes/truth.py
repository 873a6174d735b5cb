"""What is really so, for tests and for the demo's verdict."""

from __future__ import annotations

from typing import Any

from planbridge_scene.bddl import write_bddl
from planbridge_sim.nodes.robot_nodes import RobotNodes
from planbridge_sim.physics.body import Body
from planbridge_sim.physics.facts import true_scene

VERSION = 1


def body_truth(body: Body) -> dict[str, Any]:
    """The state of the robot and its home, as plain JSON values."""
    home, (x, y, _) = body.home, body.base.position.tolist()
    return {
        "version": VERSION,
        "time": body.time,
        "bddl": write_bddl(true_scene(home)),
        "things": {
            name: {
                "position": thing.pose.position.tolist(),
                "orientation": thing.pose.quaternion,
                "support": thing.support,
                "fell": thing.fell,
            }
            for name, thing in home.things.items()
        },
        "people": {name: person.model_dump() for name, person in home.people.items()},
        "openings": home.openings,
        "switched_on": home.switched_on,
        "robot": {"x": x, "y": y, "yaw": body.base.yaw, "joints": body.positions},
        "held": body.held(),
        "moving": body.moving,
        "collisions": home.collisions,
        "person_contacts": [hit for hit in home.collisions if hit["with"] in home.people],
    }


def truth(robot: RobotNodes) -> dict[str, Any]:
    """The answer of `sim/truth`: `body_truth`, and what each server has received and is doing."""
    sim, scene = robot.sim, robot.move_group.scene if robot.move_group else None
    return body_truth(sim.body) | {
        "files": {"world": str(sim.world_path), "robot": str(sim.body.robot.path)},
        "moved_sec": sim.moved_sec,
        "running": {action.name: int(action.goal is not None) for action in robot.actions},
        "received": {name: server.received for name, server in robot.servers.items()},
        "held_back": {name: len(server.held_back) for name, server in robot.servers.items()},
        "dead": [name for name, server in robot.servers.items() if not server.alive],
        "planning_scene": {"world": list(scene.world), "attached": list(scene.attached)} if scene else None,
        "speech": list(sim.speech),
        "walking": list(robot.walkers.walks) if robot.walkers else [],
        "battery": {"charge": sim.battery.charge, "docked": sim.battery.is_docked, "charging": sim.battery.is_charging},
        "step_in": sim.intrusion and sim.intrusion.state,
        "top_speed": robot.navigation and robot.navigation.speed.top_speed,
    }
