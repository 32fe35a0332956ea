"""How long a 25-route sweep takes, beside a plain Playwright loop with the same screenshots.

python -m benchmarks.sweep.speed [--pairs 3]
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.sweep.designs import DESIGNS, Page, make_page
from benchmarks.sweep.faults import Served
from benchmarks.sweep.serving import serving

ROUTES = 25
STILL = ("shop", "story", "form")
SITES = (
    ("Static pages, instant server", STILL, 0.0),
    ("Static pages, 150 ms a page", STILL, 0.15),
    ("With polling and late content", tuple(DESIGNS), 0.0),
)


def _timed(*arguments: object) -> tuple[float, str]:
    started = time.monotonic()
    command = [sys.executable, "-m", *map(str, arguments)]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return time.monotonic() - started, printed


def _route(page: Page) -> dict[str, str]:
    """The loop must be told to wait for a late page, or its screenshot would be of "Loading"."""
    return {"path": page.path} | ({"expect_text": page.text} if page.design == "app" else {})


def measure(url: str, pages: list[Page], pairs: int) -> str:
    """Runs the two in turn. Gives medians, with and without starting Python and the browser."""
    rows = []
    for _ in range(pairs):
        with tempfile.TemporaryDirectory() as name:
            routes, out = Path(name, "routes.json"), Path(name, "out")
            routes.write_text(json.dumps(list(map(_route, pages))))
            plain, printed = _timed("benchmarks.sweep.plain_loop", url, routes, name)
            ours, report = _timed(
                "surefoot", "sweep", url, "--routes", routes, "--out", out, "--json"
            )
            inner, plain_inner = json.loads(report)["durationMs"] / 1000, float(printed)
            rows.append((plain_inner, inner, inner / plain_inner, plain, ours, ours / plain))
    medians = (statistics.median(column) for column in zip(*rows, strict=True))
    return "{:.1f} s | {:.1f} s | {:.2f}x | {:.1f} s | {:.1f} s | {:.2f}x".format(*medians)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=3)
    pairs = parser.parse_args().pairs
    print("| Site | Loop | Sweep | Ratio | Loop, cold | Sweep, cold | Ratio, cold |")
    print("|---" * 7 + "|")
    for title, designs, latency in SITES:
        pages = [make_page(designs[n % len(designs)], n, seed=1) for n in range(ROUTES)]
        with serving({page.path: Served(page.html) for page in pages}, latency=latency) as url:
            print(f"| {title} | {measure(url, pages, pairs)} |", flush=True)


if __name__ == "__main__":
    main()
