"""Operate a user interface and prove that the work got done.

Only the names in `__all__` are public. Each is imported on first use, so that importing the
package is quick and loads neither Playwright nor pydantic.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from surefoot.core.checks import Check
    from surefoot.core.errors import InputError, SetupError, SurefootError
    from surefoot.core.protocols import Actions, Driver, Model, Surface, Tool
    from surefoot.core.results import CheckResult, Result, StepResult
    from surefoot.core.specs import ScenarioSpec
    from surefoot.core.sweep_results import RouteResult, SweepReport
    from surefoot.policies.budgets import Budget
    from surefoot.runner.api import arun, run
    from surefoot.runner.session import AsyncSession, NotPassedError, Session, asession, session
    from surefoot.runner.suite_api import arun_suite, run_suite
    from surefoot.runner.sweep.crawl import asweep, sweep
    from surefoot.runner.sweep.options import SweepOptions
    from surefoot.traces.report import Report

__all__ = [
    "Actions",
    "AsyncSession",
    "Budget",
    "Check",
    "CheckResult",
    "Driver",
    "InputError",
    "Model",
    "NotPassedError",
    "Report",
    "Result",
    "RouteResult",
    "ScenarioSpec",
    "Session",
    "SetupError",
    "StepResult",
    "SurefootError",
    "Surface",
    "SweepOptions",
    "SweepReport",
    "Tool",
    "arun",
    "arun_suite",
    "asession",
    "asweep",
    "run",
    "run_suite",
    "session",
    "sweep",
]

_HOMES = (
    "core.errors",
    "core.checks",
    "core.results",
    "core.sweep_results",
    "policies.budgets",
    "core.specs",
    "core.protocols",
    "runner.sweep.options",
    "runner.api",
    "runner.session",
    "runner.suite_api",
    "runner.sweep.crawl",
)


def __getattr__(name: str) -> Any:
    for home in _HOMES if name in __all__ else ():
        if hasattr(module := import_module(f"surefoot.{home}"), name):
            return getattr(module, name)
    raise AttributeError(f"module 'surefoot' has no attribute {name!r}")
