"""The command line: a thin shell on the runner."""

import importlib
import pkgutil
import sys
import traceback

import typer

from surefoot.cli import commands
from surefoot.cli.terminal import print_error
from surefoot.core.errors import SurefootError

INTERRUPTED = 130


def build_app() -> typer.Typer:
    app = typer.Typer(
        name="surefoot",
        help="Operate a user interface and prove that the work got done.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,  # Pretty tracebacks can print locals, and so secrets.
    )
    app.callback()(lambda: None)
    for module in pkgutil.iter_modules(commands.__path__):
        command = importlib.import_module(f"{commands.__name__}.{module.name}").command
        app.command(module.name)(command)
    return app


def main() -> None:
    try:
        build_app()(prog_name="surefoot")
    except SurefootError as error:
        print_error(str(error))
        sys.exit(error.exit_code)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except Exception:  # A bug of our own. Python's exit code would say that a scenario failed.
        print_error(traceback.format_exc().rstrip())
        sys.exit(SurefootError.exit_code)
