import itertools

import pytest

from surefoot.runner.sweep.crawl import asweep
from surefoot.runner.sweep.options import SweepOptions
from tests.support.pages import Pages


@pytest.fixture
def site():
    with Pages() as pages:
        yield pages


@pytest.fixture
def other_site():
    with Pages() as pages:
        yield pages


@pytest.fixture
def sweep(chromium, site, tmp_path):
    """Sweeps the site, and gives the results by name. The report is left in `sweep.report`."""
    numbers = itertools.count()

    async def run(url=None, **options):
        options = SweepOptions(out=tmp_path / f"out-{next(numbers)}", **options)
        run.report = await asweep(url or site.url, options, chromium=chromium)
        return {result.name: result for result in run.report.results}

    return run
