"""The headers with which a robot opens a session."""

from __future__ import annotations

from dataclasses import dataclass, field

from websockets.datastructures import Headers

PATH = "/keepalive"
MODULE = "planning"


@dataclass(frozen=True)
class Handshake:
    robot_id: str
    token: str = field(default="", repr=False)
    model_id: str | None = None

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
        return cls(robot_id, token.strip() if scheme.lower() == "bearer" else "", one("Model-Id") or None)
