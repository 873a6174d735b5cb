"""Reads a whole text as clauses, in the order in which they are to be carried out."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from planbridge_planner.language.parsing.accidents import intended_mishap
from planbridge_planner.language.parsing.commands import LEADING, TRAILING, read_command, verb_ahead
from planbridge_planner.language.parsing.ellipsis import ONWARDS, filled_in, hand_over_object, lead_on, share_object
from planbridge_planner.language.parsing.noun_phrases import Cursor, read_noun
from planbridge_planner.language.parsing.remarks import read_remark
from planbridge_planner.language.parsing.statements import (
    QUESTION_MARKS,
    read_condition,
    read_inquiry,
    read_statement,
    statement_ahead,
)
from planbridge_planner.language.parsing.tokens import Token
from planbridge_planner.task.descriptions import (
    Clause,
    Command,
    Condition,
    DescriptionPart,
    Inquiry,
    NotUnderstoodError,
    Noun,
    Statement,
)
from planbridge_planner.words.english import parts_of_speech
from planbridge_planner.words.nouns import is_household_noun

_ENDS = ("period", "question", "end")
_CONNECTORS = ("and", "then", "but", "first", "last", "before", "after", "while", "purpose", "not", "too", "so_that")
_SKIPPED = ("filler", "comma", "greeting", "thanks", "yes")


@dataclass
class _Sentence:
    commands: list[Command] = field(default_factory=list)
    connectors: set[str] = field(default_factory=set)  # what was read since the last clause
    conditions: list[Condition] = field(default_factory=list)  # those that govern the coming clauses
    fronted: list[DescriptionPart] = field(default_factory=list)  # "Except for the banana, ..."
    corrects: bool = False  # it began with "no" or "I meant"
    postponed: list[Command] = field(default_factory=list)  # "Before you leave, ..."
    modifiers: list[str] = field(default_factory=list)  # "In ten minutes, ..."

    @property
    def last(self) -> Command | None:
        return self.commands[-1] if self.commands else None


class Parser:
    """The rule-based parser of one text's tokens. `parse` raises NotUnderstoodError where it cannot go on."""

    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self._clauses: list[Clause] = []
        self._sentence = _Sentence()
        self._last_condition: Condition | None = None
        self.corrects = False

    def parse(self) -> list[Clause]:
        cursor = self._cursor
        if mishap := intended_mishap(cursor.tokens):
            raise NotUnderstoodError(mishap, "mishap")
        while not cursor.peek().has("end"):
            start = cursor.at
            if cursor.take("period", "question"):
                self._end_sentence()
            elif not self._read_lead_in():
                self._read_clause()
            if cursor.at <= start:
                raise NotUnderstoodError(cursor.peek().text)
        self._end_sentence()
        return filled_in(self._clauses)

    @property
    def _previous(self) -> Command | None:
        """The last command, in this sentence or an earlier one."""
        return next((clause for clause in reversed(self._clauses) if isinstance(clause, Command)), None)

    def _end_sentence(self) -> None:
        sentence = self._sentence
        self.corrects |= sentence.corrects
        if sentence.modifiers and (last := self._previous):  # "..., and do it twice"
            last.marks |= {"set off", *(mark.replace(LEADING, TRAILING) for mark in sentence.modifiers)}
        if sentence.corrects and self._has_only_stops() and sentence.fronted and "not" not in sentence.connectors:
            self._add(Command("put", Token("")))  # "No, wait, on the bed."
        if "not" in sentence.connectors and not (self._clauses or sentence.fronted):
            self._add(Command("move", Token("")))  # "No, don't!"
        if self._is_unfinished():
            raise NotUnderstoodError(self._cursor.text(0))
        self._clauses += sentence.postponed
        self._sentence = _Sentence()

    def _is_unfinished(self) -> bool:
        """Whether something was said that still waits for its main clause."""
        sentence = self._sentence
        governs = sentence.commands or any(isinstance(c, Inquiry) and c.conditions for c in self._clauses[-1:])
        if sentence.fronted or "not" in sentence.connectors or (sentence.conditions and not governs):
            return True
        return 0 < len(sentence.postponed) == len(sentence.commands)

    def _read_lead_in(self) -> bool:
        """What stands before a clause: a condition, a reason, a time, a connector."""
        cursor, token, after = self._cursor, self._cursor.peek(), self._cursor.peek(1)
        if token.has("later"):
            raise NotUnderstoodError(token.text, "only_now")
        if token.has("skills") and after.has(*_ENDS) and not self._clauses:
            return False
        if self._is_another_place():
            cursor.at += token.text == "back"
            lead_on(self._sentence.commands[-1], read_command(cursor, Token("")).parts)
            self._sentence.connectors = set()
        elif self._note_branch_or_modifier(token):
            cursor.next()
        elif _is_a_mere_link(token, after):
            self._sentence.connectors.add("and")
            cursor.next()
        elif token.has("unless") or (token.has("if") and not cursor.peek(-1).has("asking")):  # not "tell me if"
            self._read_condition()
        elif cursor.take("because"):
            self._read_remark()
        elif self._note_connector(token, after) or self._note_aside(token, after):
            cursor.next()
        else:
            return False
        return True

    def _note_branch_or_modifier(self, token: Token) -> bool:
        sentence = self._sentence
        if token.has("if_yes", "if_no"):
            said_yes = Statement([Noun(said=token.text, variable="answer")], ["yes"])
            self._last_condition = Condition([[said_yes]], negated=token.has("if_no"))
            sentence.conditions = [self._last_condition]
        elif token.has("modifier"):  # within a condition it counts only if that holds
            sentence.modifiers.append(f"{TRAILING if sentence.conditions else LEADING}{token.index}")
        elif token.has("if_so") and self._clauses and isinstance(asked := self._clauses[-1], Inquiry):
            self._clauses.pop()  # "check whether it is open, and if so, close it"
            self._last_condition = Condition([[asked.statement]])
            sentence.conditions = [self._last_condition]
        elif token.has("otherwise") and self._last_condition:
            outer = [condition for condition in sentence.conditions if condition is not self._last_condition]
            sentence.conditions = [*outer, replace(self._last_condition, negated=not self._last_condition.negated)]
            sentence.connectors.add("otherwise")
        else:
            return False
        return True

    def _note_connector(self, token: Token, after: Token) -> bool:
        sentence = self._sentence
        is_fronted = token.prep and not sentence.commands
        if token.prep == "without" and after.stem:
            sentence.connectors.add("not")
        elif token.has(*_CONNECTORS) and not token.has("filler") and (not is_fronted or verb_ahead(self._cursor, 1)):
            gerund = token.has("after") and after.stem  # "when done washing it", not "when done, wash it"
            sentence.connectors |= token.marks - {"then" if gerund else "after" if token.has("then") else ""}
        elif token.ordinal and after.has("comma"):  # "Second, ..."
            sentence.connectors.add("then")
        else:
            return False
        return True

    def _note_aside(self, token: Token, after: Token) -> bool:
        """Words that ask for nothing: "you", "please", "I meant"."""
        if token.has("you") and not after.has("is"):
            return True
        corrects = self._has_only_stops() and (token.has("meaning") or (token.has("no") and after.has("comma")))
        self._sentence.corrects |= corrects
        return corrects or token.has(*_SKIPPED)

    def _is_another_place(self) -> bool:
        """As in "move it to the red plate, then to the green plate" and "in the fridge, back on the table"."""
        cursor, sentence = self._cursor, self._sentence
        back = int(cursor.peek().text == "back")
        if not (
            sentence.commands and (back or "then" in sentence.connectors) and sentence.connectors <= {"and", "then"}
        ):
            return False
        trial = replace(cursor, at=cursor.at + back + 1)
        if trial.peek(-1).prep not in ONWARDS or verb_ahead(trial) or not read_noun(trial):
            return False
        trial.take("comma")  # "then, in the bedroom, open the window" has its verb still to come
        last = sentence.commands[-1].parts[-1:]
        return not trial.peek().verb and any(part.prep in ONWARDS for part in last)

    def _has_only_stops(self) -> bool:
        return all(isinstance(clause, Command) and clause.verb == "stop" for clause in self._clauses)

    def _read_condition(self) -> None:
        cursor, sentence = self._cursor, self._sentence
        set_off = cursor.peek(-1).has("comma")
        condition = self._last_condition = read_condition(cursor, cursor.next().has("unless"))
        ahead = int(cursor.peek().has("comma"))
        leads = set_off and (verb_ahead(cursor, ahead) or cursor.peek(ahead).has("then", "filler"))
        if sentence.commands and not (sentence.connectors or leads):
            sentence.commands[-1].conditions.append(condition)
        else:
            opening = not (sentence.commands or sentence.connectors & {"but", "then"})
            nested = opening or "otherwise" in sentence.connectors
            sentence.conditions = [*(sentence.conditions if nested else []), condition]

    def _read_clause(self) -> None:
        token, after = self._cursor.peek(), self._cursor.peek(1)
        readers = (self._read_of_a_person, self._read_demand_or_question, self._read_by_its_verb, self._read_verbless)
        if token.has("errand"):
            self._add(read_command(self._cursor, self._cursor.next()))
        elif not any(read(token, after) for read in readers):
            raise NotUnderstoodError(token.text)

    def _read_of_a_person(self, token: Token, after: Token) -> bool:
        cursor = self._cursor
        is_name = token.text in cursor.people
        if token.has("i") and after.verb == "want" and not self._wants_to():
            self._read_wish()
        elif is_name and after.verb == "want" and cursor.noun_ahead(2):  # "Alice needs the hammer"
            person = Noun(cursor.at, cursor.next().text, [token.text])
            self._read_about(person, replace(cursor.next(), verb="bring"))
        elif is_name and _is_past(after):  # "Bob spilled his drink"
            self._read_remark()
        elif token.has("left_by") and token.text.startswith("you ") and self._sentence.connectors & {"before", "after"}:
            if token.text != "you put":  # "after you put it there" asks for it, but "after you left it there" tells
                raise NotUnderstoodError(token.text)
            self._add(read_command(cursor, replace(cursor.next(), verb="put")))
        else:
            return False
        return True

    def _read_demand_or_question(self, token: Token, after: Token) -> bool:
        cursor, previous = self._cursor, self._previous
        if token.verb == "ensure" and after.has("if"):
            cursor.at += 2
            self._read_inquiry()
        elif token.verb == "ensure" or ("so_that" in self._sentence.connectors and not token.has("it", "them", "i")):
            cursor.at += token.verb == "ensure"
            self._read_demands()
        elif token.has("that") and after.has("should") and previous and previous.parts:
            cursor.at += 2  # "all but the bread, which goes in the bin"
            self._read_about(previous.parts[-1].noun, replace(after, verb="put"))
        elif token.has(*QUESTION_MARKS, "if") or self._is_yes_or_no_question():
            cursor.take("if")
            self._read_inquiry()
        else:
            return False
        return True

    def _read_by_its_verb(self, token: Token, after: Token) -> bool:
        cursor = self._cursor
        if _begins_a_remark(token, after) or self._is_persons_purpose():
            self._read_remark()
        elif _is_past(token) and self._sentence.commands and not self._is_set_off():
            raise NotUnderstoodError(token.text)  # "the rag removed from the tub" asks for no removing
        elif token.text in ("on", "off") and _switches(self._previous) and not cursor.noun_ahead(1):
            verb = f"switch_{cursor.next().text}"  # "turn it on, then off"
            self._add(Command(verb, token, [DescriptionPart("", Noun(cursor.at, pronoun="them"))]))
        elif not self._is_subject() and (token.verb or self._is_unknown_verb()):
            self._add(read_command(cursor, cursor.next()))
        else:
            return False
        return True

    def _read_verbless(self, token: Token, after: Token) -> bool:
        cursor, sentence, previous = self._cursor, self._sentence, self._previous
        if statement_ahead(cursor) or (token.noun and after.quality and cursor.language != "en"):
            self._read_told()
        elif token.prep and cursor.noun_ahead(1) and all(command.verb == "stop" for command in sentence.commands):
            sentence.fronted += read_command(cursor, Token("")).parts
        elif sentence.corrects and previous is None and (noun := self._lone_noun()):
            self._add(Command("correct", Token(""), [DescriptionPart("", noun)]))
        elif cursor.noun_ahead() and (self._is_set_off() or previous is None):
            self._read_without_verb(previous)
        else:
            return False
        return True

    def _read_about(self, noun: Noun, verb: Token) -> None:
        """A command whose first noun has come before its verb."""
        command = read_command(self._cursor, verb)
        self._add(replace(command, parts=[DescriptionPart("", noun), *command.parts]))

    def _read_inquiry(self) -> None:
        self._clauses.append(replace(read_inquiry(self._cursor), conditions=list(self._sentence.conditions)))

    def _is_set_off(self) -> bool:
        return bool(self._sentence.connectors) or self._cursor.peek(-1).has("comma")

    def _lone_noun(self) -> Noun | None:
        trial = replace(self._cursor)
        noun = read_noun(trial)
        trial.skip("filler", "comma")
        if not (noun and trial.peek().has(*_ENDS)):
            return None
        self._cursor.at = trial.at
        return noun

    def _wants_to(self) -> bool:
        after = self._cursor.peek(2)
        return after.has("purpose") and self._cursor.peek(3).verb not in ("take", "get", "put", "move")

    def _is_yes_or_no_question(self) -> bool:
        token = self._cursor.peek()
        told = token.text.startswith("there ") or token.text.startswith("we ") or token.stem or token.verb
        return token.has("is", "exists") and not told and not self._sentence.commands

    def _is_subject(self) -> bool:
        """Whether what looks like an inflected verb is a noun: "lights on"."""
        cursor = self._cursor
        plural = cursor.peek().text.endswith("s") and not cursor.noun_ahead(1)
        return bool(cursor.peek().stem) and (plural or statement_ahead(cursor))

    def _is_unknown_verb(self) -> bool:
        token = self._cursor.peek()
        if token.marks or token.prep or token.quality or token.number is not None or statement_ahead(self._cursor):
            return False
        if token.text in self._cursor.compounds and not verb_ahead(self._cursor):
            return False
        return not token.noun and (not (parts := parts_of_speech(token.text)) or "v" in parts)

    def _is_persons_purpose(self) -> bool:
        """In "bring me a knife to cut the bread" it is the person who will cut."""
        if "purpose" not in self._sentence.connectors or not (previous := self._previous):
            return False
        for_person = previous.verb == "want" or any(part.noun.pronoun == "me" for part in previous.parts)
        return for_person or not self._cursor.peek().verb or (previous.verb == "put" and self._acts_on_no_thing())

    def _acts_on_no_thing(self) -> bool:
        """In "put it in the oven to remove the moisture" it is the oven that will remove it."""
        noun = read_noun(replace(self._cursor, at=self._cursor.at + 1))
        words = noun.words if noun else []
        return bool(words) and not is_household_noun(words) and words[-1] not in self._cursor.compounds

    def _read_wish(self) -> None:
        cursor, verb = self._cursor, self._cursor.peek(1)
        cursor.at += 2
        if cursor.take("purpose") or verb.has("purpose"):
            verb = cursor.next()
        elif statement_ahead(cursor):
            return self._read_demands()
        return self._add(read_command(cursor, verb))

    def _read_told(self) -> None:
        cursor, start = self._cursor, self._cursor.at
        statement = read_statement(cursor)
        if statement and not statement.qualities and any(t.has("stays") for t in cursor.tokens[start : cursor.at]):
            cursor.take("alone")
            parts = [
                DescriptionPart("", replace(noun, links=noun.links + statement.places), True)
                for noun in statement.subjects
            ]
            return self._add(Command("skip", Token(""), parts, negated=True))
        demanded = any(token.has("should") for token in cursor.tokens[start : cursor.at])
        if not demanded and (timed := self._sentence.connectors & {"before", "after", "first", "while"}):
            raise NotUnderstoodError(min(timed), "only_now")  # "after the lamp is on" waits for something
        cursor.at = start
        return self._read_demands() if demanded else self._read_remark()

    def _read_demands(self) -> None:
        """Statements that are to be made true."""
        cursor = self._cursor
        while statement := read_statement(cursor):
            self._add(_as_command(statement))
            if not (cursor.peek().has("and") and statement_ahead(cursor, 1)):
                return
            cursor.next()
        raise cursor.stuck()

    def _read_without_verb(self, previous: Command | None) -> None:
        """A clause that borrows the verb of the last: "..., then the banana", "and the TV off"."""
        start = self._cursor.at
        borrowed = Token(previous.token.text, previous.token.stem, previous.verb) if previous else Token("", verb="put")
        command = read_command(self._cursor, borrowed)
        command.token = previous.token if previous else borrowed
        if previous and previous.verb == "errand":
            raise NotUnderstoodError(self._cursor.text(start), "no_verb")
        if previous and not command.marks & {"on", "off"}:
            command.verb = previous.verb
        if previous is None and command.marks & {"on", "off"}:
            command.verb = "ensure"
        elif previous is None:
            is_another = any(part.noun.other for part in command.parts[:1])
            continues = (command.marks | self._sentence.connectors) & {"too", "and"} or is_another
            if not (continues or any(part.prep in ("into", "onto", "to") for part in command.parts)):
                raise NotUnderstoodError(self._cursor.text(start), "no_verb")
        command.marks.add("too")
        self._add(command)

    def _read_remark(self) -> None:
        if "after" in self._sentence.connectors and self._sentence.commands:
            raise NotUnderstoodError("after", "only_now")  # "after it has been heated" waits for something
        remark = read_remark(self._cursor)
        if remark.nouns and all(part.prep in ("in", "on") for part in self._sentence.fronted):
            remark.nouns[0].links += self._sentence.fronted  # "on the bed there is a book"
            self._sentence.fronted = []
        self._clauses.append(remark)
        self._sentence.connectors = set()

    def _add(self, command: Command) -> None:
        """Give the command what its sentence has said of it."""
        sentence, connectors, earlier = self._sentence, self._sentence.connectors, self._sentence.last
        if earlier and earlier.verb == "stop" and command.token.text.split(" ")[0].endswith("ing"):
            return  # "stop putting things there" asks for no putting
        sentence.connectors = set()
        if earlier and (earlier.verb, command.verb) == ("go", "stop") and connectors & {"and", "then"}:
            return  # "go to the sofa and wait there"
        command.negated ^= "not" in connectors or bool(earlier and _denies_too(earlier, command, connectors))
        if earlier:
            _read_together(earlier, command, connectors)
        else:
            command.marks.add("opening")
        command.conditions += sentence.conditions
        command.parts += sentence.fronted
        command.marks |= (connectors & {"too"}) | {*sentence.modifiers}
        sentence.fronted, sentence.modifiers = [], []
        share_object(sentence.commands, command)
        sentence.commands.append(command)
        self._put_in_order(command, connectors, not earlier or bool(connectors & {"and", "then", "but", "otherwise"}))

    def _put_in_order(self, command: Command, connectors: set[str], is_main_clause: bool) -> None:
        """What is said last may have to be done first: "dry it after you wash it"."""
        postponed, place = self._sentence.postponed, len(self._clauses)
        if ("before" in connectors and is_main_clause) or "last" in command.marks:
            return postponed.append(command)
        if postponed:
            hand_over_object(postponed[-1], command)
        is_first = "first" in connectors | command.marks and "then" not in connectors
        is_sooner = "after" in connectors or ("while" in connectors and command.verb in ("take", "carry"))
        commands = [(index, it) for index, it in enumerate(self._clauses) if isinstance(it, Command)]
        if commands and (is_first or (is_sooner and not is_main_clause)):
            place, overtaken = commands[0 if is_first else -1]
            hand_over_object(overtaken, command)
        return self._clauses.insert(place, command)


