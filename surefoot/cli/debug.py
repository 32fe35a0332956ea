"""`--debug`: at a step that misses, the user tries steps on the live page."""

from collections.abc import Sequence
from typing import Any

from rich.console import Console

from surefoot.agent.snapshot import as_yaml
from surefoot.cli.progress import open_console, show, show_details
from surefoot.cli.terminal import printable
from surefoot.cli.typed_lines import TypedLines
from surefoot.core.actions import Step
from surefoot.core.errors import InputError
from surefoot.core.protocols import Actions
from surefoot.core.results import StepResult
from surefoot.scenarios.nodes import FormatError
from surefoot.scenarios.yaml_syntax import parse_yaml

_HELP = (
    "Type a step, such as `click: Save`, or one of: look (list the page), retry (this step again), "
    "continue (with the next step), quit (end this run)."
)
_COMMANDS = {
    form: word for word in ("look", "retry", "continue", "quit") for form in (word, word[0])
}


class DebugDriver:
    """A miss stays in the record. No step is marked as the last, which the state could settle
    after the user had worked the page by hand."""

    def __init__(self, lines: TypedLines, *, stderr: bool) -> None:
        self._lines = lines
        self._stderr = stderr

    async def run(self, steps: Sequence[Step], ui: Actions) -> None:
        for step, following in zip(steps, [*steps[1:], None], strict=False):
            result = await ui.act(step, next_step=following)
            if not (result.succeeded or await self._goes_on(step, result, ui)):
                return

    async def _goes_on(self, step: Step, result: StepResult, ui: Actions) -> bool:
        console = open_console(stderr=self._stderr)
        show_details(console, [("Stopped at", str(step.location or f"step {result.number}"))])
        _explain(console, result)
        show(console, _HELP)
        while result.reason_code != "surface_lost":
            console.print("debug> ", end="")
            typed = await self._lines.next()
            try:
                match "quit" if typed is None else _COMMANDS.get(typed, typed):
                    case "quit" | "continue" as command:
                        return command == "continue"
                    case "look":
                        show(console, printable(as_yaml(await ui.snapshot(durable=True))))
                    case "retry":
                        _explain(console, result := await ui.act(step))
                    case text if ":" in text:
                        _explain(console, result := await ui.act(_step_from(text)))
                    case _:
                        show(console, _HELP)
            except InputError as error:
                show(console, printable(str(error)))
        return False


def _step_from(text: str) -> Any:
    """A line of `look`, with its dash, does too."""
    try:
        data = parse_yaml(text)
    except FormatError as error:
        raise InputError(f"In this step {error}") from None
    return data[0] if isinstance(data, list) and len(data) == 1 else data


def _explain(console: Console, result: StepResult) -> None:
    told = {"Reason": result.reason, "Try": result.advice}
    if result.succeeded:
        told = {"Seen": result.seen}
    show_details(console, [(label, text) for label, text in told.items() if text])
