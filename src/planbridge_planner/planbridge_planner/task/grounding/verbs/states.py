"""Verbs that change a thing where it is or look at it: open, switch, wash, slice, find, examine."""

from __future__ import annotations

from dataclasses import replace

from planbridge_planner.planning.kinds import may_have
from planbridge_planner.task.descriptions import Command, DescriptionPart, NotUnderstoodError, Noun
from planbridge_planner.task.grounding.candidates import candidates
from planbridge_planner.task.grounding.choosing import choose, which
from planbridge_planner.task.grounding.inquiries import whereabouts
from planbridge_planner.task.grounding.meaning import REMEMBERED
from planbridge_planner.task.grounding.qualities import TREATMENTS, has_quality, is_ruined
from planbridge_planner.task.grounding.roles import Destination, roles
from planbridge_planner.task.grounding.turn import GroundingTurn, Literal
from planbridge_planner.task.grounding.verbs.going import places_meant
from planbridge_planner.task.grounding.verbs.moving import move
from planbridge_planner.task.grounding.verbs.things import choose_things, treatments

SWITCHES = {
    "open": ("open", True),
    "close": ("open", False),
    "switch_on": ("toggled_on", True),
    "switch_off": ("toggled_on", False),
    "toggle": ("toggled_on", True),
}
RESULTS = {"open": "open", "closed": "close", "toggled_on": "switch_on", "toggled_off": "switch_off", **TREATMENTS}
STATIONS = {"wash": "sink", "heat": "microwave", "chill": "fridge"}
_STATES = {verb: state for state, verb in TREATMENTS.items()}


def switch(turn: GroundingTurn, command: Command) -> None:
    """Ask for things to be open, shut, on or off. Raises CannotError for one that has no such state."""
    world, (state, wanted) = turn.world, SWITCHES[command.verb]
    tools = [part for part in command.parts if _is_tool(turn, part)]
    for tool in tools:
        turn.add([(("grasped", name), True) for name in choose_things(turn, tool.noun)], passing=True)
    literals: list[Literal] = []
    for role in roles(turn, replace(command, parts=[p for p in command.parts if p not in tools]), Destination.NEVER):
        if role.places:
            raise NotUnderstoodError(role.places[0].noun.said)
        theme = replace(role.theme, determiner="all") if "all" in command.marks else role.theme
        for name in _switched(turn, theme, state, wanted):
            if not (switched := _switch_of(turn, name, state, wanted)):
                raise turn.refuse(_why_not(turn, name, state), thing=turn.names.one(name))
            literals.append(
                ((switched, name), not world.states.get((state, name)) if command.verb == "toggle" else wanted)
            )
    turn.exhaustive &= bool(turn.steps)
    turn.add(literals + _still_held(turn))
    turn.mention(fact[1] for fact, _ in literals)


def _why_not(turn: GroundingTurn, name: str, state: str) -> str:
    """A switch that has fallen silent drops out of the scene, and its device is then only remembered."""
    if state == "open":
        return "no_door"
    is_silent = (REMEMBERED, name) in turn.situation.unseen and may_have(turn.world.category.get(name, ""), state)
    return "cannot_tell" if is_silent else "no_switch"


def _switched(turn: GroundingTurn, theme: Noun, state: str, wanted: bool) -> list[str]:
    """Of two lights, "turn off the light" means the one that is on."""

    def is_able(name: str) -> bool:
        return bool(_switch_of(turn, name, state, wanted))

    if theme.pronoun == "it" and not turn.mentions:  # the only thing that is on
        due = [it for it in turn.world.category if turn.world.states.get((state, it)) == (not wanted)]
        return due if len(due) == 1 and not wanted else choose(turn, theme)
    due = [
        n for n in candidates(turn, theme, is_able).names if is_able(n) and turn.world.states.get((state, n)) != wanted
    ]
    plain = theme.words and not (theme.plural or theme.links or theme.count) and theme.determiner in ("the", "")
    only = due.__contains__ if plain and len(due) == 1 else is_able
    return choose(turn, theme, only, better=due.__contains__)


def _switch_of(turn: GroundingTurn, name: str, state: str, wanted: bool) -> str | None:
    """One "opens" a tap, and in Chinese a lamp as well. There, to "close" an oven that is shut and on is to stop it."""
    states = turn.world.states_of(name)
    running = turn.language == "zh" and not wanted and states.get("toggled_on") and not states.get("open")
    if turn.world.can(name, state) and not (running and state == "open"):
        return state
    opens = state == "open" and (turn.language == "zh" or turn.world.is_a(name, "tap"))
    return "toggled_on" if opens and turn.world.can(name, "toggled_on") else None


def _still_held(turn: GroundingTurn) -> list[Literal]:
    """After "pick up the keys and turn on the lamp" the keys are in the hand, even if the switch needed it free."""
    held: list[Literal] = [(("grasped", name), True) for name in turn.world.held]
    return [literal for literal in held if any(literal in step.literals for step in turn.steps)][-1:]


