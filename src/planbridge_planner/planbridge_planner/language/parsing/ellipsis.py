"""Puts back what a clause leaves out because another has said it."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from planbridge_planner.task.descriptions import Clause, Command, DescriptionPart, Noun
from planbridge_planner.words.lexicon import lexicon

ONWARDS = {"to": "to", "in": "into", "into": "into", "on": "onto", "onto": "onto"}


def filled_in(clauses: list[Clause]) -> list[Clause]:
    """The clauses with omitted nouns and places restored. Commands are changed in place, and some are merged."""
    commands = [clause for clause in clauses if isinstance(clause, Command)]
    pairs, parts = list(pairwise(commands)), [part for command in commands for part in command.parts]
    merged = [second for first, second in pairs if _keep_some_back(first, second)]
    _name_from_a_neighbour(parts)
    _name_from_the_last(parts)
    for command in commands:
        _move_list_forward(command)
    for first, second in pairs:
        _pass_the_gathered(first, second)
    merged += _merge_pairs(pairs)
    for first, second in reversed(pairs):
        _share_place(first, second)
    return [clause for clause in clauses if not any(clause is command for command in merged)]


def _merge_pairs(pairs: list[tuple[Command, Command]]) -> list[Command]:
    """Returns the commands that have become part of their neighbour."""
    merged = [first for first, second in pairs if _pass_contents(first, second)]
    for first, second in reversed(pairs):
        if first.verb == second.verb == "stack" and second.token is first.token:  # "red at the base, then green"
            first.parts += second.parts
            merged.append(second)
    for first, second in pairs:
        if _names_another_place(first, second):
            second.parts, places = first.parts, [replace(second.parts[0], prep=first.parts[-1].prep)]
            lead_on(second, places)
            merged.append(first)
    return merged


def _share_place(first: Command, second: Command) -> None:
    """As in "put the bread, then the pear in the bowl"."""
    if second.token is first.token and first.verb in ("put", "move") and not any(part.prep for part in first.parts):
        first.parts += [part for part in second.parts if part.prep][-1:]


def share_object(earlier: list[Command], command: Command) -> None:
    """As in "wash, slice and heat the potato"."""
    if earlier and earlier[0].verb not in ("go", "stop", "errand") and not any(it.parts for it in earlier):
        hand_over_object(command, earlier[0])


def lead_on(command: Command, places: list[DescriptionPart]) -> None:
    """Add a place that the thing goes to next."""
    if not any(part.prep in ONWARDS.values() for part in command.parts):
        command.parts[-1].prep = ONWARDS[command.parts[-1].prep]
    command.parts += [replace(place, prep=ONWARDS.get(place.prep, place.prep), joined=True) for place in places[:1]]
    command.parts += places[1:]


def _names_another_place(first: Command, second: Command) -> bool:
    """In "put the fish on the red block, then the green block" the last is of the place's kind, not the thing's."""
    if second.token is not first.token or len(first.parts) < 2 or [part.prep for part in second.parts] != [""]:
        return False
    thing, place, last = (part.noun.words[-1:] for part in (first.parts[0], first.parts[-1], second.parts[0]))
    return first.parts[-1].prep in ONWARDS and bool(last) and thing != last == place


def hand_over_object(later: Command, sooner: Command) -> None:
    """Give the noun to the clause that is carried out first, and the pronoun to the other."""
    named = next((part for part in later.parts if not part.prep and part.noun.words), None)
    unnamed = next((part for part in sooner.parts if not part.prep), None)
    needs_one = unnamed is None and (not sooner.parts or sooner.verb in ("wash", "heat", "chill", "slice"))
    if named and (needs_one or (unnamed and unnamed.noun.pronoun in ("it", "them"))):
        if unnamed is None:
            sooner.parts.insert(0, unnamed := DescriptionPart("", Noun(named.noun.position, pronoun="it")))
        unnamed.noun, named.noun = named.noun, unnamed.noun


def _name_from_a_neighbour(parts: list[DescriptionPart]) -> None:
    """As in "the red and the blue block"."""
    for part, after in pairwise(parts):
        is_bare = part.noun.pronoun == "one" and part.noun.qualities and not part.noun.said.endswith(("one", "ones"))
        is_described = after.noun.words and (after.noun.qualities or after.noun.words[1:])
        if is_bare and after.joined and after.prep in ("", part.prep) and is_described:
            part.noun = replace(part.noun, words=after.noun.words, pronoun="")
    for before, part in pairwise(parts):  # "from one table to another"
        if before.prep == "from" and part.prep and part.noun.pronoun == "one" and before.noun.words:
            part.noun = replace(part.noun, words=before.noun.words, pronoun="")


def _name_from_the_last(parts: list[DescriptionPart]) -> None:
    """In "put one apple here and another there", and in "the rest", the noun is that of the last thing acted on."""
    words: list[str] = []
    for part in (part for part in parts if not part.prep):
        noun = part.noun
        if words and noun.said.split()[-1:] == ["rest"]:
            part.noun = replace(noun, words=words, pronoun="", other=True, plural=True)
        elif noun.words and noun.said.split()[-1:] != ["rest"]:
            words = [] if noun.words[-1] in lexicon().grammar["tower"] else noun.words
        elif words and noun.pronoun == "one" and "sliced" not in noun.qualities:
            part.noun = replace(noun, words=words, pronoun="")


def _keep_some_back(first: Command, second: Command) -> bool:
    """In "move the apples, but leave one" not all of them move. True if the second clause says no more than that."""
    if second.verb != "leave" or second.negated or not (first.parts and second.parts):
        return False
    things, kept = first.parts[0].noun, second.parts[0].noun
    if not (things.plural and not things.count and kept.count and kept.words in ([], things.words)):
        return False
    things.links.append(DescriptionPart("except", Noun(kept.position, pronoun="one", count=kept.count)))
    kept.other = True
    return all(part.prep in ("", "for") for part in second.parts)


def _pass_contents(first: Command, second: Command) -> bool:
    """To "clear the sofa and put everything on the desk" is one request."""
    if first.verb != "empty" or len(first.parts) != 1 or first.negated or first.conditions or not second.parts:
        return False
    noun = second.parts[0].noun
    if noun.pronoun not in ("everything", "thing", "them") or noun.links or second.negated:
        return False
    second.parts[0].noun = replace(noun, pronoun="everything", links=[DescriptionPart("from", first.parts[0].noun)])
    return True


def _pass_the_gathered(first: Command, second: Command) -> None:
    """After "get a plate and a fork", "all the items" and "everything" are those."""
    if first.verb in ("take", "get", "gather", "find") and len(second.parts) == 2 and not first.negated:
        noun, place = second.parts[0].noun, second.parts[1]
        is_everything = noun.pronoun == "everything" or (noun.pronoun == "thing" and noun.plural)
        if is_everything and not (noun.links or noun.qualities or noun.other) and place.prep in ONWARDS:
            noun.pronoun = "them"


def _move_list_forward(command: Command) -> None:
    """In "put these in the fridge: the milk and the eggs" the things come after their place."""
    parts = command.parts
    announced = parts and parts[0].noun.said.startswith(("these", "the following")) and parts[0].noun.pronoun
    if announced and len(parts) > 2 and parts[1].prep and not any(part.prep for part in parts[2:]):
        command.parts = [*parts[2:], parts[1]]
