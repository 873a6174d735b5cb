"""The `name_this` skill, by which a person names a room or a piece of furniture."""

from __future__ import annotations

import asyncio
import math
from collections.abc import Mapping
from itertools import count
from typing import Any

import numpy as np
from pydantic import JsonValue

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.errors import SkillError
from planbridge_bridge.perception.floor import Floor, distance_to
from planbridge_bridge.sensing.corrections import correct
from planbridge_bridge.skill import Skill, string
from planbridge_bridge.store.home_edits import Edit, EditError, Section
from planbridge_bridge.world import WorldState
from planbridge_protocol.error_codes import ErrorCode
from planbridge_scene import taxonomy
from planbridge_scene.names import scene_name

FARTHEST = 2.5
HALF_VIEW = math.radians(40)
METRES_PER_RADIAN = 1.5  # how much farther a piece counts for being off to one side
CLEAR_LEAD = 0.4
SAME_KIND_LEAD = 0.8  # "the coffee table" is sooner the table than the chair in front of it


class NameThis(Skill):
    """Stores a name in the home. Returns the earlier one, and that of a room which had to give the new one up."""

    name = "name_this"
    description = "Give a lasting name to the furniture that the robot faces, or to the room that it is in"
    parameters = {
        "name": string("The new name"),
        "what": string("`room`, `furniture`, a kind of furniture, or the present name of a room or a piece")
        | {"default": "furniture"},
    }
    moves = False

    @classmethod
    def suits(cls, config: Config) -> bool:
        return config.base is not None

    async def run(self, arguments: Mapping[str, Any]) -> JsonValue:
        world, name = await self.robot.senses.recent_body(), scene_name(arguments["name"][:200])
        what = scene_name(arguments.get("what", "furniture")[:200])
        is_room = what == "room" or what in world.rooms
        was = (
            what if what in (*world.rooms, *world.furniture) else _room(world) if is_room else faced(world, what, name)
        )
        try:
            other = await asyncio.to_thread(self._rename, "rooms" if is_room else "furniture", was, name)
        except EditError as error:
            raise SkillError(str(error), code=ErrorCode.PERMANENT) from None
        return {"was": was, "name": name, "other_room": other}

    def _rename(self, section: Section, was: str, name: str) -> str | None:
        """A room that only the survey has called so gives way."""
        senses, safety, other = self.robot.senses, self.robot.config.safety, None
        plan = senses.floor_plan
        if section == "rooms" and name != was and name in plan.rooms.keys() - senses.home_files.latest.own.rooms.keys():
            other = next(
                it for n in count(1) if (it := f"room_{n}") not in (*plan.rooms, *plan.places, *plan.furniture)
            )
            correct(senses, safety, Edit(section=section, name=name, new_name=other))
        correct(senses, safety, Edit(section=section, name=was, new_name=name))
        return other


def _room(world: WorldState) -> str:
    for name, room in world.rooms.items():
        if room.contains(world.base.position):
            return name
    raise SkillError(
        "I am in no room that I know. Survey the home, or draw the room in the console.", code=ErrorCode.UNKNOWN_THING
    )


def faced(world: WorldState, kind: str, name: str) -> str:
    """The piece of this kind that is plainly the one ahead. Raises SkillError."""
    kinds = {piece: world.scene.things[piece] for piece in world.furniture}
    pieces = [piece for piece in kinds if kind == "furniture" or _could_be(kinds[piece], kind)]
    fitting = {piece for piece in pieces if _could_be(kinds[piece], name)}
    ahead = {piece: far for piece in pieces if (far := _remoteness(world, piece)) is not None}
    if fitting.isdisjoint(ahead):  # a robot that has been sent to a table that it stood by has not turned to it
        for piece in fitting & world.near:
            ahead[piece] = world.furniture[piece].box.floor_distance(world.base.position) + SAME_KIND_LEAD
    ranks = sorted((far - SAME_KIND_LEAD * (piece in fitting), piece) for piece, far in ahead.items())
    if not ranks:
        what = taxonomy.name_of(kind)
        raise SkillError(
            f"I face no {what} that I know. Bring me up to it, or add it in the console.", code=ErrorCode.UNKNOWN_THING
        )
    if len(ranks) > 1 and ranks[1][0] - ranks[0][0] < CLEAR_LEAD:
        one, other = (taxonomy.name_of(world.scene.things[piece]) for _, piece in ranks[:2])
        both = f"more than one {one}" if one == other else f"both the {one} and the {other}"
        advice = "" if one == other else f', or say "this {one} is called {taxonomy.name_of(name)}"'
        raise SkillError(f"I am at {both}. Turn me to the one that you mean{advice}.", code=ErrorCode.PERMANENT)
    return ranks[0][1]


def _could_be(category: str, words: str) -> bool:
    return taxonomy.is_a(category, words) or taxonomy.is_a(words, category)


def _remoteness(world: WorldState, name: str) -> float | None:
    """None if it is not ahead, or is behind a wall."""
    here, box = world.base.position[:2], world.furniture[name].box
    bearings, reaches = (
        it.ravel() for it in np.meshgrid(np.linspace(-HALF_VIEW, HALF_VIEW, 33), np.arange(0.1, FARTHEST, 0.05))
    )
    points = here + reaches[:, None] * np.column_stack(
        [np.cos(world.base.yaw + bearings), np.sin(world.base.yaw + bearings)]
    )
    costs = np.where(distance_to([box], points) < 0.03, reaches + METRES_PER_RADIAN * np.abs(bearings), np.inf)
    if math.isinf(costs.min()) or Floor(world, 0).wall_between(here, points[costs.argmin()]):
        return None
    return float(costs.min())
