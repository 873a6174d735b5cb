"""Give the robot a voice, by espeak-ng.

planbridge voice --topic /speech
"""

from __future__ import annotations

import argparse
import itertools
import sys
from pathlib import Path
from typing import Any

from planbridge.errors import CommandError
from planbridge.processes import stop_request


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The topic to listen to, the voice, and a folder in place of the loudspeaker."""
    parser.add_argument("--topic", default="speech", help="the topic on which the bridge publishes its words (speech)")
    parser.add_argument("--voice", default="", metavar="NAME", help="one of espeak-ng's (by the text's script)")
    parser.add_argument("--output", type=Path, metavar="DIR", help="write 1.wav, 2.wav and so on, and play nothing")


def run(args: argparse.Namespace) -> int:
    """Speaks each message on the topic until Ctrl-C."""
    from rclpy.exceptions import NameValidationException
    from std_msgs.msg import String

    from planbridge.client.context import ClientNode, ros_context
    from planbridge_models.hub import ModelError
    from planbridge_models.speech.voice import Voice

    stop = stop_request()
    files = (file for n in itertools.count(1) if not (file := args.output / f"{n}.wav").exists())

    def speak(message: Any) -> None:
        try:
            if message.data.strip():
                voice.speak(message.data, next(files) if args.output else None)
        except ModelError as error:
            print(f"planbridge voice: {error}", file=sys.stderr)

    with ros_context() as context:
        node = ClientNode("planbridge_voice", context)
        try:
            voice = Voice(args.voice)
            if args.output:
                args.output.mkdir(parents=True, exist_ok=True)
            node.create_subscription(String, args.topic, speak, 10)
        except (ModelError, OSError, NameValidationException) as error:
            raise CommandError(str(error)) from None
        while not stop.is_set():
            node.spin_once()
    return 0
