"""Checking and calling a user's tools and driver. Whatever they do ends as an error of ours."""

import asyncio
import re
import traceback
from collections.abc import Awaitable, Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from surefoot.agent.step_log import StepError
from surefoot.core.actions import Step, UseTool
from surefoot.core.clock import spell_duration
from surefoot.core.errors import InputError, SurfaceError
from surefoot.core.protocols import Actions, Tool
from surefoot.core.secrets import Secrets
from surefoot.core.text import excerpt
from surefoot.core.variables import UnboundError, bind
from surefoot.scenarios.models.base import nearest_hint

_NAME = re.compile(r"(?!(?:act|look|computer|browser)$)[A-Za-z0-9_-]{1,64}")
"""What model APIs take, less the names of the model's own tools."""


class ToolSet:
    """The tools of one run, by name. Raises InputError."""

    def __init__(self, tools: Iterable[Tool[Any]] = ()) -> None:
        self._tools: dict[str, Tool[Any]] = {}
        for tool in tools:
            _require_shape(tool)
            if self._tools.setdefault(tool.name, tool) is not tool:
                raise InputError(f'Two tools have the name "{tool.name}".')

    def __iter__(self) -> Iterator[Tool[Any]]:
        return iter(self._tools.values())

    def require(self, steps: Iterable[Step], secrets: Secrets) -> None:
        """Refuse `tool` steps that cannot run. A value with a late variable is checked later."""
        problems = [
            f"{step.location}: {problem}" if step.location else problem
            for step in steps
            if isinstance(step.action, UseTool)
            for problem in self._problems(step.action)
        ]
        if problems:
            raise InputError(secrets.redact("\n".join(problems)))

    async def run(self, call: UseTool, ui: Actions) -> None:
        if problem := next(self._problems(call), None):  # Late variables are filled by now.
            raise StepError("cannot_run", problem.rstrip("."), "Correct the step's arguments.")
        await self._tools[call.name].run(self._arguments(call), ui)

    def _arguments(self, call: UseTool) -> Any:
        return self._tools[call.name].args.model_validate(call.args, extra="forbid")

    def _problems(self, call: UseTool) -> Iterator[str]:
        if call.name not in self._tools:
            hint = "Tools are given from Python, with `tools=`."
            if self._tools:
                hint = nearest_hint(call.name, self._tools, "The tools are")
            yield f'there is no tool "{call.name}". {hint}'
            return
        try:
            self._arguments(call)
        except ValidationError as error:
            for it in error.errors():
                if it["type"] in ("missing", "extra_forbidden") or _is_known(it["input"]):
                    where = ".".join(map(str, ("with", *it["loc"])))
                    yield f"tool {call.name}: {where}: {it['msg'].rstrip('.')}."


def _require_shape(tool: Any) -> None:
    name, args = getattr(tool, "name", None), getattr(tool, "args", None)
    if isinstance(tool, type):
        raise InputError(f"`tools` takes instances: write {tool.__name__}().")
    if not (isinstance(name, str) and _NAME.fullmatch(name)):
        raise InputError(
            f"The name of the tool {type(tool).__name__} must be 1 to 64 letters, digits, _ or -, "
            "and not act, look, computer or browser."
        )
    is_model = isinstance(args, type) and issubclass(args, BaseModel)
    if not (is_model and hasattr(tool, "run") and hasattr(tool, "description")):
        raise InputError(f"The tool {name} needs `description`, `run` and a pydantic model `args`.")


def _is_known(value: Any) -> bool:
    try:
        bind(value, {})
    except UnboundError:
        return False
    return True


async def call_user_code(
    who: str, call: Callable[[], Awaitable[None]], seconds: float, secrets: Secrets
) -> None:
    """Raises StepError if it raises or runs out of time, and SurfaceError."""
    limit = asyncio.timeout(seconds)
    try:
        async with limit:
            await call()
    except (StepError, SurfaceError):
        raise
    except Exception as error:
        if not limit.expired():
            said = excerpt(secrets.redact(f"{type(error).__name__}: {error}"), 300).rstrip(".")
            reason = f"{who} raised {said}{_place_of(error)}"
            raise StepError("cannot_run", reason, f"Correct {who}.") from None
    if limit.expired():  # Also if it caught the cancellation.
        reason = f"{who} used up its budget of {spell_duration(seconds)}"
        raise StepError("budget_spent", reason, "If it is only slow, raise the budget's seconds.")


def _place_of(error: Exception) -> str:
    """The last line outside this package, since the traceback is not kept."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [
        it for it in frames if not Path(it.filename).is_relative_to(Path(__file__).parents[1])
    ]
    return f" at {theirs[-1].filename}:{theirs[-1].lineno}" if theirs else ""
