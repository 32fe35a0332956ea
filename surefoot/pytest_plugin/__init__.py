"""The pytest plugin. Every pytest run imports it, so the rest is imported on first use.

It must load under any pytest. Scenarios are collected and run from pytest 7 on.
"""

from __future__ import annotations  # Older pytests lack some of the types.

from collections.abc import Mapping
from typing import TYPE_CHECKING

import pytest

from surefoot.pytest_plugin.summary import Summary

if TYPE_CHECKING:
    from surefoot.pytest_plugin.fixture import SurefootFixture
    from surefoot.pytest_plugin.runs import Runs

_SUPPORTED = hasattr(pytest, "StashKey")


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("surefoot")
    group.addoption(
        "--surefoot-var", action="append", metavar="NAME=VALUE", help="Set a scenario's variable."
    )
    group.addoption("--surefoot-out", metavar="DIR", help="The folder for the report and traces.")
    group.addoption(
        "--surefoot-observer",
        choices=("dom", "accessibility", "pixels"),
        help="How the screen is read.",
    )
    group.addoption("--surefoot-headed", action="store_true", help="Show the browser.")
    group.addoption(
        "--surefoot-update-baseline", action="store_true", help="Store the pictures of looks_like."
    )


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "surefoot: a test that is a Surefoot scenario file.")
    if not _SUPPORTED:
        return
    from surefoot.pytest_plugin import hooks

    config.pluginmanager.register(hooks)
    if not hasattr(config, "workerinput"):
        config.pluginmanager.register(Summary())


@pytest.fixture
def surefoot_vars() -> Mapping[str, str]:
    """Variables for every scenario. Override it to pass what other fixtures know."""
    return {}


@pytest.fixture
def surefoot(_surefoot_runs: Runs) -> SurefootFixture:
    """Runs scenarios in one shared browser, and fails the test unless they pass."""
    from surefoot.pytest_plugin.fixture import SurefootFixture

    return SurefootFixture(_surefoot_runs)


@pytest.fixture
def _surefoot_runs(
    request: pytest.FixtureRequest,
    surefoot_vars: Mapping[str, str],
    tmp_path_factory: pytest.TempPathFactory,
) -> Runs:
    if not _SUPPORTED:
        pytest.fail(f"Surefoot needs pytest 7 or later, not {pytest.__version__}.", pytrace=False)
    from surefoot.pytest_plugin.failures import without_traceback
    from surefoot.pytest_plugin.hooks import RUNS
    from surefoot.pytest_plugin.runs import Runs
    from surefoot.pytest_plugin.worker import worker_of

    with without_traceback():
        worker = worker_of(request.config, tmp_path_factory.getbasetemp())
    request.node.stash[RUNS] = runs = Runs(worker, request.node, surefoot_vars)
    return runs
