"""Closed shadow roots that the hooks did not see being made: those in the HTML itself."""

from collections.abc import Iterator

from surefoot.core.clock import Deadline
from surefoot.tools.browser.cdp.page import CdpPage, FrameRef
from surefoot.tools.browser.wire import Wire


class ClosedRoots:
    """Only DevTools can find these, and not cheaply, so each document is searched once."""

    def __init__(self, tab: CdpPage) -> None:
        self._tab = tab
        self._searched: set[str] = set()

    async def adopt(self, world: FrameRef, document: str, deadline: Deadline) -> bool:
        """Hand the document's closed roots to the page script. True if there were any."""
        if document in self._searched:
            return False
        tab, session = self._tab, world.session
        node = {"objectId": (await tab.evaluate(world, "document", deadline))["objectId"]}
        html = await tab.ask(
            session, "DOM.getOuterHTML", {**node, "includeShadowDOM": True}, deadline
        )
        roots = []
        if 'shadowrootmode="closed"' in html["outerHTML"]:
            whole = {**node, "depth": -1, "pierce": True}
            roots = list(
                _closed_in((await tab.ask(session, "DOM.describeNode", whole, deadline))["node"])
            )
        for root in roots:
            wanted = {"backendNodeId": root, "executionContextId": world.context_id}
            resolved = await tab.ask(session, "DOM.resolveNode", wanted, deadline)
            adopting = {
                "objectId": resolved["object"]["objectId"],
                "functionDeclaration": "function () { surefoot.adoptRoot(this); }",
            }
            await tab.ask(session, "Runtime.callFunctionOn", adopting, deadline)
        self._searched.add(document)
        return bool(roots)


def _closed_in(tree: Wire) -> Iterator[int]:
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        if node.get("shadowRootType") == "closed":
            yield node["backendNodeId"]
        waiting += node.get("children", []) + node.get("shadowRoots", [])