def treat(turn: GroundingTurn, command: Command) -> None:
    """A thing that is washed "in the sink" is left there, unless more is to be done."""
    state, station = _STATES[command.verb], STATIONS.get(command.verb, "knife")
    means = [part for part in command.parts if part.prep not in ("", "from") and _is_means(turn, part, station)]
    rest = replace(command, parts=[part for part in command.parts if part not in means])
    things, literals, moves = [], [], []
    for role in roles(turn, rest, Destination.NEVER):
        theme = replace(role.theme, determiner="all") if "all" in command.marks else role.theme
        chosen = _to_be_treated(turn, command, theme, is_placed=bool(role.places))
        literals += treatments(turn, theme, chosen) + [((state, name), True) for name in chosen]
        things += chosen
        moves = role.places
    turn.add(literals)
    turn.mention(things)
    if places := moves or _where_left(turn, command.verb, means)[:1]:
        move(turn, Command("put", command.token, [DescriptionPart("", Noun(-1, pronoun="it")), *places]))


def _to_be_treated(turn: GroundingTurn, command: Command, theme: Noun, is_placed: bool) -> list[str]:
    world, state, recent = turn.world, _STATES[command.verb], turn.handled()
    if any(map(world.is_fixed, candidates(turn, theme, lambda name: not world.is_fixed(name)).names)):
        raise turn.refuse("unknown_verb", words=f"{command.token.text} {theme.said}")
    better = recent.__contains__ if recent else lambda name: not has_quality(world, name, state)
    chosen = choose(turn, theme, lambda name: not (world.is_fixed(name) or is_ruined(world, name, state)), None, better)
    if not (is_placed or turn.more_to_come or recent):
        _check_which(turn, theme, chosen)
    return chosen


def _where_left(turn: GroundingTurn, verb: str, means: list[DescriptionPart]) -> list[DescriptionPart]:
    if turn.more_to_come:
        return []
    stays = [part for part in means if part.prep == "in" and candidates(turn, part.noun).names]
    if verb == "chill" and turn.world.of_kind("fridge"):  # elsewhere it would warm again
        stays.append(DescriptionPart("in", Noun(-4, "fridge", ["fridge"], count=1)))
    return stays


def _check_which(turn: GroundingTurn, theme: Noun, chosen: list[str]) -> None:
    """Any fork will do for the table. But "the fork" that is washed and put back must be the one that was meant."""
    names = candidates(turn, theme).names
    settled = str(theme.position) in turn.answers or chosen in turn.mentions[:2] or tuple(chosen) == turn.world.held
    if theme.determiner == "the" and len(chosen) == 1 and not settled and len(set(map(turn.world.spot, names))) > 1:
        raise which(turn, theme, names)


def refrigerate(turn: GroundingTurn, command: Command) -> None:
    """A robot with no skill for chilling can still put a thing in the fridge."""
    if turn.is_able("cold"):
        return treat(turn, replace(command, verb="chill"))
    return move(
        turn,
        replace(command, verb="put", parts=[*command.parts, DescriptionPart("into", Noun(-4, "fridge", ["fridge"]))]),
    )


def _is_means(turn: GroundingTurn, part: DescriptionPart, station: str) -> bool:
    if part.prep == "with" or (part.prep in ("into", "in", "to") and "sliced" in part.noun.qualities):
        return True
    return any(turn.world.is_a(name, station) for name in candidates(turn, part.noun).names)


def find(turn: GroundingTurn, command: Command) -> None:
    """Ask for the robot to go to the things, and say where one is. "Find me a cup" is taken as "bring"."""
    if len(command.parts) > 1 and command.parts[0].noun.pronoun == "me":
        return move(turn, replace(command, verb="bring"))
    themes = [role.theme for role in roles(turn, command, Destination.NEVER)]
    things = [name for theme in themes for name in places_meant(turn, theme)]
    for name in things:
        turn.add([(("visited", name), True)], passing=True)
    if not turn.more_to_come:
        turn.remarks += [whereabouts(turn, name) for name in things if not turn.world.is_fixed(name)][:1]
    return turn.mention(name for name in things if name in turn.world.category)


def use(turn: GroundingTurn, command: Command) -> None:
    """In "use the knife to cut the bread" the planner sees to the knife. A lamp is used by lighting it."""
    if not turn.more_to_come:
        raise turn.refuse("unknown_verb", words=command.token.text)
    tools = [name for role in roles(turn, command, Destination.NEVER) for name in choose(turn, role.theme)]
    turn.add([(("toggled_on", name), True) for name in tools if turn.world.is_a(name, "light")])


def examine(turn: GroundingTurn, command: Command) -> None:
    """To look at a thing by a lamp is to hold it with the lamp on. Otherwise the robot goes up to it."""
    world = turn.world
    unlit = [(part, candidates(turn, replace(part.noun, qualities=[])).names) for part in command.parts if part.prep]
    lit = (part for part, names in unlit if any(world.is_a(name, "light") for name in names))
    if not (lamp := next(lit, None)):
        lit_for_it = any(world.is_a(name, "light") for name in turn.handled() if name in world.category)
        return move(turn, replace(command, verb="take")) if lit_for_it else find(turn, command)
    index = command.parts.index(lamp)
    move(
        turn,
        replace(command, verb="take", parts=command.parts[:index] or [DescriptionPart("", Noun(-1, pronoun="it"))]),
    )
    # Which lamp it is does not matter, and it need not be lit yet.
    noun = replace(lamp.noun, qualities=[], determiner="a")
    return switch(turn, Command("switch_on", command.token, [DescriptionPart("", noun)]))


def _is_tool(turn: GroundingTurn, part: DescriptionPart) -> bool:
    if part.prep != "with":
        return part.prep == "holding"
    return not all(map(turn.world.is_fixed, candidates(turn, part.noun).names))
