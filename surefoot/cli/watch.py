"""`--watch` in the terminal."""

import asyncio
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import TextIO, cast

from surefoot.cli import INTERRUPTED
from surefoot.cli.progress import open_console
from surefoot.cli.run_output import Outputs, reporting
from surefoot.cli.safe_stream import SafeStream
from surefoot.cli.signals import Interruption
from surefoot.cli.terminal import print_error
from surefoot.cli.typed_lines import TypedLines
from surefoot.core.errors import SurefootError
from surefoot.runner.suite.watch import SuiteWatcher

_WAITING = "Watching. A save runs its scenarios again, Enter runs all, and Ctrl-C ends."


def watch_and_report(watcher: SuiteWatcher, outputs: Outputs, lines: TypedLines) -> int:
    """Only a signal ends it."""
    interruption, stdout = Interruption(), SafeStream(sys.stdout)
    with (
        interruption.listening(),
        redirect_stdout(cast(TextIO, stdout)),
        redirect_stderr(cast(TextIO, SafeStream(sys.stderr))),
    ):
        interruption.run(_watch(watcher, outputs, lines, stdout))
    return INTERRUPTED


async def _watch(
    watcher: SuiteWatcher, outputs: Outputs, lines: TypedLines, stdout: SafeStream
) -> None:
    console, everything = open_console(stderr=outputs.as_json), True
    async with watcher.running():
        while True:
            try:
                if due := await watcher.next_suite(everything=everything):
                    suite, engine = due
                    with reporting(suite, outputs, stdout) as (progress, _):
                        await suite.run(progress, engine)
                    console.print(_WAITING, style="dim", soft_wrap=True)
            except SurefootError as error:
                print_error(str(error))
                console.print(_WAITING, style="dim", soft_wrap=True)
            everything = await _wants_all(watcher, lines)


async def _wants_all(watcher: SuiteWatcher, lines: TypedLines) -> bool:
    """Wait for a save, or for Enter."""
    saved, typed = asyncio.create_task(watcher.saved()), asyncio.create_task(lines.next())
    try:
        await asyncio.wait([saved, typed], return_when=asyncio.FIRST_COMPLETED)
        if typed.done() and typed.result() is not None:
            return True
        await saved
        return False
    finally:
        saved.cancel()
        typed.cancel()
