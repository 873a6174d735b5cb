"""Reads one command: a verb, then noun phrases, prepositional phrases and particles in any order."""

from __future__ import annotations

from dataclasses import replace

from planbridge_planner.language.parsing.noun_phrases import Cursor, read_noun
from planbridge_planner.language.parsing.relatives import read_bare_relative, read_relative
from planbridge_planner.language.parsing.statements import expect_noun, statement_ahead
from planbridge_planner.language.parsing.tokens import Token, phrasal_verb
from planbridge_planner.language.parsing.wishes import read_wish
from planbridge_planner.task.descriptions import Command, NotUnderstoodError, Noun, Part
from planbridge_planner.words.english import parts_of_speech
from planbridge_planner.words.lexicon import lexicon
from planbridge_scene.taxonomy import senses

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
    return command


def verb_ahead(cursor: Cursor, ahead: int = 0) -> bool:
    """Whether a word that could also begin a noun phrase begins a command instead."""
    trial = replace(cursor, at=cursor.at + ahead)
    token, after = trial.peek(), trial.peek(1)
    if cursor.language != "en" or token.has("errand"):
        return bool(token.verb)
    if (
        trial.compound_length()
        or after.has("of")
        or token.prep
        or (token.has("is", "the", "a", "all") and not token.verb)
    ):
        return False
    if after.has("the", "a", "all", "each", "it", "them", "me", "everything", "something") and not token.has("plural"):
        return bool(token.verb) or (not token.marks and "v" in parts_of_speech(token.text))
    infinitive = trial.peek(-1).has("purpose") and (after.prep or after.has("particle"))  # "to heat up"
    governed = bool(trial.peek(-1).prep and senses(token.text)) and not infinitive
    if trial.peek(-1).prep and trial.noun_ahead(1) and senses(f"{token.text} {after.text}"):
        return False  # "in trash can"
    if (governed and after.number) or (
        token.stem and token.text.endswith("ing") and senses(after.text) and after.text.endswith("s")
    ):
        return False  # "in bin 2", "baking appliances"
    is_thing = (governed or token.text in cursor.compounds) and not trial.noun_ahead(1)
    return bool(token.verb) and not is_thing and not (token.stem and (token.quality or token.text.endswith("s")))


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
    if not prep and parts[-1].prep and parts[0].noun.words[-1:] == noun.words[-1:]:
        parts[0] = replace(parts[0], noun=noun)
    else:
        parts[-1] = Part(prep.prep, noun, said=prep.text) if prep else replace(parts[-1], noun=noun)
    cursor.at = trial.at
    return True


def _read_modifier(cursor: Cursor, command: Command) -> bool:
    """After a comma it belongs to the next clause, if there is one."""
    ahead = int(cursor.peek().has("comma"))
    token, after = cursor.peek(ahead), cursor.peek(ahead + 1)
    if not token.has("modifier") or token.has("if_yes", "if_no") or (ahead and not after.has("end", "period", "then")):
        return False
    command.marks |= {f"{TRAILING}{token.index}", *(["set off"] if ahead else [])}
    cursor.at += ahead + 1
    return True


def _read_mark(cursor: Cursor, command: Command) -> bool:
    token, parts = cursor.peek(), command.parts
    if token.has("height") and cursor.peek(1).number is not None:
        parts.append(Part("height", Noun(cursor.at, count=cursor.peek(1).number)))
        cursor.next()
    elif token.has("in_hand") and parts and parts[-1].prep == "with":
        parts[-1].prep = "holding"
    elif token.has("in_hand"):
        parts.append(Part("in", Noun(cursor.at, token.text, pronoun="hand")))
    elif token.has("base") and command.verb == "stack" and cursor.noun_ahead(1) and token.text.startswith(_OPENING):
        cursor.next()
        parts.append(Part("base", expect_noun(cursor)))
        return True
    elif (level := next((m for m in _LEVELS if token.has(m)), "")) and parts and not cursor.noun_ahead(1):
        if command.is_building:
            parts[-1].prep = level
        elif level == "summit" and parts[-1].prep != "with":
            parts.append(Part("on", Noun(cursor.at, token.text, pronoun="it")))
        else:
            command.marks.add("level")
    elif token.has("so_that", "is", "whose") and command.is_building:
        if token.has("whose") and cursor.peek(1).text in _ENDS_OF_TOWER and cursor.peek(3).has("is"):
            level, cursor.at = _ENDS_OF_TOWER[cursor.peek(1).text], cursor.at + 4  # "whose bottom block is red"
            parts.append(Part(level, expect_noun(cursor)))
            return True
        if token.has("so_that") and cursor.noun_ahead(1):
            cursor.next()
            parts.append(Part("with", expect_noun(cursor), joined=True))
            return True
    elif (token.has(*_FLAGS) and parts and (not cursor.noun_ahead(1) or token.has("too", "alone", "in_turn"))) or (
        token.has("first", "last") and parts and not verb_ahead(cursor, 1) and not cursor.noun_ahead(1)
    ):
        command.marks |= token.marks
    elif not token.has("filler") or cursor.compound_length() or (parts and verb_ahead(cursor, 1)):
        return False
    cursor.next()
    return True


def _read_particle(cursor: Cursor, command: Command) -> bool:
    token = cursor.peek()
    governs = token.prep and (cursor.noun_ahead(1) and not verb_ahead(cursor, 1))
    if token.has("particle") and not governs:
        command.verb = phrasal_verb(command.token, token, cursor.language) or command.verb
        if not (token.prep == "in" and command.parts and command.parts[-1].prep == "with"):  # "with a pen inside"
            command.marks.add(token.text)
    elif (
        token.quality and command.parts and not token.prep and not cursor.noun_ahead(1) and not verb_ahead(cursor)
    ) or (token.quality and command.parts and not token.prep and _takes_a_result(cursor, command)):
        command.results.append(token.quality)
    else:
        return False
    cursor.next()
    return True


