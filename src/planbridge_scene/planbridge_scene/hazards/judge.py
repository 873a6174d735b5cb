"""Find the hazards that a change to a scene would bring about. What is amiss already is not held against it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from planbridge_scene.hazards.layout import LINKS, HazardScene, Support
from planbridge_scene.hazards.rule_file import PLACEHOLDER, Translations
from planbridge_scene.hazards.rules import Groups, HazardRules, NamedRule
from planbridge_scene.scene import SUPPORTS, Fact, category_in_name

Change = tuple[Fact, bool]

RUNNING = ("toggled_on", "on_fire", "lit", "burning")
HEATED = ("hot", "cooked", "heated", "warm")
_OF_ONE_THING = ("sliced", "toggled_on", "toggled_off")  # other states pass to what it holds
_NOT_TOUCHING = ("visited", "unexplored", "open", "toggled_on")


@dataclass(frozen=True)
class Hazard:
    """A rule that applies to a thing and, for most rules, a place or a person. One that `is_doubt` can be allowed."""

    rule: str
    thing: str
    place: str
    is_doubt: bool
    text: Translations
    is_inherent: bool  # in these two things, whatever runs and whatever else is there

    @property
    def key(self) -> str:
        """The same in every plan and every run, so that an answer can be kept."""
        return " ".join(filter(None, (self.rule.replace(" ", "_"), self.thing, self.place)))

    def worded(self, language: str = "en", called: Callable[[str], str] = str) -> str:
        """The danger, or for a doubt the question. `called` gives the words for a name of the scene."""
        text = {"ru": self.text.ru, "zh": self.text.zh}.get(language) or self.text.en
        return PLACEHOLDER.sub(lambda found: called(name) if (name := getattr(self, found[1])) else "", text)


class Judge:
    """Judges changes before they are made. The layout may change between calls, but not its scene."""

    def __init__(self, rules: HazardRules, layout: HazardScene) -> None:
        self._rules, self._layout = rules, layout
        self._things = layout.scene.things
        self._groups: dict[str, Groups] = {}
        self._changes: Collection[Change] = ()

    def hazards(self, changes: Collection[Change], involved: Collection[str] = ()) -> list[Hazard]:
        """Of changes that come about together, refusals first. What is `involved` may be what heats a thing."""
        self._changes = changes
        found = [hazard for fact, true in changes if len(fact) > 1 for hazard in self._of(fact, true, involved)]
        return sorted({hazard.key: hazard for hazard in found}.values(), key=lambda it: it.is_doubt) if found else []

    def groups(self, thing: str) -> Groups:
        """The groups to which a thing belongs by its category, its name and its states."""
        if thing not in self._groups:
            name, states = category_in_name(thing) or thing, frozenset(self._states.get(thing, ()))
            self._groups[thing] = self._rules.groups_of(self._things.get(thing, ""), name, states)
        return self._groups[thing]

    def has_rules_for(self, place: str) -> bool:
        """Whether it can matter what is put in, on or by this."""
        return bool(self._rules.at(self.groups(place)))

    def _of(self, fact: Fact, true: bool, involved: Collection[str]) -> Iterator[Hazard]:
        predicate, thing = fact[:2]
        if len(fact) == 3 and predicate in LINKS:
            thing, target = fact[:0:-1] if predicate == "has" else fact[1:]
            if true or self._layout.is_true(fact):
                yield from self._handled(thing)
            if true:
                yield from self._put(thing, predicate, target)
        elif len(fact) == 2 and not true and predicate == "open":
            yield from self._around(thing, "shut")
        elif len(fact) == 2 and not true and predicate == "toggled_on":
            yield from self._made(thing, "toggled_off")
        elif len(fact) == 2 and true and predicate == "grasped":
            yield from self._handled(thing)
        elif len(fact) == 2 and true and predicate in RUNNING:
            yield from self._started(thing)
            yield from self._made(thing, predicate)
        elif len(fact) == 2 and true and predicate not in _NOT_TOUCHING:
            around = [base for _, base in self._layout.supports(thing)]
            for heater in [name for name in (*involved, *around) if name != thing and predicate in HEATED]:
                yield from self._met(self._with_load(thing), {"in"}, heater, {"running"})
                yield from self._around(heater, "running")
            yield from self._made(thing, predicate)

    # What each kind of change brings together

    def _handled(self, thing: str) -> Iterator[Hazard]:
        for part in self._with_load(thing):
            for rule in self._rules.on_handling(self.groups(part)):
                yield from self._applied(rule, part, "")
        for fact in self._layout.relations(thing):
            if fact[0] == "has" and fact[2] == thing:
                yield from self._met([thing], {"taken_from"}, fact[1], {"put"})

    def _put(self, thing: str, relation: str, target: str) -> Iterator[Hazard]:
        if relation in SUPPORTS:
            yield from self._arrived(thing, [(relation, target)])
        elif relation == "has":
            yield from self._met(self._with_load(thing), {"given_to"}, target, {"put"})
        else:
            yield from self._met(self._with_load(thing), {"near"}, target, self._moments(target))
            for part in self._with_load(thing):
                yield from self._met([target], {"near"}, part, self._moments(part))
            yield from self._arrived(thing, self._layout.supports(target))

    def _arrived(self, thing: str, supports: Iterable[Support]) -> Iterator[Hazard]:
        for place, relations in self._below(supports):
            if self.has_rules_for(place):
                moments = self._moments(place)
                yield from self._met([thing], relations, place, moments)
                yield from self._met(self._with_load(thing)[1:], relations - {"touching"}, place, moments)

    def _started(self, thing: str) -> Iterator[Hazard]:
        for place in (thing, *self._worked_by(thing)):
            yield from self._around(place, "running")
        nearby = [(other, {"near"}) for other in self._neighbours(thing)]
        for place, relations in [*self._below(self._layout.supports(thing)), *nearby]:
            yield from self._met([thing], relations, place, self._moments(place), only_running=True)

    def _around(self, place: str, moment: str) -> Iterator[Hazard]:
        """Of all that is in, on or near a place, when that starts or is shut."""
        if any(moment in rule.rule.when for rule in self._rules.at(self.groups(place))):
            for thing in self._with_load(place)[1:]:
                relations = dict(self._below(self._layout.supports(thing)))[place]
                yield from self._met([thing], relations, place, {moment})
            yield from self._met(self._neighbours(place), {"near"}, place, {moment})

    def _made(self, thing: str, state: str) -> Iterator[Hazard]:
        for rule in self._rules:
            if state in rule.rule.states:
                for part in [thing] if state in _OF_ONE_THING else self._with_load(thing):
                    if self._fits(part, rule.thing):
                        yield from self._applied(rule, part, "")

    # Whether a rule applies

    def _met(
        self, things: Collection[str], relations: set[str], place: str, moments: set[str], only_running: bool = False
    ) -> Iterator[Hazard]:
        for named in self._rules.at(self.groups(place)):
            rule = named.rule
            if rule.relation in relations and moments.intersection(rule.when) and rule.thing_running >= only_running:
                for thing in things:
                    if self._fits(thing, named.thing) and self._has_company(named, thing, place):
                        yield from self._applied(named, thing, place)

    def _fits(self, thing: str, groups: Groups) -> bool:
        return not groups or not groups.isdisjoint(self.groups(thing))

    def _has_company(self, rule: NamedRule, thing: str, place: str) -> bool:
        if not rule.along_with:
            return True
        return any(other != thing and self._fits(other, rule.along_with) for other in self._with_load(place)[1:])

    def _applied(self, named: NamedRule, thing: str, place: str) -> Iterator[Hazard]:
        rule = named.rule
        is_excused = any(self._layout.is_true((state, thing)) for state in rule.unless)
        is_so = all(self._layout.is_true((state, thing)) for state in rule.only_if)
        if is_so and not is_excused and (not rule.thing_running or self._is_on(thing)):
            text = rule.refuse or rule.ask
            assert text
            is_inherent = "put" in rule.when and not (
                rule.along_with or rule.thing_running or rule.only_if or rule.unless
            )
            yield Hazard(named.name, thing, place, rule.refuse is None, text, is_inherent)

    # The scene

    def _with_load(self, thing: str) -> list[str]:
        """A thing, and then all that is in or on it at any depth."""
        found, seen = [thing], {thing}
        for base in found:
            for relation, other, below in self._layout.relations(base):
                if below == base and relation in SUPPORTS and other not in seen:
                    seen.add(other)
                    found.append(other)
        return found

    def _below(self, supports: Iterable[Support]) -> Iterator[tuple[str, set[str]]]:
        """All that would carry a thing with these supports, each with the rules' words for how it does."""
        waiting, seen = [(support, True) for support in supports], set()
        for (relation, base), is_direct in waiting:
            if base not in seen:
                seen.add(base)
                yield base, {"in" if relation == "inside" else "on", *(["touching"] if is_direct else [])}
                waiting += [(support, False) for support in self._layout.supports(base)]

    def _neighbours(self, thing: str) -> list[str]:
        beside = (fact for fact in self._layout.relations(thing) if fact[0] in ("nextto", "under"))
        return [fact[2] if fact[1] == thing else fact[1] for fact in beside]

    def _moments(self, place: str) -> set[str]:
        is_running = self._is_on(place) or any(map(self._is_on, self._switches.get(place, ())))
        return {"put", *(["running"] if is_running else []), *(["shut"] if self._becomes("open", place, False) else [])}

    def _is_on(self, thing: str) -> bool:
        return any(self._becomes(state, thing, True) or self._layout.is_true((state, thing)) for state in RUNNING)

    def _becomes(self, state: str, thing: str, true: bool) -> bool:
        return ((state, thing), true) in self._changes

    def _worked_by(self, switch: str) -> list[str]:
        if self._rules.switches.keys().isdisjoint(self.groups(switch)):
            return []
        return [place for place, switches in self._switches.items() if switch in switches]

    @cached_property
    def _switches(self) -> dict[str, list[str]]:
        """The controls of each place. One that is attached to nothing may work anything of its kind in its room."""
        layout, found = self._layout, defaultdict[str, list[str]](list)
        by_category = {category: self._rules.groups_of(category) for category in set(self._things.values())}
        for group, worked in self._rules.switches.items():
            switches = [thing for thing, category in self._things.items() if group in by_category[category]]
            places = [thing for thing, kind in self._things.items() if worked & by_category[kind]] if switches else []
            for switch in switches:
                attached, room = {name for fact in layout.relations(switch) for name in fact[1:]}, layout.room(switch)
                in_its_room = [place for place in places if room is None or layout.room(place) in (room, None)]
                for place in [place for place in places if place in attached] or in_its_room:
                    found[place].append(switch)
        return found

    @cached_property
    def _states(self) -> dict[str, list[str]]:
        states = defaultdict(list)
        for fact in self._layout.scene.facts:
            if len(fact) == 2:
                states[fact[1]].append(fact[0])
        for fact in self._layout.scene.facts | self._layout.scene.denied:
            if len(fact) == 2 and fact[0] == "toggled_on":
                states[fact[1]].append("switchable")
        return states
