"""Judging the evidence of a state check. "Could not be read" is never the same as false."""

import json
import shlex
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeAlias, assert_never

from surefoot.checks.json_changes import SideEffects
from surefoot.checks.json_match import (
    ABSENT,
    differences,
    matches,
    relevant,
    show,
    type_hint,
)
from surefoot.core.conditions import describe_condition
from surefoot.core.evidence import (
    NOT_ALLOWED,
    NOT_THERE,
    CheckOutcome,
    CommandCheck,
    CommandOutput,
    Evidence,
    FileCheck,
    FileContent,
    FunctionAnswer,
    FunctionCheck,
    HttpCheck,
    HttpReply,
    Json,
    JsonShape,
    PageCheck,
    ReloadCheck,
    Rows,
    SqlCheck,
    StateCheck,
    StoreCheck,
    Unreadable,
)
from surefoot.core.numbers import printed_number
from surefoot.core.text import excerpt, plain_json, unix_lines
from surefoot.core.urls import hide_password

_ContentCheck: TypeAlias = HttpCheck | FileCheck | CommandCheck

_REDIRECTS = range(300, 400)
_MOST_DIFFERENCES = 5


def judge_store(check: StoreCheck, evidence: Evidence, before: Evidence | None) -> CheckOutcome:
    """`before` is the evidence from before the run, or None when that is what is judged."""
    try:
        return _judge(check, evidence, before)
    except RecursionError:
        return CheckOutcome(None, "the JSON is nested too deeply to compare")


def _judge(check: StoreCheck, evidence: Evidence, before: Evidence | None) -> CheckOutcome:
    match check, evidence:
        case _, Unreadable(cause):
            return CheckOutcome(None, cause)
        case HttpCheck() as http, HttpReply() as reply:
            return _judge_reply(http, reply, before)
        case SqlCheck(rows=expected), Rows(rows):
            return _judge_rows(expected, rows)
        case FileCheck(), FileContent(None):
            return CheckOutcome(False, "there is no such file")
        case FileCheck() as file, FileContent(str(text)):
            return _judge_content(file, text, before, "the file exists")
        case CommandCheck() as command, CommandOutput(0, stdout):
            return _judge_content(command, stdout, before, "it exited with 0")
        case CommandCheck(), CommandOutput(code) if code < 0:
            return CheckOutcome(None, f"it was killed by signal {-code}")
        case CommandCheck(), CommandOutput(code, stdout, stderr):
            last_words = (stderr.strip() or stdout.strip()).splitlines()[-3:]
            said = excerpt(" ".join(last_words), 300)
            return CheckOutcome(False, f"it exited with {code}{said and f': {said}'}")
        case FunctionCheck(), FunctionAnswer(holds, detail):
            return CheckOutcome(holds, detail or f"it returned {holds}")
    return CheckOutcome(None, f"a {check.kind} check cannot be judged by {type(evidence).__name__}")


def _status_fits(check: HttpCheck, status: int) -> bool:
    return 200 <= status < 300 if check.status is None else status == check.status


def _judge_reply(check: HttpCheck, reply: HttpReply, before: Evidence | None) -> CheckOutcome:
    seen = f"the status is {reply.status}"
    if _status_fits(check, reply.status):
        finding = _judge_content(check, reply.body, before, seen)
    elif reply.status in NOT_ALLOWED:
        finding = CheckOutcome(None, f"{seen}: the check was not allowed to read")
    else:
        note = " (a redirect is not followed)" if reply.status in _REDIRECTS else ""
        finding = CheckOutcome(False, f"{seen}, not {check.status or '2xx'}{note}")
    if before is None and finding.holds is False and _hides_the_state(check, reply):
        return CheckOutcome(
            None, finding.seen
        )  # False would let `must_change` pass with no change.
    return finding


def _hides_the_state(check: HttpCheck, reply: HttpReply) -> bool:
    """A sign-in page, a redirect to one, or a server still starting says nothing of the state."""
    if _status_fits(check, reply.status):
        return bool(check.json and reply.body.strip()) and _parse(check, reply.body) is ABSENT
    if reply.status in _REDIRECTS:  # A check of the status alone may be about the sign-in itself.
        return bool(check.json or check.contains) or check.status in NOT_THERE
    return reply.status >= 500


def _judge_rows(
    expected: tuple[tuple[Json, ...], ...], rows: tuple[tuple[Json, ...], ...]
) -> CheckOutcome:
    seen = f"the rows are {show(rows, 300)}" if rows else "there are no rows"
    if len(rows) != len(expected):
        return CheckOutcome(False, f"{seen}: {len(rows)}, not {len(expected)}" if rows else seen)
    wrong = _summary(_row_differences(expected, rows))
    return CheckOutcome(not wrong, wrong or seen)


def _row_differences(
    expected: tuple[tuple[Json, ...], ...], rows: tuple[tuple[Json, ...], ...]
) -> Iterator[str]:
    for number, (wanted, row) in enumerate(zip(expected, rows, strict=True), 1):
        if not matches(list(wanted), list(row)):
            hint = next(filter(None, map(type_hint, wanted, row)), "")
            yield f"row {number} is {show(row)}, not {show(wanted)}{hint}"


