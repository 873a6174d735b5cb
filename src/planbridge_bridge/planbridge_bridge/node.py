"""The lifecycle node. Configured, it senses; active, it takes the planner's orders."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from rclpy.lifecycle import LifecycleNode, TransitionCallbackReturn

from planbridge_bridge.bridge import Bridge
from planbridge_bridge.config.robot_file import read_config
from planbridge_bridge.errors import ConfigError
from planbridge_bridge.execution.stop_latch import StopLatch
from planbridge_bridge.ros.thread import RosThread
from planbridge_bridge.store.ledger import Ledger
from planbridge_scene.yaml_file import FileError, error_at

SUCCESS, FAILURE = TransitionCallbackReturn.SUCCESS, TransitionCallbackReturn.FAILURE
log = logging.getLogger(__name__)


class BridgeNode(LifecycleNode):
    """The lifecycle node that makes and destroys the `Bridge`.

    A transition's callback runs on the ROS thread, which must go on spinning for goals to be cancelled.

    So what takes time is queued in `changes`, for the event loop to work off in order.
    """

    def __init__(self, ros: RosThread, **options: Any) -> None:
        super().__init__("planbridge", **options)
        self._ros = ros
        self._bridge: Bridge | None = None
        self._is_closing = False
        self._latch = StopLatch(
            self, lambda is_latched: ros.to_asyncio(self._on_stop, is_latched), lambda: ros.to_asyncio(self._on_release)
        )
        self._ledger = Ledger(self)
        if self._latch.engaged:
            self._ledger.stop_all()
        self.changes: asyncio.Queue[Callable[[], Awaitable[None] | None]] = asyncio.Queue()
        self.declare_parameter("config", "")
        self.declare_parameter("planner_url", "")
        self.declare_parameter("record", "")
        self.declare_parameter("autostart", True)

    def on_configure(self, state: Any) -> Any:
        # rclpy swallows what is raised here, so everything is logged first.
        try:
            if self._is_closing:
                raise FileError("the last configuration is still being cleaned up; try again in a moment")
            self._bridge = self._configured()
        except FileError as error:
            log.error("%s", error)
        except Exception:
            log.exception("the bridge could not be configured")
        return SUCCESS if self._bridge else FAILURE

    def on_activate(self, state: Any) -> Any:
        assert self._bridge
        self._queue(self._bridge.activate)
        return SUCCESS

    def on_deactivate(self, state: Any) -> Any:
        assert self._bridge
        self._queue(self._bridge.deactivate)
        return SUCCESS

    def on_cleanup(self, state: Any) -> Any:
        if bridge := self._bridge:
            self._bridge, self._is_closing = None, True
            self._queue(lambda: self._close(bridge))
        return SUCCESS

    on_shutdown = on_error = on_cleanup

    def _LifecycleNodeMixin__on_change_state(self, request: Any, response: Any) -> Any:
        """rclpy raises out of the executor on a transition that is not valid, and never answers."""
        try:
            return super()._LifecycleNodeMixin__on_change_state(request, response)
        except Exception as error:
            log.warning("that lifecycle transition is not possible now: %s", error)
            response.success = False
            return response

    def _configured(self) -> Bridge:
        if not (name := self.get_parameter("config").value):
            raise FileError("set the parameter `config` to the robot's YAML file")
        path = Path(name).expanduser()
        config = read_config(path, self.get_parameter("planner_url").value, self.get_parameter("record").value)
        try:
            return Bridge(self, self._ros, config, self._latch, self._ledger)
        except ConfigError as error:
            raise error_at(path, error.location, str(error)) from None

    def _queue(self, change: Callable[[], Awaitable[None] | None]) -> None:
        self._ros.to_asyncio(self.changes.put_nowait, change)

    async def _close(self, bridge: Bridge) -> None:
        try:
            await bridge.deactivate()
            await self._ros.call(bridge.close)
        finally:
            self._is_closing = False

    def _on_stop(self, is_latched: bool) -> None:
        if self._bridge:
            self._bridge.on_stop(is_latched)
        else:
            self._ledger.stop_all()

    def _on_release(self) -> None:
        self._ledger.holds_programs = False
