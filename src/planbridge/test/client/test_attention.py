"""Which talk is for the robot, judged on transcripts and their times."""

import numpy as np
import pytest

from planbridge.client.attention import Attention, Meaning
from planbridge.client.listener import MAX_UNHEARD, UtteranceQueue
from planbridge.client.wake_word import WakeWord
from planbridge_bridge.config.hearing import HearingConfig
from planbridge_models.speech.voice_activity import Cut, Utterance
from planbridge_models.speech.whisper import Transcript

QUESTION = "I see two mugs. The red one or the blue one?"
STOP = Meaning.STOP


def utterance(cut=Cut.WHOLE, sec=1.0):
    return Utterance(np.zeros(1, np.float32), cut, sec, 0.6 if cut is Cut.WHOLE else 0)


def hear(attention, text, at, sec=1.0, cut=Cut.WHOLE, is_sure=True):
    """The instruction, STOP or None, for talk that begins `at` a time."""
    talk = utterance(cut, sec)
    meaning, words = attention.judge(talk, Transcript(text, is_sure), at + sec + talk.pause_sec)
    return {Meaning.INSTRUCTION: words, STOP: STOP}.get(meaning)


@pytest.mark.parametrize(
    ("name", "text", "request_"),
    [
        ("Rosie", "Rosy, get the apple.", "get the apple."),
        ("Rosie", "Hey Rozee get the apple", "get the apple"),
        ("Rosie", "Is the door locked, Rosey?", "Is the door locked?"),
        ("Rosie", "Rosie is the door locked?", "is the door locked?"),
        ("Rosie", "Rosie can you get the apple", "can you get the apple"),
        ("Rosie", "See you later. Rosie, get the apple.", "get the apple."),
        ("Rosie", "Рози, принеси яблоко", "принеси яблоко"),
        ("Rosie", "Okay, Rosie!", ""),
        ("Jarvis", "Jervis, a cup of tea.", "a cup of tea."),
        ("TurtleBot", "Turtle bot, go home", "go home"),
        ("小乐", "小乐，把苹果拿来", "把苹果拿来"),
        ("Rosie", "Get the apple.", None),
        ("Rosie", "I asked Rosie to get the apple.", None),
        ("Rosie", "Rosie is slow today.", None),
        ("Rosie", "Rosie's battery is low.", None),
        ("Rosie", "Roses need water.", None),
        ("Max", "Make some tea.", None),
        ("Robot", "Robert, get the apple.", None),
        ("Robot", "The robot can get the apple.", None),
    ],
)
def test_a_call_is_known_however_the_name_is_spelt(name, text, request_):
    assert WakeWord([name]).request_in(text) == request_


def test_the_wake_word_is_the_robots_name_unless_the_file_says_otherwise():
    assert [HearingConfig().names("Rosie"), HearingConfig().names(None)] == [("Rosie",), ("Robot",)]
    assert HearingConfig(wake_words=[]).names("Rosie") == ()
    with pytest.raises(ValueError, match="at least two letters"):
        HearingConfig(wake_words=["?"])


def test_the_name_alone_is_good_for_one_instruction_and_not_for_long():
    attention = Attention(["Rosie"])
    talk = [("Go", 0), ("Rosie?", 5), ("Go", 8), ("Go", 10), ("Rosie!", 20), ("Go", 30)]
    assert [hear(attention, *it) for it in talk] == [None, None, "Go", None, None, None]


@pytest.mark.parametrize(("at", "taken"), [(-2, None), (4.5, "The blue one"), (11, "The blue one"), (14, None)])
def test_an_answer_needs_no_name_for_a_while_after_the_question(at, taken):
    attention = Attention(["Rosie"])
    attention.robot_says(QUESTION, 0)
    assert hear(attention, "The blue one", at) == taken


def test_a_statement_invites_no_answer():
    attention = Attention(["Rosie"])
    attention.robot_says("The apple is in the box.", 0)
    assert hear(attention, "Throw it away", 4) is None


@pytest.mark.parametrize("names", [[], ["Rosie"]])
@pytest.mark.parametrize("echo", ["I see 2 mugs, the red one or the blue one", "Icy tomb. Throw it on the balloon."])
def test_the_robots_question_is_not_its_own_answer_however_it_is_misheard(names, echo):
    attention = Attention(names)
    attention.robot_says(QUESTION, 0)
    assert [hear(attention, echo, 0.3, sec=3.5), hear(attention, "The blue one", 5)] == [None, "The blue one"]


