"""Sweeping one route: gather the evidence at each viewport, have it judged, store the pictures."""

import asyncio
import time
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from surefoot.checks.route_warnings import page_warnings
from surefoot.checks.routes import (
    awaits_content,
    judge_accessibility,
    judge_route,
    route_notes,
    route_verdict,
)
from surefoot.core.errors import SurfaceError
from surefoot.core.geometry import Size
from surefoot.core.sweep import Link, Overflow, Route, Visit
from surefoot.core.sweep_results import Alignment, RouteCheck, RouteResult, View
from surefoot.core.visual import spell_size
from surefoot.runner.sweep.options import SweepPlan
from surefoot.runner.visual import Comparer, Comparison
from surefoot.tools.images import png_size
from surefoot.tools.sweep.pool import VisitorPool
from surefoot.tools.sweep.visitor import LARGEST_SCREENSHOT, RouteVisitor
from surefoot.traces.baselines import is_unrolled
from surefoot.traces.sweep_report import picture_name, store_picture

_MOST_REGIONS = 50


@dataclass(frozen=True, slots=True)
class ViewportVisit:
    """A route at one viewport."""

    visit: Visit
    checks: tuple[RouteCheck, ...]
    warnings: tuple[RouteCheck, ...]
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
        options, path = self.plan.options, self._baseline_path(route, size)
        unroll = (options.update_baseline or is_unrolled(path)) if path else None
        async with self.pool.borrow() as visitor:
            started = time.monotonic()
            visit, png = await visitor.visit(url, route, viewport, lacking, unroll=unroll)
            checks = judge_route(route, visit)
            retry = query is not None and checks[0].holds is False
            compared = None
            if checks[0].holds:
                healthy = all(check.holds for check in checks)
                compared = await self._compare(visitor, route, size, png, healthy=healthy)
                if options.accessibility and visit.page and visit.page.is_html:
                    checks += (judge_accessibility(route, await visitor.violations()),)
        if retry:
            return await self.visit(route, f"{url}?{query}", None, viewport)
        aligned = await asyncio.to_thread(compared.aligned) if compared else None
        if compared:
            checks += (_visual_check(compared, aligned),)
        checks, warnings = (
            tuple(check.model_copy(update={"viewport": size}) for check in some)
            for some in (checks, page_warnings(route, visit))
        )
        overflows = any(check.kind == "overflow" and not check.holds for check in checks)
        overflow = visit.page.overflow if visit.page and overflows else None
        view = self._view(route, size, png, compared, aligned, overflow) if png else None
        return ViewportVisit(visit, checks, warnings, view, time.monotonic() - started)

    def _baseline_path(self, route: Route, size: str) -> Path | None:
        folder = self.plan.options.baseline
        return None if folder is None else Path(folder) / picture_name(route.path, size)

    async def _compare(
        self, visitor: RouteVisitor, route: Route, size: str, png: bytes | None, *, healthy: bool
    ) -> Comparison | None:
        options = self.plan.options
        if (path := self._baseline_path(route, size)) is None:
            return None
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

    def _view(
        self,
        route: Route,
        size: str,
        png: bytes,
        compared: Comparison | None,
        aligned: Alignment | None,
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
            alignment=aligned,
            overflow=overflow.box if overflow else None,
        )


def _visual_check(compared: Comparison, aligned: Alignment | None) -> RouteCheck:
    expected, seen = "the look of its baseline", compared.seen
    if aligned and aligned.changes and aligned.baseline_size != png_size(compared.current):
        count, first = len(aligned.changes), aligned.changes[0]
        where = "one region," if count == 1 else f"{count} regions, the first"
        seen += f", and it differs in {where} {first.y:g} px from the top"
    return RouteCheck(kind="visual", holds=compared.holds, expected=expected, seen=seen)


def with_warnings(
    result: RouteResult, route: Route, more: Iterable[RouteCheck], *, fail: bool
) -> RouteResult:
    """With `fail`, its warnings and these become checks like any other."""
    warnings = (*result.warnings, *more)
    if not fail:
        distinct = {warning.seen: warning for warning in warnings}
        return result.model_copy(update={"warnings": tuple(distinct.values())})
    checks = (*result.checks, *warnings)
    verdict, reason, kind = route_verdict(route, checks)
    decided = {"verdict": verdict, "reason": reason, "reason_code": kind}
    return result.model_copy(update={"checks": checks, "warnings": (), **decided})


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
        warnings=tuple(warning for each in viewports for warning in each.warnings),
        notes=tuple(dict.fromkeys(notes)),
    )
