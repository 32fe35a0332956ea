"""What only DevTools can do with a document's elements."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from typing import TypeAlias

from playwright.async_api import CDPSession

from surefoot.core.clock import Deadline
from surefoot.tools.browser.wire import Wire

Ask: TypeAlias = Callable[[str, Wire], Awaitable[Wire]]


async def adopt_closed_roots(ask: Ask, document: Wire, context_id: int) -> bool:
    html = await ask("DOM.getOuterHTML", {**document, "includeShadowDOM": True})
    if 'shadowrootmode="closed"' not in html["outerHTML"]:
        return False
    tree = await ask("DOM.describeNode", {**document, "depth": -1, "pierce": True})
    roots = list(_closed_roots_in(tree["node"]))
    for root in roots:
        node = await ask(
            "DOM.resolveNode", {"backendNodeId": root, "executionContextId": context_id}
        )
        adopt = "function () { surefoot.adoptRoot(this); }"
        call = {"objectId": node["object"]["objectId"], "functionDeclaration": adopt}
        await ask("Runtime.callFunctionOn", call)
    return bool(roots)


def _closed_roots_in(tree: Wire) -> Iterator[int]:
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        if node.get("shadowRootType") == "closed":
            yield node["backendNodeId"]
        waiting += node.get("children", []) + node.get("shadowRoots", [])


async def file_field_behind(
    click: Callable[[], Awaitable[bool]], session: CDPSession, deadline: Deadline
) -> Wire | None:
    """Click, and say which field's chooser opened.

    Playwright's `expect_file_chooser` does not wait for its interception, and can miss one.
    """
    opened: asyncio.Queue[Wire] = asyncio.Queue()

    def note(event: Wire) -> None:
        if "backendNodeId" in event:
            opened.put_nowait({"backendNodeId": event["backendNodeId"]})

    session.on("Page.fileChooserOpened", note)
    try:
        await session.send("Page.setInterceptFileChooserDialog", {"enabled": True})
        if await click():
            with suppress(TimeoutError):
                return await asyncio.wait_for(opened.get(), max(deadline.remaining, 0.5))
        return None
    finally:
        session.remove_listener("Page.fileChooserOpened", note)
        await session.send("Page.setInterceptFileChooserDialog", {"enabled": False})
