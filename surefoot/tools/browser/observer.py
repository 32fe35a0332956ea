"""The DOM observer: one look at a tab, over all of its frames."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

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
from surefoot.tools.browser.cdp.page import CdpPage, DocumentGoneError, FrameRef
from surefoot.tools.browser.closed_roots import ClosedRoots
from surefoot.tools.browser.prefetch import PrefetchedLook, probes_ahead
from surefoot.tools.browser.wire import (
    Placement,
    Wire,
    decode_controls,
    decode_cover,
    decode_element,
    encode_probe,
)

_MOST_FRAME_DEPTH = 6
_MOST_LISTED = 5


@dataclass
class FrameReply:
    """What one document answered."""

    world: FrameRef
    data: Wire
    probes: list[Wire | None]
    placement: Placement
    parent: "FrameReply | None" = None
    handle: str = ""
    """Of the frame element in the parent."""
    children: "list[FrameReply]" = field(default_factory=list)
    unread_frames: int = 0

    def family(self) -> "Iterator[FrameReply]":
        yield self
        for child in self.children:
            yield from child.family()


def unseen(query: Query, url: str, why: str) -> Observation:
    """A look at a page that cannot be read just now."""
    blind = Matches(incomplete_because=why)
    aim = Actionability(blind) if query.aim else None
    return Observation(url, None, True, aim, dict.fromkeys(query.probes, blind))


class DomObserver:
    def __init__(self, tab: CdpPage) -> None:
        self._tab = tab
        self._closed_roots = ClosedRoots(tab)
        self.views: list[FrameReply] = []
        """The documents of the last look."""
        self._prefetched: PrefetchedLook | None = None
        self._heard = 0
        """The last action that any document is known to have taken."""

    @property
    def busy_seconds(self) -> float:
        """How long the last look kept the page busy, apart from any wait for its turn."""
        return float(sum(view.data["seconds"] for view in self.views))

    async def look(self, query: Query, action: int, deadline: Deadline) -> Observation:
        """Raises DocumentGoneError. Effects are left to the caller, which finds them in `views`."""
        wanted = [*([query.aim] if query.aim else []), *query.probes]
        aiming = {"option": query.option, "steady": query.steady} if query.aim else None
        world = await self._tab.top_world(deadline)
        probes: list[Wire | None] = [encode_probe(probe) for probe in wanted]
        top = FrameReply(world, {}, probes, Placement())
        if not self._foresaw(top, query, action, deadline):
            await self._read(top, aiming, action, deadline, probes_ahead(query))
        if top.data["ahead"]:
            self._prefetched = PrefetchedLook(query, top.data, action, deadline.clock.now())
        self.views = list(top.family())
        if any(view.data["effects"]["heard"] for view in self.views):
            self._heard = action
        found = [self._merge(probe, at) for at, probe in enumerate(wanted)]
        may_lack = not found[0][0].count if query.aim else bool(wanted)
        if query.thorough and may_lack and await self._uncover_closed_roots(deadline):
            return await self.look(query, action, deadline)
        aim = await self._aim(*found.pop(0), aiming, deadline) if aiming else None
        matches = {probe: each for probe, (each, _) in zip(query.probes, found, strict=True)}
        return Observation(top.data["url"], top.data["title"], top.data["loading"], aim, matches)

    async def offers(self, deadline: Deadline) -> tuple[ListedElement, ...]:
        controls: list[ListedElement] = []
        texts: list[ListedElement] = []
        for view in self.views:
            with suppress(DocumentGoneError):
                for offer in await self._tab.call(view.world, "offers", {}, deadline):
                    element = decode_element(offer["element"], view.placement)
                    (texts if offer["isText"] else controls).append(
                        ListedElement(element, offer["inside"])
                    )
        return (*controls, *texts)

    def _foresaw(self, top: FrameReply, query: Query, action: int, deadline: Deadline) -> bool:
        """Fill the view from the last look, if that has the answer."""
        prefetched, self._prefetched = self._prefetched, None
        if prefetched and top.world == self.views[0].world and not self._tab.navigating:
            top.data = prefetched.answer(query, action, deadline.clock.now()) or {}
        return bool(top.data)

    async def _read(
        self,
        view: FrameReply,
        aiming: Wire | None,
        action: int,
        deadline: Deadline,
        ahead: Sequence[ElementQuery] = (),
    ) -> FrameReply:
        given = {"probes": view.probes, "aim": aiming, "action": action, "isTop": not view.parent}
        given |= {"heard": self._heard == action, "ahead": [encode_probe(probe) for probe in ahead]}
        view.data = await self._tab.call(view.world, "look", given, deadline)
        if view.data["frames"]:
            reads = (
                self._read_frame(view, frame, action, deadline) for frame in view.data["frames"]
            )
            children = await asyncio.gather(*reads)
            view.children = [child for child in children if child]
            view.unread_frames = len(children) - len(view.children)
        return view

    async def _read_frame(
        self, parent: FrameReply, frame: Wire, action: int, deadline: Deadline
    ) -> FrameReply | None:
        """None if it cannot be read. A frame that hangs must not take the page with it."""
        if sum(1 for _ in _ancestors(parent)) >= _MOST_FRAME_DEPTH:
            return None
        probes = [_into_frame(probe, frame) for probe in frame["probes"]]
        at_once = Deadline.after(deadline.clock, 0)
        with suppress(DocumentGoneError, SurfaceError):
            world = await self._tab.frame_world(parent.world, frame["handle"], at_once)
            view = FrameReply(
                world, {}, probes, parent.placement.of_child(frame), parent, frame["handle"]
            )
            return await self._read(view, None, action, at_once)
        return None

    def _merge(self, probe: ElementQuery, at: int) -> tuple[Matches, FrameReply | None]:
        """The best matches over all documents, and the document of the first."""
        answers = [(view, view.data["found"][at]) for view in self.views]
        hits = [(view, answer) for view, answer in answers if answer["count"]]
        best = max((answer["rank"] for _, answer in hits), default=0)
        hits = [(view, answer) for view, answer in hits if answer["rank"] == best]
        listed = [(view, data) for view, answer in hits for data in answer["elements"]]
        count = sum(answer["count"] for _, answer in hits)
        nth, pinned = probe.target.nth, any(answer.get("isPinned") for _, answer in hits)
        if nth and self.views[0].data["frames"] and not pinned:
            listed = listed[nth - 1 : nth]
            count = len(listed)
        elements = tuple(decode_element(data, v.placement) for v, data in listed[:_MOST_LISTED])
        incomplete_because = answers[0][1].get("incompleteBecause") or self._incomplete_because()
        return Matches(elements, count, incomplete_because), listed[0][0] if listed else None

    def _incomplete_because(self) -> str | None:
        if any(view.data["parsing"] for view in self.views):
            return "the page is still loading"
        if any(view.unread_frames for view in self.views):
            return "a frame could not be read"
        return None

    async def _uncover_closed_roots(self, deadline: Deadline) -> bool:
        parsed = [view for view in self.views if not view.data["parsing"]]
        found = [
            await self._closed_roots.adopt(v.world, v.data["document"], deadline) for v in parsed
        ]
        return any(found)

    async def _aim(
        self, matches: Matches, view: FrameReply | None, aiming: Wire, deadline: Deadline
    ) -> Actionability:
        if matches.only is None or view is None:
            return Actionability(matches)
        reached = view.data["reached"]
        if reached is None:
            given = {"handle": matches.only.handle, "probe": view.probes[0], **aiming}
            reached = await self._tab.call(view.world, "reach", given, deadline)
        box = reached.get("box")
        # Each document above may cover the point, or have to scroll its frame into view.
        while view.parent and "point" in reached:
            given = {"handle": view.handle, "point": reached["point"]}
            view = view.parent
            reached = await self._tab.call(view.world, "reachThrough", given, deadline)
            if box and "scale" in reached:
                moved = Placement().of_child(reached).box(box)
                box = [moved.x, moved.y, moved.width, moved.height]
        if box:
            matches = replace(
                matches, elements=(replace(matches.only, box=view.placement.box(box)),)
            )
        if "cover" in reached:
            return Actionability(matches, cover=await self._cover(view, reached["cover"], deadline))
        if "point" in reached:
            return Actionability(matches, point=view.placement.point(reached["point"]))
        return Actionability(matches, blocked_by=reached["blockedBy"])

    async def _cover(self, view: FrameReply, data: Wire, deadline: Deadline) -> Overlay:
        """Consent sheets often keep their text and buttons in a frame."""
        cover = decode_cover(data, view.placement)
        inner = next((child for child in view.children if child.handle == data["frame"]), None)
        if inner is None:
            return cover
        content = await self._tab.call(inner.world, "asCover", {}, deadline)
        controls = cover.controls + decode_controls(content, inner.placement)
        return replace(cover, text=f"{cover.text} {content['text']}".strip(), controls=controls)


def _ancestors(view: FrameReply) -> Iterator[FrameReply]:
    while view.parent:
        yield (view := view.parent)


def _into_frame(probe: Wire | None, frame: Wire) -> Wire | None:
    """A point is given in the coordinates of the frame that is asked."""
    if probe is None or "at" not in probe["target"]:
        return probe
    at, scale = probe["target"]["at"], frame["scale"]
    local = {"x": (at["x"] - frame["left"]) / scale, "y": (at["y"] - frame["top"]) / scale}
    return {**probe, "target": {"at": local}}
