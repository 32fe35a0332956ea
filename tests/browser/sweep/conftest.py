import itertools

import pytest
import pytest_asyncio

from surefoot.runner.sweep import asweep
from surefoot.runner.sweep_options import SweepOptions
from surefoot.tools.browser.cdp.launcher import Chromium
from tests.support.pages import Pages


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with Chromium() as chromium:
        yield chromium


@pytest.fixture
def site():
    with Pages() as pages:
        yield pages


@pytest.fixture
def other_site():
    with Pages() as pages:
        yield pages


@pytest.fixture
def sweep(browser, site, tmp_path):
    """Sweeps the site, and gives the results by name. The report is left in `sweep.report`."""
    numbers = itertools.count()

    async def run(url=None, **options):
        options = SweepOptions(out=tmp_path / f"out-{next(numbers)}", **options)
        run.report = await asweep(url or site.url, options, chromium=browser)
        return {result.name: result for result in run.report.results}

    return run
