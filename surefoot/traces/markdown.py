"""The report as a Markdown summary, for a pull request or a CI job's page."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from surefoot.core.results import Result
from surefoot.core.text import excerpt
from surefoot.traces import summary
from surefoot.traces.files import write_whole
from surefoot.traces.flakiness import COLUMNS, flakiness
from surefoot.traces.report import Report

MOST_ROWS = 100
"""In each section. GitHub refuses a job summary above 1 MiB."""
_MARKUP = re.compile(r"[\\`*_\[\]|~#$@]|:(?=//)|(?<=www)\.", re.IGNORECASE)
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_WORST_FIRST = {"failed": 0, "error": 1, "passed": 2}


def to_markdown(report: Report) -> str:
    results = sorted(report.results, key=lambda result: _WORST_FIRST[result.verdict])
    blocks = [f"## Surefoot: {summary.tally(results)}"]
    if results:
        blocks.append(_table(("Scenario", "Verdict", "Time", "Catches"), list(map(_row, results))))
    if repeats := flakiness(report.results):
        blocks += ["### Repeats", _table(COLUMNS, [row.cells for row in repeats])]
    # Repeats of one scenario often say the very same thing.
    sections = list(dict.fromkeys(filter(None, map(_section, results))))
    blocks += sections[:MOST_ROWS]
    if len(sections) > MOST_ROWS:
        held = summary.count_already_held(results)
        blocks.append(
            f"{len(sections) - MOST_ROWS:,} more have remarks in report.json. "
            f"In all, {summary.counted(held, 'run')} had a check that {summary.ALREADY_HELD}."
        )
    return "\n\n".join(blocks) + "\n"


def write_markdown(path: Path, report: Report) -> None:
    write_whole(path, to_markdown(report))


def _text(text: str) -> str:
    """The text on one line, unable to make a link, a tag, a mention or a table cell."""
    line = _CONTROLS.sub("\ufffd", excerpt(text, 300))
    escaped = _MARKUP.sub(r"\\\g<0>", line)
    return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _row(result: Result) -> tuple[str, ...]:
    caught = sum(len(step.catches) for step in result.steps)
    return result.name, result.verdict, summary.duration(result.duration_ms), str(caught or "")


def _table(columns: Sequence[str], rows: Sequence[Iterable[str]]) -> str:
    lines = [columns, ["---"] * len(columns), *(map(_text, row) for row in rows[:MOST_ROWS])]
    table = "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
    rest = len(rows) - MOST_ROWS
    return table if rest <= 0 else f"{table}\n\n{rest:,} more are in report.json."


def _section(result: Result) -> str | None:
    lines = summary.details(result)
    if result.passed and not lines:
        return None
    parts = (f"### {result.verdict.capitalize()}: {_text(result.name)}", _text(result.reason or ""))
    bullets = "\n".join(f"- **{label}:** {_text(text)}" for label, text in lines)
    return "\n\n".join(filter(None, (*parts, bullets)))
