"""Sweeping one route: gather the evidence at each viewport, have it judged, store the pictures."""

import asyncio
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from surefoot.checks.routes import awaits_content, judge_route, route_notes, route_verdict
from surefoot.core.errors import SurfaceError
from surefoot.core.geometry import Size
from surefoot.core.sweep import Link, Overflow, Route, Visit
from surefoot.core.sweep_results import RouteCheck, RouteResult, View
from surefoot.core.visual import spell_size
from surefoot.runner.sweep.options import SweepPlan
from surefoot.runner.visual import Comparer, Comparison
from surefoot.tools.images import png_size
from surefoot.tools.sweep.pool import VisitorPool
from surefoot.tools.sweep.visitor import LARGEST_SCREENSHOT, RouteVisitor
from surefoot.traces.sweep_report import picture_name, store_picture

_MOST_REGIONS = 50


@dataclass(frozen=True, slots=True)
class ViewportVisit:
    """A route at one viewport."""

    visit: Visit
    checks: tuple[RouteCheck, ...]
    view: View | None
    seconds: float

    @property
    def links(self) -> tuple[Link, ...]:
        """An error page's links are not the site's: relative ones lead to ever more errors."""
        return self.visit.page.links if self.visit.page and self.checks[0].holds else ()


@dataclass(frozen=True, slots=True)
class RouteSweeper:
    plan: SweepPlan
    pool: VisitorPool
    comparer: Comparer
    out: Path

    async def visit(
        self, route: Route, url: str, query: str | None, viewport: Size
    ) -> ViewportVisit:
        """With a query, a path that the server refuses bare is tried again as it was linked."""
        size, lacking = spell_size(viewport), partial(awaits_content, route)
        async with self.pool.borrow() as visitor:
            started = time.monotonic()
            visit, png = await visitor.visit(url, route, viewport, lacking)
            checks = judge_route(route, visit)
            retry = query is not None and checks[0].holds is False
            compared = None
            if checks[0].holds:
                healthy = all(check.holds for check in checks)
                compared = await self._compare(visitor, route, size, png, healthy=healthy)
        if retry:
            return await self.visit(route, f"{url}?{query}", None, viewport)
        if compared:
            checks += (_visual_check(compared),)
        checks = tuple(check.model_copy(update={"viewport": size}) for check in checks)
        overflows = any(check.kind == "overflow" and not check.holds for check in checks)
        overflow = visit.page.overflow if visit.page and overflows else None
        view = await self._view(route, size, png, compared, overflow) if png else None
        return ViewportVisit(visit, checks, view, time.monotonic() - started)

    async def _compare(
        self, visitor: RouteVisitor, route: Route, size: str, png: bytes | None, *, healthy: bool
    ) -> Comparison | None:
        options = self.plan.options
        if options.baseline is None:
            return None
        path = Path(options.baseline) / picture_name(route.path, size)
        if png is None:
            if path.exists() and not options.update_baseline:
                return Comparison(False, "it has a baseline, and is no page", b"")
            return None
        screenshot = partial(visitor.stable_screenshot, route.mask)
        try:
            if not options.update_baseline:
                return await self.comparer.check(path, screenshot, png)
            if healthy:
                return await self.comparer.update(path, screenshot, route.path, size)
            return Comparison(False, "so no baseline was recorded", png)
        except SurfaceError as error:
            return Comparison(None, str(error), png)

    async def _view(
        self,
        route: Route,
        size: str,
        png: bytes,
        compared: Comparison | None,
        overflow: Overflow | None,
    ) -> View:
        name = picture_name(self.plan.secrets.redact(route.path), size)
        store = partial(store_picture, self.out, name)
        compared = compared or Comparison(True, "", png)
        return View(
            viewport=size,
            screenshot=store(compared.current) or "",
            baseline=store(compared.baseline, "baseline"),
            difference=store(compared.difference, "difference"),
            regions=compared.regions[:_MOST_REGIONS],
            size=png_size(compared.current),
            alignment=await asyncio.to_thread(compared.aligned) if compared.baseline else None,
            overflow=overflow.box if overflow else None,
        )


def _visual_check(compared: Comparison) -> RouteCheck:
    expected = "the look of its baseline"
    return RouteCheck(kind="visual", holds=compared.holds, expected=expected, seen=compared.seen)


def route_result(route: Route, viewports: list[ViewportVisit]) -> RouteResult:
    checks = tuple(check for each in viewports for check in each.checks)
    verdict, reason, kind = route_verdict(route, checks)
    visits = [each.visit for each in viewports]
    notes = [note for visit in visits for note in route_notes(visit)]
    if any(visit.page and visit.page.height > LARGEST_SCREENSHOT.height for visit in visits):
        notes.append(f"Only the first {LARGEST_SCREENSHOT.height:,} px were pictured and compared.")
    return RouteResult(
        name=route.path,
        verdict=verdict,
        reason=reason,
        reason_code=kind,
        duration_ms=round(1000 * sum(each.seconds for each in viewports)),
        checks=checks,
        url=(visits[0].page or visits[0]).url.partition("?")[0],
        linked_from=route.linked_from,
        link_texts=route.link_texts,
        views=tuple(each.view for each in viewports if each.view),
        notes=tuple(dict.fromkeys(notes)),
    )
