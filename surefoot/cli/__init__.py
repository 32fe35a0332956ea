"""The command line: a thin shell on the runner."""

import atexit
import gc
import sys
from typing import TYPE_CHECKING

from surefoot.cli.terminal import print_error
from surefoot.core.errors import SurefootError

if TYPE_CHECKING:
    import typer

INTERRUPTED = 130


def build_app() -> "typer.Typer":
    import importlib
    import pkgutil

    import typer

    from surefoot.cli import commands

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
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=module.name)
        else:
            app.command(module.name)(command)
    return app


def main() -> None:
    atexit.register(gc.freeze)  # A last search for garbage would take as long as a short run.
    try:
        match sys.argv[1:]:
            case ["session", "act", step] if not step.startswith("--"):
                _act(step)
        build_app()(prog_name="surefoot")
    except SurefootError as error:
        print_error(str(error))
        sys.exit(error.exit_code)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except Exception:  # A bug of our own. Python's exit code would say that a scenario failed.
        import traceback

        print_error(traceback.format_exc().rstrip())
        sys.exit(SurefootError.exit_code)


def _act(step: str) -> None:
    """Loading Typer and every command would take longer than most steps do."""
    from surefoot.cli.session_output import exit_with
    from surefoot.shell_session.client import ask

    exit_with(ask("act", step=step))
