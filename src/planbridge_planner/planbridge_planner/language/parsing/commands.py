"""Reads one command: a verb, then noun phrases, prepositional phrases and particles in any order."""

from __future__ import annotations

from dataclasses import replace

from planbridge_planner.language.parsing.noun_phrases import Cursor, read_noun
from planbridge_planner.language.parsing.relatives import read_bare_relative, read_relative
from planbridge_planner.language.parsing.statements import expect_noun, statement_ahead
from planbridge_planner.language.parsing.tokens import Token, phrasal_verb
from planbridge_planner.language.parsing.wishes import read_wish
from planbridge_planner.task.descriptions import Command, DescriptionPart, NotUnderstoodError, Noun
from planbridge_planner.words.english import parts_of_speech
from planbridge_planner.words.lexicon import lexicon
from planbridge_scene.taxonomy import is_a, senses

MAX_PARTS = 40
ERRAND, LEADING, TRAILING = "errand ", "leading ", "trailing "  # with an index, among a command's marks
_FLAGS = ("in_turn", "each_other", "matching", "too", "alone", "origin", "home", "height", "all", "each", "same_way")
_LEVELS = ("base", "summit", "middle")
_ENDS_OF_TOWER = {"bottom": "base", "base": "base", "lowest": "base", "top": "summit", "middle": "middle"}
_OPENING = ("starting", "beginning")
_LISTING = ("with", "except", "without", "along")  # these govern a whole list: "except the apple and the pear"


def read_command(cursor: Cursor, verb: Token) -> Command:
    """The cursor stands after the verb."""
    command = Command(verb.verb, verb, marks={"here"} & verb.marks, negated=verb.verb == "skip")
    if verb.has("errand"):
        command.marks.add(f"{ERRAND}{verb.index}")
        while _read_modifier(cursor, command) or (cursor.peek().has("filler", "too") and cursor.next()):
            pass
        return command
    readers = (
        _read_correction,
        _read_modifier,
        read_wish,
        _read_hand_or_height,
        _read_tower,
        _read_mark,
        _read_particle,
        read_bare_relative,
        read_relative,
        _read_prepositional,
        _read_object,
        _read_next_in_list,
    )
    while any(read(cursor, command) for read in readers):
        if len(command.parts) > MAX_PARTS:
            raise NotUnderstoodError("", "too_tangled")
    if command.verb == "go" and command.parts and not command.parts[0].prep:
        command.verb = _going_with_an_object(command)
    return command


def _going_with_an_object(command: Command) -> str:
    """One visits the hall, but runs the fan, and runs a towel over to somebody."""
    if any(part.prep == "to" and not part.joined for part in command.parts[1:2]):
        return "move"
    return "switch_on" if command.token.text == "run" else "go"


def verb_ahead(cursor: Cursor, ahead: int = 0) -> bool:
    """Whether a word that could also begin a noun phrase begins a command instead."""
    trial = replace(cursor, at=cursor.at + ahead)
    token, after = trial.peek(), trial.peek(1)
    if cursor.language != "en" or token.has("errand"):
        return bool(token.verb)
    if trial.compound_length() or after.has("of") or token.prep:
        return False
    if after.has("the", "a", "all", "each", "it", "them", "me", "everything", "something") and not token.has("plural"):
        return bool(token.verb) or (not token.marks and "v" in parts_of_speech(token.text))
    return bool(token.verb) and not (_stands_as_a_noun(trial) or _is_inflected_as_a_noun(token, after))


def _stands_as_a_noun(cursor: Cursor) -> bool:
    before, token, after = cursor.peek(-1), cursor.peek(), cursor.peek(1)
    if before.prep and cursor.noun_ahead(1) and senses(f"{token.text} {after.text}"):
        return True  # "in trash can"
    is_infinitive = before.has("purpose") and (after.prep or after.has("particle"))  # "to heat up"
    is_governed = bool(before.prep and senses(token.text)) and not is_infinitive
    if is_governed and after.number:
        return True  # "in bin 2"
    return (is_governed or token.text in cursor.compounds) and not cursor.noun_ahead(1)


