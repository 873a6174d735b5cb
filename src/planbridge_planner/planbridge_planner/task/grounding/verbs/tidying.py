"""Sorting many things at once: by a rule for each kind, or the way that others have been put away."""

from __future__ import annotations

from dataclasses import dataclass, replace

from planbridge_planner.task.descriptions import DescriptionPart, Noun
from planbridge_planner.task.grounding.candidates import candidates
from planbridge_planner.task.grounding.choosing import absent
from planbridge_planner.task.grounding.coverage import look_everywhere
from planbridge_planner.task.grounding.meaning import DoubtError
from planbridge_planner.task.grounding.roles import SemanticRole
from planbridge_planner.task.grounding.turn import GroundingTurn
from planbridge_planner.task.grounding.verbs.placing import choose_places, facts_for
from planbridge_planner.task.grounding.verbs.things import choose_things
from planbridge_planner.words.knowledge import likeness, may_be, typicality
from planbridge_planner.words.lexicon import lexicon
from planbridge_planner.words.nouns import Fit, is_kind, is_listed, is_loose_kind, listed_kinds
from planbridge_scene.taxonomy import is_living

# On the scales of words/knowledge.py.
_TYPICAL, _POSSIBLE, _ALIKE, _CLEAR_LEAD = 0.55, 0.3, 0.36, 0.05

Place = tuple[DescriptionPart, str]


@dataclass(eq=False)
class _Rule:
    """`members` are known to be of the kind, and `maybe` of the kind without its adjective: "formal clothes"."""

    theme: Noun
    place: DescriptionPart
    target: str
    members: set[str]
    maybe: set[str]

    @property
    def kind(self) -> str:
        return " ".join([*self.theme.qualities, *self.theme.words])


def is_a_rule(roles: list[SemanticRole]) -> bool:
    """As in "toys in the box and other clothes on the bed". Then "food" and "paper" mean all of it too."""
    themes = [role.theme for role in roles]
    are_kinds = all(it.words and it.determiner in ("", "all") and not (it.count or it.links or it.use) for it in themes)
    are_placed = all(len(role.places) == 1 and role.places[0].noun.determiner in ("the", "") for role in roles)
    is_sweeping = any(it.plural or it.words[-1] in lexicon().collectives for it in themes if it.words)
    return are_kinds and are_placed and is_sweeping and len({id(role.places[0]) for role in roles}) > 1


def sort_by_rule(turn: GroundingTurn, roles: list[SemanticRole]) -> None:
    """Ask for each loose thing to go where the rule for its kind says. Each role is one rule."""
    for role in roles:
        look_everywhere(turn, role.theme)
    rules = [_rule(turn, role) for role in roles]
    targets = {rule.target for rule in rules}
    claims = {name: _claims(turn, name, rules) for name in _loose(turn) if name not in targets}
    mess, places = _mess(turn, claims, rules), dict[str, Place | None]()
    for name in (name for name in claims if not _is_in_its_place(turn, name, claims[name], rules)):
        if options := _options(turn, name, claims[name], rules, name in mess):
            places[name] = _place_among(turn, name, options)
        elif name in mess:
            places[name] = _asked(turn, name)
    if not places and not any(claims.values()):
        raise absent(turn, roles[0].theme)
    _put(turn, places)


def _is_in_its_place(turn: GroundingTurn, name: str, claims: list[_Rule], rules: list[_Rule]) -> bool:
    """Whoever put it there knew what it is, unless it is surely of another kind."""
    at = [rule for rule in rules if rule.target == _base(turn, name)]
    return bool(at) and (not claims or any(name in rule.members | rule.maybe for rule in at))


def sort_by_example(turn: GroundingTurn, theme: Noun) -> None:
    """Ask for each thing to go where things like it have been put already."""
    if theme.said.split()[-1:] == ["rest"] and not theme.links:  # what is not put away yet
        theme = Noun(
            theme.position, theme.said, pronoun="everything", links=[DescriptionPart("on", Noun(words=["floor"]))]
        )
    things = choose_things(turn, replace(theme, determiner="all") if theme.plural and theme.links else theme)
    examples = _examples(turn, {_base(turn, name) for name in things})
    _put(turn, {name: _place_like(turn, name, examples) for name in things})


def _examples(turn: GroundingTurn, sources: set[str]) -> list[str]:
    """What lies in the places that were spoken of, or else all that has been put away."""
    examples = [name for name in _loose(turn) if _base(turn, name) not in sources]
    shown = {*turn.remarked, *(_base(turn, name) for name in examples if name in turn.remarked)}
    return [name for name in examples if _base(turn, name) in shown] or examples


def _place_like(turn: GroundingTurn, name: str, examples: list[str]) -> Place | None:
    scores = _likeness_to_places(turn, name, examples)
    best = max(scores, key=scores.__getitem__, default=None)
    if not best or scores[best] < _ALIKE or not _leads(sorted(scores.values(), reverse=True)):
        return _asked(turn, name)
    relation = next(turn.world.support[it][0] for it in examples if _base(turn, it) == best)
    return DescriptionPart("in" if relation == "inside" else "on", Noun()), best


