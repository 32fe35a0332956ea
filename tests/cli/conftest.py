import sys

import pytest

from surefoot.cli import main


@pytest.fixture
def call_main(monkeypatch, capsys):
    """Run the command line in this process. Gives its exit code, stdout and stderr."""

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["surefoot", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            main()
        return ending.value.code, *capsys.readouterr()

    return call
