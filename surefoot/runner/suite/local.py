"""Running jobs in this process, each worker with a browser that it reuses."""

import asyncio
import logging
from contextlib import suppress

from surefoot.core.results import Result
from surefoot.runner.options import Options
from surefoot.runner.run import Run
from surefoot.runner.suite.jobs import Job, OnStep, lost
from surefoot.tools.browser.page import BrowserLauncher

_log = logging.getLogger("surefoot")


class LocalEngine:
    """No two runs share a browser at once, so one that must be killed takes no other with it."""

    def __init__(self, browsers: list[BrowserLauncher], options: Options) -> None:
        self.capacity = len(browsers)
        self._idle = browsers[::-1]
        self._options = options

    async def run(self, job: Job, on_step: OnStep) -> Result:
        launcher = self._idle.pop()
        try:
            return await run_job(job, launcher, self._options, on_step)
        finally:
            self._idle.append(launcher)


async def run_job(
    job: Job, launcher: BrowserLauncher, options: Options, on_step: OnStep | None = None
) -> Result:
    """Never raises: a bug of our own in one run must not cost the suite its other results."""
    run = None
    try:
        run = Run(
            job.scenario,
            options,
            job.folder,
            on_step=on_step,
            driver=options.debugger,
            run_id=job.run_id,
        )
        with suppress(asyncio.CancelledError):
            await run.execute(launcher)
    except Exception:
        _log.debug("A run broke.", exc_info=True)
    if run and run.result:
        return run.result
    reason = "Surefoot broke while it stored the run."
    return lost(job.scenario, reason, "internal_error")