def test_the_end_of_a_question_that_was_split_is_not_its_answer():
    attention = Attention(["Rosie"])
    attention.robot_says("Do you mean the red apple, or the green apple?", 0)
    talk = [("Do you mean the red apple?", 0.2, 1.7), ("The green apple.", 2.6, 1), ("The red apple.", 5, 1)]
    assert [hear(attention, *it) for it in talk] == [None, None, "The red apple."]


def test_an_answer_that_leaves_no_pause_is_parted_from_the_question():
    attention = Attention(["Rosie"])
    attention.robot_says(QUESTION, 0)
    assert hear(attention, f"{QUESTION} The blue one.", 0.3, sec=5) == "The blue one."


def test_without_a_loudspeaker_people_are_still_heard_at_once():
    attention = Attention(["Rosie"])
    attention.robot_says("May I hand you the apple?", 0)
    assert hear(attention, "Yes", 1, sec=0.4) == "Yes"
    assert hear(attention, "Rosie, get the pear too", 2, sec=2) == "get the pear too"


def test_each_sentence_comes_back_once_and_the_robot_does_not_call_itself():
    attention = Attention()
    attention.robot_says("Yes.", 0)
    assert [hear(attention, "yes", 0.2, sec=0.4), hear(attention, "Yes", 2, sec=0.4)] == [None, "Yes"]
    attention = Attention(["Rosie"])
    attention.robot_says("Rosie, at your service.", 0)
    assert hear(attention, "Rosie, add your surface to this.", 0.2, sec=1.8) is None


@pytest.mark.parametrize(
    ("said", "heard", "cut", "meaning"),
    [
        ("", "Stop!", Cut.WHOLE, STOP),
        ("", "Hey Rosie, stop putting the blocks on that plate", Cut.WHOLE, STOP),
        ("", "and then we left. Stop! It was", Cut.EXCERPT, STOP),
        ("", "next to the stop sign", Cut.EXCERPT, None),
        ("", "top of the fridge", Cut.EXCERPT, None),
        (QUESTION, "Stop.", Cut.SHOUT, STOP),
        (QUESTION, "I see two mugs the red stop one or the blue one", Cut.WHOLE, STOP),
        ("I cannot stop the washer.", "I cannot stop the washer.", Cut.WHOLE, None),
        ("I cannot stop the washer.", "I cannot stop the", Cut.EXCERPT, None),
        ("I cannot stop the washer.", "Stop!", Cut.WHOLE, STOP),
        ("I have stopped.", "I can't stop.", Cut.WHOLE, None),
        ("我已经停下了。", "我已经停下了。", Cut.WHOLE, None),
    ],
)
def test_a_stop_needs_no_name_and_no_pause_but_is_not_the_robots_own_word(said, heard, cut, meaning):
    attention = Attention(["Rosie"])
    attention.robot_says(said, 0)
    assert hear(attention, heard, 0.2, sec=2, cut=cut, is_sure=False) is meaning


def test_a_shout_over_the_robot_is_a_stop_if_it_may_well_have_been_one():
    attention = Attention(["Rosie"])
    attention.robot_says(QUESTION, 0)
    shouts = [Transcript("And time!", stop_probability=0.1), Transcript("Sorry.", stop_probability=0.002)]
    assert [attention.judge(utterance(Cut.SHOUT), it, 2)[0] for it in shouts] == [STOP, Meaning.NOTHING]


def test_doubtful_words_excerpts_and_the_rest_of_a_stop_are_no_instructions():
    attention = Attention()
    assert hear(attention, "Get the apple", 0, is_sure=False) is None
    assert hear(attention, "Get the apple", 5, cut=Cut.EXCERPT) is None
    assert hear(attention, "Stop! Get", 10, sec=2, cut=Cut.EXCERPT) is STOP
    assert hear(attention, "Shop, get the apple", 10, sec=3) is None
    assert hear(attention, "Get the apple", 14) == "Get the apple"


def test_an_answer_that_was_not_made_out_can_be_repeated():
    attention = Attention(["Rosie"])
    attention.robot_says(QUESTION, 0)
    assert attention.judge(utterance(), Transcript("Blew on", is_sure=False), 7) == (Meaning.UNCLEAR, "")
    assert hear(attention, "The blue one", 9) == "The blue one"


def test_talk_that_whisper_cannot_keep_up_with_is_not_queued_without_bound():
    backlog = UtteranceQueue()
    kept = [backlog.put(utterance(cut), n) for n in range(50) for cut in (Cut.EXCERPT, Cut.WHOLE)]
    assert kept[0] and not kept[-2]
    left = [(it.cut, n) for it, n in iter(lambda: backlog.take(0), None)]
    assert left == [(Cut.WHOLE, n) for n in range(50 - MAX_UNHEARD, 50)]
