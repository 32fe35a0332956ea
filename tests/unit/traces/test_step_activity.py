from surefoot.core.page_log import ConsoleEntry, NetworkRequest, OmittedEntries, UrlChange
from surefoot.core.results import StepResult
from surefoot.traces.step_activity import by_step

STEPS = [
    StepResult(number=1, action="click Save", status="done", started_at=10),
    StepResult(number=2, action="click Close", status="failed", started_at=20),
    StepResult(number=3, action="click Home", status="not_run"),
]


def test_entries_go_to_the_step_that_was_running_and_a_late_write_to_its_input():
    late = NetworkRequest(at=25, input_at=11, method="POST", url="http://app/save")
    poll = NetworkRequest(at=26, method="GET", url="http://app/poll")
    hello = ConsoleEntry(at=2, level="log", text="hello")
    log = [poll, late, hello, UrlChange(at=1, url="http://app/"), OmittedEntries(at=21, count=7)]

    activity = by_step(log, STEPS)

    assert list(activity) == [0, 1, 2]
    assert activity[0].console == (hello,)
    assert activity[1].requests == (late,)
    assert (activity[2].requests, activity[2].omitted) == ((poll,), 7)
    assert {each.url for each in activity.values()} == {"http://app/"}
