"""The built-in hazard rules and an owner's own, indexed by what they concern."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from planbridge_scene import taxonomy
from planbridge_scene.hazards.rule_file import MAX_PHRASE_WORDS, Rule, RuleFile, key_of
from planbridge_scene.yaml_file import Location, error_at, read_yaml, suggest

BUILT_IN = Path(__file__).with_name("household.yaml")
_ANYTHING = "entity.n.01"
_VAGUE = ("object", "thing", "item", "entity", "unknown", "agent")

Groups = frozenset[str]


@dataclass(frozen=True, eq=False)
class NamedRule:
    """A rule with its lists as sets of groups."""

    name: str
    rule: Rule
    thing: Groups
    place: Groups
    along_with: Groups


class HazardRules:
    """The files add to the built-in rules and groups, and take no rule away. Raises FileError."""

    def __init__(self, paths: Sequence[Path] = ()) -> None:
        self._by_synset: defaultdict[str, set[str]] = defaultdict(set)
        self._by_word: defaultdict[str, set[str]] = defaultdict(set)
        self._exceptions: dict[str, Groups] = {}
        self._rules: dict[str, NamedRule] = {}
        self.switches: dict[str, Groups] = {}
        for path in (BUILT_IN, *paths):
            self._add(path, read_yaml(path, RuleFile))
        self.groups_of = lru_cache(maxsize=16384)(self._groups_of)
        self.at = lru_cache(maxsize=4096)(self._at)
        self.on_handling = lru_cache(maxsize=16384)(self._on_handling)

    def __iter__(self) -> Iterator[NamedRule]:
        return iter(self._rules.values())

    def _groups_of(self, category: str, name: str = "", states: frozenset[str] = frozenset()) -> Groups:
        """A name may say more than the category does: a `person` may be called `boy`."""
        words = states.union(_phrases(category), _phrases(name))
        words = words.union(*map(taxonomy.singulars, words))
        kinds = taxonomy.kinds_of(category) | {_ANYTHING}
        if taxonomy.is_a(name, category) or taxonomy.name_of(category) in _VAGUE:
            kinds |= taxonomy.kinds_of(name)
        found = {group for synset in kinds for group in self._by_synset.get(synset, ())}
        found.update(group for word in words for group in self._by_word.get(word, ()))
        return frozenset(group for group in found if found.isdisjoint(self._exceptions.get(group, ())))

    def _at(self, place: Groups) -> tuple[NamedRule, ...]:
        return tuple(rule for rule in self if rule.place & place)

    def _on_handling(self, groups: Groups) -> tuple[NamedRule, ...]:
        return tuple(r for r in self if r.rule.relation == "handled" and (r.thing & groups or not r.thing))

    def _add(self, path: Path, file: RuleFile) -> None:
        new = [name for name in file.groups if name not in self._exceptions]
        self._exceptions |= dict.fromkeys(new, frozenset())
        for name, group in file.groups.items():
            for synset in (synset for kind in group.kinds for synset in taxonomy.meanings(kind)):
                self._by_synset[synset].add(name)
            for word in group.words:
                self._by_word[word].add(name)
            self._exceptions[name] |= self._resolve(group.but_not, path, ("groups", name, "but_not"))
            if name in new and not (group.kinds or group.words):
                raise error_at(path, ("groups", name), "nothing would belong to it; give `kinds` or `words`")
        for name, worked in file.switches.items():
            (switch,) = self._resolve([name], path, ("switches", name))
            self.switches[switch] = self._resolve(worked, path, ("switches", name)).union(self.switches.get(switch, ()))
        for name, rule in file.rules.items():
            if name in self._rules:
                raise error_at(path, ("rules", name), "there is a rule of this name already; choose another")
            lists = {"thing": rule.thing, "place": rule.place, "along_with": rule.along_with}
            groups = {key: self._resolve(names, path, ("rules", name, key)) for key, names in lists.items()}
            self._rules[name] = NamedRule(name, rule, **groups)

    def _resolve(self, names: Iterable[str], path: Path, location: Location) -> Groups:
        """A kind counts as a group with that one kind. A misspelt name would guard nothing, so it is an error."""
        groups = set()
        for name in names:
            if key_of(name) in self._exceptions:
                groups.add(key_of(name))
                continue
            if not (synsets := taxonomy.meanings(name)):
                nearest = suggest(name, [*self._exceptions, *taxonomy.single_nouns()])
                raise error_at(path, location, f"'{name}' is neither a group nor a known kind; {nearest}")
            groups.add(group := f"kind: {name}")
            for synset in synsets:
                self._by_synset[synset].add(group)
        return frozenset(groups)


def _phrases(label: str) -> set[str]:
    words = taxonomy.name_of(label).split()
    return {" ".join(words[at : at + size]) for at in range(len(words)) for size in range(1, MAX_PHRASE_WORDS + 1)}
