"""Session storage in a saved sign-in. Playwright leaves it out, since it belongs to one tab."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from playwright.async_api import BrowserContext, Page, Route
from playwright.async_api import Error as PlaywrightError

from surefoot.core.evidence import Json
from surefoot.core.text import decode_text

_READ = "[origin, Object.entries(sessionStorage).map(([name, value]) => ({name, value}))]"
_WRITE = "(items) => items.forEach(({name, value}) => sessionStorage.setItem(name, value))"
_restored: WeakKeyDictionary[BrowserContext, dict[str, Any]] = WeakKeyDictionary()


async def with_session_storage(state: Json, tabs: Sequence[Page]) -> Json:
    """For each origin, that of the first of these tabs in which it shows."""
    origins = {entry["origin"]: entry for entry in state["origins"]}
    for frame in (frame for tab in tabs for frame in tab.frames if frame.url.startswith("http")):
        with suppress(PlaywrightError):  # A sandboxed frame has none.
            origin, items = await frame.evaluate(_READ)
            if items:
                entry = origins.setdefault(origin, {"origin": origin, "localStorage": []})
                entry.setdefault("sessionStorage", items)
    return {**state, "origins": list(origins.values())}


async def seed_sessions(page: Page) -> None:
    """For a check's tab: what the run started with, and nothing that its page has stored since."""
    if sessions := _restored.get(page.context):
        items = f"{json.dumps(sessions)}[location.origin] ?? []"
        await page.add_init_script(f"try {{ ({_WRITE})({items}) }} catch {{}}")


def _stored_sessions(path: Path | None) -> dict[str, Any]:
    """By origin. The file has been checked already."""
    origins = json.loads(decode_text(path.read_bytes())).get("origins", []) if path else []
    return {it["origin"]: it["sessionStorage"] for it in origins if it.get("sessionStorage")}


async def restore_sessions(page: Page, sign_in: Path | None) -> None:
    """Once, in an empty tab, so that a page which signs out stays signed out. Nothing is sent."""

    async def blank(route: Route) -> None:
        await route.fulfill(content_type="text/html", body='<link rel="icon" href="data:,">')

    sessions = _restored[page.context] = _stored_sessions(sign_in)
    for origin, items in sessions.items():
        await page.route("**/*", blank)
        await page.goto(f"{origin}/")
        await page.evaluate(_WRITE, items)
        async with page.expect_navigation():  # It takes the place of that page in the history.
            await page.evaluate("location.replace('about:blank')")
        await page.unroute("**/*", blank)
