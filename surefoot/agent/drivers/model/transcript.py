"""What the model did, as steps that can be played again without it."""

from dataclasses import dataclass, replace

from surefoot.core import actions
from surefoot.core.actions import Step
from surefoot.core.results import StepResult
from surefoot.core.targets import Target, targets_in

_NOTHING_CAME_OF_IT = ("no_effect", "not_delivered", "write_refused")


@dataclass(frozen=True, slots=True)
class _Entry:
    step: Step
    field: Target | None
    """The field that it only focused or edited. Setting that field's text makes it needless."""
    exact: bool
    """False if its field did not take the value."""


class Transcript:
    def __init__(self) -> None:
        self.button_is_down = False
        self._entries: list[_Entry] = []
        self._problem: str | None = None
        self._scrolled = self._ends_with_scroll = False
        self._waited = 0.0

    @property
    def steps(self) -> list[Step]:
        return [entry.step for entry in self._entries]

    @property
    def exact_steps(self) -> list[Step]:
        return [entry.step for entry in self._entries if entry.exact]

    @property
    def problem(self) -> str | None:
        """Why the steps would not do what the model did."""
        if not all(entry.exact for entry in self._entries):
            return "a field did not take the value that it was given"
        if self.button_is_down:
            return "it ended with the mouse button down"
        if self._ends_with_scroll:
            return "it ended with a turn of the wheel, which no step stands for"
        return self._problem

    def give_up(self, problem: str) -> None:
        self._problem = self._problem or problem

    def scrolled(self) -> None:
        """A named target is scrolled to by itself. A point is not."""
        self._scrolled = self._ends_with_scroll = True

    def waited(self, seconds: float) -> None:
        """A pause lengthens `within`, in the steps on both sides of it."""
        self._waited += seconds
        if self._entries:
            last = self._entries[-1]
            self._entries[-1] = replace(last, step=_with_longer_wait(last.step, seconds))

    def add(self, step: Step, result: StepResult, field: Target | None = None) -> None:
        """A step that missed is kept if it changed something, since later ones may build on it."""
        action, exact = step.action, True
        if not result.succeeded:
            if not result.history or result.reason_code in _NOTHING_CAME_OF_IT:
                return
            if isinstance(action, actions.UseTool):
                self.give_up(f"the tool {action.name} stopped halfway")
                return
            if result.status != "unconfirmed":
                if any(attempt.writes for attempt in result.history):
                    self.give_up(f"an action failed after it had written ({result.reason_code})")
                return
            exact = not isinstance(action, actions.Type | actions.Select)
            plain = actions.Click(action.target) if isinstance(action, actions.Toggle) else action
            step = replace(step, action=plain, expect=None)
        if self._scrolled and any(target.at for target in targets_in(step)):
            self.give_up("it used a point that has no name, after scrolling")
        if isinstance(action, actions.Type):
            field = action.target
            while field and self._entries and self._entries[-1].field == field:
                self._entries.pop()
        self._entries.append(_Entry(_with_longer_wait(step, self._waited), field, exact))
        self._waited, self._ends_with_scroll = 0.0, False


def _with_longer_wait(step: Step, seconds: float) -> Step:
    return replace(step, within=step.within + round(seconds))
