import json

import pytest

from surefoot.checks.state.command import CommandCheck
from surefoot.checks.state.content import JsonShape
from surefoot.checks.state.file import FileCheck
from surefoot.checks.state.http import HttpCheck
from surefoot.checks.state.sql import SqlCheck
from surefoot.core.evidence import CommandOutput, FileContent, HttpReply, Rows, Unreadable

EARLIER = HttpReply(200, "{}")


def reply(data):
    return HttpReply(200, json.dumps(data))


def judge(expected, actual):
    return HttpCheck(url="u", json=JsonShape(expected)).judge(reply(actual), EARLIER)


@pytest.mark.parametrize(
    ("expected", "actual"),
    [
        ({"a": {"b": 1}}, {"a": {"b": 1.0, "c": 2}, "d": 3}),
        ([{"a": 1}, 2], [{"a": 1, "b": 2}, 2]),
        ({"l": {"has": {"a": 1}}}, {"l": [3, {"a": 1, "b": 2}]}),
        ({"has": 1}, {"has": 1}),
        ({"a": None}, {"a": None}),
        ({}, {}),
        ({"l": {"has": {}}}, {"l": [{"a": 1}, {}]}),
    ],
)
def test_json_that_contains_the_expected_holds(expected, actual):
    assert judge(expected, actual).holds is True


@pytest.mark.parametrize(
    ("expected", "actual", "seen"),
    [
        ({"a": True}, {"a": 1}, "a is 1, not true"),
        ({"a": 0}, {"a": False}, "a is false, not 0"),
        ({"a": True}, {"a": "true"}, 'a is "true", not true (it is text'),
        ({"a": "5"}, {"a": 5}, "${NAME:json}"),
        ({"a": None}, {}, "a is absent, not null"),
        ({"a": {"b": [1, 2]}}, {"a": {"b": [2, 1]}}, "a.b.0 is 2, not 1; a.b.1 is 1, not 2"),
        ({"l": [1]}, {"l": [1, 1]}, "l has a length of 2, not 1"),
        ({"l": []}, {"l": {}}, "l is {}, not []"),
        ({"l": {"has": True}}, {"l": [1]}, "l has no item like true"),
        ({"l": {"has": "a"}}, {"l": "abc"}, 'l is "abc"'),
        ({"a": {}}, {"a": None}, "a is null"),
        ({}, {"a": 1}, 'the JSON is {"a": 1}, not {}'),
        ({"a": [{}]}, {"a": [{"b": 1}]}, 'a.0 is {"b": 1}, not {}'),
        ({"l": {"has": {}}}, {"l": [{"a": 1}]}, "l has no item like {}"),
        ({"id": 2**53 + 1}, {"id": 2**53}, "id is 9007199254740992"),
    ],
)
def test_json_that_differs_says_where(expected, actual, seen):
    outcome = judge(expected, actual)
    assert outcome.holds is False
    assert seen in outcome.seen


def test_a_holding_check_shows_only_the_values_that_it_names():
    assert judge({"dark": True}, {"dark": True, "token": "t"}).seen == 'the JSON has {"dark": true}'


T1, T2, NEW = {"id": 1, "t": "a"}, {"id": 2, "t": "b"}, {"id": 3, "t": "new"}
HAS_NEW = {"l": {"has": {"t": "new"}}}


@pytest.mark.parametrize(
    ("expected", "ignore", "before", "after", "change"),
    [
        ({"a": 2}, (), {"a": 1, "b": 1}, {"a": 2, "b": 1.0}, None),
        ({"a": 2}, (), {"a": 1, "b": 1}, {"a": 2, "b": True}, "b changed from 1 to true"),
        ({"a": 2}, (), {"a": 1, "b": 1}, {"a": 2}, "b changed from 1 to absent"),
        ({"a": 2}, (), {"a": 1}, {"a": 2, "b": None}, "b changed from absent to null"),
        ({"p": {"a": 2}}, (), {"p": {"b": 1}}, {"p": {"a": 2, "b": 2}}, "p.b changed"),
        ({"p": {"a": 2}}, (), {"p": None}, {"p": {"a": 2}}, None),
        ({}, ("at",), {"at": 1, "p": {"at": 1}}, {"at": 2, "p": {"at": 2}}, None),
        ({}, ("p.at",), {"at": 1, "p": {"at": 1}}, {"at": 2, "p": {"at": 2}}, "but at changed"),
        ({}, ("l.*.id",), {"l": [T1]}, {"l": [{**T1, "id": 9}]}, None),
        ({}, (), [T1, T2], {}, "the JSON changed"),
        ({}, (), [T1, T2], [T1], "the JSON changed"),
        ({}, ("id",), [T1], [{**T1, "id": 9}], None),
        ({}, ("window.x",), {"window.x": 1}, {"window.x": 2}, None),
        ({"l": [{"t": "x"}]}, (), {"l": [T1]}, {"l": [{"id": 1, "t": "x"}]}, None),
        ({"l": [{"t": "x"}]}, (), {"l": [T1]}, {"l": [{"id": 9, "t": "x"}]}, "l.0.id changed"),
        ({"l": [{"t": "b"}, {"t": "a"}]}, (), {"l": [T1, T2]}, {"l": [T2, T1]}, None),
        (HAS_NEW, (), {"l": [T1, T2]}, {"l": [T1, NEW, T2]}, None),
        (HAS_NEW, (), {"l": [T1, T2]}, {"l": [T1, {**T2, "t": "new"}]}, None),
        (HAS_NEW, (), {"l": [T1, T2]}, {"l": [T1, NEW]}, "l.1.id changed"),
        (HAS_NEW, (), {"l": [T1, T2]}, {"l": [NEW]}, "other items of l changed"),
        (HAS_NEW, (), {"l": [T1]}, {"l": [T1, NEW, NEW]}, "other items of l changed"),
        (HAS_NEW, (), {"l": [T1]}, {"l": [T2, NEW]}, "other items of l changed"),
    ],
)
def test_nothing_else_finds_each_change_outside_the_expected(
    expected, ignore, before, after, change
):
    check = HttpCheck(url="u", json=JsonShape(expected, nothing_else=True, ignore=ignore))
    outcome = check.judge(reply(after), reply(before))
    assert outcome.holds is (change is None)
    assert (change or "nothing else changed") in outcome.seen


