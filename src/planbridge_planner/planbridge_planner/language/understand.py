"""The way in: one turn of a conversation."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from planbridge_planner.language.parsing.addresses import joined, spelled_out
from planbridge_planner.language.parsing.noun_phrases import Cursor
from planbridge_planner.language.parsing.sentences import Parser
from planbridge_planner.language.parsing.tokens import language_of, tokenize
from planbridge_planner.language.parsing.word_order import in_english_order
from planbridge_planner.language.preferences import read_wishes
from planbridge_planner.language.replies import is_only, read_reply
from planbridge_planner.task.descriptions import NotUnderstoodError
from planbridge_planner.task.grounding.choosing import things_meant
from planbridge_planner.task.grounding.clauses import adopt, interpret
from planbridge_planner.task.grounding.conversation import MAX_REMEMBERED, Conversation, Pending
from planbridge_planner.task.grounding.meaning import Answer, Meaning, Question, Refusal, Situation, Stop, Task
from planbridge_planner.task.grounding.turn import CannotError, DoubtError, Literal, Turn
from planbridge_planner.task.grounding.world import World
from planbridge_planner.words.lexicon import lexicon
from planbridge_planner.words.phrases import say
from planbridge_scene.scene import Scene
from planbridge_scene.taxonomy import name_of

MAX_CHARACTERS = 1000
_MAX_MENTIONS = 4


def understand(text: str, situation: Situation, conversation: Conversation) -> tuple[Meaning, Conversation]:
    """What the person means, and the conversation to pass with their next text."""
    language = language_of(text[:MAX_CHARACTERS], conversation.language)
    pending, proposal = conversation.pending, conversation.proposal
    conversation = conversation.model_copy(update={"language": language, "pending": None, "proposal": ()})
    if len(text) > MAX_CHARACTERS:
        return Refusal(say("too_long", language, limit=MAX_CHARACTERS)), conversation
    turn = Turn(situation, conversation, World(situation))
    cursor, request = _read(text, language, turn.world), Pending(text=text, topic="")
    meaning: Meaning
    try:
        if (pending or proposal) and is_only(cursor, "no"):
            return Answer(turn.say("noted")), conversation
        if pending and (reply := read_reply(turn, replace(cursor), pending)):
            request = pending.model_copy(update={"answers": {**pending.answers, pending.topic: reply}})
            turn = Turn(situation, conversation, turn.world, request.answers)
            cursor = _read(request.text, language_of(request.text, language), turn.world)
        pending = None
        _heed_preference(turn)
        if proposal and is_only(cursor, "yes"):
            meaning = adopt(turn, proposal)
        else:
            meaning = interpret(turn, Parser(replace(cursor)).parse(), {m for t in cursor.tokens for m in t.marks})
    except DoubtError as doubt:
        asked = (pending or request).model_copy(update={"topic": doubt.topic, "options": doubt.options})
        if not _calls_a_halt(cursor):
            return Question(doubt.text), conversation.model_copy(update={"pending": asked})
        meaning = Question(doubt.text)
    except CannotError as cannot:
        meaning = cannot.meaning
    except NotUnderstoodError as error:
        meaning = Refusal(turn.say(error.phrase, words=error.words), not_understood=error.phrase != "only_now")
    except RecursionError:
        meaning = Refusal(turn.say("too_tangled"))
    if not isinstance(meaning, Task) and _calls_a_halt(cursor):
        meaning = Stop(turn.say("stopping"))
    return meaning, _remembering(conversation, turn) if isinstance(meaning, Task | Answer) else conversation


def task_for(literals: Sequence[Literal], situation: Situation, conversation: Conversation) -> Task | Refusal:
    """What a "yes" to a proposal of these facts would come to."""
    turn = Turn(situation, conversation, World(situation))
    try:
        _heed_preference(turn)
        return adopt(turn, literals)
    except (CannotError, NotUnderstoodError) as error:
        return Refusal(str(error))


def prepare() -> None:
    """Load the words now and not at the first text. Raises FileError if a file of PLANBRIDGE_WORDS is faulty."""
    lexicon()
    understand("put the aple away", Situation(Scene({"apple_1": "apple"})), Conversation())


def _heed_preference(turn: Turn) -> None:
    preference = turn.situation.preference[:MAX_CHARACTERS]
    turn.wishes = read_wishes(_read(preference, language_of(preference, "en"), turn.world))
    turn.forbidden |= things_meant(turn, turn.wishes.untouched)


def _calls_a_halt(cursor: Cursor) -> bool:
    """Whatever else was said, stopping must work."""
    return any(token.verb == "stop" for token in cursor.tokens[:2])


def _read(text: str, language: str, world: World) -> Cursor:
    compounds = {name_of(category) for category in world.members}.union(world.own_names)
    text = spelled_out(world.addresses, text) if language == "en" else text
    labels = [*world.members, *world.room_names(), *world.people, *world.own_names]
    tokens = tokenize(text, language, world.category, labels)
    tokens = joined(world.addresses, tokens) if world.addresses else tokens
    return Cursor(in_english_order(tokens, language), language, compounds, {name_of(name) for name in world.people})


def _remembering(conversation: Conversation, turn: Turn) -> Conversation:
    world = World(turn.situation) if turn.stand_ins else turn.world
    origins = {**turn.origins, **{name: world.support[name] for name in turn.stand_ins if name in world.support}}
    memory = {
        "mentions": tuple(tuple(group) for group in turn.mentions[:_MAX_MENTIONS] if len(group) <= MAX_REMEMBERED),
        "stand_ins": tuple(turn.stand_ins[:MAX_REMEMBERED]),
        "origins": dict(list(origins.items())[-MAX_REMEMBERED:]),
        "target": turn.target,
    }
    if turn.mentions and len(turn.mentions[0]) > MAX_REMEMBERED:
        memory["mentions"] = ()  # an older mention must not pass for "them"
    return conversation.model_copy(update=memory)
