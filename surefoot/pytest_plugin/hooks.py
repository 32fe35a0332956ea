"""The hooks that need pytest 7. An older one would refuse to start with them."""

from collections.abc import Generator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from surefoot.pytest_plugin.runs import Runs

RUNS: "pytest.StashKey[Runs]" = pytest.StashKey()
_ENDINGS = (".surefoot.yaml", ".surefoot.yml", ".surefoot.json")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if not file_path.name.lower().endswith(_ENDINGS):
        return None
    from surefoot.pytest_plugin.collection import ScenarioFile

    return ScenarioFile.from_parent(parent, path=file_path)


@pytest.hookimpl(hookwrapper=True)  # `wrapper=True` needs pluggy 1.1, which pytest 7 does not.
def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, Any, None]:
    outcome = yield
    if (runs := item.stash.get(RUNS, None)) and not outcome.excinfo:
        runs.link(outcome.get_result())