def _takes_a_result(cursor: Cursor, command: Command) -> bool:
    """As in "leave it open" and "serve the milk warm", where the last word could be a verb."""
    is_last = cursor.peek(1).has("end", "period") and command.verb == "bring"
    return is_last or command.verb in ("leave", "want", "get", "prepare")


def _read_prepositional(cursor: Cursor, command: Command, joined: bool = False) -> bool:
    token, parts = cursor.peek(), command.parts
    prep = token.prep
    if (token.has("but") and parts and not verb_ahead(cursor, 1) and not statement_ahead(cursor, 1)) or (
        token.has("not") and parts and (cursor.peek(1).prep or cursor.peek(1).has("the", "a"))
    ):
        prep = "except"
    if token.text == "over" and parts and parts[-1].prep in ("in", "into"):  # "in the cabinet over the fridge"
        prep = "near"
    if not prep or (cursor.compound_length() and parts == []):
        return False
    if token.has("purpose") and verb_ahead(cursor, 1) and not _is_scene_word(cursor, 1):
        return False
    if prep == "without" and cursor.peek(1).stem and verb_ahead(cursor, 1):
        return False
    start = cursor.at
    cursor.next()
    if prep == "except" and cursor.peek().prep:
        link = Part(cursor.next().prep, expect_noun(cursor))
        parts.append(Part("except", Noun(start, pronoun="everything", links=[link])))
        return True
    while cursor.peek().prep and not cursor.compound_length() and cursor.noun_ahead(1):
        second = cursor.next().prep  # "on on the table", "to under the bed"
        prep = prep if prep == "from" else second
    if not (noun := read_noun(cursor)):
        # A bare "below" or "nearby" tells of the last noun only what no scene records: "the cabinet below".
        dangling = prep in ("under", "near") and len(parts) > 1 and cursor.peek().has("end", "period", "comma")
        cursor.at = cursor.at if dangling else start
        return dangling
    if noun.pronoun in ("it", "them") and prep in ("in", "on") and parts and parts[-1].prep == "with":
        return True  # "with a spoon in it"
    viewpoint = len(noun.words) == 1 and noun.words[0] in lexicon().viewpoints
    if parts and viewpoint and (noun.words[0] not in ("top", "bottom") or len(parts) > 1):
        parts[-1].noun.stated += noun.words  # "the mug on the left"
        return True
    parts.append(Part(prep, noun, joined, token.text))
    return True


def _is_scene_word(cursor: Cursor, ahead: int) -> bool:
    return cursor.peek(ahead).text in cursor.compounds and not cursor.noun_ahead(ahead + 1)


def _read_object(cursor: Cursor, command: Command) -> bool:
    parts = command.parts
    if (parts or command.verb == "go") and verb_ahead(cursor):
        return False
    if parts and parts[-1].noun.pronoun != "me" and statement_ahead(cursor):
        return False
    is_handed = bool(parts) and (parts[-1].noun.pronoun == "me" or bool(parts[-1].noun.name))  # "give me that cola"
    if parts and (cursor.peek().has("then", "i") or (cursor.peek().has("that") and not is_handed)):
        return False
    if cursor.peek().has("what") and cursor.peek(1).has("is") and cursor.peek(2).prep:  # "what is on the sofa"
        parts.append(Part("", Noun(cursor.at, cursor.next().text, pronoun="everything")))
        return True
    if cursor.peek().has("purpose") or not (noun := read_noun(cursor)):
        return False
    parts.append(Part("to" if noun.pronoun in ("here", "there") else "", noun))
    return True


def _read_next_in_list(cursor: Cursor, command: Command) -> bool:
    start, parts = cursor.at, command.parts
    either = cursor.peek().has("or") or (cursor.peek().has("comma") and cursor.peek(1).has("or"))
    cursor.skip("comma", "and", "or")
    if cursor.at > start and parts and not cursor.peek().has("otherwise"):
        cursor.skip("filler", "comma")
        own_particle = bool(command.marks & {"on", "off"})  # "turn the lamp on and the TV off"
        if cursor.peek().has("too", "in_turn", "each_other", "matching", "base") and _read_mark(cursor, command):
            return True
        if not either and (cursor.peek().has("that") and read_relative(cursor, command)):
            return True
        if not either and _read_prepositional(
            cursor, command, joined=any(t.has("and") for t in cursor.tokens[start : cursor.at])
        ):
            return True
        clause = own_particle or verb_ahead(cursor) or statement_ahead(cursor) or cursor.peek().has("then", "first")
        goes_on = either and parts[-1].prep == "without"  # "with no pan or pot on it"
        if (goes_on or not clause or (command.is_building and statement_ahead(cursor))) and (noun := read_noun(cursor)):
            if noun.pronoun == "one" and cursor.peek().has("comma") and _is_apposition(cursor, parts[-1], start):
                parts[-1].noun.qualities += noun.qualities
            elif either:
                parts[-1].noun.alternatives.append(noun)
            elif parts[-1].prep in _LISTING and not (
                parts[-1].prep == "with" and any(p.prep in ("in", "on", "to", "into") for p in parts)
            ):
                parts.append(Part(parts[-1].prep, noun))
            else:
                parts.append(Part("", noun, joined=True))
            return True
    cursor.at = start
    return False


def _is_apposition(cursor: Cursor, last: Part, start: int) -> bool:
    """Whether "the mug, the red one," names one thing."""
    listed = any(token.has("and", "or") for token in cursor.tokens[start : cursor.at + 2])
    return bool(last.noun.words) and not last.noun.qualities and not listed
