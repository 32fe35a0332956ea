from pathlib import Path

import pytest_asyncio


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def tab(chromium):
    return await (await chromium.browser()).new_page()


@pytest_asyncio.fixture(loop_scope="module")
async def visit(tab):
    """Every page that a test opens must run without an error and ask for nothing."""
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda message: faults.append(message.text),
        "request": lambda r: r.url.startswith(("file:", "data:")) or faults.append(r.url),
    }

    async def open_page(folder, width=1280, height=800, fragment=""):
        await tab.set_viewport_size({"width": width, "height": height})
        await tab.goto("about:blank")
        await tab.goto(Path(folder, "index.html").as_uri() + fragment)
        return tab

    for event, listener in listeners.items():
        tab.on(event, listener)
    yield open_page
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert not faults
