import shlex
import shutil
from pathlib import Path
from typing import Annotated, Any

import typer

from surefoot.cli.variables import Assignments, parse_assignments
from surefoot.core.errors import InputError


def command(
    url: Annotated[
        str,
        typer.Argument(
            metavar="URL",
            help="A page, a program's command line, or a YAML scenario whose steps lead there.",
        ),
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    viewport: Annotated[str | None, typer.Option(metavar="WxH", help="Default: 1280x800.")] = None,
    sign_in_from: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Start from this saved sign-in.")
    ] = None,
    steps: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, help="Run only the scenario's first N steps."),
    ] = None,
    var: Assignments = None,
) -> None:
    """List the targets that a page or a program offers, as steps ready to paste."""
    import asyncio

    from surefoot.agent import snapshot
    from surefoot.cli.terminal import print_error, printable
    from surefoot.runner.snapshot import look_after_steps, look_at
    from surefoot.scenarios.loader import load
    from surefoot.scenarios.writer import template

    keys: dict[str, Any] = {"viewport": viewport} if viewport else {}
    keys |= {"sign_in_from": template(str(sign_in_from))} if sign_in_from else {}
    is_scenario = "://" not in url and url.lower().endswith((".yaml", ".yml"))
    if is_scenario and keys:
        raise InputError("A scenario has its own `viewport` and `sign_in_from`. Set them there.")
    if steps is not None and not is_scenario:
        raise InputError("--steps needs a scenario file in place of the URL.")
    program = None if is_scenario else _program(url)
    start = {"app": list(map(template, program))} if program else {"url": template(url)}
    source = url if is_scenario else {**start, **keys}
    scenario = load(source, parse_assignments(var), steps_optional=True, checks_optional=True)
    status = stopped = None
    if is_scenario or program:
        page, stopped = asyncio.run(look_after_steps(scenario, steps))
    else:
        page, status = asyncio.run(look_at(scenario))
    text = snapshot.as_json(page, status) if as_json else printable(snapshot.as_yaml(page, status))
    typer.echo(text.encode(errors="replace"))
    if stopped:
        print_error(f"This is the screen where step {stopped.number} stopped: {stopped.reason}.")
        raise typer.Exit(1)


def _program(written: str) -> list[str] | None:
    """The command line, if its first word is a program."""
    try:
        words = shlex.split(written)
    except ValueError:
        return None
    is_page = not words or "://" in words[0] or words[0].lower().endswith((".html", ".htm"))
    return words if not is_page and shutil.which(words[0]) else None
