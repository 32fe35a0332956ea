"""How a suite is to run, and whether it can. It is asked before anything starts."""

import importlib.util
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from surefoot.agent.drivers.model.preflight import require_model
from surefoot.checks.state.function import FunctionCheck
from surefoot.checks.state.user import UserCheck
from surefoot.core.actions import UseTool
from surefoot.core.errors import InputError, SetupError
from surefoot.core.scenario import Scenario
from surefoot.runner.options import Options
from surefoot.runner.suite.job_files import refuse_heavy
from surefoot.tools.pixels.preflight import refuse_unsuitable

MAX_RUNS = 100_000
MAX_WORKERS = 1024

_ADDRESS = re.compile(r"(?:(?:tcp|tls|wss?)://)?(?:\[[\da-fA-F:.]+\]|[\w.-]+):(\d{1,5})/?")


@dataclass(frozen=True, kw_only=True)
class SuiteOptions:
    run: Options = field(default_factory=Options)
    out: Path | None = None
    resume: bool = False
    repeat: int = 1
    workers: int = 1
    headed: bool = False
    attach: str | None = None
    scheduler: str | None = None


def refuse_impossible(scenarios: Sequence[Scenario], options: SuiteOptions) -> None:
    """Raises InputError, or SetupError for a missing extra."""
    if (runs := len(scenarios) * options.repeat) > MAX_RUNS:
        raise InputError(f"That is {runs:,} runs, and a suite holds {MAX_RUNS:,}. Use --shard.")
    problems = []
    for scenario in scenarios:
        try:
            refuse_unsuitable(scenario, pixels=options.run.observer == "pixels")
            options.run.tools.require(scenario.steps, scenario.secrets)
            if options.scheduler is not None:
                refuse_heavy(scenario)
                _refuse_python(scenario, options.run)
        except InputError as error:
            problems.append(str(error))
    if problems:
        raise InputError("\n".join(dict.fromkeys(problems)))
    require_model(scenarios, options.run.model)
    if options.scheduler is not None:
        _require_dask(options.scheduler)


def _refuse_python(scenario: Scenario, options: Options) -> None:
    """A worker may lack the caller's code, and would not share its state."""
    has_own_check = any(isinstance(it, FunctionCheck | UserCheck) for it in scenario.verify)
    model = options.model
    has_own_model = model.client or model.approve or not isinstance(model.model, str | None)
    if (
        has_own_check
        or has_own_model
        or any(isinstance(it.action, UseTool) for it in scenario.steps)
    ):
        raise InputError(
            f"{scenario.source or scenario.name}: checks, tools and models that are Python objects "
            "cannot go to a Dask worker. Run it without a scheduler."
        )


def _require_dask(address: str) -> None:
    if not (found := _ADDRESS.fullmatch(address)) or not 0 < int(found[1]) < 2**16:
        raise InputError(f'--scheduler is "{address}", but it must be like tcp://HOST:8786.')
    if importlib.util.find_spec("distributed") is None:
        raise SetupError(
            "--scheduler needs the dask extra. Run `pip install '.[dask]'` or "
            "`uv sync --extra dask` in a checkout of Surefoot."
        )
