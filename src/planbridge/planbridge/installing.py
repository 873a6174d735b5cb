"""Installs what a command needs, before anything starts and where the progress is seen."""

from __future__ import annotations

import signal
from collections.abc import Iterator
from contextlib import contextmanager

from planbridge.environment.cache import SetupError
from planbridge.errors import CommandError


@contextmanager
def installing() -> Iterator[None]:
    """SIGTERM and SIGHUP act like Ctrl-C meanwhile, so that the installer is ended too."""
    before = {number: signal.signal(number, signal.default_int_handler) for number in (signal.SIGTERM, signal.SIGHUP)}
    try:
        yield
    except (SetupError, OSError) as error:
        raise CommandError(str(error)) from None
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def prepare_models(*names: str | None) -> None:
    """Installs PyTorch and fetches these models, if any is named. Raises CommandError if one cannot be had."""
    if not any(names):
        return
    from planbridge.environment.models import provide_models
    from planbridge_models.hub import ModelError, folder_of

    with installing():
        provide_models()
        try:
            for name in filter(None, names):
                folder_of(name)
        except ModelError as error:
            raise CommandError(str(error)) from None


def prepare_detector(name: str) -> None:
    """PyTorch is installed only for a model that needs it."""
    from planbridge.environment.models import provide_detector, provide_models
    from planbridge_models.hub import ModelError, folder_of
    from planbridge_models.sight.owlvit import is_owlvit

    with installing():
        provide_detector()
        try:
            if not is_owlvit(folder_of(name, "detector")):
                provide_models()
        except ModelError as error:
            raise CommandError(str(error)) from None


def prepare_mcp() -> None:
    """Makes the Model Context Protocol's SDK importable, installing it the first time."""
    from planbridge.environment.mcp_sdk import provide_mcp

    with installing():
        provide_mcp()


def prepare_planner_models() -> None:
    """Prepares the local language model and the detector, if the planner is set to use them."""
    from planbridge_planner.perception import detector_name
    from planbridge_planner.saycan.by_model import local_model_name

    prepare_models(local_model_name(), detector_name())
