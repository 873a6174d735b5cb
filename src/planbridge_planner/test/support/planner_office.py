"""A service robot among people, for tests of task programs. It shares no code with the planner."""

import asyncio
from contextlib import asynccontextmanager

from planner_client import Robot, planner
from planner_home import Home, declared, function

OFFICE = """
(:objects operator anna - person desk_1 - desk counter_1 - countertop fridge_1 - fridge bin_1 - garbagecan
  lamp_1 - lamp stove_1 - stove shelf_1 - shelf table_4 annas_desk - place apple_1 - apple milk_1 - milk
  bread_1 - bread mug_1 mug_2 - mug plant_1 - plant)
(:init (inroom operator hall) (inroom anna office) (inroom desk_1 office) (inroom lamp_1 office) (inroom shelf_1 hall)
  (inroom annas_desk office) (inroom table_4 kitchen) (inroom counter_1 kitchen) (inroom fridge_1 kitchen)
  (inroom bin_1 kitchen) (inroom stove_1 kitchen) (inroom plant_1 hall) (not (open fridge_1)) (not (toggled_on lamp_1))
  (not (toggled_on stove_1)) (ontop apple_1 counter_1) (inside milk_1 fridge_1) (ontop bread_1 counter_1)
  (ontop mug_1 desk_1) (red mug_1) (ontop mug_2 desk_1) (blue mug_2))
"""
NUMBER = {"type": "number"}
SERVICES = [
    function("speak", "Say something", "text"),
    function("move", "Drive straight, or backwards if negative", {"distance": NUMBER}),
    function("turn", "Turn on the spot", {"angle": NUMBER}),
    function("wait", "Stand still", {"seconds": NUMBER}),
    function("dock", "Drive onto the charging dock"),
    function("take_picture", "Take a photograph", "object"),
]


class Office(Home):
    """It does whatever it has no rules for, and only takes it down."""

    def __init__(self, bddl=OFFICE):
        super().__init__(bddl)
        self.at = "operator"

    def run(self, action):
        if hasattr(self, action.partition("(")[0]):
            return super().run(action)
        return self.done.append(action)

    @property
    def deeds(self):
        return [action for action in self.done if not action.startswith("navigate")]


class ServiceRobot(Robot):
    """`words` are what a person hears of the planner, by the instruction's id, and `states` how each task stands."""

    def __init__(self, home=None, skills=(), **options):
        super().__init__(home or Office(), [*declared(), *SERVICES, *skills], **options)
        self.words, self.states = {}, {}

    def note(self, kind, content):
        super().note(kind, content)
        if kind == "human_interact" and not content.get("human_id"):
            self.words.setdefault(content.get("instruction_id"), []).append(content["text"])
        elif content.get("human_id") == "SYSTEM_TASK_STATUS":
            self.states[content["instruction_id"]] = self.statuses[-1]["plan_task"][1]

    async def tell(self, text, msg_id=None, **more):
        return await super().tell(text, msg_id, **{"human_id": "operator", **more})

    async def hear(self, text, **more):
        """Serve the planner until it is done with this text, and give all that it said of it."""
        await self.finish(instruction := await self.tell(text, **more))
        return " ".join(self.words.get(instruction, ()))

    async def aside(self, text, **more):
        """As `hear`, while the list that has come last is still running."""
        instruction = await self.tell(text, **more)
        while instruction not in self.processed:
            assert "actions" not in await self.request()
        return " ".join(self.words.get(instruction, ()))

    async def until(self, skill):
        """Serve the planner until it sends a list with this skill, which is left running."""
        while True:
            actions = await self.next_list()
            if any(entry["action"].startswith(f"{skill}(") for entry in actions["actions"]):
                return actions
            await self.carry_out(actions)

    async def serve_until(self, is_over):
        async def serve():
            while not is_over():
                if "actions" in (content := await self.request()):
                    await self.carry_out(content)

        await asyncio.wait_for(serve(), 60)


@asynccontextmanager
async def in_the_office(folder, robot=None):
    """With a `robot`, it connects to a new planner on the same database."""
    async with planner(folder) as url:
        robot = await (robot or ServiceRobot()).connect(url)
        robot.url = url
        yield robot
        await robot.socket.close()
