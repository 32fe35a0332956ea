"""Healthy pages that invite a false alarm, and broken ones that invite a false pass."""

import pytest
import pytest_asyncio

from surefoot.runner.sweep.crawl import asweep
from surefoot.runner.sweep.options import SweepOptions
from tests.support.pages import Pages, Reply, png, redirect

pytestmark = pytest.mark.asyncio(loop_scope="module")

TEXT = "<h1>Orders</h1>"
TALL = '<div style="height:2500px"></div>'
WIDE = '<div id="wide" style="width:2000px;height:20px"></div>'
DRAWER = '<nav style="position:{};top:0;right:0;width:300px;translate:100%">Menu</nav>'
CLIPPED = f'<body style="overflow-x:hidden;margin:0">{TEXT}'
ON_SIGHT = """<img id=late data-src={} width=40 height=40><script>
new IntersectionObserver(([e]) => e.isIntersecting && (late.src = late.dataset.src)).observe(late)
</script>"""


def script(code):
    return f"{TEXT}<script>{code}</script>"


ASSETS = {
    "/ok.png": png(),
    "/slow.png": png(delay=0.5),
    "/junk.png": Reply("not a picture", type="image/png"),
    "/pixel": Reply(status=204),
    "/data": Reply('"Orders"', type="application/json", headers={"Cache-Control": "no-store"}),
    "/slow-data": Reply('"Orders"', type="application/json", delay=1),
    "/slow-500": Reply(status=500, delay=0.7),
    "/never": Reply(delay=600),
    "/me": Reply(status=401),
    "/html.css": "<p>The app's fallback page",
    "/landing": TEXT,
    "/inner": TEXT,
}
HEALTHY = {
    "plain": TEXT,
    "missing_icon": f'<link rel=icon href="/brand.png">{TEXT}',
    "lazy_image": f'{TEXT}{TALL * 3}<img loading=lazy src="/slow.png">',
    "image_on_sight": TEXT + TALL + ON_SIGHT.format("/ok.png"),
    "hidden_lazy_image": f'{TEXT}<img hidden loading=lazy src="/unused.png">',
    "image_without_source": f'{TEXT}<img src="" alt="Preview"><img alt="Avatar">',
    "tracking_pixel": f'{TEXT}<img src="/pixel" width=1 height=1>',
    "inner_scroller": f'{TEXT}<div style="overflow-x:auto">{WIDE}</div>',
    "fixed_drawer": TEXT + DRAWER.format("fixed"),
    "clipped_drawer": CLIPPED + DRAWER.format("absolute"),
    "clipped_ornament": f'{CLIPPED}<div style="width:120%;height:90px;background:teal"></div>',
    "clipped_next_slide": f'{CLIPPED}<div style="display:flex;width:200%">'
    '<p style="flex:1">This one<p style="flex:1">The next one <input></div>',
    "skip_link": f'<a href="#a" style="position:absolute;left:-9999px">Skip</a>{TEXT}',
    "one_pixel_over": f'<body style="margin:0">{TEXT}<div style="width:1281px;height:9px"></div>',
    "slides_in": "<style>@keyframes a{from{translate:100%}} h1{animation:a 60s}</style>" + TEXT,
    "moved": redirect("/landing", 301),
    "moved_by_script": "<script>location.replace('/landing')</script>",
    "moved_by_late_script": "<script>setTimeout(() => location = '/landing', 300)</script>",
    "moved_by_refresh": '<meta http-equiv=refresh content="0;url=/landing">',
    "polls_by_interval": script("setInterval(() => fetch('/data?' + Date.now()), 50)"),
    "polls_by_chain": script(
        "const go = () => fetch('/data').then(() => setTimeout(go, 100)); go()"
    ),
    "long_poll": script("fetch('/never'); new EventSource('/never')"),
    "draws_every_frame": script(
        "const go = t => { document.title = t; requestAnimationFrame(go) }; go()"
    ),
    "late_by_timer": "<p>Loading…</p>"
    "<script>setTimeout(() => document.body.append('Orders'), 2300)</script>",
    "late_by_fetch": "<body><script>"
    "fetch('/slow-data').then(r => r.json()).then(t => document.body.append(t))</script>",
    "cancelled_fetch": script(
        "const c = new AbortController(); fetch('/never', c).catch(() => {}); c.abort()"
    ),
    "anonymous": script("fetch('/me')"),
    "warning": script("console.warn('old'); console.log('error')"),
    "dialogs": script("alert('Hi'); confirm('Sure?'); onbeforeunload = () => true"),
    "shadow_text": "<div><template shadowrootmode=open><b>Ord</b>ers</template></div>",
    "framed_text": '<iframe src="/inner"></iframe>',
    "upper_cased": '<h1 style="text-transform:uppercase">Orders</h1>',
    "strict_policy": Reply(TEXT, headers={"Content-Security-Policy": "default-src 'none'"}),
    "replaced_builtins": script(
        "Array.prototype.map = JSON.stringify = window.Promise = window.getComputedStyle = null"
    ),
    "plain_text": Reply("Orders", type="text/plain"),
}
BROKEN = {
    "server_error": (Reply(TEXT, 500), "status", "500"),
    "empty_error": (Reply(status=503), "status", "503"),
    "moved_to_nothing": (redirect("/nowhere"), "status", "404 at /nowhere"),
    "scripted_to_nothing": (script("location = '/nowhere'"), "status", "404 at /nowhere"),
    "loop": (redirect("/loop"), "status", "TOO_MANY_REDIRECTS"),
    "too_wide": (f"{TEXT}<main><p>Fine</p>{WIDE}</main>", "overflow", "div#wide"),
    "two_pixels_over": (
        f'<body style="margin:0">{TEXT}<div style="width:1282px;height:9px"></div>',
        "overflow",
        "2 px",
    ),
    "long_word": (f"{TEXT}<p class=key>{'w' * 300}</p>", "overflow", "p.key"),
    "right_to_left": (f"<html dir=rtl>{TEXT}{WIDE}", "overflow", "div#wide"),
    "loose_drawer": (TEXT + DRAWER.format("absolute"), "overflow", "nav"),
    "cut_off_text": (f"{CLIPPED}<pre>{'w' * 300}</pre>", "overflow", "cut off"),
    "cut_off_field": (f'{CLIPPED}<input id=city style="width:1400px">', "overflow", "input#city"),
    "cut_off_column": (
        f"{CLIPPED}<table width=1600><td width=1400>Kettle<td id=price>30.00</table>",
        "overflow",
        "td#price",
    ),
    "wide_behind_scroller": (
        f'{TEXT}<div style="overflow:auto"><p style="width:5000px">x</div>{WIDE}',
        "overflow",
        "div#wide",
    ),
    "console_error": (script("console.error('No cart')"), "console", "No cart"),
    "throws": (script("null.cart"), "exceptions", "TypeError"),
    "throws_late": (
        script("setTimeout(() => { throw Error('Late') }, 1200)"),
        "exceptions",
        "Late",
    ),
    "rejects": (script("Promise.reject(Error('Refused'))"), "exceptions", "Refused"),
    "half_a_pair": (script(r"console.error('Odd \ud83d')"), "console", "Odd"),
    "missing_script": (f'{TEXT}<script src="/app.js"></script>', "resources", "/app.js (404)"),
    "missing_background": (f'<body style="background:url(/bg.png)">{TEXT}', "resources", "/bg.png"),
    "wrong_stylesheet": (f'<link rel=stylesheet href="/html.css">{TEXT}', "resources", "html.css"),
    "late_api_error": (script("setTimeout(() => fetch('/slow-500'), 300)"), "resources", "(500)"),
    "missing_frame": (f'{TEXT}<iframe src="/gone"></iframe>', "resources", "/gone"),
    "missing_image": (f'{TEXT}<img src="/no.png">', "images", "/no.png"),
    "image_with_no_url": (f'{TEXT}<img src="http://localhost:undefined/a.png">', "images", "a.png"),
    "corrupt_image": (f'{TEXT}<img src="/junk.png" alt="">', "images", "/junk.png"),
    "missing_lazy_image": (
        f'{TEXT}{TALL * 3}<img loading=lazy src="/no.png">',
        "images",
        "/no.png",
    ),
    "missing_image_on_sight": (TEXT + TALL + ON_SIGHT.format("/no.png"), "images", "/no.png"),
    "empty_root": ('<div id="root"></div><noscript>Orders</noscript>', "blank", "blank"),
    "empty_answer": (Reply(type="text/plain"), "blank", "blank"),
    "stuck_loading": ("<p>Loading...</p>", "blank", "Loading"),
    "stuck_in_capitals": ('<p style="text-transform:uppercase">Loading', "blank", "Loading"),
    "transparent": (f'<body style="opacity:0">{TEXT}', "blank", "blank"),
    "covered": (
        f'{TEXT}<div style="position:fixed;inset:0;background:#123"></div>',
        "blank",
        "one color",
    ),
    "hidden_text": (
        "<p>Shop</p><p hidden>Orders</p><p style='opacity:0'>Orders</p><!-- Orders -->",
        "text",
        "Orders",
    ),
    "wiped_after_load": (
        script("setTimeout(() => document.body.innerHTML = 'Oops', 400)"),
        "text",
        "Orders",
    ),
}


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def results(chromium, tmp_path_factory):
    with Pages() as site:
        pages = HEALTHY | {name: page for name, (page, _, _) in BROKEN.items()}
        site.update(ASSETS | {f"/{name}": page for name, page in pages.items()})
        routes = [{"path": f"/{name}", "expect_text": "Orders"} for name in pages]
        options = SweepOptions(routes=routes, timeout=60, out=tmp_path_factory.mktemp("out"))
        report = await asweep(site.url, options, chromium=chromium)
    return {result.name[1:]: result for result in report.results}


@pytest.mark.parametrize("name", HEALTHY)
async def test_a_healthy_page_passes(results, name):
    assert results[name].verdict == "passed", results[name].reason


@pytest.mark.parametrize("name", BROKEN)
async def test_a_broken_page_fails_and_its_cause_is_named(results, name):
    _, kind, cause = BROKEN[name]
    assert (results[name].verdict, results[name].reason_code) == ("failed", kind)
    assert cause in results[name].reason


async def test_a_request_that_is_never_answered_is_noted(results):
    assert results["long_poll"].notes == ("Requests were still open at the deadline: /never.",)
