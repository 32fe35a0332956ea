"""The DOM observer: one look at a tab, over all of its frames."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from surefoot.core.clock import Deadline
from surefoot.core.errors import SurfaceError
from surefoot.core.observation import (
    Actionability,
    ListedElement,
    Matches,
    Observation,
    Overlay,
    Query,
)
from surefoot.core.targets import ElementQuery
from surefoot.tools.browser.page import BrowserPage, DocumentGoneError, FrameRef
from surefoot.tools.browser.wire import (
    ActionabilityOptions,
    Coordinates,
    LookArgs,
    LookResult,
    Placement,
    Wire,
    WireFrame,
    WireOverlay,
    WireQuery,
    decode_controls,
    decode_element,
    decode_forms,
    decode_overlay,
    encode_query,
)

_MOST_FRAME_DEPTH = 6
_MOST_LISTED = 5
_FRESH_SECONDS = 0.01
"""About what a look's own answer takes to come back and be acted on."""


@dataclass
class FrameReply:
    """What one document answered."""

    frame: FrameRef
    queries: list[WireQuery | None]
    placement: Placement
    parent: "FrameReply | None" = None
    handle: str = ""
    """Of the frame element in the parent."""
    children: "list[FrameReply]" = field(default_factory=list)
    unread_frames: int = 0
    data: LookResult = field(init=False, repr=False, compare=False)
    """Set once the document has been read."""

    def with_descendants(self) -> "Iterator[FrameReply]":
        yield self
        for child in self.children:
            yield from child.with_descendants()


@dataclass(frozen=True, slots=True)
class PrefetchedLook:
    """The next step's first look, taken within the check of the step before it to save a call."""

    asked: Query
    data: LookResult
    """The page's whole answer to that."""
    action: int
    taken_at: float

    def answer(self, query: Query, action: int, now: float) -> LookResult | None:
        """What the page would say to this query, or None if it has to be asked."""
        act_on, *others = _queries_ahead(self.asked)
        is_fresh = action == self.action and 0 <= now - self.taken_at <= _FRESH_SECONDS
        ahead = self.data["prefetch"]
        if not (ahead and is_fresh) or query != Query(act_on, query.queries, reuse=True):
            return None
        found = dict(zip(self.asked.queries, self.data["found"], strict=True))
        found.update(zip(others, ahead["found"][1:], strict=True))
        if not all(wanted in found for wanted in query.queries):
            return None
        answers = [ahead["found"][0], *(found[wanted] for wanted in query.queries)]
        return {
            **self.data,
            "found": answers,
            "actionability": ahead["actionability"],
            "prefetch": None,
        }


def _queries_ahead(query: Query) -> tuple[ElementQuery, ...]:
    """The next target, then those of the next queries that this look does not have anyway."""
    if query.prefetch is None or query.prefetch.act_on is None:
        return ()
    return (
        query.prefetch.act_on,
        *(wanted for wanted in query.prefetch.queries if wanted not in query.queries),
    )


def unread_page(query: Query, url: str, why: str) -> Observation:
    """A look at a page that cannot be read just now."""
    unread = Matches(incomplete_because=why)
    actionability = Actionability(unread) if query.act_on else None
    return Observation(url, None, True, actionability, dict.fromkeys(query.queries, unread))


