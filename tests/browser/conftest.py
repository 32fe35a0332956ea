import pytest_asyncio

from surefoot.tools.browser.cdp.launcher import Chromium
from tests.support.chromium import chromium_installed  # noqa: F401 - a fixture of this tier


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def chromium():
    """One browser for a file's async tests. Mark them `asyncio(loop_scope="module")`."""
    async with Chromium() as started:
        yield started


@pytest_asyncio.fixture(loop_scope="module")
async def blank_page(chromium):
    async with await (await chromium.browser()).new_page() as page:
        yield page
