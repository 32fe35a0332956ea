import asyncio
import shutil

import pytest

import surefoot
from surefoot.tools.browser.install import provide_chromium


@pytest.fixture(scope="session", autouse=True)
def chromium_installed():
    """Browser tests never skip, so get a browser now or say how to."""
    if shutil.which("chromium"):
        return
    try:
        asyncio.run(provide_chromium(print))
    except surefoot.SetupError as error:
        pytest.exit(str(error), returncode=3)
