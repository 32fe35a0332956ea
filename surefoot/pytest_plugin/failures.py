"""How a result, or an error of ours, fails a test."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest

from surefoot.cli.terminal import printable
from surefoot.core.errors import SurefootError
from surefoot.core.results import Result
from surefoot.traces.layout import PAGE
from surefoot.traces.summary import details


def link_to(result: Result) -> str:
    return (Path(result.trace or "") / PAGE).as_uri()


def describe_result(result: Result) -> str:
    verdict = f"{result.verdict}: {result.reason or result.name}"
    return printable("\n".join([verdict, *map(str, details(result)), f"Trace: {link_to(result)}"]))


def require_pass(result: Result, subject: str = "") -> Result:
    __tracebackhide__ = True
    if not result.passed:
        pytest.fail(subject + describe_result(result), pytrace=False)
    return result


@contextmanager
def without_traceback() -> Iterator[None]:
    """Our errors are complete, and a traceback's local values could show a secret."""
    try:
        yield
    except SurefootError as error:
        raise pytest.fail.Exception(printable(str(error)), pytrace=False) from None
