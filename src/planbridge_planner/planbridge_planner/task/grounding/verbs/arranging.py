"""Towers, and sorting by colour."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from planbridge_planner.task.descriptions import Command, DescriptionPart, NotUnderstoodError, Noun, described
from planbridge_planner.task.grounding.candidates import candidates
from planbridge_planner.task.grounding.choosing import absent, choose
from planbridge_planner.task.grounding.qualities import colour_of, is_carrier
from planbridge_planner.task.grounding.roles import SemanticRole
from planbridge_planner.task.grounding.turn import GroundingTurn, Literal
from planbridge_planner.task.grounding.verbs.placing import choose_places, facts_for
from planbridge_planner.words.lexicon import lexicon
from planbridge_planner.words.nouns import is_household_noun

_LEVELS = ("base", "middle", "summit")


def stack(turn: GroundingTurn, command: Command) -> None:
    """Ask for a tower: each block on the one below it, in the order that the command gives."""
    world = turn.world
    materials, height, ground = _read_tower(command)
    pool = [name for noun in materials for name in _blocks(turn, noun)]
    fixed = {part.prep: choose(turn, part.noun, like=pool)[0] for part in command.parts if part.prep in _LEVELS}
    tower = _bottom_up(turn, materials, pool, fixed, height)
    literals: list[Literal] = [(("ontop", upper, lower), True) for lower, upper in pairwise(tower)]
    if ground:
        target = choose_places(turn, ground, tower)[0]
        literals[:0] = [(fact, True) for fact in facts_for(turn, tower[0], ground, target)]
    elif any(base in pool for _, base in world.carriers(tower[0])):
        literals.insert(0, (("ontop", tower[0], world.bottom(tower[0])), True))
    turn.add(literals)
    turn.mention(tower)


def _bottom_up(
    turn: GroundingTurn, materials: list[Noun], pool: list[str], fixed: dict[str, str], height: int | None
) -> list[str]:
    """`fixed` are the blocks that were named for a level."""
    free = [name for name in dict.fromkeys(pool) if name not in fixed.values()]
    if any_will_do := len(materials) == 1 and len(materials[0].qualities) < 2:
        free = [name for name in free if not turn.world.states.get(("unreachable", name))]
    spelled_out = len(fixed) == len(_LEVELS) and materials == [_all_blocks()]
    height = height or len(fixed) + (0 if spelled_out else len(free))
    if height > len(free) + len(fixed) or height < max(2, len(fixed)):
        raise turn.refuse("too_few", wanted=max(height, 2), found=turn.names.many([*fixed.values(), *free]))
    tower = (_handiest_first(turn, free, pool) if any_will_do else free)[: height - len(fixed)]
    return _with_levels(tower, fixed, height)


def _with_levels(tower: list[str], fixed: dict[str, str], height: int) -> list[str]:
    for level, index in (("base", 0), ("summit", height), ("middle", height // 2)):
        if level in fixed:
            tower.insert(index, fixed[level])
    return tower


def _handiest_first(turn: GroundingTurn, blocks: list[str], pool: list[str]) -> list[str]:
    """Keep what is stacked already, and build on a block that stands by itself."""
    world = turn.world

    def rank(name: str) -> tuple[bool, int, int]:
        level = sum(1 for _ in world.carriers(name)) if world.is_laden(name) else 0
        return not world.is_laden(name), level, _is_loose(turn, name, pool)

    return sorted(blocks, key=rank)


def unstack(turn: GroundingTurn, command: Command) -> None:
    """Ask for each block that is on another to be on what the tower stands on."""
    world = turn.world
    blocks = [name for noun in _read_tower(command)[0] for name in _blocks(turn, noun)]
    raised = [name for name in blocks if world.support.get(name, ("", ""))[1] in blocks]
    turn.add([(("ontop", name, world.bottom(name)), True) for name in raised])
    turn.mention(blocks)


def by_colour(turn: GroundingTurn, role: SemanticRole) -> tuple[list[str], list[Literal]]:
    """Each thing goes to the place of its own colour. Of several, one that has no such place stays."""
    world = turn.world
    theme = role.theme if role.theme.determiner or role.theme.pronoun else replace(role.theme, plural=True)
    things = choose(turn, theme, lambda name: not world.is_fixed(name))
    if role.places:
        place, targets = role.places[0], candidates(turn, replace(role.places[0].noun, plural=True)).names
        if not targets:
            raise absent(turn, place.noun)
    else:
        place, targets = DescriptionPart("to", role.theme), [name for name in world.category if is_carrier(world, name)]
    by_colours = {colour_of(world, name): name for name in reversed(targets) if name not in things}
    pairs = {name: by_colours.get(colour) if (colour := colour_of(world, name)) else None for name in things}
    if odd := [name for name, target in pairs.items() if target is None]:
        if len(odd) == len(things):
            raise turn.refuse("no_match", thing=turn.names.many(odd))
        turn.remark("no_match", thing=turn.names.many(odd))
    facts = [fact for name, target in pairs.items() if target for fact in facts_for(turn, name, place, target)]
    return things, [(fact, True) for fact in facts]


def _read_tower(command: Command) -> tuple[list[Noun], int | None, DescriptionPart | None]:
    """What to build with, how high, and where."""
    materials: list[Noun] = []
    height, ground = None, None
    for part in command.parts:
        noun = part.noun
        if part.prep == "height":
            height = noun.count
        elif noun.words and noun.words[-1] in lexicon().grammar["tower"]:
            materials += _made_of(noun)
            height = noun.count if (noun.count or 0) > 1 else height
        elif part.prep in ("", "from", "with", "of"):
            materials.append(noun)
        elif part.prep in ("on", "onto", "in", "into", "at"):
            ground = part
        elif part.prep in ("except", "without"):
            materials = [described(material, [part]) for material in materials or [_all_blocks()]]
        elif part.prep not in _LEVELS:
            raise NotUnderstoodError(noun.said)
    if len(materials) == 1:
        height = height or materials[0].count
    return _with_heads(materials), height, ground


def _made_of(tower: Noun) -> list[Noun]:
    if tower.stated:
        raise NotUnderstoodError(" ".join(tower.stated))
    kind = [word for word in tower.words[:-1] if word not in lexicon().grammar["height"]]
    is_a_material = kind and is_household_noun(kind)  # "a block tower", but "a tall tower"
    named = [replace(tower, words=kind, determiner="all")] if is_a_material else []
    return [*(link.noun for link in tower.links), *named]


def _with_heads(materials: list[Noun]) -> list[Noun]:
    heads = next((noun.words for noun in reversed(materials) if noun.words), ["block"])
    materials = [replace(noun, words=heads, pronoun="") if noun.pronoun == "one" else noun for noun in materials]
    if len(materials) > 1:  # "the red and the green block", of which the parser sees only the last as a block
        return materials
    noun = materials[0] if materials else _all_blocks()
    return [noun if noun.pronoun else replace(noun, count=None, determiner="all")]


def _all_blocks() -> Noun:
    return Noun(-1, "blocks", ["block"], determiner="all", plural=True)


def _blocks(turn: GroundingTurn, noun: Noun) -> list[str]:
    things = choose(turn, noun, lambda name: not turn.world.is_fixed(name))
    if fixed := next(filter(turn.world.is_fixed, things), None):
        raise turn.refuse("cannot_carry", thing=turn.names.one(fixed))
    turn.exhaustive = False
    return things


def _is_loose(turn: GroundingTurn, name: str, pool: list[str]) -> int:
    """0 for a block of a tower, 1 for one that lies on the furniture, and 2 for one in a dish."""
    base = turn.world.support.get(name, ("", name))[1]
    return 0 if base in pool else 1 if turn.world.is_fixed(base) else 2
