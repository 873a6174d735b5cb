"""Posts alerts to the role's webhook. An alert stays stored until the webhook has taken it."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import ssl
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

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
                asyncio.run(_post(str(url), alert))
                with self._folder.open() as home:
                    home.state.unposted = [other for other in home.state.unposted if other != alert]
        except (OSError, DocumentError) as error:
            log.error("the alert has not reached the webhook: %s", error)
            return False
        return True


async def _post(url: str, alert: Alert) -> None:
    """Raises OSError unless the answer is a success, within `TIMEOUT_SEC` in all. Its body is not read."""
    import httpx2  # slow to load, and most days have no alert

    async def send(client: httpx2.AsyncClient) -> int:
        headers = {"Content-Type": "application/json"}
        async with client, client.stream("POST", url, content=alert.model_dump_json(), headers=headers) as response:
            return response.status_code

    logging.getLogger("httpx2").setLevel(logging.WARNING)  # it logs each URL, and a webhook's is its secret
    try:
        # A redirected POST loses its body, and would still count as delivered.
        tls = ssl.create_default_context()
        client = httpx2.AsyncClient(verify=tls, proxy=_proxy_for(url), trust_env=False, follow_redirects=False)
        status = await asyncio.wait_for(send(client), TIMEOUT_SEC)
    except asyncio.TimeoutError:
        raise OSError(f"no answer within {TIMEOUT_SEC} s") from None
    except (httpx2.HTTPError, httpx2.InvalidURL, ImportError, ValueError) as error:  # the last two: an unusable proxy
        raise OSError(repr(error)) from None
    if not httpx2.codes.is_success(status):
        raise OSError(f"HTTP status {status}")


def _proxy_for(url: str) -> str | None:
    """That of `http_proxy` or `https_proxy`. `all_proxy` is often SOCKS, which would keep every alert from leaving."""
    parts = urlsplit(url)
    proxy = getproxies().get(parts.scheme)
    if not proxy or parts.hostname in ("localhost", "127.0.0.1", "::1") or proxy_bypass(parts.netloc):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"
