"""Posts alerts to the role's webhook. An alert stays stored until the webhook has taken it."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import urllib.request
from http.client import HTTPException
from urllib.parse import urlsplit

from planbridge_butler.documents.folder import ROLE, Folder
from planbridge_butler.documents.loose import DocumentError
from planbridge_butler.state import Alert

TIMEOUT_SEC = 5
RETRY_SEC = (1, 2, 5, 15, 60)

log = logging.getLogger(__name__)


class Webhook:
    """Posts a folder's stored alerts in the background, and tries again until each is taken."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._posting: asyncio.Task[None] | None = None
        self._woken = asyncio.Event()
        self._is_last_try = False

    def wake(self) -> None:
        self._woken.set()
        if self._posting is None or self._posting.done():
            self._posting = asyncio.create_task(self._keep_posting())

    async def finish(self) -> None:
        """What cannot be posted now is posted after the next start."""
        self._is_last_try = True
        if self._posting:
            self._woken.set()
            await self._posting

    async def _keep_posting(self) -> None:
        failures = 0
        while True:
            self._woken.clear()
            is_done = await asyncio.to_thread(self._post_all)
            if not self._woken.is_set():
                if is_done or self._is_last_try:
                    return
                with contextlib.suppress(asyncio.TimeoutError):
                    await asyncio.wait_for(self._woken.wait(), RETRY_SEC[min(failures, len(RETRY_SEC) - 1)])
                failures += 1

    def _post_all(self) -> bool:
        try:
            with self._folder.open() as home:
                url, alerts, fault = home.role.webhook, list(home.state.unposted), home.faults.get(ROLE)
            if alerts and fault and not url:
                raise DocumentError(fault)
            for alert in alerts if url else ():
                _post(str(url), alert)
                with self._folder.open() as home:
                    home.state.unposted = [other for other in home.state.unposted if other != alert]
        except (OSError, HTTPException, DocumentError) as error:
            log.error("the alert has not reached the webhook: %s", error)
            return False
        return True


class _NoRedirect(urllib.request.HTTPRedirectHandler):
    """A redirected POST loses its body, and would still count as delivered."""

    def redirect_request(self, *arguments: object, **options: object) -> None:
        return None


def _post(url: str, alert: Alert) -> None:
    is_local = urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")
    opener = urllib.request.build_opener(_NoRedirect, urllib.request.ProxyHandler({} if is_local else None))
    request = urllib.request.Request(url, alert.model_dump_json().encode(), {"Content-Type": "application/json"})
    opener.open(request, timeout=TIMEOUT_SEC).close()
