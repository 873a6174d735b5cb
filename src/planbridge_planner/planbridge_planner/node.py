"""The planner as a ROS 2 node. Its settings are read-only parameters; the token is never one."""

from __future__ import annotations

import asyncio
import logging
import os
import sys
import threading
from dataclasses import fields
from pathlib import Path
from typing import Any

# Before anything imports NumPy. On a busy computer its spinning workers make the tagger a hundred times slower.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import rclpy

from planbridge_planner.server.process import serve_until_signalled
from planbridge_planner.server.settings import PlannerSettings, SettingsError
from planbridge_planner.store.database import StoreError
from planbridge_scene.escapes import inert


class _ToRosLog(logging.Handler):
    def __init__(self, node: Any) -> None:
        super().__init__()
        self._log = node.get_logger()

    def emit(self, record: logging.LogRecord) -> None:
        text = inert(self.format(record))
        # rclpy wants each severity logged from a line of its own.
        if record.levelno >= logging.ERROR:
            self._log.error(text)
        elif record.levelno >= logging.WARNING:
            self._log.warning(text)
        else:
            self._log.info(text)


def _settings(node: Any) -> PlannerSettings:
    descriptor = rclpy.node.ParameterDescriptor(read_only=True, dynamic_typing=True)
    values: dict[str, Any] = {}
    for setting in fields(PlannerSettings):
        default: Any = "" if setting.default is None else setting.default
        value = node.declare_parameter(setting.name, default, descriptor).value
        try:
            values[setting.name] = (Path(value) if value else None) if default == "" else type(default)(value)
        except (TypeError, ValueError):
            raise SettingsError(f"the parameter {setting.name} cannot be {value!r}") from None
    return PlannerSettings(**values)


def main(args: list[str] | None = None) -> int:
    """Serve until a signal comes. Gives the exit status: 2 if the settings or the store cannot be used."""
    rclpy.init(args=args, signal_handler_options=rclpy.SignalHandlerOptions.NO)  # the planner drains on a signal
    node = rclpy.create_node("planner")
    logging.basicConfig(level=logging.INFO, format="%(message)s", handlers=[_ToRosLog(node)])
    executor = rclpy.get_global_executor()
    executor.add_node(node)
    spinning = threading.Thread(target=executor.spin, daemon=True)
    spinning.start()
    try:
        asyncio.run(serve_until_signalled(_settings(node)))
    except (SettingsError, StoreError) as error:
        logging.error("%s", error)
        return 2
    finally:
        executor.shutdown()
        spinning.join(1)
        rclpy.shutdown()
    return 0


if __name__ == "__main__":
    sys.exit(main())