def _judge_content(
    check: _ContentCheck, text: str, before: Evidence | None, bare: str
) -> CheckOutcome:
    for part in check.contains:
        if not part.strip():
            return CheckOutcome(False, "the text to look for is empty, which proves nothing")
        if unix_lines(part) not in text:
            content = f'it is "{excerpt(text, 200)}"' if text.strip() else "it is empty"
            return CheckOutcome(False, f'"{excerpt(part)}" is not in the text: {content}')
    found = [f"the text has {_quoted(check.contains)}"] if check.contains else []
    if check.json is None:
        return CheckOutcome(True, found[0] if found else bare)
    finding = _judge_json(check, check.json, text, before)
    return CheckOutcome(finding.holds, "; ".join([finding.seen, *found]))


def _judge_json(
    check: _ContentCheck, shape: JsonShape, text: str, before: Evidence | None
) -> CheckOutcome:
    actual = _parse(check, text)
    if actual is ABSENT:
        return CheckOutcome(False, f'it is not JSON: "{excerpt(text)}"')
    # `nothing_else` alone names no key: the whole document must stay, be it a mapping or not.
    wanted = ABSENT if shape.nothing_else and shape.value == {} else shape.value
    if wanted is not ABSENT and (wrong := _summary(differences(wanted, actual))):
        return CheckOutcome(False, wrong)
    seen = f"the JSON has {show(relevant(shape.value, actual), 300)}"
    if not shape.nothing_else or before is None:
        return CheckOutcome(True, seen)
    earlier = _earlier_json(check, before)
    if isinstance(earlier, Unreadable):
        unknown = f"nothing_else needs the state before the run, when {earlier.cause}"
        return CheckOutcome(None, f"{seen}, but {unknown}")
    if earlier is ABSENT:
        earlier = [] if isinstance(actual, list) else {}
    if changed := _summary(SideEffects(shape.ignore).find(wanted, earlier, actual)):
        return CheckOutcome(False, f"{seen}, but {changed}")
    return CheckOutcome(True, f"{seen}, and nothing else changed")


def _parse(check: _ContentCheck, text: str) -> Json:
    try:
        return json.loads(text, parse_float=printed_number)
    except ValueError:
        pass
    try:
        if isinstance(check, FileCheck):
            return json.loads(plain_json(text), parse_float=printed_number)
    except ValueError:
        pass
    return ABSENT


def _earlier_json(check: _ContentCheck, before: Evidence) -> Json | Unreadable:
    """ABSENT if nothing was stored yet."""
    match before:
        case FileContent(None):
            return ABSENT
        case HttpReply(status) if status in NOT_THERE:
            return ABSENT
        case HttpReply(status) if not 200 <= status < 300:
            return Unreadable(f"the status was {status}")
        case CommandOutput(code) if code:
            return Unreadable(f"it exited with {code}")
        case FileContent(str(text)) | HttpReply(_, text) | CommandOutput(_, text):
            earlier = _parse(check, text)
            return Unreadable("it was not JSON") if earlier is ABSENT and text.strip() else earlier
    return before if isinstance(before, Unreadable) else Unreadable("it was not read")


def _summary(phrases: Iterable[str]) -> str:
    first = list(islice(phrases, _MOST_DIFFERENCES + 1))
    return "; ".join(first[:_MOST_DIFFERENCES] + ["and more"] * (len(first) > _MOST_DIFFERENCES))


def _quoted(parts: Iterable[str]) -> str:
    return " and ".join(f'"{excerpt(part)}"' for part in parts)


def describe_check(check: StateCheck) -> tuple[str, str]:
    """What is read, and what is expected of it."""
    match check:
        case HttpCheck():
            return hide_password(check.url), _expected(check, f"status {check.status or '2xx'}")
        case SqlCheck():
            params = f" with {show(dict(check.params))}" if check.params else ""
            subject = f"{excerpt(check.query, 300)}{params} on {hide_password(check.database)}"
            return subject, f"the rows {show(check.rows, 300)}" if check.rows else "no rows"
        case FileCheck():
            return str(check.path), _expected(check, "the file exists")
        case CommandCheck():
            # Not shell quoting, which would respell a secret so that it is no longer found.
            spelled = (word if shlex.quote(word) == word else f'"{word}"' for word in check.argv)
            return " ".join(spelled), _expected(check, "exit code 0")
        case ReloadCheck():
            subject = hide_password(check.url) if check.url else "the page, loaded again"
            return subject, describe_condition(check.condition)
        case PageCheck():
            return "the screen", describe_condition(check.condition)
        case FunctionCheck():
            function = getattr(check.function, "func", check.function)
            return f"{getattr(function, '__name__', type(function).__name__)}()", "it returns True"
        case _:
            assert_never(check)


def _expected(check: _ContentCheck, bare: str) -> str:
    parts = [bare] if isinstance(check, HttpCheck) and check.status else []
    if shape := check.json:
        others = f" but {', '.join(shape.ignore)}" if shape.ignore else ""
        parts.append(f"JSON with {show(shape.value, 300)}")
        parts += [f"nothing else changed{others}"] * shape.nothing_else
    if check.contains:
        parts.append(f"the text {_quoted(check.contains)}")
    return ", and ".join(parts) or bare
