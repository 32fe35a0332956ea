"""The files of a stored run. With `core.results`, this is the stored format: add, never change."""

import json
import re
from typing import Any

from surefoot.core import page_log
from surefoot.core.geometry import Size
from surefoot.core.results import Record

FORMAT = 1

JOURNAL = "run.jsonl"
SPANS = "spans.jsonl"
TIMELINE = "timeline.jsonl"
SNAPSHOTS = "snapshots.jsonl"
LAST_PASS = "last-pass.jsonl"
PAGE = "index.html"
REPORT = "report.json"
REPAIR = "repair.diff"
JOBS = "jobs.jsonl"
FRAMES = "frames"
FRAME_FILE = re.compile(r"frames/\d{4,}(?:-[\w-]+)?\.(?:png|jpg)")
PAGE_LOG_LINES: dict[str, type[page_log.PageLogEntry]] = {
    "console": page_log.ConsoleEntry,
    "exception": page_log.PageException,
    "request": page_log.NetworkRequest,
    "urlChange": page_log.UrlChange,
    "omitted": page_log.OmittedEntries,
}


class Header(Record):
    """What is known before the first step, so that a killed run can still say what it was."""

    name: str
    run_id: str
    started_at: float
    source: str | None = None
    url: str | None = None
    plan: tuple[str, ...] = ()
    """The scenario's steps, in words."""


class Frame(Record):
    file: str
    at: float
    viewport: Size
    name: str | None = None
    """Set for a picture that the scenario asked for."""


def json_line(value: Any) -> bytes:
    """Compact UTF-8 JSON. Half a surrogate pair, which a page can produce, becomes "?"."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return text.encode(errors="replace") + b"\n"
