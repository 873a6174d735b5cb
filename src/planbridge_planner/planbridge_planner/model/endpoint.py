"""One request to an OpenAI-compatible chat endpoint."""

from __future__ import annotations

import asyncio
import io
import json
import os
import ssl
from dataclasses import dataclass, field
from http.client import HTTPException, HTTPResponse
from types import SimpleNamespace
from typing import Any
from urllib.parse import urlsplit

from planbridge_models.hub import ModelError

_MAX_RESPONSE_BYTES = 2**20
_MAX_ERROR_BYTES = 400
_MAX_TOKENS = 400
_MAX_TOKENS_WITH_REASONING = 8000


class _RejectedError(ModelError):
    """HTTP status 400 or 422: the server does not take the request as it is."""


@dataclass(frozen=True)
class Endpoint:
    url: str
    name: str = ""
    key: str = field(default="", repr=False)
    timeout_sec: float = 20.0

    @classmethod
    def from_environment(cls) -> Endpoint | None:
        """None if no model is set up. Raises ValueError if it is set up wrongly."""
        url, name, key, timeout = (
            os.environ.get(f"PLANBRIDGE_MODEL_{part}", "").strip() for part in ("URL", "NAME", "KEY", "TIMEOUT_SEC")
        )
        if not url:
            return None
        try:
            parts = urlsplit(url)
            usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and not parts.username
        except ValueError:
            usable = False
        if not usable or len(url.split()) > 1 or not url.isascii():
            raise ValueError("PLANBRIDGE_MODEL_URL must look like http://127.0.0.1:8080/v1, with no password in it")
        if not (key.isascii() and key.isprintable()):
            raise ValueError("PLANBRIDGE_MODEL_KEY must be one line of ASCII")
        if timeout and not (timeout.replace(".", "", 1).isdecimal() and float(timeout) > 0):
            raise ValueError(f"PLANBRIDGE_MODEL_TIMEOUT_SEC must be a number above 0, not {timeout!r}")
        return cls(url, name, key, float(timeout or cls.timeout_sec))

    async def complete(self, messages: list[dict[str, str]], schema: dict[str, Any] | None = None) -> str:
        options: dict[str, Any] = {"temperature": 0, "max_tokens": _MAX_TOKENS}
        if schema:
            form = {"name": "goal", "strict": True, "schema": schema}
            options["response_format"] = {"type": "json_schema", "json_schema": form}
        answer = await self._chat(messages, options)
        try:
            choice = answer["choices"][0]
            content, finish = choice["message"]["content"], choice.get("finish_reason")
        except (LookupError, TypeError):
            raise ModelError("the answer is not a chat completion") from None
        if finish == "length" or not isinstance(content, str):
            raise ModelError("the answer is cut off" if finish == "length" else "the answer has no text")
        return content

    async def _chat(self, messages: list[dict[str, str]], options: dict[str, Any]) -> Any:
        """Servers differ in the options that they take, and name the one that they do not."""
        try:
            return await self.ask("chat/completions", {"messages": messages, **options})
        except _RejectedError as error:
            kept = {name: value for name, value in options.items() if name not in str(error)}
            if "max_tokens" in options and "max_completion_tokens" in str(error):
                kept["max_completion_tokens"] = _MAX_TOKENS_WITH_REASONING
            if kept == options:
                raise
        return await self._chat(messages, kept)

    async def ask(self, route: str, request: dict[str, Any]) -> Any:
        """The answer as JSON, or None if it is not that."""
        try:
            sent = json.dumps({"model": self.name, **request} if self.name else request).encode()
            status, body = await asyncio.wait_for(self._post(route, sent), self.timeout_sec)
        except asyncio.TimeoutError:
            raise ModelError(f"no answer within {self.timeout_sec:g} s") from None
        except (OSError, HTTPException) as error:
            raise ModelError(f"the request failed: {error!r}") from None
        if status in (401, 403):  # the server's own words may quote the key
            raise ModelError(f"HTTP status {status}: check PLANBRIDGE_MODEL_KEY")
        if status != 200:
            said = " ".join(body[:_MAX_ERROR_BYTES].decode(errors="replace").split())
            said = said.replace(self.key, "***") if self.key else said
            raise (_RejectedError if status in (400, 422) else ModelError)(f"HTTP status {status} {said}".strip())
        try:
            return json.loads(body)
        except (ValueError, RecursionError):
            return None

    async def _post(self, route: str, body: bytes) -> tuple[int, bytes]:
        """On asyncio's own streams, so that a new instruction or a shutdown cancels it at once."""
        parts = urlsplit(self.url)
        secure = parts.scheme == "https"
        path = f"{parts.path.rstrip('/').removesuffix('/chat/completions')}/{route}"
        head = [
            f"POST {path}{'?' * bool(parts.query)}{parts.query} HTTP/1.1",
            f"Host: {parts.netloc}",
            "Content-Type: application/json",
            f"Content-Length: {len(body)}",
            "Connection: close",
            "User-Agent: planbridge",
            *([f"Authorization: Bearer {self.key}"] if self.key else []),
        ]
        tls = await asyncio.to_thread(ssl.create_default_context) if secure else None  # it reads many certificates
        reader, writer = await asyncio.open_connection(parts.hostname, parts.port or (443 if secure else 80), ssl=tls)
        try:
            writer.write("\r\n".join([*head, "", ""]).encode() + body)
            received = b""
            while chunk := await reader.read(2**16):
                received += chunk
                if len(received) > _MAX_RESPONSE_BYTES:
                    raise ModelError(f"the answer has more than {_MAX_RESPONSE_BYTES:,} bytes")
        finally:
            writer.transport.abort()
        socket: Any = SimpleNamespace(makefile=lambda mode: io.BytesIO(received))
        response = HTTPResponse(socket)
        response.begin()
        return response.status, response.read()
