"""The console's page at a phone's size, over TLS, in a Chromium whose microphone plays a file."""

import argparse
import asyncio
import json
import re
import shutil
import subprocess
import threading

import numpy as np
import pytest

from planbridge.errors import CommandError
from planbridge.flags import hosting
from planbridge_console.feed import Feed
from planbridge_console.speech import Transcriber

# Again and again, since a loaded computer may lose the link meanwhile.
SPEAK = """async () => {
  const button = document.querySelector("#record"), moment = () => new Promise((go) => setTimeout(go, 50));
  while (true) {
    if (!button.hidden && /^(Talk|Done ([3-9]|\\d\\d) s)$/.test(button.textContent)) button.click();
    await moment();
  }
}"""


def flags(*given):
    hosting.add_arguments(parser := argparse.ArgumentParser(), port=0)
    return parser.parse_args(map(str, given))


def test_a_certificate_that_cannot_be_used_is_named(tmp_path):
    for given, words in [(("--tls-key", "key"), "needs --tls-cert"), (("--tls-cert", tmp_path / "none"), "PEM.*none")]:
        with pytest.raises(CommandError, match=words):
            asyncio.run(hosting.host(flags(*given), Feed(), print, threading.Event()))


@pytest.mark.ci
@pytest.mark.timeout(600)
def test_the_button_sends_the_sound_and_then_its_words(repository, tmp_path, monkeypatch, capsys):
    playwright = pytest.importorskip("playwright.async_api")
    if not ((chromium := shutil.which("chromium")) and shutil.which("openssl")):
        pytest.skip("needs chromium and openssl")
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=robot -keyout key -out cert"
    subprocess.run(["openssl", *request.split()], cwd=tmp_path, check=True)
    monkeypatch.setenv("PLANBRIDGE_CONSOLE_TOKEN", "sesame")
    microphone = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    microphone += [f"--use-file-for-fake-audio-capture={repository / 'docs/audio/blocks.wav'}"]

    def hear(sound):
        (tmp_path / "heard.pcm").write_bytes(sound)
        samples = np.frombuffer(sound, "<i2").astype(float)
        return "Stack the blocks" if len(samples) > 16_000 and samples.std() > 100 else ""

    async def check():
        feed, obeyed, stop = Feed(), asyncio.Queue(), threading.Event()

        async def beat():
            while True:
                feed.tell("bridge", json.dumps({"channel": "bridge", "data": {"is_up": True, "confirmed": []}}))
                await asyncio.sleep(0.2)

        tls = flags("--tls-cert", tmp_path / "cert", "--tls-key", tmp_path / "key")
        hosted = asyncio.create_task(hosting.host(tls, feed, obeyed.put_nowait, stop, Transcriber(hear)))
        beating = asyncio.create_task(beat())
        while not (address := re.search(r"https://\S+", capsys.readouterr().err)):
            assert not hosted.done(), hosted.result()
            await asyncio.sleep(0.05)
        async with playwright.async_playwright() as driver:
            browser = await driver.chromium.launch(executable_path=chromium, args=microphone)
            phone = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "ignore_https_errors": True}
            page = await browser.new_page(**phone)
            page.set_default_timeout(300_000)
            await page.goto(f"{address[0]}#sesame")
            speaking = asyncio.create_task(page.evaluate(SPEAK))
            command = await obeyed.get()
            await page.screenshot(path=tmp_path / "phone.png")
            speaking.cancel()
            assert (command.do, command.text) == ("instruct", "Stack the blocks")
            assert await page.evaluate("() => document.documentElement.scrollWidth") <= 390
        stop.set()
        beating.cancel()
        await hosted

    asyncio.run(check())