@pytest.mark.parametrize(
    ("before", "holds"),
    [
        (Unreadable("refused"), None),
        (HttpReply(401, '{"a": 1}'), None),
        (HttpReply(200, "<html>"), None),
        (HttpReply(404, '{"error": "none"}'), True),
        (None, True),
    ],
)
def test_nothing_else_needs_to_know_the_state_before(before, holds):
    check = HttpCheck(url="u", json=JsonShape({"a": 1}, nothing_else=True))
    assert check.judge(reply({"a": 1}), before).holds is holds


@pytest.mark.parametrize(("now", "holds"), [({}, True), ([], True), ([1], False), (1, False)])
def test_what_was_not_there_before_the_run_counts_as_empty(now, holds):
    check = HttpCheck(url="u", json=JsonShape({}, nothing_else=True))
    assert check.judge(reply(now), HttpReply(404, "")).holds is holds


@pytest.mark.parametrize(
    ("expected", "status", "holds"),
    [
        (None, 204, True),
        (None, 404, False),
        (None, 302, False),
        (None, 500, False),
        (None, 401, None),
        (None, 403, None),
        (None, 429, None),
        (401, 401, True),
        (404, 200, False),
        (404, 401, None),
    ],
)
def test_a_status_is_true_false_or_unreadable(expected, status, holds):
    check = HttpCheck(url="u", status=expected)
    assert check.judge(HttpReply(status, ""), EARLIER).holds is holds


@pytest.mark.parametrize(
    ("expected", "answer", "held"),
    [
        ({"contains": ("Ann",)}, HttpReply(302, "Ann"), None),
        ({"status": 404}, HttpReply(302, ""), None),
        ({}, HttpReply(503, ""), None),
        ({"json": JsonShape({"a": 1})}, HttpReply(200, "<h1>Sign in</h1>"), None),
        ({"json": JsonShape({"a": 1}), "contains": ("b",)}, HttpReply(200, "<h1>"), None),
        ({"json": JsonShape({"a": 1})}, HttpReply(204, ""), False),
        ({"json": JsonShape({"a": 1})}, HttpReply(404, "<h1>Not found</h1>"), False),
        ({}, HttpReply(302, ""), False),
    ],
)
def test_a_reply_that_hides_the_state_is_not_false_before_the_run(expected, answer, held):
    check = HttpCheck(url="u", **expected)
    assert check.judge(answer, None).holds is held
    assert check.judge(answer, answer).holds is False


SETTING = FileCheck(path="f", json=JsonShape({"url": "a//b"}))
PRINTS = CommandCheck(argv=("x",), contains=("ok", "a\r\nb"))
ROWS = SqlCheck(query="q", database="d", rows=((1, "Ann"), (2, None)))


@pytest.mark.parametrize(
    ("check", "evidence", "holds", "seen"),
    [
        (SETTING, FileContent('// c\n{/* d */ "url": "a//b",}'), True, "a//b"),
        (SETTING, FileContent('{"url": '), False, "not JSON"),
        (SETTING, FileContent("[" * 100_000), None, "too deeply"),
        (SETTING, FileContent(None), False, "no such file"),
        (FileCheck(path="f"), FileContent(""), True, "exists"),
        (FileCheck(path="f", contains=("",)), FileContent("x"), False, "proves nothing"),
        (PRINTS, CommandOutput(0, "ok a\nb", ""), True, '"ok"'),
        (PRINTS, CommandOutput(0, "ok", "a\nb"), False, '"a b" is not in the text'),
        (PRINTS, CommandOutput(3, "ok a\nb", "no such user"), False, "with 3: no such user"),
        (PRINTS, CommandOutput(-9, "", ""), None, "killed by signal 9"),
        (ROWS, Rows(((1.0, "Ann"), (2, None))), True, '[[1.0, "Ann"], [2, null]]'),
        (ROWS, Rows(((2, None), (1, "Ann"))), False, 'row 1 is [2, null], not [1, "Ann"]'),
        (ROWS, Rows(((1, "Ann", 0), (2, None, 0))), False, "row 1 is"),
        (ROWS, Rows(((1, "Ann"),)), False, "1, not 2"),
        (ROWS, Rows(()), False, "no rows"),
    ],
)
def test_each_kind_of_evidence_is_judged_with_what_was_seen(check, evidence, holds, seen):
    outcome = check.judge(evidence, None)
    assert outcome.holds is holds
    assert seen in outcome.seen


@pytest.mark.parametrize(
    "database",
    ["postgresql://ann:hunter2@db/a", "mysql://ann:a/hunter2@x@db/a", "mssql://db/a?PWD=hunter2"],
)
def test_a_description_has_no_database_password(database):
    check = SqlCheck(query="SELECT 1", database=database, rows=())
    subject, expected = check.describe(), check.expected()
    assert "hunter2" not in subject
    assert ("db/a" in subject, expected) == (True, "no rows")
