"""How much a snapshot of each real app differs from a screenshot of the same moment.

python -m benchmarks.traces.likeness [--out DIR] [django jupyterlab tiddlywiki wagtail]
"""

import argparse
import asyncio
import base64
import io
import os
import secrets
import tempfile
from pathlib import Path
from unittest.mock import patch

from PIL import Image, ImageChops

from benchmarks.speed import timing
from benchmarks.speed.app_scripts import SCRIPTS
from benchmarks.speed.apps import SCENARIOS, free_port
from surefoot.runner.options import Options
from surefoot.runner.run import run_scenario
from surefoot.scenarios.loader import load
from surefoot.tools.app_server import serving
from surefoot.tools.browser.cdp.launcher import Chromium

_NOTICEABLE = 32
"""Of 255, in any colour."""
_AT_FULL_SIZE = """(screen) => {
  const { width } = screen.querySelector("svg").viewBox.baseVal;
  Object.assign(screen.style, { position: "fixed", inset: "0 auto auto 0", width: `${width}px` });
  screen.style.borderRadius = 0;
  screen.querySelector("svg").style.display = "none";
  screen.fit();
}"""


async def enlarged_pair(page):
    """The snapshot and the screenshot of the screen that is enlarged in this viewer."""
    dialog = page.get_by_role("dialog")
    await dialog.get_by_role("button", name="Screenshot").click()
    address = await dialog.locator("image").get_attribute("href")
    await dialog.get_by_role("button", name="Snapshot").click()
    await dialog.locator("iframe[data-drawn]").wait_for()
    await dialog.locator(".screen").evaluate(_AT_FULL_SIZE)
    drawn = await dialog.locator(".screen").screenshot()
    taken = base64.b64decode(address.partition(",")[2])
    await page.keyboard.press("Escape")
    return [Image.open(io.BytesIO(data)).convert("RGB") for data in (drawn, taken)]


def differing_share(drawn, taken):
    red, green, blue = ImageChops.difference(drawn, taken).split()
    counts = ImageChops.lighter(red, ImageChops.lighter(green, blue)).histogram()
    return sum(counts[_NOTICEABLE:]) / (taken.width * taken.height)


async def pairs_of(page, folder):
    """For each moment of the run that has both."""
    await page.set_viewport_size({"width": 1400, "height": 1000})
    await page.goto((folder / "index.html").resolve().as_uri())
    for opener in await page.locator(".cards .enlarge").all():
        await opener.click()
        if await page.get_by_role("button", name="Screenshot").count():
            yield await enlarged_pair(page)
        else:
            await page.keyboard.press("Escape")


async def measure(file, chromium, out):
    folder = out / file.partition("/")[0]
    with tempfile.TemporaryDirectory() as data:
        password = secrets.token_urlsafe()
        given = {"PORT": str(free_port()), "DATA": f"{data}/data", "PASSWORD": password}
        scenario = load(SCENARIOS / file, given)
        with patch.dict(os.environ, PASSWORD=password):
            async with serving([scenario]):
                result = await run_scenario(scenario, chromium, Options(exact_frames=True), folder)
    shares = []
    async with await (await chromium.browser()).new_page() as page:
        async for drawn, taken in pairs_of(page, folder):
            shares.append(differing_share(drawn, taken))
            drawn.save(folder / f"{len(shares)}-snapshot.png")
            taken.save(folder / f"{len(shares)}-screenshot.png")
    median, size = sorted(shares)[len(shares) // 2], (folder / "snapshots.jsonl").stat().st_size
    figures = f"{median:.2%}", f"{max(shares):.2%}", f"{size / 1000:,.0f}"
    return f"`{file}`", result.verdict, len(shares), *figures


async def main(files, out):
    async with Chromium() as chromium:
        rows = [await measure(file, chromium, out) for file in files]
    columns = ("Verdict", "Moments", "Pixels that differ, median", "Worst", "Snapshots, kB")
    timing.print_table(("Scenario", *columns), rows)


if __name__ == "__main__":
    by_app = {file.partition("/")[0]: file for file in SCRIPTS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("apps", nargs="*", default=list(by_app))
    parser.add_argument("--out", type=Path, help="keep the traces and each pair of pictures here")
    options = parser.parse_args()
    if unknown := set(options.apps) - set(by_app):
        parser.error(f"there is no app {unknown.pop()}")
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main([by_app[app] for app in options.apps], options.out or Path(scratch)))
