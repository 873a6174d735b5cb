"""What the skills of an arm have in common."""

from __future__ import annotations

import contextlib
import math
from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from numpy.typing import ArrayLike

from planbridge_bridge.config.robot_file import Config
from planbridge_bridge.errors import NoMotionPlanError, SkillError, stage
from planbridge_bridge.motion.arm import Arm
from planbridge_bridge.motion.planning_ahead import planned_during
from planbridge_bridge.motion.trajectories import joined
from planbridge_bridge.motion.workplaces import Workplace
from planbridge_bridge.perception.tracks import UNKNOWN
from planbridge_bridge.skill import Skill
from planbridge_bridge.skills.names import box_of, focus_of
from planbridge_bridge.world import WorldState
from planbridge_protocol.error_codes import ErrorCode
from planbridge_scene.geometry import Array, Pose, point

Way = Sequence[Pose]  # the hand moves freely to the first pose, and in straight lines through the rest
LOOKS = 3  # a detector may need a few frames to show a change
SAME_SPOT, SAME_OPENING = 0.01, 0.02


class Manipulation(Skill):
    """The base class of arm skills. It looks first, calls `manipulate`, and stows the arms after a failure."""

    _worked_at: Array | None = None  # where the hand's last approach has ended

    @classmethod
    def suits(cls, config: Config) -> bool:
        return bool(config.arms)

    async def run(self, arguments: Mapping[str, Any]) -> None:
        world = await self.robot.look() if self.robot.mapper else self.robot.senses.world()
        world = await self._feel_for_what_is_guessed(world)
        names, self._worked_at = [arguments[name] for name in self.parameters], None
        with self.robot.bystanders.working_with(_partners(world, names)):
            try:
                async with self.robot.arms_left_safe():
                    await self.manipulate(world, *names)
            finally:
                self.robot.near_the_hand.forget()

    async def _feel_for_what_is_guessed(self, world: WorldState) -> WorldState:
        """Fingers that were found half open may hold something. Many hands just start so, and a squeeze tells which."""
        for arm in self.robot.arms:
            senses, held = self.robot.senses, world.things.get(world.hands[arm.name].held or "")
            if held.category == UNKNOWN if held else senses.touch(arm.name).needs_a_squeeze:
                with stage("feeling whether the hand is empty"):
                    if await arm.end_effector.squeeze() and not held:
                        senses.gripping(arm.name, UNKNOWN)
                world = await senses.fresh_body()
        return world

    @abstractmethod
    async def manipulate(self, world: WorldState, *names: str) -> None:
        """Do the skill's work. `names` are its arguments, in the order of `parameters`. Raises SkillError."""

    def free_arms(self, world: WorldState, name: str) -> list[Arm]:
        """The nearest to the thing first."""
        free = [arm for arm in self.robot.arms if not world.hands[arm.name].held]
        if not free:
            held = [str(hand.held) for hand in world.hands.values()]
            why = f"no hand is free: holding {' and '.join(held)}"
            raise SkillError(why, code=ErrorCode.HAND_NOT_FREE, subject=held[0])
        return sorted(free, key=lambda arm: math.dist(arm.hand(world).position, box_of(world, name).center))

    def arm_holding(self, world: WorldState, name: str) -> Arm:
        for arm in self.robot.arms:
            if world.hands[arm.name].held == name:
                return arm
        raise SkillError(f"the robot does not hold {name}", code=ErrorCode.NOT_HOLDING, subject=name)

    async def approach(
        self,
        name: str,
        workplace: Workplace,
        arms: Sequence[Arm],
        ways: Callable[[WorldState, Arm], Iterable[Way]],
        touched: Collection[str] = (),
    ) -> tuple[Arm, Way]:
        """Find a base pose, an arm and a way that work, and follow that way. No arm moves until all is planned."""

        async def plan(world: WorldState) -> tuple[Arm, Way, Any]:
            if (name in world.things or name in world.furniture) and await self._watch(focus_of(world, name)):
                world = await self.robot.senses.fresh()
            world = await self.look_closely(world, name)
            await self.robot.update_planning_scene(world, touched)
            for arm in arms[:-1]:
                with contextlib.suppress(NoMotionPlanError):
                    return arm, *await arm.plan_approach(ways(world, arm))
            with stage("planning the approach"):
                return arms[-1], *await arms[-1].plan_approach(ways(world, arms[-1]))

        arm, way, trajectory = await self.robot.plan_with_base_placement(name, workplace, plan)
        self._worked_at = way[-1].position
        await self.robot.gaze.bring_into_view(self._worked_at, by_arm=False)
        with stage("approaching"):
            await arm.execute(trajectory)
        return arm, way

    async def look_closely(self, world: WorldState, name: str) -> WorldState:
        """With a depth camera: as a fresh image shows this thing or piece, and all round it."""
        is_floor = name not in world.things and name not in world.furniture
        spot = point(world.base.apply(self.robot.arms[0].settings.handiest_spot)) if is_floor else focus_of(world, name)
        with stage("measuring"):
            return await self.robot.near_the_hand.look(world, name, spot)

    async def withdraw(self, arm: Arm, way: Way, without: Collection[str] = ()) -> None:
        """Back out along a straight way, and go home. On the way out the hand may meet what it is `without`."""

        async def plan_home() -> Any:
            if without:
                await self.robot.update_planning_scene(self.robot.senses.world())
            return await arm.plan_home(after=retreat)

        with stage("withdrawing"):
            await self.robot.update_planning_scene(self.robot.senses.world(), without=without)
            retreat = await arm.plan_retreat(way)  # without one, the planner may still find a way round
            try:
                way_home = arm.move_and_plan(arm.execute(retreat), plan_home) if retreat else plan_home()
                await arm.go_home(await way_home)
            except NoMotionPlanError:  # the hand may still be too close to what it has let go
                await self.robot.stow()

    async def let_go_and_withdraw(
        self, arm: Arm, way: Way, without: Collection[str] = (), span: float = math.inf
    ) -> None:
        """Open the hand to `span`, and `withdraw` along a trajectory that is planned while the fingers open."""
        world = self.robot.senses.world()
        assumed = replace(world, hands={**world.hands, arm.name: replace(world.hands[arm.name], held=None)})

        async def let_go() -> None:
            with stage("letting go"):
                await arm.end_effector.release(span)

        async def plan() -> Any:
            with stage("withdrawing"), contextlib.suppress(NoMotionPlanError):
                await self.robot.update_planning_scene(assumed, without=without)
                if retreat := await arm.plan_retreat(way, span):
                    if without:
                        await self.robot.update_planning_scene(assumed)
                    return joined(retreat, await arm.plan_home(retreat, span))
            return None

        if not arm.plans_ahead:
            await let_go()
        elif (way_home := await planned_during(let_go(), plan)) and _is_as(assumed, self.robot.senses.world(), arm):
            with stage("withdrawing"):
                await arm.go_home(way_home)
            return
        await self.withdraw(arm, way, without)

    async def confirm(self, shown: Callable[[WorldState], bool], otherwise: str) -> None:
        """After `withdraw`: raise SkillError unless the sensors show the result."""
        with stage("checking"):
            has_turned = self._worked_at is not None and await self._watch(self._worked_at)
            for look in range(LOOKS):
                if shown(await self.robot.senses.fresh(still=not (look or has_turned))):
                    return
            raise SkillError(otherwise, code=ErrorCode.TRANSIENT)

    async def _watch(self, spot: ArrayLike) -> bool:
        """Whether a camera was turned to it. With a detector that sees the whole room, no arm moves for that."""
        by_arm = all(detector.camera for detector in self.robot.config.perception.detections)
        return await self.robot.gaze.bring_into_view(spot, by_arm)


