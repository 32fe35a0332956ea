"""The browsers of a local suite. They start while the rest of Surefoot is still being loaded."""

import asyncio
import importlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from surefoot.runner.suite.jobs import Engine
from surefoot.runner.suite.plan import SuiteOptions
from surefoot.tools.open import open_launcher

_NEEDED = (
    "surefoot.runner.suite.local",
    "surefoot.tools.browser.opening",
    "surefoot.tools.state.http",
)


@asynccontextmanager
async def local_engine(
    options: SuiteOptions, *, runs: int, in_browser: int
) -> AsyncIterator[Engine]:
    count = min(options.workers, runs)
    browsers = [open_launcher(headed=options.headed, attach=options.attach) for _ in range(count)]
    try:
        for launcher in browsers[:in_browser]:
            launcher.start_soon()
        for module in _NEEDED:
            await asyncio.to_thread(importlib.import_module, module)
        from surefoot.runner.suite.local import LocalEngine

        yield LocalEngine(browsers, options.run)
    finally:
        await asyncio.gather(*(launcher.close() for launcher in browsers))
