"""Instruct a running bridge and follow the task. Ctrl-C cancels it. Without TEXT it is a conversation.

planbridge say "Put the bread in the fridge"
"""

from __future__ import annotations

import argparse

from planbridge.flags import live_robot, spoken
from planbridge.processes import stop_request

FIND_SEC = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """One source of instructions (text, a recording or live sound), the robot, and who speaks."""
    sources = parser.add_mutually_exclusive_group()
    sources.add_argument("text", nargs="?", metavar="TEXT", help="the instruction (each line of standard input)")
    sources.add_argument("--microphone", action="store_true", help="listen until Ctrl-C, and obey what is said")
    sources.add_argument("--audio-topic", metavar="TOPIC", help="the same for 16-bit mono sound at 16 kHz on a topic")
    spoken.add_arguments(parser, sources)
    live_robot.add_namespace(parser)
    parser.add_argument("--human-id", default="", metavar="NAME", help="who is speaking")


def run(args: argparse.Namespace) -> int:
    """Follows the instructions from the chosen source. For a single one, the exit status tells how it ended."""
    heard = spoken.prepare(args) if args.audio or args.microphone or args.audio_topic else None
    stop = stop_request()
    live_robot.join_the_simulation()

    from planbridge.client.context import ros_context
    from planbridge.client.conversation import converse
    from planbridge.client.instructing import EXIT_STATUS, Instructor
    from planbridge.client.narration import Narration

    with ros_context() as context:
        instructor = Instructor(context, args.namespace, stop, check=lambda: None)
        instructor.find_bridge(FIND_SEC)
        if heard:
            from planbridge.client.audio_input import AudioInput
            from planbridge.client.listener import ListenerSettings
            from planbridge.client.listening import obey_recording, obey_sound

            whisper, samples = heard
            if samples is not None:
                return obey_recording(AudioInput(context, args.namespace), whisper, samples, instructor, args.human_id)
            settings = ListenerSettings(args.namespace, args.audio_topic)
            return obey_sound(context, settings, whisper, instructor, stop, human_id=args.human_id)
        if args.text is None:
            return converse(instructor, args.human_id, stop)
        return EXIT_STATUS[instructor.instruct(args.text, args.human_id, Narration()).status]