def _is_inflected_as_a_noun(token: Token, after: Token) -> bool:
    """As in "lights", "sliced bread" and "baking appliances"."""
    describes = token.text.endswith("ing") and senses(after.text) and after.text.endswith("s")
    return bool(token.stem and (describes or token.quality or token.text.endswith("s")))


def _read_correction(cursor: Cursor, command: Command) -> bool:
    """In "put it in the fridge, no, in the bowl" the last phrase takes the place of the one before."""
    trial, parts = replace(cursor), command.parts
    if not (parts and trial.take("comma")):
        return False
    trial.skip("filler", "comma")
    if not (trial.take("meaning") or (trial.peek().has("no") and trial.peek(1).has("comma"))):
        return False
    trial.skip("no", "meaning", "filler", "comma")
    prep = trial.next() if trial.peek().prep else None
    if verb_ahead(trial) or not (noun := read_noun(trial)):
        return False
    if prep and not parts[-1].prep:
        raise NotUnderstoodError(trial.text(cursor.at))
    if not prep and parts[-1].prep and _is_another_thing(noun, parts[0].noun):
        parts[0] = replace(parts[0], noun=noun)
    else:
        parts[-1] = DescriptionPart(prep.prep, noun, said=prep.text) if prep else replace(parts[-1], noun=noun)
    cursor.at = trial.at
    return True


def _is_another_thing(noun: Noun, first: Noun) -> bool:
    """And not another place for the first."""
    return noun.words[-1:] == first.words[-1:] or is_a("".join(noun.words[-1:]), "food")


def _read_modifier(cursor: Cursor, command: Command) -> bool:
    """After a comma it belongs to the next clause, if there is one."""
    ahead = int(cursor.peek().has("comma"))
    token, after = cursor.peek(ahead), cursor.peek(ahead + 1)
    if not token.has("modifier") or token.has("if_yes", "if_no") or (ahead and not after.has("end", "period", "then")):
        return False
    command.marks |= {f"{TRAILING}{token.index}", *(["set off"] if ahead else [])}
    cursor.at += ahead + 1
    return True


def _read_hand_or_height(cursor: Cursor, command: Command) -> bool:
    token, parts = cursor.peek(), command.parts
    if token.has("height") and cursor.peek(1).number is not None:
        parts.append(DescriptionPart("height", Noun(cursor.at, count=cursor.peek(1).number)))
        cursor.next()
    elif token.has("in_hand") and parts and parts[-1].prep == "with":
        parts[-1].prep = "holding"
    elif token.has("in_hand"):
        parts.append(DescriptionPart("in", Noun(cursor.at, token.text, pronoun="hand")))
    else:
        return False
    cursor.next()
    return True


def _read_tower(cursor: Cursor, command: Command) -> bool:
    """As in "starting with red", "whose bottom block is red" and "so that red is on top"."""
    token, after = cursor.peek(), cursor.peek(1)
    if token.has("base") and command.verb == "stack" and cursor.noun_ahead(1) and token.text.startswith(_OPENING):
        prep, length = "base", 1
    elif not command.is_building:
        return False
    elif token.has("whose") and after.text in _ENDS_OF_TOWER and cursor.peek(3).has("is"):
        prep, length = _ENDS_OF_TOWER[after.text], 4
    elif token.has("so_that") and cursor.noun_ahead(1):
        prep, length = "with", 1
    else:
        return not _level(cursor, command) and cursor.take("so_that", "is", "whose")
    cursor.at += length
    command.parts.append(DescriptionPart(prep, expect_noun(cursor), joined=prep == "with"))
    return True


def _level(cursor: Cursor, command: Command) -> str:
    level = cursor.peek().which(*_LEVELS)
    return level if level and command.parts and not cursor.noun_ahead(1) else ""