class DomObserver:
    def __init__(self, page: BrowserPage) -> None:
        self.page = page
        self._searched_for_roots: set[str] = set()
        self.replies: list[FrameReply] = []
        """The documents of the last look."""
        self._prefetched: PrefetchedLook | None = None
        self._heard = 0
        """The last action that any document is known to have taken."""

    @property
    def busy_seconds(self) -> float:
        """How long the last look kept the page busy, apart from any wait for its turn."""
        return float(sum(reply.data["seconds"] for reply in self.replies))

    async def look(self, query: Query, action: int, deadline: Deadline) -> Observation:
        """Raises DocumentGoneError. The caller finds the effects in `replies`."""
        wanted = [*([query.act_on] if query.act_on else []), *query.queries]
        options = (
            ActionabilityOptions(option=query.option, steady=query.steady) if query.act_on else None
        )
        if options and query.drag:
            options["drag"] = query.drag
        frame = await self.page.frame(deadline)
        queries: list[WireQuery | None] = [encode_query(each) for each in wanted]
        top = FrameReply(frame, queries, Placement())
        if not self._use_prefetched(top, query, action, deadline):
            await self._read(top, options, action, deadline, _queries_ahead(query))
        if top.data["prefetch"]:
            self._prefetched = PrefetchedLook(query, top.data, action, deadline.clock.now())
        self.replies = list(top.with_descendants())
        if any(reply.data["effects"]["heard"] for reply in self.replies):
            self._heard = action
        found = [self._merge(each, at) for at, each in enumerate(wanted)]
        may_lack = not found[0][0].count if query.act_on else bool(wanted)
        if query.thorough and may_lack and await self._find_closed_roots(deadline):
            return await self.look(query, action, deadline)
        actionability = (
            await self._actionability(*found.pop(0), options, deadline) if options else None
        )
        matches = {asked: each for asked, (each, _) in zip(query.queries, found, strict=True)}
        seen = Observation(
            top.data["url"], top.data["title"], top.data["loading"], actionability, matches
        )
        if not query.forms or any(reply.data["parsing"] for reply in self.replies):
            return seen
        args = {"handle": query.form_of}
        read = [await self.page.call(it.frame, "readForms", args, deadline) for it in self.replies]
        return replace(seen, forms=decode_forms(read))

    async def is_still(self, seconds: float, deadline: Deadline) -> bool:
        """The document of the last look has not changed of late, and has no short timer."""
        for reply in self.replies[:1]:
            with suppress(DocumentGoneError):
                calm = await self.page.call(reply.frame, "stillness", {}, deadline)
                return bool(calm["stillFor"] > seconds * 1000 and not calm["timers"])
        return False

    async def call_all(self, name: str, args: Wire, deadline: Deadline) -> None:
        """In each document of the last look that is still there."""
        for reply in self.replies:
            with suppress(DocumentGoneError):
                await self.page.call(reply.frame, name, args, deadline)

    async def list_elements(self, deadline: Deadline) -> tuple[ListedElement, ...]:
        controls: list[ListedElement] = []
        texts: list[ListedElement] = []
        for reply in self.replies:
            with suppress(DocumentGoneError):
                for listed in await self.page.call(reply.frame, "listElements", {}, deadline):
                    element = decode_element(listed["element"], reply.placement)
                    (texts if listed["isText"] else controls).append(
                        ListedElement(element, listed["inside"])
                    )
        return (*controls, *texts)

    def _use_prefetched(
        self, top: FrameReply, query: Query, action: int, deadline: Deadline
    ) -> bool:
        """Fill the reply from the last look, if that has the answer."""
        prefetched, self._prefetched = self._prefetched, None
        if prefetched and top.frame == self.replies[0].frame and not self.page.navigating:
            answer = prefetched.answer(query, action, deadline.clock.now())
            if answer:
                top.data = answer
                return True
        return False

    async def _read(
        self,
        reply: FrameReply,
        options: ActionabilityOptions | None,
        action: int,
        deadline: Deadline,
        ahead: Sequence[ElementQuery] = (),
    ) -> FrameReply:
        args = LookArgs(
            queries=reply.queries,
            targetOptions=options,
            prefetch=[encode_query(query) for query in ahead],
            action=action,
            heard=self._heard == action,
            isTop=not reply.parent,
        )
        reply.data = await self.page.call(reply.frame, "look", args, deadline)
        if reply.data["frames"]:
            reads = (
                self._read_frame(reply, frame, action, deadline) for frame in reply.data["frames"]
            )
            children = await asyncio.gather(*reads)
            reply.children = [child for child in children if child]
            reply.unread_frames = len(children) - len(reply.children)
        return reply

    async def _read_frame(
        self, parent: FrameReply, frame: WireFrame, action: int, deadline: Deadline
    ) -> FrameReply | None:
        """None if it cannot be read. A frame that hangs must not take the page with it."""
        if sum(1 for _ in _ancestors(parent)) >= _MOST_FRAME_DEPTH:
            return None
        queries = [_into_frame(query, frame) for query in frame["queries"]]
        at_once = Deadline.after(deadline.clock, 0)
        with suppress(DocumentGoneError, SurfaceError):
            handle, placement = frame["handle"], parent.placement.of_child(frame)
            inner = await self.page.frame(at_once, parent.frame, handle)
            reply = FrameReply(inner, queries, placement, parent, handle)
            return await self._read(reply, None, action, at_once)
        return None

    def _merge(self, wanted: ElementQuery, at: int) -> tuple[Matches, FrameReply | None]:
        """The best matches over all documents, and the document of the first."""
        answers = [(reply, reply.data["found"][at]) for reply in self.replies]
        hits = [(reply, answer) for reply, answer in answers if answer["count"]]
        best = max((answer["rank"] for _, answer in hits), default=0)
        hits = [(reply, answer) for reply, answer in hits if answer["rank"] == best]
        listed = [(reply, data) for reply, answer in hits for data in answer["elements"]]
        count = sum(answer["count"] for _, answer in hits)
        nth, pinned = wanted.target.nth, any(answer.get("isPinned") for _, answer in hits)
        if nth and self.replies[0].data["frames"] and not pinned:
            listed = listed[nth - 1 : nth]
            count = len(listed)
        elements = tuple(decode_element(data, r.placement) for r, data in listed[:_MOST_LISTED])
        incomplete_because = answers[0][1].get("incompleteBecause") or self._incomplete_because()
        return Matches(elements, count, incomplete_because), listed[0][0] if listed else None

    def _incomplete_because(self) -> str | None:
        if any(reply.data["parsing"] for reply in self.replies):
            return "the page is still loading"
        if any(reply.unread_frames for reply in self.replies):
            return "a frame could not be read"
        if not self.page.features.closed_roots:
            return "this browser hides closed shadow roots"
        return None

    async def _find_closed_roots(self, deadline: Deadline) -> bool:
        """That is not cheap, so each document is searched once."""
        found = False
        for reply in self.replies:
            if not reply.data["parsing"] and reply.data["document"] not in self._searched_for_roots:
                found |= await self.page.find_closed_roots(reply.frame, deadline)
                self._searched_for_roots.add(reply.data["document"])
        return found

    async def _actionability(
        self,
        matches: Matches,
        reply: FrameReply | None,
        options: ActionabilityOptions,
        deadline: Deadline,
    ) -> Actionability:
        if matches.only is None or reply is None:
            return Actionability(matches)
        reached: Any = reply.data["actionability"]
        if reached is None:
            args = {"handle": matches.only.handle, "query": reply.queries[0], **options}
            reached = await self.page.call(reply.frame, "checkActionability", args, deadline)
        box = reached.get("box")
        # Each document above may cover the point, or have to scroll its frame into view.
        while reply.parent and "point" in reached:
            args = {"handle": reply.handle, "point": reached["point"]}
            reply = reply.parent
            reached = await self.page.call(reply.frame, "checkThroughFrame", args, deadline)
            if box and "scale" in reached:
                moved = Placement().of_child(reached).box(box)
                box = [moved.x, moved.y, moved.width, moved.height]
        if box:
            matches = replace(
                matches, elements=(replace(matches.only, box=reply.placement.box(box)),)
            )
        if "overlay" in reached:
            overlay = await self._overlay(reply, reached["overlay"], deadline)
            return Actionability(matches, overlay=overlay)
        if "point" in reached:
            return Actionability(matches, point=reply.placement.point(reached["point"]))
        return Actionability(matches, blocked_by=reached["blockedBy"])

    async def _overlay(self, reply: FrameReply, data: WireOverlay, deadline: Deadline) -> Overlay:
        """Consent sheets often keep their text and buttons in a frame."""
        overlay = decode_overlay(data, reply.placement)
        inner = next((child for child in reply.children if child.handle == data["frame"]), None)
        if inner is None:
            return overlay
        content = await self.page.call(inner.frame, "overlayContent", {}, deadline)
        controls = overlay.controls + decode_controls(content, inner.placement)
        return replace(overlay, text=f"{overlay.text} {content['text']}".strip(), controls=controls)


def _ancestors(reply: FrameReply) -> Iterator[FrameReply]:
    while reply.parent:
        yield (reply := reply.parent)


def _into_frame(query: WireQuery | None, frame: WireFrame) -> WireQuery | None:
    """A point is given in the coordinates of the frame that is asked."""
    if query is None or "at" not in query["target"]:
        return query
    at, scale = query["target"]["at"], frame["scale"]
    local: Coordinates = {
        "x": (at["x"] - frame["left"]) / scale,
        "y": (at["y"] - frame["top"]) / scale,
    }
    return {**query, "target": {"at": local}}
