"""The way in: what a text asks of the robot."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from planbridge_planner.language.composing import Composer
from planbridge_planner.language.errands.errands import Errands, Nodes
from planbridge_planner.language.errands.scanning import Scanner
from planbridge_planner.language.errands.slots import Match, Slots
from planbridge_planner.language.errands.templates import group
from planbridge_planner.language.parsing.sentences import Parser
from planbridge_planner.language.parsing.tokens import Token, language_of
from planbridge_planner.language.replies import is_only
from planbridge_planner.language.unknown_words import unknown_noun
from planbridge_planner.language.vocabulary import Vocabulary
from planbridge_planner.task import program as p
from planbridge_planner.task.descriptions import Clause, Command, NotUnderstoodError, Noun
from planbridge_planner.task.teaching import key_words
from planbridge_protocol.phrases import is_stop
from planbridge_scene.scene import Scene

MAX_CHARACTERS = 1000
_CONTROLS = ("pause", "resume", "again")
_CHAT = ("how_are_you", "goodbye", "sorry", "praise")


@dataclass(frozen=True)
class Request:
    """It is `queued` behind a running task, or `corrects` that, or only `forbids` something, or else replaces it.

    A `guess` is the rewording that was read, where that is too unsure to be carried out without a yes.
    """

    program: p.Program
    queued: bool = False
    corrects: bool = False
    forbids: bool = False
    guess: str = ""


@dataclass(frozen=True)
class Control:
    """Words about the task itself, or a plain answer."""

    kind: Literal["stop", "pause", "resume", "again", "yes", "no"]
    times: int = 1


@dataclass(frozen=True)
class Unread:
    """`phrase` says why there is no program. With `is_unclear` a language model may try the words."""

    phrase: str
    words: str = ""
    is_unclear: bool = False


Reading = Request | Control | Unread


def read(text: str, language: str, vocabulary: Vocabulary) -> Reading:
    if _is_formal(text):
        return Request(p.Program(steps=[p.Achieve(goals=[text])]))
    if len(text) > MAX_CHARACTERS:
        return Unread("too_long", str(MAX_CHARACTERS))
    if is_stop(text):
        return Control("stop")
    try:
        return _read(Slots(text, language, vocabulary))
    except NotUnderstoodError as error:
        unread = Unread(
            error.phrase, error.words, error.phrase in ("unknown_words", "unknown_noun", "no_verb", "too_tangled")
        )
    except RecursionError:
        unread = Unread("too_tangled")
    return Control("stop") if _calls_a_halt(vocabulary.tokens(text, language)) and unread.is_unclear else unread


def language_in(text: str, otherwise: str) -> str:
    return otherwise if _is_formal(text) else language_of(text[:MAX_CHARACTERS], otherwise)


def name_in(text: str, vocabulary: Vocabulary) -> str:
    """The name in an answer to "What is your name?"."""
    slots = Slots(text[:MAX_CHARACTERS], language_of(text, "en"), vocabulary)
    start, end = _without_courtesies(slots)
    for at in range(start, end):
        for match in slots.fitting("whole", at, lambda stop: stop >= end or slots.length_of("boundary", stop) > 0):
            if match.meaning in ("my_name", "i_am"):
                return str(match.slots["name"]).title()
    return str(slots.value("name", start, end) or "").title() if start < end else ""


def question_in(text: str, vocabulary: Vocabulary) -> p.Node | None:
    """The node that answers what somebody has asked: an `observe`, or a `say`."""
    reading = read(text, language_of(text, "en"), vocabulary)
    is_a_question = isinstance(reading, Request) and p.is_only_talk(reading.program)
    first = reading.program.steps[0] if isinstance(reading, Request) and is_a_question else None
    return first if isinstance(first, p.Observe | p.Say) else None


def prepare() -> None:
    """Load the words now and not at the first text. Raises FileError if a file of PLANBRIDGE_WORDS is faulty."""
    for name in ("whole", "errands", "reports", "modifiers"):
        group("en", name)
    read("put the aple away", "en", Vocabulary(Scene({"apple_1": "apple"})))


def _read(slots: Slots) -> Reading:
    start, end = _without_courtesies(slots)
    for match in slots.fitting("whole", start, end.__eq__) if start < end else ():
        if reading := _about_the_conversation(match, slots):
            return reading
    errands = Errands(slots)
    scanned = Scanner(slots, errands).scan()
    cursor = slots.vocabulary.cursor(scanned.tokens, slots.language)
    for answer in ("yes", "no"):
        if is_only(cursor, answer):
            return Control("yes" if answer == "yes" else "no")
    parser = Parser(cursor)
    clauses = parser.parse()
    commands = [clause for clause in clauses if isinstance(clause, Command)]
    for command in commands:
        if command.verb == "stop" and any(slots.vocabulary.names_a_device(part.noun) for part in command.parts):
            command.verb = "switch_off"  # "stop the fan"
    if commands and _means_stop(commands[-1], alone=len(clauses) == 1):
        return _stop(commands[-1], slots)
    halts = any(command.verb == "stop" for command in commands)
    clauses = [clause for clause in clauses if not (isinstance(clause, Command) and clause.verb == "stop")]
    if not (steps := Composer(slots, scanned, errands).compose(clauses)):
        return Control("stop") if halts else _small_talk(scanned.tokens, clauses)
    if sum(1 for _ in p.walk(steps, stored=True)) > p.MAX_NODES:
        return Unread("too_tangled")
    if slots.language != "en" and (word := unknown_noun(steps, slots.vocabulary)):
        raise NotUnderstoodError(word, "unknown_noun")
    forbids = (
        len(steps) == 1
        and bool(commands)
        and all(it.negated or (it.verb == "leave" and "alone" in it.marks) for it in commands)
    )
    return Request(p.Program(steps=steps), is_for_afterwards(slots) and not halts, parser.corrects, forbids)


def is_for_afterwards(slots: Slots) -> bool:
    start, end = _without_courtesies(slots)
    is_first = any(slots.length_of("afterwards", at) for at in (0, start))
    return is_first or any(at + slots.length_of("afterwards", at) == end for at in range(start + 1, end))


def _about_the_conversation(match: Match, slots: Slots) -> Reading | None:
    meaning, given, said = match.meaning, match.slots, slots.said(match.start, match.end)
    step: p.Node
    if meaning in _CONTROLS:
        times = given.get("number", 1)
        return Control(meaning, int(times)) if times in range(1, p.MAX_ROUNDS + 1) else None  # type: ignore[arg-type]
    if meaning in _CHAT:
        step = p.Say(text=[p.Phrase(phrase=meaning)])
    elif meaning == "my_name" or (meaning == "i_am" and given["name"].istitle()):
        step = p.Remember(kind="name", said=said, name=given["name"].title())
    elif meaning == "teach_place":
        step = Errands(slots).teach_place(given["text"])[0]
    elif meaning == "teach_routine":
        if not (body := _routine(given["rest"], slots)):
            return None
        step = p.Remember(kind="routine", said=said, name=given["text"], body=p.in_sequence(body))
    elif meaning == "teach_owner":
        step = p.Remember(kind="owner", said=said, thing=given["thing"])
    elif meaning == "teach_home" or (meaning == "goes_in" and _is_a_kind(given["thing"])):
        step = p.Remember(kind="home", said=said, thing=given["thing"], place=given["place"])
    elif meaning == "allow":
        step = p.Forget(what="lessons", thing=given["thing"])
    elif meaning == "forget_if_known":  # "forget the bread" may be about the running task
        if not any(
            key_words(given["text"]) <= key_words(it) for it in slots.vocabulary.taught if key_words(given["text"])
        ):
            return None
        step = p.Forget(what="lessons", words=given["text"])
    elif meaning.startswith(("forget", "unschedule")):
        what: Literal["lessons", "schedules"] = "lessons" if meaning.startswith("forget") else "schedules"
        step = p.Forget(what=what, words=given.get("text", ""), every=meaning.endswith("_all"))
    else:
        return None
    return Request(p.Program(steps=[step]))


def _is_a_kind(noun: Noun) -> bool:
    return bool(noun.words) and not (noun.determiner or noun.links or noun.count)


def _routine(text: str, slots: Slots) -> Nodes:
    reading = read(text, slots.language, slots.vocabulary)
    if isinstance(reading, Unread) and not reading.is_unclear:
        raise NotUnderstoodError(reading.words, reading.phrase)
    return reading.program.steps if isinstance(reading, Request) else []


def _small_talk(tokens: list[Token], clauses: list[Clause]) -> Reading:
    social = next((token for token in tokens if token.has("greeting", "thanks", "yes")), None)
    if clauses or not social:
        return Unread("no_request", is_unclear=bool(clauses))
    phrase = "greeting" if social.has("greeting") else "welcome" if social.has("thanks") else "noted"
    return Request(p.Program(steps=[p.Say(text=[p.Phrase(phrase=phrase)])]))


def _stop(command: Command, slots: Slots) -> Reading:
    """Whatever else was said, stopping must work."""
    is_a_pause = any(slots.length_of("hold_on", at) for at in range(len(slots.words)))
    return Control("pause" if is_a_pause and not command.negated else "stop")


def _means_stop(command: Command, alone: bool) -> bool:
    """A bare "don't move" does too."""
    return (alone and not command.parts) if command.negated else command.verb == "stop"


def _calls_a_halt(tokens: list[Token]) -> bool:
    return any(token.verb == "stop" for token in tokens[:2])


def _without_courtesies(slots: Slots) -> tuple[int, int]:
    start, end = 0, len(slots.words)
    while start < end and (length := slots.length_of("courtesy", start)):
        start += length
    while cut := next((at for at in range(max(start + 1, end - 4), end) if slots.is_all("courtesy", at, end)), 0):
        end = cut
    return start, end


def _is_formal(text: str) -> bool:
    lines = (line.strip() for line in text.lstrip("\ufeff").splitlines())
    return next((line for line in lines if line and not line.startswith(";")), "").startswith("(")
