"""The headers with which a robot opens a session."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from websockets.datastructures import Headers

PATH = "/keepalive"
MODULE = "planning"
MAX_RUNS = 8
_RUNS = re.compile(rf"\(runs((?: [0-9a-f]{{8,32}}){{1,{MAX_RUNS}}})\)")


@dataclass(frozen=True)
class Handshake:
    """`runs` are random names for this start of the robot's program and those before it, the latest first.

    They go in a comment of `User-Agent`, which every client sends and a planner that does not know them ignores.
    """

    robot_id: str
    token: str = field(default="", repr=False)
    model_id: str | None = None
    runs: tuple[str, ...] = ()

    @property
    def user_agent(self) -> str:
        return f"planbridge (runs {' '.join(self.runs)})" if self.runs else "planbridge"

    def headers(self) -> dict[str, str]:
        headers = {"Content-Type": "application/json", "Robot-Id": self.robot_id, "Module": MODULE}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        if self.model_id:
            headers["Model-Id"] = self.model_id
        return headers

    @classmethod
    def read(cls, headers: Headers) -> Handshake:
        """Raises ValueError, naming the header at fault."""

        def one(name: str) -> str:
            values = headers.get_all(name)
            if len(values) > 1:
                raise ValueError(f"the {name} header is given more than once")
            return values[0].strip() if values else ""

        if not 0 < len(robot_id := one("Robot-Id")) <= 128 or not robot_id.isprintable():
            raise ValueError("the Robot-Id header is required, with up to 128 printable characters")
        if one("Module").lower() not in (MODULE, ""):
            raise ValueError(f"the Module header must be '{MODULE}'")
        scheme, _, token = one("Authorization").partition(" ")
        token = token.strip() if scheme.lower() == "bearer" else ""
        runs = _RUNS.search(" ".join(headers.get_all("User-Agent")))
        return cls(robot_id, token, one("Model-Id") or None, tuple(runs[1].split()) if runs else ())
