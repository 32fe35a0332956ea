"""A sweep's folder: its pictures, `report.json` and the page that shows them."""

import hashlib
import json
from pathlib import Path
from urllib.parse import unquote

from surefoot.core.sweep_results import SweepReport
from surefoot.traces import layout
from surefoot.traces.files import slug, write_whole
from surefoot.traces.viewer.page import page

PICTURES = "screenshots"


def picture_name(path: str, viewport: str) -> str:
    """A file name for this route alone, whatever its path holds. Baselines are found by it."""
    digest = hashlib.sha256(path.encode(errors="surrogatepass")).hexdigest()[:12]
    words = slug(unquote(path)).encode()[:80].decode(errors="ignore")
    return f"{words or 'index'}-{digest}-{viewport}.png"


def store_picture(out: Path, name: str, png: bytes | None, role: str = "") -> str | None:
    """Gives the file's path from the report."""
    if png is None:
        return None
    file = f"{PICTURES}/{name.removesuffix('.png')}{role and f'.{role}'}.png"
    write_whole(out / file, png)
    return file


def tally(report: SweepReport) -> str:
    routes = "route" if report.total == 1 else "routes"
    return f"{report.total - report.failed} of {report.total} {routes} passed"


def to_json(report: SweepReport) -> str:
    """In ASCII, which any console can print, and which can spell half a surrogate pair."""
    return json.dumps(report.model_dump(), indent=2)


def write_sweep_report(out: Path, report: SweepReport) -> None:
    write_whole(out / layout.REPORT, to_json(report) + "\n")
    content = report.model_dump() | {"verdict": report.verdict, "tally": tally(report)}
    write_whole(out / layout.PAGE, page("sweep", tally(report), content))
