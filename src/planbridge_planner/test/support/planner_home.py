"""A home with a robot in it, as a referee for plans. It shares no code with the planner."""

import re

from evaluation import skills
from planbridge_scene.bddl import read_bddl, write_bddl
from planbridge_scene.goals import holds, read_goal
from planbridge_scene.scene import RobotState, Scene

KITCHEN = """
(:objects counter_1 - countertop table_1 - table fridge_1 - fridge cabinet_1 - cabinet bin_1 - garbagecan sink_1 - sink
  microwave_1 - microwave lamp_1 - lamp sofa_1 - sofa person_1 - person apple_1 apple_2 apple_3 - apple milk_1 - milk
  bread_1 - bread bowl_1 - bowl knife_1 - knife box_1 - box key_1 - key)
(:init (inroom counter_1 kitchen) (inroom table_1 kitchen) (inroom fridge_1 kitchen) (inroom cabinet_1 kitchen)
  (inroom bin_1 kitchen) (inroom sink_1 kitchen) (inroom microwave_1 kitchen) (inroom lamp_1 lounge)
  (inroom sofa_1 lounge) (inroom person_1 lounge) (not (open fridge_1)) (not (open cabinet_1)) (not (open box_1))
  (not (open microwave_1)) (not (toggled_on lamp_1)) (ontop apple_1 counter_1) (ontop apple_2 counter_1)
  (ontop apple_3 table_1) (inside milk_1 fridge_1) (ontop bread_1 counter_1) (ontop bowl_1 table_1)
  (ontop knife_1 table_1) (inside box_1 cabinet_1) (inside key_1 box_1))
"""
ONE_HAND = ". The hand must be empty"
SKILLS = {
    "navigate": ("Go to a thing or a room", "object"),
    "pick": ("Pick a thing up", "object"),
    "place_on": ("Put the held thing on a target", "object target"),
    "place_inside": ("Put the held thing inside a target", "object target"),
    "place_next_to": ("Put the held thing next to a target", "object target"),
    "give": ("Give the held thing to a person", "object person"),
    "open": ("Open a door" + ONE_HAND, "object"),
    "close": ("Close a door" + ONE_HAND, "object"),
    "toggle_on": ("Switch a device on" + ONE_HAND, "object"),
    "toggle_off": ("Switch a device off" + ONE_HAND, "object"),
    "wash": ("Wash the held thing at a sink", "object"),
    "heat": ("Heat the held thing at a microwave", "object"),
    "slice": ("Slice a thing with the held knife", "object"),
}


def function(name, description="", parameters="", **more):
    """`parameters` are names, or a dict of names to descriptions or schemas."""
    given = dict.fromkeys(parameters.split(), "") if isinstance(parameters, str) else parameters
    properties = {
        key: it if isinstance(it, dict) else {"type": "string", "description": it} for key, it in given.items()
    }
    return skills.function(name, description, properties) | more


def declared(*, only=SKILLS, without=()):
    return [function(name, *SKILLS[name]) for name in only if name not in without]


class ImpossibleError(Exception):
    pass


def need(condition, why):
    if not condition:
        raise ImpossibleError(why)


