import itertools
import sys

import pytest

import surefoot
from surefoot.cli import main
from tests.support.site import Site


@pytest.fixture
def site():
    served = Site()
    yield served
    served.close()


@pytest.fixture
def drive(site, tmp_path):
    """Run steps on the site's page in real Chromium.

    `stored` is the state that must be on the server. A test that is only about the steps gives
    none, and gets a check that the server answers.
    """
    numbers = itertools.count(1)

    def run(steps, stored=None, *, settings=None, **keys):
        scenario = {"url": site.url + "/", "steps": steps, "verify": [site.stored(**stored or {})]}
        if not stored:
            scenario["verify"] = [{"http": f"{site.url}/api/state"}]
        out = tmp_path / f"out-{next(numbers)}"
        return surefoot.run({**scenario, **keys}, out=out, **settings or {})

    return run


@pytest.fixture
def call_main(monkeypatch, capsys):
    """Run the command line in this process. Gives its exit code, stdout and stderr."""

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["surefoot", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            main()
        return ending.value.code, *capsys.readouterr()

    return call