def _read_mark(cursor: Cursor, command: Command) -> bool:
    token, parts, level = cursor.peek(), command.parts, _level(cursor, command)
    if level and command.is_building:
        parts[-1].prep = level
    elif level == "summit" and parts[-1].prep != "with":
        parts.append(DescriptionPart("on", Noun(cursor.at, token.text, pronoun="it")))
    elif level:
        command.marks.add("level")
    elif parts and _is_a_flag(cursor):
        command.marks |= token.marks
    elif not token.has("filler") or cursor.compound_length() or (parts and verb_ahead(cursor, 1)):
        return False
    cursor.next()
    return True


def _is_a_flag(cursor: Cursor) -> bool:
    """Whether the word tells of the whole command, and not of a noun or a verb after it."""
    token = cursor.peek()
    if token.has(*_FLAGS) and (not cursor.noun_ahead(1) or token.has("too", "alone", "in_turn")):
        return True
    return token.has("first", "last") and not verb_ahead(cursor, 1) and not cursor.noun_ahead(1)


def _read_particle(cursor: Cursor, command: Command) -> bool:
    token = cursor.peek()
    governs = token.prep and (cursor.noun_ahead(1) and not verb_ahead(cursor, 1))
    if token.has("particle") and not governs:
        command.verb = phrasal_verb(command.token, token, cursor.language) or command.verb
        if not (token.prep == "in" and command.parts and command.parts[-1].prep == "with"):  # "with a pen inside"
            command.marks.add(token.text)
    elif token.quality and command.parts and not token.prep and _is_a_result(cursor, command):
        command.results.append(token.quality)
    else:
        return False
    cursor.next()
    return True


def _is_a_result(cursor: Cursor, command: Command) -> bool:
    """As in "leave it open" and "serve the milk warm", where the last word could be a verb."""
    is_plain = not cursor.noun_ahead(1) and not verb_ahead(cursor)
    is_last = cursor.peek(1).has("end", "period") and command.verb == "bring"
    return is_plain or is_last or command.verb in ("leave", "want", "get", "prepare")


def _read_prepositional(cursor: Cursor, command: Command, joined: bool = False) -> bool:
    start, parts, prep = cursor.at, command.parts, _preposition(cursor, command.parts)
    if not prep or _begins_a_clause(cursor, prep):
        return False
    said = cursor.next().text
    if prep == "except" and cursor.peek().prep:
        link = DescriptionPart(cursor.next().prep, expect_noun(cursor))
        parts.append(DescriptionPart("except", Noun(start, pronoun="everything", links=[link])))
        return True
    while cursor.peek().prep and not cursor.compound_length() and cursor.noun_ahead(1):
        second = cursor.next().prep  # "on on the table", "to under the bed"
        prep = prep if prep == "from" else second
    if noun := read_noun(cursor):
        _attach(parts, DescriptionPart(prep, noun, joined, said))
        return True
    # A bare "below" or "nearby" tells of the last noun only what no scene records: "the cabinet below".
    dangling = prep in ("under", "near") and len(parts) > 1 and cursor.peek().has("end", "period", "comma")
    cursor.at = cursor.at if dangling else start
    return dangling


def _preposition(cursor: Cursor, parts: list[DescriptionPart]) -> str:
    token, after = cursor.peek(), cursor.peek(1)
    if not parts:
        return "" if cursor.compound_length() else token.prep
    if token.has("but") and not verb_ahead(cursor, 1) and not statement_ahead(cursor, 1):
        return "except"
    if token.has("not") and (after.prep or after.has("the", "a")):
        return "except"
    is_above = token.text == "over" and parts[-1].prep in ("in", "into")  # "in the cabinet over the fridge"
    return "near" if is_above else token.prep


def _begins_a_clause(cursor: Cursor, prep: str) -> bool:
    """As in "to heat it" and "without opening it"."""
    after = cursor.peek(1)
    if cursor.peek().has("purpose") and verb_ahead(cursor, 1):
        return after.text not in cursor.compounds or cursor.noun_ahead(2)
    return prep == "without" and bool(after.stem) and verb_ahead(cursor, 1)


