"""Reading a suite's folder, with or without its report."""

import json
from dataclasses import dataclass
from pathlib import Path

from surefoot.core.errors import InputError
from surefoot.core.results import Result
from surefoot.traces import layout
from surefoot.traces.report import Report
from surefoot.traces.store import check_format, damaged, is_run, read_bytes, read_run


@dataclass(frozen=True, slots=True)
class StoredSuite:
    report: Report
    finished: bool
    """False if it has no report, so that runs may be missing, or be from an earlier suite."""


def read_suite(folder: Path) -> StoredSuite:
    if (folder / layout.REPORT).exists():
        return StoredSuite(read_report(folder / layout.REPORT), finished=True)
    results = [_result_in(run) for run in run_folders(folder)]
    if not results:
        raise InputError(
            f"{folder} holds no stored run: it has no {layout.REPORT} and no {layout.JOURNAL}. "
            "Give the folder that `surefoot run` named when it ended."
        )
    results.sort(key=lambda result: result.started_at or 0)
    return StoredSuite(Report.of(results), finished=False)


def read_report(path: Path) -> Report:
    try:
        document = json.loads(read_bytes(path))
        check_format(document, path)
        if "browser" in document:
            page = path.with_name(layout.PAGE)
            raise InputError(f"{path} is a sweep's report, which has no steps. Open {page}.")
        return Report.model_validate(document)
    except (ValueError, RecursionError) as error:
        line = f":{error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise damaged(f"{path}{line}", error) from None


def run_folders(folder: Path) -> list[Path]:
    try:
        return sorted(filter(is_run, folder.iterdir()))
    except OSError as error:
        raise InputError(f"{folder} could not be read ({error.strerror or error}).") from None


def _result_in(folder: Path) -> Result:
    """One run that cannot be read does not hide the others."""
    try:
        result = read_run(folder).result
    except InputError as error:
        result = Result(
            name=folder.name, verdict="error", reason=str(error), reason_code="unreadable_trace"
        )
    return result.model_copy(update={"trace": f"{folder.name}/"})
