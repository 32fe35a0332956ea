"""Scenario files as tests. A file is loaded when its test runs, so fixtures can give variables."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from surefoot.cli.terminal import printable
from surefoot.cli.variables import parse_assignments
from surefoot.core.errors import InputError
from surefoot.pytest_plugin.worker import SAVERS
from surefoot.scenarios.files import shortest
from surefoot.scenarios.plans import Plan, plans_of

if TYPE_CHECKING:
    from surefoot.pytest_plugin.runs import Runs


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            plans = plans_of(
                shortest(self.path), parse_assignments(self.config.option.surefoot_var)
            )
        except InputError as error:
            raise self.CollectError(printable(str(error))) from None
        for plan in plans:
            if plan.save_sign_in and not _only_renews(plan):
                self.config.stash.setdefault(SAVERS, {}).setdefault(plan.save_sign_in, plan)
            yield self._test(plan)

    def _test(self, plan: Plan) -> pytest.Item:
        def scenario(_surefoot_runs: "Runs") -> None:
            _surefoot_runs.run_plan(plan)

        name = Path(self.path.stem).stem + (f"[row{plan.row_number}]" if plan.row else "")
        test = ScenarioTest.from_parent(self, name=name, callobj=scenario)
        test.add_marker("surefoot")
        test.extra_keyword_matches.update(plan.tags)
        return test


def _only_renews(plan: Plan) -> bool:
    """Judged as written, since the variables are not known yet."""
    written = plan.document.data
    return Path(str(written.get("sign_in_from"))) == Path(str(written.get("save_sign_in")))


class ScenarioTest(pytest.Function):
    """A function test, since only those get fixtures."""

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
