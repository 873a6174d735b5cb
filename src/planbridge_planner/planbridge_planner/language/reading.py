"""The entry point of this package: what a text asks of the robot."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from planbridge_planner.language import naming
from planbridge_planner.language.composing import Composer
from planbridge_planner.language.errands.errands import Errands, Nodes
from planbridge_planner.language.errands.scanning import Scanner
from planbridge_planner.language.errands.slots import Slots, TemplateMatch
from planbridge_planner.language.errands.templates import group
from planbridge_planner.language.parsing.sentences import Parser
from planbridge_planner.language.parsing.tokens import Token, language_of
from planbridge_planner.language.replies import is_only
from planbridge_planner.language.unknown_words import unknown_noun
from planbridge_planner.language.vocabulary import Vocabulary
from planbridge_planner.planning.stuck import Budget, NoPlanError
from planbridge_planner.task import program as p
from planbridge_planner.task.descriptions import Clause, Command, NotUnderstoodError, Noun
from planbridge_planner.task.teaching import key_words
from planbridge_protocol.phrases import is_stop
from planbridge_scene.scene import Scene

MAX_CHARACTERS = 1000
_CONTROLS = ("pause", "resume", "again")
_CHAT = ("how_are_you", "goodbye", "sorry", "praise")


@dataclass(frozen=True)
class ReadRequest:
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


Reading = ReadRequest | Control | Unread


def read(text: str, language: str, vocabulary: Vocabulary, budget: Budget | None = None) -> Reading:
    """Parse a text by the rules. One that cannot be read gives an `Unread` with the reason, and raises nothing."""
    if _is_formal(text):
        return ReadRequest(p.Program(steps=[p.Achieve(goals=[text])]))
    if len(text) > MAX_CHARACTERS:
        return Unread("too_long", str(MAX_CHARACTERS))
    if is_stop(text):
        return Control("stop")
    try:
        return _read(Slots(text, language, vocabulary, budget))
    except NotUnderstoodError as error:
        unread = Unread(
            error.phrase, error.words, error.phrase in ("unknown_words", "unknown_noun", "no_verb", "too_tangled")
        )
    except NoPlanError:  # the budget is spent
        unread = Unread("too_tangled", is_unclear=True)
    except RecursionError:
        unread = Unread("too_tangled")
    return Control("stop") if _calls_a_halt(vocabulary.tokens(text, language)) and unread.is_unclear else unread


def language_in(text: str, otherwise: str) -> str:
    """The language of an instruction. A formal goal has none, and gives `otherwise`."""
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


def question_in(text: str, vocabulary: Vocabulary, budget: Budget) -> p.Node | None:
    """The node that answers what somebody has asked: an `observe`, or a `say`."""
    reading = read(text, language_of(text, "en"), vocabulary, budget)
    is_a_question = isinstance(reading, ReadRequest) and p.is_only_talk(reading.program)
    first = reading.program.steps[0] if isinstance(reading, ReadRequest) and is_a_question else None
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
    for part, phrase in (("keeping_out", "cannot_keep_out"), ("musing", "cannot_answer")):
        if slots.language == "en" and slots.length_of(part, start):
            return Unread(phrase, is_unclear=part == "musing")
    errands = Errands(slots)
    scanned = Scanner(slots, errands).scan()
    cursor = slots.vocabulary.cursor(scanned.tokens, slots.language)
    for answer in ("yes", "no"):
        if is_only(cursor, answer):
            return Control("yes" if answer == "yes" else "no")
    return _read_clauses(Parser(cursor), slots, Composer(slots, scanned, errands), scanned.tokens)


def _read_clauses(parser: Parser, slots: Slots, composer: Composer, tokens: list[Token]) -> Reading:
    clauses = parser.parse()
    commands = _commands(clauses, slots.vocabulary)
    if commands and _means_stop(commands[-1], alone=len(clauses) == 1):
        return _stop(commands[-1], slots)
    asked = [clause for clause in clauses if not (isinstance(clause, Command) and clause.verb == "stop")]
    halts = len(asked) < len(clauses)
    if not (steps := composer.compose(asked)):
        return Control("stop") if halts else _small_talk(tokens, asked)
    if sum(1 for _ in p.walk(steps, stored=True)) > p.MAX_NODES:
        return Unread("too_tangled")
    if slots.language != "en" and (word := unknown_noun(steps, slots.vocabulary)):
        raise NotUnderstoodError(word, "unknown_noun")
    forbids = len(steps) == 1 and _only_forbid(commands)
    return ReadRequest(p.Program(steps=steps), is_for_afterwards(slots) and not halts, parser.corrects, forbids)


def _commands(clauses: list[Clause], vocabulary: Vocabulary) -> list[Command]:
    commands = [clause for clause in clauses if isinstance(clause, Command)]
    for command in commands:
        if command.verb == "stop" and any(vocabulary.names_a_device(part.noun) for part in command.parts):
            command.verb = "switch_off"  # "stop the fan"
    return commands


def _only_forbid(commands: list[Command]) -> bool:
    return bool(commands) and all(it.negated or (it.verb == "leave" and "alone" in it.marks) for it in commands)


def is_for_afterwards(slots: Slots) -> bool:
    """Whether the text begins or ends with words like "afterwards", which queue it behind the running task."""
    start, end = _without_courtesies(slots)
    is_first = any(slots.length_of("afterwards", at) for at in (0, start))
    return is_first or any(at + slots.length_of("afterwards", at) == end for at in range(start + 1, end))


def _about_the_conversation(match: TemplateMatch, slots: Slots) -> Reading | None:
    if match.meaning in _CONTROLS:
        times = match.slots.get("number", 1)
        return Control(match.meaning, int(times)) if times in range(1, p.MAX_ROUNDS + 1) else None  # type: ignore[arg-type]
    chat = p.Say(text=[p.Phrase(phrase=match.meaning)]) if match.meaning in _CHAT else None
    step = chat or _lesson(match, slots) or _forgetting(match, slots.vocabulary)
    return ReadRequest(p.Program(steps=[step])) if step else None


def _lesson(match: TemplateMatch, slots: Slots) -> p.Node | None:
    meaning, given, said = match.meaning, match.slots, slots.said(match.start, match.end)
    if meaning == "my_name" or (meaning == "i_am" and given["name"].istitle()):
        return p.Remember(kind="name", said=said, name=given["name"].title())
    if meaning in naming.MEANINGS:
        return naming.naming(match, slots)
    if meaning == "teach_place":
        return Errands(slots).teach_place(given["text"])[0]
    if meaning == "teach_routine" and (body := _routine(given["rest"], slots)):
        return p.Remember(kind="routine", said=said, name=given["text"], body=p.in_sequence(body))
    if meaning == "teach_home" or (meaning == "goes_in" and _is_a_kind(given["thing"])):
        return p.Remember(kind="home", said=said, thing=given["thing"], place=given["place"])
    return p.Remember(kind="owner", said=said, thing=given["thing"]) if meaning == "teach_owner" else None


def _forgetting(match: TemplateMatch, vocabulary: Vocabulary) -> p.Forget | None:
    meaning, words = match.meaning, match.slots.get("text", "")
    if meaning == "allow":
        return p.Forget(what="lessons", thing=match.slots["thing"])
    is_known = any(set() < key_words(words) <= key_words(it) for it in vocabulary.taught)
    if meaning.startswith("forget") and (is_known or meaning != "forget_if_known"):  # or it is about the running task
        return p.Forget(what="lessons", words=words, every=meaning.endswith("_all"))
    is_of_schedules = meaning.startswith("unschedule")
    return p.Forget(what="schedules", words=words, every=meaning.endswith("_all")) if is_of_schedules else None


def _is_a_kind(noun: Noun) -> bool:
    return bool(noun.words) and not (noun.determiner or noun.links or noun.count)


def _routine(text: str, slots: Slots) -> Nodes:
    reading = read(text, slots.language, slots.vocabulary, slots.budget)
    if isinstance(reading, Unread) and not reading.is_unclear:
        raise NotUnderstoodError(reading.words, reading.phrase)
    return reading.program.steps if isinstance(reading, ReadRequest) else []


def _small_talk(tokens: list[Token], clauses: list[Clause]) -> Reading:
    social = next((token for token in tokens if token.has("greeting", "thanks", "yes")), None)
    if clauses or not social:
        return Unread("no_request", is_unclear=bool(clauses))
    phrase = "greeting" if social.has("greeting") else "welcome" if social.has("thanks") else "noted"
    return ReadRequest(p.Program(steps=[p.Say(text=[p.Phrase(phrase=phrase)])]))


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
