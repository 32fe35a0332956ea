"""The report as JUnit XML, for CI systems."""

import os
import re
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

from surefoot.core.results import Result
from surefoot.traces import summary
from surefoot.traces.files import write_whole
from surefoot.traces.report import Report

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def to_junit(report: Report) -> str:
    verdicts = Counter(result.verdict for result in report.results)
    totals = {
        "name": "surefoot",
        "tests": str(report.total),
        "failures": str(verdicts["failed"]),
        "errors": str(verdicts["error"]),
        "time": _seconds(sum(result.duration_ms for result in report.results)),
    }
    root = ElementTree.Element("testsuites", totals)
    stamp = report.generated_at.removesuffix("Z")
    suite = ElementTree.SubElement(root, "testsuite", totals, skipped="0", timestamp=stamp)
    seen: Counter[tuple[str, str]] = Counter()
    for result in report.results:
        group = _class_name(result.source) if result.source else "surefoot"
        seen[group, result.name] += 1  # CI systems merge cases that have the same name.
        suite.append(_case(result, group, seen[group, result.name]))
    ElementTree.indent(root)
    text = ElementTree.tostring(root, encoding="unicode")
    legal = _NOT_XML.sub(lambda found: found[0].encode("unicode_escape").decode(), text)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{legal}\n'


def write_junit(path: Path, report: Report) -> None:
    write_whole(path, to_junit(report))


def _class_name(source: str) -> str:
    """The file's path, the same however it was given and wherever the project is checked out."""
    path, here = Path(os.path.normpath(source)), Path.cwd()
    return (path.relative_to(here) if path.is_relative_to(here) else path).as_posix()


def _case(result: Result, group: str, repeat: int) -> ElementTree.Element:
    name = result.name if repeat == 1 else f"{result.name} [{repeat}]"
    case = ElementTree.Element(
        "testcase", name=name, classname=group, time=_seconds(result.duration_ms)
    )
    if result.source:
        case.set("file", result.source)
    remarks = [*summary.catches(result)]
    if result.passed:
        remarks += summary.details(result)
    else:
        reason = result.reason or result.verdict
        tag = "failure" if result.verdict == "failed" else "error"
        problem = ElementTree.SubElement(case, tag, message=reason, type=result.reason_code or tag)
        problem.text = "\n".join([reason, *map(str, summary.details(result))])
    if result.trace:
        remarks.append(summary.SummaryLine("Trace", result.trace))
    if remarks:
        ElementTree.SubElement(case, "system-out").text = "\n".join(map(str, remarks))
    return case


def _seconds(milliseconds: int) -> str:
    return f"{milliseconds / 1000:.3f}"