def _is_a_mere_link(token: Token, after: Token) -> bool:
    """As in "I wonder whether you could" and "clear it by moving the cups"."""
    is_polite = token.has("if") and after.has("filler") and after.text.startswith("you ")
    return is_polite or (token.text == "by" and bool(after.stem))


def _is_past(token: Token) -> bool:
    return bool(token.stem) and token.text.endswith("ed")


def _begins_a_remark(token: Token, after: Token) -> bool:
    is_about_it = token.has("it", "them") and not after.has("should", "too")
    return is_about_it or token.has("i", "you", "exists", "left_by") or bool(token.need and not token.quality)


def _denies_too(earlier: Command, command: Command, connectors: set[str]) -> bool:
    """Whether a "not" reaches this clause too: "don't take the milk and put it on the bed"."""
    about_the_same = not any(part.noun.words for part in command.parts if not part.prep)
    subordinate = connectors & {"purpose", "before", "after"} and not connectors & {"and", "then", "but"}
    return earlier.negated and (bool(subordinate) or (connectors == {"and"} and about_the_same))


def _read_together(earlier: Command, command: Command, connectors: set[str]) -> None:
    if command.verb == "go" and command.parts and "purpose" in connectors and earlier.verb in ("put", "move", "take"):
        command.verb = "put"  # in "take the pan out to go on the stove" it is the pan that goes
    if "while" in connectors and earlier.verb == "move" and [part.prep for part in earlier.parts] == [""]:
        earlier.verb = "carry"  # "move the book while switching the lamp on" takes it nowhere
    if "then" not in connectors:
        command.marks.add("joined")


def _as_command(statement: Statement) -> Command:
    parts = [DescriptionPart("", noun, joined=index > 0) for index, noun in enumerate(statement.subjects)]
    command = Command("ensure", Token(""), parts + statement.places, statement.qualities)
    if statement.negated:
        command.marks.add("not")
    return command


def _switches(command: Command | None) -> bool:
    return command is not None and (command.verb.startswith("switch") or not command.marks.isdisjoint(("on", "off")))
