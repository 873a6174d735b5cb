"""Puts back what a clause leaves out because another has said it."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from ..lexicon import lexicon
from .syntax import Clause, Command, Noun, Part


def filled_in(clauses: list[Clause]) -> list[Clause]:
    commands = [clause for clause in clauses if isinstance(clause, Command)]
    _name_the_ones([part for command in commands for part in command.parts])
    for command in commands:
        _move_list_forward(command)
    merged = [first for first, second in pairwise(commands) if _pass_contents(first, second)]
    for first, second in reversed(list(pairwise(commands))):
        if first.verb == second.verb == "stack" and second.token is first.token:  # "red at the base, then green"
            first.parts += second.parts
            merged.append(second)
    return [clause for clause in clauses if not any(clause is command for command in merged)]


def hand_over_object(later: Command, sooner: Command) -> None:
    """Give the noun to the clause that is carried out first, and the pronoun to the other."""
    named = next((part for part in later.parts if not part.prep and part.noun.words), None)
    unnamed = next((part for part in sooner.parts if not part.prep), None)
    if named and ((unnamed is None and not sooner.parts) or (unnamed and unnamed.noun.pronoun in ("it", "them"))):
        if unnamed is None:
            sooner.parts.append(unnamed := Part("", Noun(named.noun.position, pronoun="it")))
        unnamed.noun, named.noun = named.noun, unnamed.noun


def _name_the_ones(parts: list[Part]) -> None:
    """In "put one apple here and another there", and in "the rest", the noun is that of the last thing acted on."""
    for part, after in pairwise(parts):  # "the red and the blue block"
        is_bare = part.noun.pronoun == "one" and part.noun.qualities and not part.noun.said.endswith(("one", "ones"))
        if is_bare and after.joined and after.prep in ("", part.prep) and after.noun.qualities and after.noun.words:
            part.noun = replace(part.noun, words=after.noun.words, pronoun="")
    words: list[str] = []
    for before, part in zip([None, *parts], parts, strict=False):
        noun = part.noun
        if before and before.prep == "from" and part.prep and noun.pronoun == "one" and before.noun.words:
            part.noun = replace(noun, words=before.noun.words, pronoun="")  # "from one table to another"
        is_rest = noun.said.split()[-1:] == ["rest"]
        if part.prep == "" and noun.words and not is_rest:
            words = [] if noun.words[-1] in lexicon().grammar["tower"] else noun.words
        elif part.prep == "" and words and (is_rest or (noun.pronoun == "one" and "sliced" not in noun.qualities)):
            part.noun = replace(
                noun, words=words, pronoun="", other=noun.other or is_rest, plural=noun.plural or is_rest
            )


def _pass_contents(first: Command, second: Command) -> bool:
    """To "clear the sofa and put everything on the desk" is one request."""
    if first.verb != "empty" or len(first.parts) != 1 or first.negated or first.conditions or not second.parts:
        return False
    noun = second.parts[0].noun
    if noun.pronoun not in ("everything", "thing", "them") or noun.links or second.negated:
        return False
    second.parts[0].noun = replace(noun, pronoun="everything", links=[Part("from", first.parts[0].noun)])
    return True


def _move_list_forward(command: Command) -> None:
    """In "put these in the fridge: the milk and the eggs" the things come after their place."""
    parts = command.parts
    announced = parts and parts[0].noun.said.startswith(("these", "the following")) and parts[0].noun.pronoun
    if announced and len(parts) > 2 and parts[1].prep and not any(part.prep for part in parts[2:]):
        command.parts = [*parts[2:], parts[1]]