class Home:
    """What rests on or in `(unexplored x)` furniture is not reported until the robot has been there and opened it."""

    def __init__(self, bddl=KITCHEN, held=(), hands=1, mobile=True):
        scene = read_bddl(bddl)
        self.things, self.hands, self.mobile = scene.things, hands, mobile
        self.rests = {fact[1]: (fact[0], fact[2]) for fact in scene.facts if fact[0] in ("ontop", "inside")}
        self.facts = {fact for fact in scene.facts if fact[0] not in ("ontop", "inside")}
        self.denied = scene.denied
        self.held, self.at, self.done = list(held), None, []
        for thing in held:
            self.rests.pop(thing, None)

    def scene(self, *, truth=False):
        unexplored = {fact[1] for fact in self.facts if fact[0] == "unexplored" and not truth}
        hidden = {thing for thing in self.rests if unexplored & {base for _, base in self.below(thing)}}
        facts = self.facts | {(relation, thing, base) for thing, (relation, base) in self.rests.items()}
        return Scene(
            {thing: kind for thing, kind in self.things.items() if thing not in hidden},
            {fact for fact in facts if hidden.isdisjoint(fact)},
            {fact for fact in self.denied if hidden.isdisjoint(fact)},
        )

    def state(self):
        return RobotState(tuple(self.held), stand=self.at)

    def environment(self):
        return {"bddl": write_bddl(self.scene()), "agent_state": {"grasp": self.held, "stand": self.at}}

    def shows(self, goal):
        return holds(read_goal(goal), self.scene(truth=True), self.state())

    def below(self, thing):
        while thing in self.rests:
            yield self.rests[thing]
            thing = self.rests[thing][1]

    def spot(self, thing):
        return [thing, *(base for _, base in self.below(thing))][-1]

    def run(self, action):
        skill, arguments = re.fullmatch(r"(\w+)\((.*)\)", action).groups()
        getattr(self, skill)(*arguments.split(", "))
        self.done.append(action)
        if ("open", self.at) not in self.denied:
            self.facts.discard(("unexplored", self.at))

    def touch(self, thing):
        need(not self.mobile or self.spot(thing) == self.at, f"{thing} is out of reach")
        for relation, base in self.below(thing):
            need(relation == "ontop" or ("open", base) not in self.denied, f"{base} is closed")

    def navigate(self, place):
        self.at = self.spot(place)

    def pick(self, thing):
        need(len(self.held) < self.hands, "the hand is full")
        need(not any(fact[:2] == ("inroom", thing) for fact in self.facts), f"{thing} is fixed")
        need(self.things[thing] != "block" or ("ontop", thing) not in self.rests.values(), f"{thing} is covered")
        self.touch(thing)
        self.rests.pop(thing, None)
        self.facts = {fact for fact in self.facts if fact[0] not in ("nextto", "has") or thing not in fact}
        self.held.append(thing)

    def release(self, thing, target):
        need(thing in self.held, f"{thing} is not held")
        need(self.spot(target) not in self.held, f"{target} is held")
        self.touch(target)
        self.held.remove(thing)

    def place_on(self, thing, target):
        need(self.things[target] != "block" or ("ontop", target) not in self.rests.values(), f"{target} is taken")
        self.release(thing, target)
        self.rests[thing] = ("ontop", target)

    def place_inside(self, thing, target):
        need(("open", target) not in self.denied, f"{target} is closed")
        self.release(thing, target)
        self.rests[thing] = ("inside", target)

    def place_next_to(self, thing, target):
        self.release(thing, target)
        self.facts.add(("nextto", thing, target))
        if target in self.rests:
            self.rests[thing] = self.rests[target]
        else:
            rooms = {fact[1]: fact[2] for fact in self.facts if fact[0] == "inroom"}
            for floor in [name for name in rooms if name.startswith("floor") and rooms[name] == rooms.get(target)]:
                self.rests[thing] = ("ontop", floor)

    def give(self, thing, person):
        self.release(thing, person)
        self.facts.add(("has", person, thing))

    def pick_place(self, thing, target):
        self.pick(thing)
        self.place_on(thing, target)

    def switch(self, fact, true):
        need(len(self.held) < self.hands, "the hand must be empty")
        need(fact in (self.denied if true else self.facts), f"{fact} is so already, or cannot be")
        self.touch(fact[1])
        (self.facts if true else self.denied).add(fact)
        (self.denied if true else self.facts).remove(fact)

    def open(self, door):
        self.switch(("open", door), True)

    def close(self, door):
        self.switch(("open", door), False)

    def toggle_on(self, device):
        self.switch(("toggled_on", device), True)

    def toggle_off(self, device):
        self.switch(("toggled_on", device), False)

    def wash(self, thing):
        need(thing in self.held and self.at == "sink_1", "it must be held at the sink")
        self.facts.add(("clean", thing))

    def heat(self, thing):
        need(thing in self.held and self.at == "microwave_1", "it must be held at the microwave")
        self.facts.add(("hot", thing))

    def slice(self, thing):
        need("knife_1" in self.held, "no knife is held")
        self.touch(thing)
        self.facts.add(("sliced", thing))
