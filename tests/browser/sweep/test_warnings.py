"""Likely faults, which fail a route only on request, and axe-core's checks."""

import json
from pathlib import Path

import pytest

from tests.support.pages import png

pytestmark = pytest.mark.asyncio(loop_scope="module")

FLAWED = {
    "/": "<h1>Home</h1><a href=#nowhere>Prices</a> <a href=/healthy#gone>Set-up</a>",
    "/missing": "<title>Shop</title><nav>Home</nav><h1>Oops! Page not found</h1>",
    "/total": "<h1>Cart</h1><p>Total: $NaN</p><input aria-label=Name value=undefined>",
    "/faint": """<h1>Terms</h1><p style="color: #f4f4f4">Small print</p>
        <p style="background: linear-gradient(#111, #111); color: oklch(0.2 0 0)">Dark on dark""",
}
HEALTHY = """<title>How to fix "page not found" errors</title><h1 id="grüße">Fixing 404 errors</h1>
<a href=#grüße>Up</a> <a href=#>Menu</a> <a href=#top>Top</a> <a href=#old>Old</a> <a name=old></a>
<a href=#more role=button>More</a> <a href="#page=2">Next</a> <a href=/unswept#a>Elsewhere</a>
<p>It gives <code>NaN</code> in Nantes.<pre>undefined</pre><p hidden>undefined</p>
<p style="color: #999">Grey</p><button disabled style="color: #eee">Off</button>
<p style="color: #fff; background: url(/teal.png)">On a picture</p>
<div style="position: relative"><img src=/teal.png width=200 height=50>
<b style="position: absolute; left: 9px; top: 9px; color: #fff">Over a picture</b></div>
<div style="height: 0; overflow: hidden; color: #fff">Folded away</div>
<span style="position: absolute; clip: rect(0 0 0 0); color: #fff">For screen readers</span>"""


@pytest.fixture
def routes(site):
    site.update({**FLAWED, "/healthy": HEALTHY, "/teal.png": png()})
    return [*FLAWED, "/healthy"]


async def test_warnings_are_in_the_report_and_fail_nothing(sweep, routes, blank_page):
    results = await sweep(routes=routes)

    folder = Path(sweep.report.folder)
    stored = json.loads((folder / "report.json").read_text())["results"]
    assert sweep.report.passed
    assert [[(it["kind"], it["seen"]) for it in route["warnings"]] for route in stored] == [
        [("anchor", 'links lead to no element: #nowhere ("Prices"), /healthy#gone ("Set-up")')],
        [("soft_404", 'it has the status 200, but says "Oops! Page not found"')],
        [("no_value", 'it shows "Total: $NaN", "undefined"')],
        [("contrast", 'text cannot be read against its background: "Small print", "Dark on dark"')],
        [],
    ]
    await blank_page.goto((folder / "index.html").as_uri())
    assert await blank_page.get_by_text(results["/total"].warnings[0].seen).is_visible()


async def test_a_flag_makes_them_failures_unless_they_are_allowed(sweep, routes):
    results = await sweep(routes=routes, fail_on_warnings=True, allow=["#nowhere", "not found"])

    codes = [result.reason_code for result in results.values()]
    assert codes == ["anchor", None, "no_value", "contrast", None]
    assert results["/"].reason == 'Links lead to no element: /healthy#gone ("Set-up").'


async def test_axe_core_checks_a_page_whatever_its_security_policy(site, sweep):
    head = """<html lang=en><title>Form</title>
        <meta http-equiv=Content-Security-Policy content="script-src 'none'"><h1>Form</h1>"""
    site.update({"/": f"{head}<label>Name <input></label>", "/bad": f"{head}<input id=name>"})
    site["/known"] = site["/bad"]

    routes = ["/", "/bad", {"path": "/known", "allow": "label #name"}]
    results = await sweep(routes=routes, accessibility=True)

    assert [result.reason_code for result in results.values()] == [None, "accessibility", None]
    assert "label (Form elements must have labels) at #name" in results["/bad"].reason
