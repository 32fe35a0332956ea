"""Playwright's list of devices. Only its driver has it, so that is started, once, when needed."""

from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

from surefoot.core.browser_settings import Device
from surefoot.core.geometry import Size


@cache
def devices() -> dict[str, Device]:
    # The blocking API refuses a thread that has an event loop, as the caller's may.
    with ThreadPoolExecutor(1) as pool:
        listed = pool.submit(_ask_playwright).result()
    return {
        name: Device(
            name,
            Size(**it["viewport"]),
            it["device_scale_factor"],
            it["user_agent"],
            touch=it["has_touch"],
            mobile=it["is_mobile"],
        )
        for name, it in listed.items()
    }


def _ask_playwright() -> dict[str, Any]:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        return dict(playwright.devices)
