"""Keeping Playwright's abandoned calls off stderr, on the event loops that are ours."""

import asyncio
import logging
from typing import Any

_log = logging.getLogger("surefoot")


def mute_playwright_strays(loop: asyncio.AbstractEventLoop) -> None:
    """When a browser or its driver dies, calls that nobody awaits fail too. The verdict says it."""
    loop.set_exception_handler(_handle)


def _handle(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    error = context.get("exception")
    theirs = type(error).__module__.startswith("playwright.") or "from the driver" in str(error)
    if theirs and "never retrieved" in context["message"]:
        _log.debug("An abandoned browser call failed: %s", error)
    else:
        loop.default_exception_handler(context)
