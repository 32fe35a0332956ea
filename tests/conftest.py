import gc
import sys

import pytest

from surefoot.cli import main
from surefoot.tools.browser.launching import PlaywrightLauncher
from tests.support.concurrent_cases import pytest_pyfunc_call  # noqa: F401 - a hook
from tests.support.site import Site, driver_for


@pytest.fixture
def site():
    served = Site()
    yield served
    served.close()


@pytest.fixture
def drive(site, tmp_path):
    return driver_for(site, tmp_path)


@pytest.fixture
def call_main(monkeypatch, capsys):
    """Run the command line in this process. Gives its exit code, stdout and stderr."""

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["surefoot", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            main()
        return ending.value.code, *capsys.readouterr()

    return call


def pytest_addoption(parser):
    parser.addoption(
        "--firefox", action="store_true", help="Run scenarios and contracts in Firefox."
    )


def pytest_ignore_collect(collection_path, config):
    """These need a Firefox that Playwright can drive. `.ci/firefox` provides one."""
    return (collection_path.name == "firefox" and not config.getoption("firefox")) or None


@pytest.fixture(scope="session", autouse=True)
def _browser_of_the_option(request):
    with pytest.MonkeyPatch.context() as patch:
        if request.config.getoption("firefox"):
            choose = PlaywrightLauncher.for_browser
            patch.setattr(PlaywrightLauncher, "for_browser", lambda it, _: choose(it, "firefox"))
        yield


def pytest_collection_finish():
    """What is imported by now stays to the end, so the garbage collector need not visit it."""
    gc.freeze()