def _rule(turn: GroundingTurn, role: SemanticRole) -> _Rule:
    found = candidates(turn, replace(role.theme, plural=True))
    names = set(found.names if found.fit <= Fit.KIND else ())
    members, maybe = (set(), names) if found.unconfirmed or found.strange else (names, set())
    head = candidates(turn, Noun(words=role.theme.words[-1:], plural=True))
    if is_loose_kind(role.theme.words) and head.fit <= Fit.KIND:
        maybe |= set(head.names) - members
    return _Rule(role.theme, role.places[0], choose_places(turn, role.places[0], [])[0], members, maybe)


def _claims(turn: GroundingTurn, name: str, rules: list[_Rule]) -> list[_Rule]:
    """The rules that surely cover a thing. "Shirts" go before "clothes", and both before "other clothes"."""
    claims = [rule for rule in rules if name in rule.members]
    claims = [rule for rule in claims if not rule.theme.other] or claims
    is_wider = {(a, b): is_kind(b.kind, a.kind) for a in claims for b in claims}
    return [a for a in claims if not any(is_wider[a, b] and not is_wider[b, a] for b in claims)] or claims


def _mess(turn: GroundingTurn, claims: dict[str, list[_Rule]], rules: list[_Rule]) -> set[str]:
    """All that lies where the rules cover most things, since they seem to be about those very things."""
    covered = {name for name in claims if _options(turn, name, claims[name], rules, is_in_the_mess=False)}
    covered.update(*(rule.maybe for rule in rules))
    heaps: dict[str, set[str]] = {}
    for name in claims:
        heaps.setdefault(_base(turn, name), set()).add(name)
    sources = (heap for base, heap in heaps.items() if all(base != rule.target for rule in rules))
    return {name for heap in sources if 2 * len(heap & covered) > len(heap) for name in heap}


def _options(
    turn: GroundingTurn, name: str, claims: list[_Rule], rules: list[_Rule], is_in_the_mess: bool
) -> list[_Rule]:
    """What no list covers goes by how typical it is. Less of that will do in the mess."""
    category = turn.world.category[name]
    rivals = [rule for rule in rules if name in rule.maybe and (not claims or claims[0].theme.other)]
    if claims:
        return [*claims, *(rule for rule in rivals if not (listed_kinds(category) and is_listed(rule.kind)))]
    loose = rivals or [rule for rule in rules if is_loose_kind(rule.theme.words)]
    least = {rule: _POSSIBLE if is_in_the_mess and may_be(category, rule.kind) else _TYPICAL for rule in loose}
    return [rule for rule in loose if typicality(rule.kind, category) >= least[rule]]


def _place_among(turn: GroundingTurn, name: str, options: list[_Rule]) -> Place | None:
    """What already lies in a place shows what its rule means."""
    targets, category = {rule.target for rule in options}, turn.world.category[name]
    best = options[0]
    if len(targets) > 1:
        shown = _likeness_to_places(turn, name, [it for it in _loose(turn) if _base(turn, it) in targets])
        typical = {rule: typicality(rule.kind, category) for rule in options}
        scores = {rule: typical[rule] + shown.get(rule.target, typical[rule]) for rule in options}
        best = max(options, key=scores.__getitem__)
        if not _leads([scores[best], *(scores[rule] for rule in options if rule.target != best.target)]):
            return _asked(turn, name)
    if len(targets) > 1 or name not in best.members:
        turn.remark("counted_as", thing=turn.names.one(name), words=best.theme.said)
    return best.place, best.target


def _likeness_to_places(turn: GroundingTurn, name: str, examples: list[str]) -> dict[str, float]:
    groups: dict[str, list[str]] = {}
    for example in examples:
        groups.setdefault(_base(turn, example), []).append(turn.world.category[example])
    return likeness(turn.world.category[name], groups)


def _leads(scores: list[float]) -> bool:
    return all(scores[0] - score >= _CLEAR_LEAD for score in scores[1:])


def _asked(turn: GroundingTurn, name: str) -> Place | None:
    """None if the person has said to leave it."""
    topic = f"place of {name}"
    if not (answer := turn.answers.get(topic)):
        raise DoubtError(turn.say("where_to_or_leave", thing=turn.names.one(name)), topic)
    return (DescriptionPart(answer[0], Noun()), answer[1]) if answer[1] in turn.world.category else None


def _put(turn: GroundingTurn, places: dict[str, Place | None]) -> None:
    turn.add([(fact, True) for name, place in places.items() if place for fact in facts_for(turn, name, *place)])
    turn.mention(name for name, place in places.items() if place)


def _loose(turn: GroundingTurn) -> list[str]:
    world, barred = turn.world, turn.spared | turn.forbidden
    loose = (name for name in world.support if name in world.category and not world.is_fixed(name))
    return sorted(name for name in loose if name not in barred and not is_living(world.category[name]))


def _base(turn: GroundingTurn, name: str) -> str:
    return turn.world.support.get(name, ("", name))[1]
