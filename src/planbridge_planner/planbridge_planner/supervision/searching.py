"""Look at furniture that the robot has not seen the top or the inside of."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from functools import partial

from planbridge_planner.planning.achieving import Achieving
from planbridge_planner.planning.doors import Doors
from planbridge_planner.planning.plan import Chore
from planbridge_planner.planning.problem import Problem
from planbridge_planner.planning.stuck import Budget, NoPlanError, StuckError
from planbridge_planner.supervision.course import Course
from planbridge_planner.task.grounding.meaning import Meaning, Task, Unseen
from planbridge_scene.formula import atoms
from planbridge_scene.scene import SUPPORTS, Scene
from planbridge_scene.taxonomy import is_a

MAX_PLACES = 200

# Where things of a kind are usually kept, the likeliest first. The first kind that fits counts.
_USUAL_PLACES = (
    ("dairy_product.n.01 meat.n.01 egg.n.02 beverage.n.01", "fridge countertop dining_table cabinet"),
    ("edible_fruit.n.01 vegetable.n.01", "countertop fridge dining_table table"),
    ("food.n.01 food.n.02", "countertop cabinet dining_table table fridge"),
    ("cutlery.n.02", "drawer dining_table countertop dishwasher sink cabinet"),
    ("tableware.n.01 kitchen_utensil.n.01 mug cup bowl", "cabinet dining_table countertop sink dishwasher table desk"),
    ("clothing.n.01 towel.n.01 pillow blanket", "wardrobe dresser bed sofa hamper"),
    ("book.n.02 book.n.01 magazine newspaper", "bookcase desk coffee_table shelf sofa bed"),
    ("toiletry.n.01 cleansing_agent.n.01 sponge", "sink cabinet shelf"),
    ("remote_control", "sofa coffee_table table"),
)
_ANYTHING = "table desk countertop shelf sofa bed drawer cabinet"


@dataclass(frozen=True)
class Hunt:
    """`category` is what is wanted. `sources` are searched first, `destinations` never, and shut places if `opens`."""

    category: str
    sources: Collection[str] = ()
    destinations: Collection[str] = ()
    opens: bool = True


def hunt_for(meaning: Meaning, scene: Scene) -> Hunt | None:
    if not any(fact[0] == "unexplored" for fact in scene.facts):
        return None
    if isinstance(meaning, Unseen) and meaning.worth_searching:
        return Hunt(meaning.category or meaning.missing, meaning.sources, meaning.destinations)
    if isinstance(meaning, Task) and meaning.exhaustive:
        placings = [fact for stage in meaning.stages for fact in atoms(stage.goal) if fact[0] in SUPPORTS]
        category = next((scene.things[fact[1]] for fact in placings if fact[1] in scene.things), "")
        return Hunt(category, destinations={fact[2].lstrip("?") for fact in placings}, opens=False)
    return None


async def look_somewhere(course: Course, hunt: Hunt) -> bool:
    """Look at the next place. False if none is left."""
    progress = course.progress
    place = None
    while len(progress.searched) < MAX_PLACES:
        found = await course.robot.think(partial(_next_look, course, hunt, place))
        if found is None and place is None:
            return False
        if found is None:
            progress.searched.append(str(place))
            return True
        place, chore, problem = found
        title = course.wording.say("step_look_at", thing=place)
        try:
            if chore:
                course.show([title])
                if (await course.send(chore, problem)).status != "success":
                    continue
                course.tick_off(title)
            else:
                await course.look()
        except NoPlanError:
            pass  # a place that cannot be reached or opened is left out
        progress.searched.append(place)
        course.setbacks.progressed()
        return True
    return False


def _next_look(course: Course, hunt: Hunt, retry: str | None, budget: Budget) -> tuple[str, Chore, Problem] | None:
    problem = course.problem(budget)
    world, scene = problem.world, course.scene
    usual = next((at for kinds, at in _USUAL_PLACES if any(is_a(hunt.category, k) for k in kinds.split())), _ANYTHING)
    likely = usual.split()
    alike = {world.spot(thing) for thing in world.support if scene.things.get(thing) == hunt.category}

    def is_shut(place: str) -> bool:
        return any(map(world.is_shut, [place, *world.enclosures(place)]))

    def rank(place: str) -> tuple[object, ...]:
        fit = next((n for n, kind in enumerate(likely) if is_a(scene.things[place], kind)), len(likely))
        named = place in hunt.sources
        return not named, is_shut(place), -1 if place in alike else fit, problem.travel(world.at, place), place

    places = [
        place
        for predicate, place, *_ in (fact for fact in scene.facts if len(fact) == 2)
        if predicate == "unexplored" and place in scene.things
        if place not in course.progress.searched and place not in hunt.destinations
        if hunt.opens or place in hunt.sources or not is_shut(place)
    ]
    for place in [retry] if retry else sorted(places, key=rank):
        mark = world.mark()
        try:
            return place, _steps_to_see(place, problem), problem
        except StuckError:
            continue
        finally:
            world.rewind(mark)
    return None


def _steps_to_see(place: str, problem: Problem) -> Chore:
    handling = Achieving(problem).handling
    Doors(handling, frozenset([place, *problem.world.enclosures(place)])).shut_all()
    handling.reveal(place, inside_too=True)
    handling.approach(place)
    if "look_at" in problem.ways:
        handling.act_on("look_at", place)
    return tuple(handling.steps)
