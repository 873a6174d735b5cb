"""Hands what somebody says to the rules that may understand it."""

from __future__ import annotations

from collections.abc import Callable

from planbridge_butler.reading.wishes import Wish, read_wishes
from planbridge_butler.reading.words import Text
from planbridge_butler.rules import cancelling, care, film, learning, reminders, visitors
from planbridge_butler.state import Awaited, PersonState
from planbridge_butler.turn import ButlerTurn


def hear(
    turn: ButlerTurn, speaker: PersonState, said: Text, labelled: str, wishes: list[tuple[PersonState, Wish]]
) -> None:
    """Wishes for devices are collected, since those of one event are weighed against each other."""
    rules, text = turn.role.rules, said.mended()
    if _takes_an_answer(turn, speaker, text):
        return
    if "visitors" in rules:
        is_visiting = speaker.standing == "stranger" or speaker.awaited == "purpose"
        if is_visiting and visitors.hear(turn, speaker, said, labelled):
            if speaker.standing == "guest" and "learning" in rules:
                learning.learn(turn, speaker, Text(", ".join(it.text for it in text.clauses() if it.has("taste"))))
            return
        if speaker.standing == "family" and visitors.hear_host(turn, said):
            return
    if speaker.standing == "stranger":
        return _refuse(turn, speaker, text)
    if speaker.awaited == "health" and care.take_answer(turn, speaker, text.sentences()[0]):
        text = Text(" ".join(sentence.text for sentence in text.sentences()[1:]) or text.text)
    sentences = text.sentences()
    awaited = speaker.awaited, speaker.awaited_about
    if "reminders" in rules:
        rest = [it for it in sentences if not (it.has("remind") and not reminders.is_whole(turn, it))]
        # "I have a meeting at 3. Remind me." is one request.
        is_spread = len(rest) < len(sentences) or any(map(reminders.is_a_repeat, sentences))
        sentences = [it for it in ([text] if is_spread else sentences) if not _is_about_reminders(turn, speaker, it)]
    if (speaker.awaited, speaker.awaited_about) == awaited:
        speaker.awaited, speaker.awaited_about = None, ""
    for sentence in sentences:
        _hear_sentence(turn, speaker, sentence, wishes)


def _is_about_reminders(turn: ButlerTurn, speaker: PersonState, text: Text) -> bool:
    if speaker.is_unproven and text.has("remind", "reminder"):
        turn.say(speaker, "not_allowed")
        return True
    # "Cancel the one at 8, and remind me at 9" is two requests.
    for cue in text.find_all("remind_to"):
        if text.text[: cue.start()].endswith((", ", " and ", ",")) and cancelling.hear(
            turn, speaker, Text(text.text[: cue.start()])
        ):
            return reminders.hear(turn, speaker, Text(text.text[cue.start() :]))
    return cancelling.hear(turn, speaker, text) or reminders.hear(turn, speaker, text)


def _takes_an_answer(turn: ButlerTurn, speaker: PersonState, text: Text) -> bool:
    """These questions are open for the next words only."""
    takers: dict[Awaited, Callable[[ButlerTurn, PersonState, Text], bool]] = {
        "erasing": learning.take_confirmation,
        "cancelling": cancelling.take_answer,
        "go_on": reminders.take_go_on,
        "amending": reminders.take_amendment,
    }
    if speaker.awaited is None or speaker.awaited not in takers:
        return False
    take, is_open = takers[speaker.awaited], turn.awaits(speaker, speaker.awaited)
    speaker.awaited = None
    return is_open and take(turn, speaker, text)


def _hear_sentence(turn: ButlerTurn, speaker: PersonState, text: Text, wishes: list[tuple[PersonState, Wish]]) -> None:
    rules, room = turn.role.rules, turn.home.room
    if text.has("ask_temperature") and not text.has("liking", "own_record") and room.temperature is not None:
        return turn.say(speaker, "room_temperature", degrees=f"{round(room.temperature, 1):g}")
    if text.has("ask_time") and turn.now.is_dated:
        return turn.say(speaker, "time_of_day", time=f"{turn.now.clock:%H:%M}")
    if learning.about_records(turn, speaker, text):
        return
    if "learning" in rules:
        text = learning.learn(turn, speaker, text)
    if "film" in rules and film.is_wished(text):
        film.suggest(turn, speaker, text)
    if "devices" in rules:
        # An instruction about a device that is not wired up is left to the robot's hands.
        wishes += [(speaker, wish) for wish in read_wishes(text, room) if wish.devices or not turn.is_instruction]
    if text.has("goodbye") and "leaving" in rules and not speaker.said_goodbye and speaker.is_home:
        speaker.said_goodbye = True
        turn.say(speaker, "farewell")


def _refuse(turn: ButlerTurn, stranger: PersonState, text: Text) -> None:
    if text.has("prying") or (text.has("question") and turn.home.history.named_in(text)):
        turn.say(stranger, "private")
    elif text.has("device", "remind", "change_record", "film_wish", "degrees"):
        turn.say(stranger, "not_allowed")
    elif "visitors" in turn.role.rules:
        visitors.meet(turn, stranger)
