"""What goes wrong with the next request to a server: armed by a test, or drawn at the seeded rates."""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Collection
from typing import Literal

from pydantic import Field

from planbridge_scene.yaml_file import Settings
from planbridge_sim.options import Options

Kind = Literal["reject", "abort", "hang", "deaf", "hold", "die", "miss", "block", "slip", "partial"]


class Fault(Settings):
    """One injected failure of a server, and when it strikes."""

    kind: Kind
    skip: int = Field(0, ge=0, description="How many requests pass before it strikes.")
    seconds: float = Field(1.0, ge=0, description="For how long a server stays dead.")
    code: int | None = Field(None, ge=-31, le=99999, description="The error code of an abort.")


class Faults:
    """Decides which requests fail. A draw depends only on the seed, the server and the number of the request."""

    def __init__(self, options: Options) -> None:
        self._seed = options.seed
        self._rates: dict[Kind, float] = {
            "reject": options.reject_rate,
            "die": options.death_rate,
            "block": options.block_rate,
            "slip": options.slip_rate,
        }
        self.reset()

    def reset(self) -> None:
        self._armed: dict[str, list[tuple[int, Fault]]] = defaultdict(list)  # with the request that each waits for
        self._requests: dict[str, int] = defaultdict(int)

    def arm(self, server: str, fault: Fault) -> None:
        self._armed[server].append((self._requests[server] + fault.skip, fault))

    def draw(self, server: str, kinds: Collection[Kind], by_chance: bool = True) -> Fault | None:
        """The fault of a server's next request, among the kinds that can strike that request."""
        request = self._requests[server]
        self._requests[server] += 1
        for index, (due, fault) in enumerate(self._armed[server]):
            if due <= request and fault.kind in kinds:
                del self._armed[server][index]
                return fault
        if not by_chance:
            return None
        # Seeded per request, so that the order in which different servers are called changes nothing.
        dice = random.Random(f"{self._seed} {server} {request}")
        return next((Fault(kind=k) for k, rate in self._rates.items() if dice.random() < rate and k in kinds), None)
