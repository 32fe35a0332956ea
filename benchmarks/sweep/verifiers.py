"""The verifiers that the labelled set scores. Each sees URLs and routes, and never a label."""

import json
import shlex
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import Protocol

from PIL import Image, ImageChops, ImageDraw, ImageStat
from playwright.sync_api import Page, sync_playwright

from surefoot import SweepOptions, sweep
from surefoot.core.sweep_results import SweepReport
from surefoot.tools.browser.install import find_chromium
from surefoot.traces.sweep_report import picture_name

HERE = Path(__file__).parent
Flagged = dict[str, set[str]]
"""The paths called broken, under the name of each row of the table."""


class Verifier(Protocol):
    def record(self, url: str, routes: Path) -> None:
        """See the site while every page is healthy."""

    def judge(self, url: str, routes: Path) -> Flagged: ...


class Command:
    """Any program. See docs/sweep.md for what it is given and what it must print."""

    def __init__(self, command: str, folder: Path) -> None:
        self._command = command
        self._folder = folder

    def record(self, url: str, routes: Path) -> None:
        self._run("record", url, routes)

    def judge(self, url: str, routes: Path) -> Flagged:
        return {self._command: set(self._run("judge", url, routes).split())}

    def _run(self, phase: str, url: str, routes: Path) -> str:
        argv = [*shlex.split(self._command), phase, url, str(routes), str(self._folder)]
        return subprocess.run(argv, stdout=subprocess.PIPE, text=True, check=True).stdout


class Sweep:
    """Surefoot with default options. The two other diffs get its screenshots and its masks."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        if not (HERE / "node_modules").exists():
            subprocess.run(["npm", "ci", "--silent"], cwd=HERE, check=True)

    def record(self, url: str, routes: Path) -> None:
        report = self._sweep(url, routes, update=True)
        if not report.passed:
            raise SystemExit("\n".join(f"{r.name}: {r.reason}" for r in report.results if r.reason))

    def judge(self, url: str, routes: Path) -> Flagged:
        results = self._sweep(url, routes, update=False).results
        pairs = {
            r.name: self._masked_pair(r.name, r.views[0].screenshot) for r in results if r.views
        }
        return {
            "Surefoot": {r.name for r in results if not r.passed},
            "Surefoot, no baselines": {
                r.name for r in results if any(not c.holds and c.kind != "visual" for c in r.checks)
            },
            "64x64 diff": {path for path, pair in pairs.items() if _coarse_differs(*pair)},
            "pixelmatch": {
                p for p, no in zip(pairs, _pixelmatch(pairs.values()), strict=True) if no
            },
        }

    def _sweep(self, url: str, routes: Path, *, update: bool) -> SweepReport:
        out, baseline = self._folder / "out", self._folder / "baselines"
        shutil.rmtree(out, ignore_errors=True)
        options = SweepOptions(routes=routes, baseline=baseline, update_baseline=update, out=out)
        return sweep(url, options)

    def _masked_pair(self, path: str, screenshot: str) -> tuple[Path, Path]:
        pair = (
            self._folder / "baselines" / picture_name(path, "1280x800"),
            self._folder / "out" / screenshot,
        )
        if not (masks := json.loads(pair[0].with_suffix(".json").read_text())["masks"]):
            return pair
        copies = pair[1].with_suffix(".before.png"), pair[1].with_suffix(".after.png")
        for source, copy in zip(pair, copies, strict=True):
            image = Image.open(source)
            for box in masks:
                corners = box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"]
                ImageDraw.Draw(image).rectangle(corners, "grey")
            image.save(copy, compress_level=1)
        return copies


def _coarse_differs(before: Path, after: Path) -> bool:
    small = (Image.open(path).convert("L").resize((64, 64)) for path in (before, after))
    return ImageStat.Stat(ImageChops.difference(*small)).mean[0] / 255 > 0.02


def _pixelmatch(pairs: Iterable[tuple[Path, Path]]) -> list[bool]:
    asked = json.dumps([list(map(str, pair)) for pair in pairs])
    node = ["node", str(HERE / "pixelmatch.js")]
    return json.loads(subprocess.check_output(node, input=asked, text=True))


class FiveChecks:
    """Status, overflow, text, selector and console errors, read in plain Playwright at `load`."""

    def record(self, url: str, routes: Path) -> None:
        """It keeps no baselines."""

    def judge(self, url: str, routes: Path) -> Flagged:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=find_chromium(playwright))
            page = browser.new_page(viewport={"width": 1280, "height": 800})
            listed = json.loads(routes.read_text())
            return {"Five checks": {r["path"] for r in listed if not self._passes(page, url, r)}}

    def _passes(self, page: Page, url: str, route: dict[str, str]) -> bool:
        status = page.goto(url + route["path"]).status
        overflow = page.evaluate("document.documentElement.scrollWidth - innerWidth")
        shown = route["expect_text"] in page.inner_text("body")
        present = page.locator(route["require"]).count() > 0
        said = page.console_messages(filter="since-navigation")
        errors = [m for m in said if m.type == "error" and "favicon" not in m.location["url"]]
        errors += page.page_errors(filter="since-navigation")
        return status < 400 and overflow <= 1 and shown and present and not errors
