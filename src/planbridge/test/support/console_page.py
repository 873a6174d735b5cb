"""A command that serves the console, and its page in Chromium."""

import contextlib
import re
import shutil
import signal
import subprocess
import sys
import threading

import pytest

PLANBRIDGE = [sys.executable, "-m", "planbridge"]


@contextlib.contextmanager
def started(*arguments):
    """Gives the first address that the command names."""
    with subprocess.Popen([*PLANBRIDGE, *map(str, arguments)], stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(found[0] for line in process.stderr if (found := re.search(r"(http|ws)://\S+", line)))
            threading.Thread(target=process.stderr.read, daemon=True).start()
            yield address
        finally:
            process.send_signal(signal.SIGINT)
            process.wait()


@pytest.fixture
def page():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("there is no chromium")
    playwright.expect.set_options(timeout=120_000)
    with playwright.sync_playwright() as driver:
        page, faults, addresses = driver.chromium.launch(executable_path=chromium).new_page(), [], []
        page.set_default_timeout(120_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: addresses.append(request.url))
        page.shows = lambda selector, text: playwright.expect(page.locator(selector)).to_contain_text(text)
        yield page
    assert not faults
    assert all(address.startswith(("http://127.0.0.1", "data:")) for address in addresses)