def _attach(parts: list[DescriptionPart], part: DescriptionPart) -> None:
    words = part.noun.words
    if part.noun.pronoun in ("it", "them") and part.prep in ("in", "on") and parts and parts[-1].prep == "with":
        return  # "with a spoon in it"
    is_a_viewpoint = len(words) == 1 and words[0] in lexicon().viewpoints
    if parts and is_a_viewpoint and (words[0] not in ("top", "bottom") or len(parts) > 1):
        parts[-1].noun.stated += words  # "the mug on the left"
    else:
        parts.append(part)


def _read_object(cursor: Cursor, command: Command) -> bool:
    parts = command.parts
    if ((parts or command.verb == "go") and verb_ahead(cursor)) or (parts and _ends_after(parts[-1].noun, cursor)):
        return False
    if cursor.peek().has("what") and cursor.peek(1).has("is") and cursor.peek(2).prep:  # "what is on the sofa"
        parts.append(DescriptionPart("", Noun(cursor.at, cursor.next().text, pronoun="everything")))
        return True
    if cursor.peek().has("purpose") or not (noun := read_noun(cursor)):
        return False
    parts.append(DescriptionPart("to" if noun.pronoun in ("here", "there") else "", noun))
    return True


def _ends_after(last: Noun, cursor: Cursor) -> bool:
    if last.pronoun != "me" and statement_ahead(cursor):
        return True
    is_handed = last.pronoun == "me" or last.name  # "give me that cola"
    return cursor.peek().has("then", "i") or (cursor.peek().has("that") and not is_handed)


def _read_next_in_list(cursor: Cursor, command: Command) -> bool:
    start = cursor.at
    either = cursor.peek().has("or") or (cursor.peek().has("comma") and cursor.peek(1).has("or"))
    cursor.skip("comma", "and", "or")
    if cursor.at > start and command.parts and not cursor.peek().has("otherwise"):
        cursor.skip("filler", "comma")
        if _read_listed_phrase(cursor, command, start, either):
            return True
        if _list_goes_on(cursor, command, either) and (noun := read_noun(cursor)):
            _add_to_list(command.parts, noun, either, _is_apposition(cursor, command.parts[-1].noun, noun, start))
            return True
    cursor.at = start
    return False


def _read_listed_phrase(cursor: Cursor, command: Command, start: int, either: bool) -> bool:
    is_marked = cursor.peek().has("too", "in_turn", "each_other", "matching", "base")
    if is_marked and (_read_tower(cursor, command) or _read_mark(cursor, command)):
        return True
    if not either and cursor.peek().has("that") and read_relative(cursor, command):
        return True
    joined = any(token.has("and") for token in cursor.tokens[start : cursor.at])
    return not either and _read_prepositional(cursor, command, joined)


def _list_goes_on(cursor: Cursor, command: Command, either: bool) -> bool:
    own_particle = command.marks & {"on", "off"}  # "turn the lamp on and the TV off"
    is_a_clause = own_particle or verb_ahead(cursor) or statement_ahead(cursor) or cursor.peek().has("then", "first")
    is_lacking_too = either and command.parts[-1].prep == "without"  # "with no pan or pot on it"
    return is_lacking_too or not is_a_clause or (command.is_building and statement_ahead(cursor))


def _add_to_list(parts: list[DescriptionPart], noun: Noun, either: bool, is_apposition: bool) -> None:
    last, is_placed = parts[-1], any(part.prep in ("in", "on", "to", "into") for part in parts)
    if is_apposition:
        last.noun.qualities += noun.qualities
    elif either:
        last.noun.alternatives.append(noun)
    elif last.prep in _LISTING and not (last.prep == "with" and is_placed):
        parts.append(DescriptionPart(last.prep, noun))
    else:
        parts.append(DescriptionPart("", noun, joined=True))


def _is_apposition(cursor: Cursor, last: Noun, noun: Noun, start: int) -> bool:
    """Whether "the mug, the red one," names one thing."""
    listed = any(token.has("and", "or") for token in cursor.tokens[start : cursor.at + 2])
    return noun.pronoun == "one" and cursor.peek().has("comma") and bool(last.words) and not (last.qualities or listed)
