import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from surefoot.cli.terminal import print_error, printable
from surefoot.core.errors import InputError, SetupError

if TYPE_CHECKING:
    from surefoot.runner.record import Draft


def command(
    url: Annotated[str, typer.Argument(metavar="URL", help="The first page.")],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A new file. Default: recording.yaml.")
    ] = None,
    attach: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="The DevTools address of a running Chromium."),
    ] = None,
) -> None:
    """Turn your clicks and typing into a scenario."""
    from surefoot.cli.signals import Interruption
    from surefoot.runner.record import ScenarioRecorder, claim_file
    from surefoot.scenarios.loader import load
    from surefoot.scenarios.writer import template
    from surefoot.tools.open import open_launcher

    scenario = load({"url": template(url)}, steps_optional=True, checks_optional=True)
    if "@" in (scenario.url or "").partition("//")[2].partition("/")[0]:
        raise InputError(
            "Leave the user and password out of the URL. Sign in when the browser asks, "
            "and add `auth` to the scenario afterwards."
        )
    chromium, interruption = open_launcher(headed=True, attach=attach), Interruption()

    async def listen() -> None:
        async with chromium:
            await recorder.listen(
                lambda: print_error(
                    f"Recording to {file}. Close the window, or press Ctrl-C, to end."
                )
            )

    with interruption.listening():
        file = claim_file(out)
        recorder = ScenarioRecorder(scenario, chromium, file)
        try:
            interruption.run(listen())
        finally:
            draft = recorder.draft()
            _keep(draft, file)
    if not draft.steps:
        print_error("Nothing was recorded, so no file was written.")
        raise typer.Exit(130 if interruption.happened else 1)


def _keep(draft: "Draft", file: Path) -> None:
    from surefoot.traces.files import write_whole
    from surefoot.traces.summary import counted

    if not draft.steps:
        file.unlink(missing_ok=True)
        return
    try:
        write_whole(file, draft.text)
    except SetupError as error:
        typer.echo(printable(draft.text).encode(errors="replace"))
        raise SetupError(f"{error} The recording is on stdout.") from None
    task = "Confirm the check that is proposed" if draft.has_check else "Write a state check"
    secrets = f"Set {' and '.join(draft.secrets)} in the environment. " if draft.secrets else ""
    print_error(f"Wrote {counted(draft.steps, 'step')} to {file}.")
    print_error(f"{task} at its end. {secrets}Then: surefoot run {shlex.quote(str(file))}")
