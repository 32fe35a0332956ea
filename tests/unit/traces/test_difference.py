from dataclasses import replace

import pytest

from surefoot.core.actions import Location
from surefoot.core.page_log import NetworkRequest, PageException
from surefoot.traces.difference import first_difference
from surefoot.traces.last_pass import last_pass
from surefoot.traces.source_lines import read_sources
from surefoot.traces.store import read_run
from tests.support.stored_runs import START, attempt, check, failed_result, result, step, store

STEPS = (step(1, attempt(1, 2)), step(2, attempt(3, 4)))


def saved(url, body="{}", status=200):
    times = {"at": START + 3.1, "input_at": START + 3}
    return NetworkRequest(method="PUT", url=url, status=status, request_body=body, **times)


@pytest.mark.parametrize(
    ("earlier", "now", "is_found"),
    [
        ("out/pay", "out/pay", True),
        ("out/pay", "out/pay-2", True),
        ("traces/2031-01-01-090000/pay", "traces/2031-01-02-090000/pay", True),
        ("one/pay", "other/pay", False),
    ],
)
def test_the_last_pass_is_found_in_the_same_output_folder(tmp_path, earlier, now, is_found):
    store(tmp_path / earlier, result("Pay"))
    store(tmp_path / now, failed_result("Pay"))

    found = last_pass(read_run(store(tmp_path / now, failed_result("Pay"))))

    assert (found is not None and found.result.passed) == is_found


def test_the_pass_of_another_scenario_is_not_compared(tmp_path):
    store(tmp_path / "pay-2", result("Pay 2"))

    assert last_pass(read_run(store(tmp_path / "pay", failed_result("Pay")))) is None


@pytest.mark.parametrize(
    ("log", "where"),
    [
        ([saved("http://b:2/orders/8", '{"at": 1800000009}')], ("the checks", "what was stored")),
        ([saved("http://a:1/orders/7", '{"at": null}')], ("step 2", "what it sent")),
        ([saved("http://a:1/orders/7", status=409)], ("step 2", "its requests")),
        ([PageException(at=START + 1.5, text="TypeError")], ("step 1", "uncaught exceptions")),
    ],
)
def test_the_first_difference_is_not_one_of_ids_times_or_ports(tmp_path, log, where):
    passed = read_run(store(tmp_path / "a", result(steps=STEPS)))
    checks = (check(holds=False, seen="{}"),)
    failed = read_run(store(tmp_path / "b", result(verdict="failed", steps=STEPS, checks=checks)))
    passed = replace(passed, page_log=(saved("http://a:1/orders/7", '{"at": 1800000001}'),))

    found = first_difference(passed, replace(failed, page_log=tuple(log)))

    assert (found.place, found.subject) == where


def test_only_a_step_of_a_list_is_quoted_from_its_file(tmp_path):
    (file := tmp_path / "a.yaml").write_text(
        "{auth: {password: x}}\nsteps:\n  - click: A\n    within: 1\n  - click: B\n"
    )

    found = read_sources([*(Location(str(file), n) for n in (1, 3, 99)), Location("gone", 1)])

    assert found == {f"{file}:3": "- click: A\n  within: 1"}
