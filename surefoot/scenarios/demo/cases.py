"""The demo's scenarios, and how each is meant to end."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from surefoot.core.results import Result, Verdict


@dataclass(frozen=True, slots=True)
class DemoCase:
    file: str
    story: str
    verdict: Verdict
    point: str
    """What must have happened besides the verdict."""
    makes_point: Callable[[Result, Result], bool]
    """Given this case's result and that of the first, flawless one."""

    @property
    def path(self) -> Path:
        return Path(__file__).parent / self.file

    def ended_as_intended(self, result: Result, clean: Result) -> bool:
        return result.verdict == self.verdict and self.makes_point(result, clean)


def _catches(result: Result) -> list[str]:
    return [catch.kind for step in result.steps for catch in step.catches]


def _is_clean(result: Result, _: Result) -> bool:
    return not _catches(result)


def _found_it_elsewhere(result: Result, clean: Result) -> bool:
    """A replay of the clean run's last click would have missed."""
    if not clean.passed:
        return False
    box, old = result.steps[-1].history[-1].box, clean.steps[-1].history[-1].point
    return box is not None and old is not None and not box.contains(old)


def _closed_the_popup(result: Result, _: Result) -> bool:
    return _catches(result) == ["popup"]


def _caught_and_retried(result: Result, _: Result) -> bool:
    return _catches(result) == ["wrong_click"] and result.steps[-1].attempts == 2


def _only_the_state_knew(result: Result, _: Result) -> bool:
    return result.reason_code == "check_false" and all(step.succeeded for step in result.steps)


CASES: Sequence[DemoCase] = (
    DemoCase(
        "clean-pass.yaml",
        "Four steps on a page with no flaw. The database gives the verdict.",
        "passed",
        "with no catch",
        _is_clean,
    ),
    DemoCase(
        "moved-button.yaml",
        "A redesign has moved Save. A replay of coordinates would miss it.",
        "passed",
        "with Save found in a new place",
        _found_it_elsewhere,
    ),
    DemoCase(
        "popup.yaml",
        "A newsletter offer covers the page. It must be closed without subscribing.",
        "passed",
        "with the popup closed",
        _closed_the_popup,
    ),
    DemoCase(
        "wrong-click.yaml",
        "The layout shifts as the pointer arrives, and Delete account takes Save's place.",
        "passed",
        "with a wrong click caught and one retry",
        _caught_and_retried,
    ),
    DemoCase(
        "lost-write.yaml",
        'The page says "Saved", but the server never commits. This one is meant to fail.',
        "failed",
        "by a state check, after every step looked right",
        _only_the_state_knew,
    ),
)
