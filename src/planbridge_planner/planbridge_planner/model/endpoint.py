"""One request to an OpenAI-compatible chat endpoint."""

from __future__ import annotations

import asyncio
import importlib
import json
import os
import ssl
from dataclasses import dataclass, field
from functools import cache
from typing import Any
from urllib.parse import urlsplit

from planbridge_models.hub import ModelError

_MAX_RESPONSE_BYTES = 2**20
_MAX_ERROR_BYTES = 400
_MAX_TOKENS = 8000  # thinking counts too, and not every model can be kept from it
# Ollama, LM Studio and OpenAI heed the first, and llama.cpp and vLLM the second.
_NO_THINKING = {"reasoning_effort": "none", "chat_template_kwargs": {"enable_thinking": False}}
_SWITCH = {"": False, "0": False, "1": True}

Message = dict[str, Any]


class _RejectedError(ModelError):
    """HTTP status 400 or 422: the server does not take the request as it is."""


@dataclass(frozen=True)
class Endpoint:
    """The address and settings of a language model's server, from the `PLANBRIDGE_MODEL_*` variables."""

    url: str
    name: str = ""
    key: str = field(default="", repr=False)
    timeout_sec: float = 20.0
    sees_pictures: bool = False

    @classmethod
    def from_environment(cls) -> Endpoint | None:
        """None if no model is set up. Raises ValueError if it is set up wrongly."""
        url, name, key, timeout, pictures = (
            os.environ.get(f"PLANBRIDGE_MODEL_{part}", "").strip()
            for part in ("URL", "NAME", "KEY", "TIMEOUT_SEC", "PICTURES")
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
        if pictures not in _SWITCH:
            raise ValueError(f"PLANBRIDGE_MODEL_PICTURES must be 0 or 1, not {pictures!r}")
        return cls(url, name, key, float(timeout or cls.timeout_sec), _SWITCH[pictures])

    async def complete(self, messages: list[Message], schema: dict[str, Any] | None = None) -> str:
        """The answer, without the model's thinking."""
        options: dict[str, Any] = {"temperature": 0, "max_tokens": _MAX_TOKENS, **_NO_THINKING}
        if schema:  # not `strict`, which allows no optional field
            options["response_format"] = {"type": "json_schema", "json_schema": {"name": "answer", "schema": schema}}
        answer = await self._chat(messages, options)
        try:
            choice = answer["choices"][0]
            content, finish = choice["message"].get("content") or "", choice.get("finish_reason")
            thought = choice["message"].get("reasoning_content") or choice["message"].get("reasoning") or ""
            text, thought = content.rpartition("</think>")[2].strip(), thought.strip()
        except (LookupError, TypeError, AttributeError):
            raise ModelError("the answer is not a chat completion") from None
        if text.startswith("<think>") or (finish == "length" and thought and not text):
            raise ModelError("it used up its tokens on thinking: turn that off in the server, or enlarge its context")
        if finish == "length":
            raise ModelError("the answer is cut off")
        if not text and schema and thought.startswith("{") and thought.endswith("}"):
            return str(thought)  # LM Studio holds the thinking to the schema, and then stops
        if not text:
            raise ModelError("the answer has no text")
        return str(text)

    async def _chat(self, messages: list[Message], options: dict[str, Any]) -> Any:
        """Servers differ in the options that they take, and most name the one that they do not."""
        try:
            return await self.ask("chat/completions", {"messages": messages, **options})
        except _RejectedError as error:
            kept = {name: value for name, value in options.items() if name not in str(error)}
            if "max_tokens" in options and "max_completion_tokens" in str(error):
                kept["max_completion_tokens"] = kept.pop("max_tokens", _MAX_TOKENS)
            if kept == options:  # the limit may be more than the context has room for
                kept = {name: value for name, value in options.items() if name not in (*_NO_THINKING, "max_tokens")}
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
        """With no proxy, redirect or compression. A new instruction or a shutdown cancels it at once."""
        tls = await asyncio.to_thread(_tls_context)
        import httpx2

        parts = urlsplit(self.url)
        url = parts._replace(path=f"{parts.path.rstrip('/').removesuffix('/chat/completions')}/{route}").geturl()
        headers = {"Content-Type": "application/json", "Accept-Encoding": "identity", "User-Agent": "planbridge"}
        headers |= {"Authorization": f"Bearer {self.key}"} if self.key else {}
        received = b""
        try:
            async with (
                httpx2.AsyncClient(verify=tls, trust_env=False, follow_redirects=False, timeout=None) as client,
                client.stream("POST", url, content=body, headers=headers) as response,
            ):
                async for chunk in response.aiter_raw():
                    received += chunk
                    if len(received) > _MAX_RESPONSE_BYTES:
                        raise ModelError(f"the answer has more than {_MAX_RESPONSE_BYTES:,} bytes")
        except (OSError, httpx2.HTTPError, httpx2.InvalidURL) as error:
            raise ModelError(f"the request failed: {error!r}") from None
        return response.status_code, received


@cache
def _tls_context() -> ssl.SSLContext:
    """For a thread: it reads many certificates, and imports the HTTP client, which most planners never need."""
    importlib.import_module("httpx2")
    return ssl.create_default_context()
