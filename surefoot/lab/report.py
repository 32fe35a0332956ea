"""The experiment's files: its figures as JSON, and one offline page with charts."""

from collections.abc import Sequence
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path

import jinja2

from surefoot.core.results import Record
from surefoot.lab import wording
from surefoot.lab.scores import Table
from surefoot.traces import layout
from surefoot.traces.files import write_whole


class LabReport(Record):
    format: int = 1
    generated_at: str
    tables: tuple[Table, ...]

    @classmethod
    def of(cls, tables: Sequence[Table]) -> "LabReport":
        now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        return cls(generated_at=now, tables=tuple(tables))

    def to_json(self) -> str:
        return self.model_dump_json(indent=2)


def write_report(out: Path, report: LabReport) -> Path:
    """Gives the page's path. Raises SetupError if the disk refuses."""
    source = (files("surefoot.lab") / "chart.html").read_text("utf-8")
    template = jinja2.Template(source, autoescape=True, undefined=jinja2.StrictUndefined)
    largest_first = sorted(report.tables, key=lambda table: -table.runs)
    write_whole(out / layout.REPORT, report.to_json() + "\n")
    write_whole(out / layout.PAGE, template.render(tables=largest_first, wording=wording))
    return out / layout.PAGE
