"""The peer for speed: one Playwright tab that loads each route and takes its screenshot.

    python -m benchmarks.sweep.plain_loop URL ROUTES_JSON OUT

Prints the seconds from a started browser to the last screenshot.
"""

import json
import os
import shutil
import sys
import time
from pathlib import Path

from playwright.sync_api import sync_playwright


def main(url: str, routes: str, out: str) -> None:
    with sync_playwright() as playwright:
        program = os.environ.get("SUREFOOT_BROWSER") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=program)
        started = time.monotonic()
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        for number, route in enumerate(json.loads(Path(routes).read_text())):
            page.goto(url + route["path"])
            if "expect_text" in route:
                page.get_by_text(route["expect_text"]).wait_for()
            page.screenshot(path=Path(out, f"{number}.png"), full_page=True)
        print(time.monotonic() - started)
        browser.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
