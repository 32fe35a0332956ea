"""What a tab shows as one tree, over all of its frames, and targets for what is in it."""

from contextlib import suppress
from dataclasses import replace

from surefoot.core.clock import Deadline
from surefoot.core.observation import ListedElement
from surefoot.core.targets import ElementQuery, Target
from surefoot.tools.browser.observer import DomObserver, FrameReply
from surefoot.tools.browser.page import BrowserPage, DocumentGoneError
from surefoot.tools.browser.wire import WireTreeItem, decode_element, decode_target, encode_query


async def read_tree(
    page: BrowserPage, reply: FrameReply, deadline: Deadline, depth: int = 0
) -> list[ListedElement]:
    """Each frame's content follows its frame element. Raises DocumentGoneError."""
    items: list[WireTreeItem] = await page.call(reply.frame, "listTree", {}, deadline)
    frames = {child.handle: child for child in reply.children}
    listed = []
    for item in items:
        element, own_depth = decode_element(item["element"], reply.placement), depth + item["depth"]
        states, options = tuple(item["states"]), tuple(item["options"])
        entry = ListedElement(
            element, item["inside"], own_depth, states, options, item["inView"], item["hasCode"]
        )
        listed.append(entry)
        if frame := frames.get(element.handle):
            with suppress(DocumentGoneError):
                inner = await read_tree(page, frame, deadline, own_depth + 1)
                listed += [replace(it, in_view=it.in_view and entry.in_view) for it in inner]
    return listed


async def suggest_targets(
    observer: DomObserver, query: ElementQuery, deadline: Deadline
) -> list[Target]:
    """Those that a recording would write. A point is none: it says nothing of the element."""
    for reply in observer.replies:
        with suppress(DocumentGoneError):
            asked = dict(encode_query(query))
            if found := await observer.page.call(reply.frame, "suggestTargets", asked, deadline):
                return [decode_target(each) for each in found if "at" not in each]
    return []
