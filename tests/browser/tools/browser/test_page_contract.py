"""What every `BrowserPage` promises. With `--firefox`, that browser is held to it."""

import asyncio
import socket
from dataclasses import replace

import pytest
import pytest_asyncio

from surefoot.core.clock import Deadline, SystemClock
from surefoot.core.errors import SetupError, SurfaceError
from surefoot.core.geometry import Size
from surefoot.core.observation import Query
from surefoot.core.targets import ElementQuery, Purpose, Target
from surefoot.scenarios.loader import load
from surefoot.tools.browser.page import DocumentGoneError, PageScript
from surefoot.tools.browser.surface import BrowserSurface
from surefoot.tools.images import png_size
from surefoot.tools.open import open_launcher

SCRIPT = PageScript("""globalThis.surefoot = {
  call: async (name, code) => JSON.stringify((await eval(code)) ?? null),
  elementOf: (id) => document.getElementById(id),
};""")

pytestmark = pytest.mark.asyncio(loop_scope="module")


def within(seconds):
    return Deadline.after(SystemClock(), seconds)


async def run(page, code, frame=None):
    return await page.call(frame or await page.frame(within(20)), "run", code, within(20))


async def show(page, url):
    await page.goto(url, within(20))
    await page.playwright.wait_for_load_state()


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def launcher():
    async with open_launcher() as launched:
        yield launched.for_browser(None)


@pytest_asyncio.fixture(loop_scope="module")
async def bare_page(launcher):
    context = await (await launcher.browser()).new_context(viewport={"width": 300, "height": 200})
    yield launcher.wrap(await context.new_page())
    await context.close()


@pytest_asyncio.fixture(loop_scope="module")
async def page(bare_page):
    await bare_page.install(SCRIPT)
    return bare_page


async def test_goto_gives_the_status_or_a_plain_cause(page, site):
    assert (await page.goto(site.url + "/missing", within(20))).status == 404
    slow = await page.goto(site.page("Late") + "?delay=60", within(0.3))
    assert slow.timed_out
    assert "did not answer" in slow.problem
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        refused = await page.goto(f"http://127.0.0.1:{unused.getsockname()[1]}/", within(20))
    assert "no server answers there" in refused.problem


async def test_the_script_is_hidden_from_the_page_and_reaches_foreign_frames(page, site):
    site.page("<title>Inner</title>", "/inner")
    await show(page, site.page(f'<iframe id=f src="{site.other_origin}/inner"></iframe>'))
    inner = await page.frame(within(20), await page.frame(within(20)), "f")
    reports = asyncio.Queue()
    page.on("report", reports.put_nowait)

    await run(page, "surefootReport(JSON.stringify({ title: document.title }))", inner)

    report = await asyncio.wait_for(reports.get(), 20)
    assert (report.frame, report.data) == (inner, {"title": "Inner"})
    assert await page.playwright.evaluate("typeof surefoot") == "undefined"


async def test_a_document_that_is_left_answers_no_call(page, site):
    await show(page, site.page("First"))
    first, unloaded = await page.frame(within(20)), []
    page.on("unloaded", lambda event: unloaded.append(event.frame))

    with pytest.raises(DocumentGoneError):
        await run(page, "new Promise(() => (location = '/?delay=60'))")
    await show(page, site.page("Second", "/second"))

    with pytest.raises(DocumentGoneError):
        await run(page, "1", first)
    assert first in unloaded
    assert await run(page, "location.pathname") == "/second"


async def test_every_call_to_a_hung_page_ends(page, site):
    await show(page, site.page("Hung"))
    frame = await page.frame(within(20))
    for call in (
        lambda: page.call(frame, "run", "for (;;);", within(0)),
        lambda: page.screenshot(within(0)),
        lambda: page.screenshot(within(0), while_navigating=True),
        # With no isolated world, it reads the server's reply and not the page.
        *[lambda: page.find_closed_roots(frame, within(0))] * page.features.isolated_world,
        lambda: page.set_files(frame, "field", __file__, within(0)),
    ):
        with pytest.raises(SurfaceError, match="stopped answering"):
            await asyncio.wait_for(call(), 20)


async def test_a_screenshot_shows_the_viewport_or_an_area_until_the_page_closes(page, site):
    await show(page, site.page('<p style="height: 900px">Tall'))
    image, area = await page.screenshot(within(20)), Size(300, 700)
    assert png_size(image.data) == image.viewport == Size(300, 200)
    whole = png_size((await page.screenshot(within(20), area)).data)
    assert (whole.height, whole.width) == (700, pytest.approx(300, abs=15))  # A scroll bar.

    await page.playwright.close()
    with pytest.raises(SurfaceError, match="no screenshot"):
        await asyncio.wait_for(page.screenshot(within(600)), 20)


async def test_a_redirect_that_is_not_allowed_is_never_requested(page, site):
    if not page.features.redirects:
        with pytest.raises(SetupError, match="allowed origins"):
            await page.filter_own_navigation(lambda _: True)
        return
    await page.filter_own_navigation(lambda url: url.startswith(site.url))
    result = await page.goto(f"{site.url}/api/go?then={site.other_origin}/api/away", within(20))
    assert result.problem
    assert [write.path for write in site.writes] == ["/api/go"]


async def test_a_detached_page_works_and_reports_nothing(page, site):
    events = []
    page.on("navigated", events.append)
    page.on_page("load", lambda loaded: events.append(loaded))
    await page.detach()
    await page.playwright.goto(site.page("<title>Still here</title>"))
    assert (await page.playwright.title(), events) == ("Still here", [])


async def test_each_missing_feature_fails_safe(bare_page, site):
    page, clock = bare_page, SystemClock()
    page.features = replace(
        page.features, isolated_world=False, closed_roots=False, redirects=False, all_effects=False
    )
    scenario = {"url": site.page("Empty"), "steps": [], "verify": [site.stored(a=1)]}
    scenario["auth"] = {"user": "a", "password": "tangerine"}
    install, sources = page.install, []
    page.install = lambda script, now: sources.append(script.source) or install(script, now=now)

    surface = BrowserSurface(page, load(scenario), clock, None)
    await surface.start()
    await show(page, site.url)
    absent = ElementQuery(Target.named("Kettle"), Purpose.SEE)
    seen = await surface.look(Query(queries=(absent,)), within(20))

    assert "closed shadow roots" in seen.found[absent].incomplete_because
    assert not surface.capabilities.all_effects
    assert "tanger" not in sources[0]
    with pytest.raises(SetupError, match="allowed origins"):
        surface.filter_navigation(lambda _: True)
