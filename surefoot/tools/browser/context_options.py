"""A new browser context, as a scenario describes it."""

import time
from typing import Any

from playwright.async_api import Browser, BrowserContext

from surefoot.core.bundles import bundle
from surefoot.core.scenario import Scenario
from surefoot.core.urls import origin_of


async def new_context(browser: Browser, scenario: Scenario) -> BrowserContext:
    context = await browser.new_context(**_options(scenario))
    if start := scenario.browser_settings.clock:
        # Playwright's clock would replace the timers too, by which the hooks follow causes.
        ahead = round((start.timestamp() - time.time()) * 1000)
        await context.add_init_script(f"((clockAheadMs) => {{\n{bundle('clock')}}})({ahead});")
    return context


def _options(scenario: Scenario) -> dict[str, Any]:
    settings, size = scenario.browser_settings, scenario.viewport
    options: dict[str, Any] = {
        "viewport": {"width": size.width, "height": size.height},
        "device_scale_factor": scenario.scale,
        "storage_state": scenario.sign_in_from,
        "locale": settings.locale or "en-US",
        "timezone_id": settings.timezone,
        "color_scheme": settings.color_scheme,
        "ignore_https_errors": settings.ignore_https_errors or None,
        "permissions": [*settings.permissions, *["geolocation"] * bool(settings.geolocation)]
        or None,
        # One could keep a mocked reply, and hand it to a `reload` check as the server's.
        "service_workers": "block" if scenario.mocks else None,
    }
    if (auth := scenario.auth) and scenario.url:
        origin = origin_of(scenario.url)
        options["http_credentials"] = {
            "username": auth.user,
            "password": auth.password,
            "origin": origin,
        }
    if device := settings.device:
        options |= {
            "user_agent": device.user_agent,
            "has_touch": device.touch,
            "is_mobile": device.mobile,
        }
    if place := settings.geolocation:
        options["geolocation"] = {"latitude": place[0], "longitude": place[1]}
    if proxy := settings.proxy:
        given = {
            "username": proxy.user,
            "password": proxy.password,
            "bypass": ",".join(proxy.bypass),
        }
        options["proxy"] = {"server": proxy.server, **{k: v for k, v in given.items() if v}}
    return options
