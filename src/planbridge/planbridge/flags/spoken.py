"""The flags by which `say` and `demo` take an instruction by ear."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from planbridge.errors import CommandError
from planbridge.installing import prepare_models

if TYPE_CHECKING:
    from planbridge_models.speech.audio import Samples
    from planbridge_models.speech.whisper import Whisper

WHISPER = "openai/whisper-base"


def add_arguments(parser: argparse.ArgumentParser, sources: argparse._MutuallyExclusiveGroup) -> None:
    """Adds `--audio` to the exclusive `sources` of an instruction, and the model's flags."""
    sources.add_argument("--audio", type=Path, metavar="FILE", help="a recording of the instruction, up to 30 s")
    add_model(parser)


def add_model(parser: argparse.ArgumentParser) -> None:
    """Adds `--whisper` and `--translate`."""
    parser.add_argument("--whisper", default=WHISPER, metavar="NAME", help=f"the model that hears it ({WHISPER})")
    parser.add_argument("--translate", action="store_true", help="turn what is heard into English")


def prepare(args: argparse.Namespace) -> tuple[Whisper, Samples | None]:
    """The model, and the recording if there is one."""
    from planbridge_models.hub import ModelError
    from planbridge_models.speech.audio import read_audio
    from planbridge_models.speech.whisper import Whisper

    if args.audio and not args.audio.exists():
        raise CommandError(f"there is no file {args.audio}")
    prepare_models(args.whisper)
    try:
        samples = read_audio(args.audio) if args.audio else None
        return Whisper(args.whisper, translate=args.translate), samples
    except (ValueError, ModelError) as error:
        raise CommandError(str(error)) from None