def _is_as(assumed: WorldState, now: WorldState, arm: Arm) -> bool:
    """Whether the hand is empty, and it and every door stand where a plan has taken them to be."""
    return (
        not now.hands[arm.name].held
        and math.dist(arm.hand(assumed).position, arm.hand(now).position) < SAME_SPOT
        and all(abs(opening - assumed.openings.get(name, 0)) < SAME_OPENING for name, opening in now.openings.items())
    )


def _partners(world: WorldState, names: Sequence[str]) -> list[str]:
    """The people whom an action names, or who have a thing that it names."""
    holders = [fact[1] for fact in world.scene.facts if fact[0] == "has" and fact[2] in names]
    return [name for name in (*names, *holders) if name in world.things and world.things[name].is_person]


def require_not_shut_away(world: WorldState, name: str) -> None:
    """Raise SkillError with the code SHUT if the thing is inside something that is not open enough."""
    for fact in world.scene.facts:
        if fact[:2] == ("inside", name) and (how := how_shut(world, fact[2])):
            raise SkillError(f"{name} is inside {fact[2]}, which is {how}", code=ErrorCode.SHUT, subject=fact[2])


def how_shut(world: WorldState, name: str) -> str | None:
    """None if a hand can get in."""
    if ("ajar", name) in world.scene.facts:
        return "half shut; open it fully first"
    return "closed" if ("open", name) in world.scene.denied else None
