"""The route sweep: visit a site's routes, and let code judge each."""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

from surefoot.core.errors import InputError, SetupError
from surefoot.core.sweep import Link, Route
from surefoot.core.sweep_results import RouteResult, SweepReport
from surefoot.core.urls import origin_of
from surefoot.core.visual import DiffMode
from surefoot.policies.crawl import Frontier
from surefoot.runner.loop_thread import background
from surefoot.runner.sweep.anchors import Anchors
from surefoot.runner.sweep.options import SweepOptions, SweepPlan, plan_sweep
from surefoot.runner.sweep.route import RouteSweeper, route_result, with_warnings
from surefoot.runner.triage import with_route_notes
from surefoot.runner.visual import Comparer
from surefoot.tools.browser.page import BrowserLauncher
from surefoot.tools.open import open_launcher
from surefoot.tools.sweep.pool import VisitorPool
from surefoot.tools.sweep.visitor import VisitSettings
from surefoot.traces.folders import open_output
from surefoot.traces.sweep_report import write_sweep_report

_Value = TypeVar("_Value")
OnResult = Callable[[RouteResult], None]

_MOST_SKIPPED = 200


def sweep(
    url: str, options: SweepOptions | None = None, *, on_result: OnResult | None = None
) -> SweepReport:
    """Sweep the site and write its report. Raises InputError before any route is visited."""

    async def work() -> SweepReport:
        async with background().shared_launcher() as chromium:
            return await asweep(url, options, chromium=chromium, on_result=on_result)

    return background().call(work())


async def asweep(
    url: str,
    options: SweepOptions | None = None,
    *,
    chromium: BrowserLauncher | None = None,
    on_result: OnResult | None = None,
) -> SweepReport:
    """`sweep` for async code."""
    plan = await asyncio.to_thread(plan_sweep, url, options or SweepOptions())
    return await carry_out(plan, chromium or open_launcher(), on_result, close=chromium is None)


async def carry_out(
    plan: SweepPlan, launcher: BrowserLauncher, on_result: OnResult | None, *, close: bool
) -> SweepReport:
    """With `close`, the browser ends after the last route. That is quicker than closing tabs."""
    options = plan.options
    pool = VisitorPool(launcher, _visit_settings(plan), options.workers)
    try:
        browser = await launcher.version()
        started = time.monotonic()
        await _check_selectors(plan, pool)
        out = open_output(None if options.out is None else Path(options.out))
        comparer = Comparer(browser, DiffMode(options.diff_mode), options.diff_threshold)
        frontier = Frontier(plan.bounds, plan.routes, options.max_routes)
        results = await _crawl(RouteSweeper(plan, pool, comparer, out), frontier, on_result)
    finally:
        await (launcher.close() if close else pool.close())
    skipped = (*plan.skipped, *frontier.skipped)[:_MOST_SKIPPED]
    report = SweepReport(
        generated_at=datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        total=len(results),
        failed=sum(not result.passed for result in results),
        url=plan.url.partition("?")[0],
        browser=browser,
        duration_ms=round(1000 * (time.monotonic() - started)),
        folder=str(out),
        results=tuple(results),
        skipped=tuple(map(plan.secrets.redact_record, skipped)),
    )
    write_sweep_report(out, report)
    if (noted := await with_route_notes(report, plan.secrets)) is not report:
        with contextlib.suppress(SetupError):  # A note that cannot be stored changes no exit code.
            write_sweep_report(out, noted)
    return noted


def _visit_settings(plan: SweepPlan) -> VisitSettings:
    return VisitSettings(
        origin=origin_of(plan.url),
        objection=plan.bounds.objection,
        within=plan.options.within,
        timeout=plan.options.timeout,
        with_links=plan.options.discover,
        axe=plan.axe,
        state=plan.state,
        auth=plan.auth,
    )


async def _check_selectors(plan: SweepPlan, pool: VisitorPool) -> None:
    """Only the browser knows what is a selector."""
    sources = {s: route.source for route in plan.routes for s in (*route.require, *route.mask)}
    sources |= dict.fromkeys(plan.complete(Route("/")).mask, "--mask")
    if not sources:
        return
    async with pool.borrow() as visitor:
        bad = await visitor.bad_selectors(list(sources))
    if bad:
        raise InputError(
            "\n".join(f'{sources[s]}: "{s}" is not a valid CSS selector.' for s in bad)
        )


async def _crawl(
    sweeper: RouteSweeper, frontier: Frontier, on_result: OnResult | None
) -> list[RouteResult]:
    plan = sweeper.plan
    results: dict[str, tuple[Route, RouteResult]] = {}
    anchors, fail = Anchors(), plan.options.fail_on_warnings
    untold: list[str] = []

    def finished(path: str) -> RouteResult:
        route, result = results[path]
        result = with_warnings(result, route, anchors.warnings(path), fail=fail)
        return plan.secrets.redact_record(result).model_copy(update={"views": result.views})

    async def take(route: Route) -> tuple[str, list[Link]]:
        route, query = plan.complete(route), frontier.query_for(route.path)
        url = plan.addresses.get(route.path) or origin_of(plan.url) + route.path
        if query and "#" in route.path:  # No status would say that a hash route needs it.
            url, query = f"{url}?{query}", None
        visits = await _together(sweeper.visit(route, url, query, v) for v in plan.viewports)
        results[route.path] = route, route_result(route, visits)
        anchors.add(route, [each.visit for each in visits])
        if fail and anchors.leads_elsewhere(route.path):
            untold.append(route.path)  # Its verdict may still change.
        elif on_result:
            on_result(finished(route.path))
        return route.path, [link for visit in visits for link in visit.links]

    level: Sequence[Route] = plan.routes
    depth = plan.options.depth if plan.options.discover else 0
    for levels_left in range(depth, -1, -1):
        links = dict(await _together(map(take, level)))
        level = frontier.next_level(links) if levels_left else ()
    for path in untold:
        if on_result:
            on_result(finished(path))
    listed = [route.path for route in plan.routes if plan.options.routes is not None]
    return [finished(path) for path in (*listed, *sorted(results.keys() - listed))]


async def _together(jobs: Iterable[Awaitable[_Value]]) -> list[_Value]:
    """Like `gather`, but the first error stops the others."""
    tasks = [asyncio.ensure_future(job) for job in jobs]
    try:
        return await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
