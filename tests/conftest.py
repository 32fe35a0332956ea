import gc
import sys

import pytest

from surefoot.cli import main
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


def pytest_collection_finish():
    """What is imported by now stays to the end, so the garbage collector need not visit it."""
    gc.freeze()
