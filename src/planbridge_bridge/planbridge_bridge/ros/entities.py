"""Whatever a node creates from one moment on, so that it can all be destroyed again."""

from __future__ import annotations

from typing import Any

_KINDS = ("timer", "subscription", "publisher", "client", "service", "waitable")


class Entities:
    """Finds a node's new entities in order to destroy them. Plug-ins make their own, so nobody else knows them all."""

    def __init__(self, node: Any) -> None:
        self._node = node
        self._before = {kind: list(getattr(node, f"{kind}s")) for kind in _KINDS}

    def destroy(self) -> None:
        for kind, before in self._before.items():
            for entity in [entity for entity in getattr(self._node, f"{kind}s") if entity not in before]:
                entity.destroy() if kind == "waitable" else getattr(self._node, f"destroy_{kind}")(entity)
