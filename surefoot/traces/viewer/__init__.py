"""The pages that show a run and a suite. Each is one file that needs no network."""

import html
from pathlib import Path

from surefoot.traces import layout
from surefoot.traces.files import write_whole
from surefoot.traces.store import read_run


def write_run_page(folder: Path) -> Path:
    result = read_run(folder).result
    page = folder / layout.PAGE
    write_whole(page, f"<!doctype html><pre>{html.escape(result.model_dump_json(indent=2))}</pre>")
    return page
