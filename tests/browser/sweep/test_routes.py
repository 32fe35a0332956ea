"""Discovery, redirects, signing in, and what must never be visited."""

import base64
import json
import socket
import threading
from pathlib import Path

import pytest

from surefoot.core.errors import InputError
from surefoot.tools.sweep import log
from tests.support.pages import Reply, redirect

pytestmark = pytest.mark.asyncio(loop_scope="module")

SIGN_IN = "<h1>Sign in</h1><input type=password>"
TOKEN = "a-long-session-token-1234"


def links(*hrefs):
    return "<h1>Page</h1>" + "".join(f'<a href="{href}">Link</a> ' for href in hrefs)


def verdicts(results):
    return {name: result.verdict for name, result in results.items()}


def signed_in(tmp_path, value):
    cookie = {"name": "sid", "value": value, "domain": "127.0.0.1"}
    (tmp_path / "state.json").write_text(json.dumps({"cookies": [cookie]}))
    return tmp_path / "state.json"


async def test_discovery_is_breadth_first_sorted_and_two_links_deep(site, sweep):
    site["/"] = links("/b", "/a#top", "/a?page=2", "/api/x", "/_next/y", "mailto:a@b.example")
    site.update({"/a": links("/a/1", "/"), "/b": links(), "/a/1": links("/a/1/deep")})

    assert list(await sweep(discover=True)) == ["/", "/a", "/a/1", "/b"]
    assert list(await sweep(discover=True, max_routes=3)) == ["/", "/a", "/b"]
    assert ("/a/1", "over the limit of routes") in [(s.path, s.why) for s in sweep.report.skipped]
    assert set(site.asked) - {"/favicon.ico"} == {"/", "/a", "/a/1", "/b"}


async def test_a_dead_link_fails_the_dead_route_and_names_the_page_that_holds_it(site, sweep):
    site.update({"/": links("/docs"), "/docs": links("/old")})

    results = await sweep(discover=True)

    assert verdicts(results) == {"/": "passed", "/docs": "passed", "/old": "failed"}
    assert results["/old"].reason == "The status is 404; it is linked from /docs."


async def test_discovery_never_signs_out_deletes_or_leaves_the_origin(site, other_site, sweep):
    site["/"] = links(
        "/logout", "/items/3/delete", "/do?action=remove", "/private/x", other_site.url,
        "/away", "/bye", "/scripted",
    ) + (
        '<a href="/exit">Sign out</a><a href="/i/4"><img alt="Delete"></a>'
        '<a href="/i/5" data-method="delete">x</a>'
    )  # fmt: skip
    site.update({"/away": redirect(other_site.url), "/bye": redirect("/sign_out")})
    site["/scripted"] = f"<script>location = '{other_site.url}'</script>"

    results = await sweep(discover=True, exclude=["/private"])

    assert set(site.asked) - {"/favicon.ico"} == {"/", "/away", "/bye", "/scripted"}
    assert other_site.asked == []
    assert set(verdicts(results).values()) == {"passed"}


async def test_a_download_passes_unless_it_is_dead(site, sweep):
    site["/"] = links("/a.zip", "/export", "/b.pdf", "/ping", "/gone.zip", "/z")
    site["/a.zip"] = Reply(b"PK", type="application/zip")
    site["/export"] = Reply("a,b", headers={"Content-Disposition": "attachment"})
    site["/b.pdf"] = Reply(b"%PDF-1.4", type="application/pdf")
    site.update({"/ping": Reply(status=204), "/z": links()})

    results = await sweep(discover=True, workers=1)

    assert [name for name, result in results.items() if not result.passed] == ["/gone.zip"]


async def test_a_page_that_needs_its_query_is_tried_as_it_was_linked(site, sweep):
    site["/"] = links("/item?id=3")
    site["/item"] = lambda request: "Item" if "id=3" in request.path else Reply("Which?", 400)

    assert verdicts(await sweep(discover=True)) == {"/": "passed", "/item": "passed"}


async def test_an_expected_status_must_be_the_one_that_comes(site, other_site, sweep):
    site.update({"/login": SIGN_IN, "/account": redirect("/login", 307), "/open": "Secrets"})
    site.update({"/sso": redirect(other_site.url), "/lost": redirect(other_site.url)})
    site["/bare-410"] = Reply(status=410)
    statuses = {
        "/account": 307,
        "/open": 307,
        "/no": 404,
        "/bare-410": 410,
        "/sso": 302,
        "/lost": None,
    }

    results = await sweep(routes=[{"path": p, "status": s} for p, s in statuses.items()])

    assert [name for name, result in results.items() if not result.passed] == ["/open", "/lost"]
    assert results["/open"].reason == "The status is 200, not 307."


async def test_a_signed_in_state_opens_pages_and_stays_out_of_the_report(site, sweep, tmp_path):
    page = f"<h1>Account</h1><script>console.error('Bad token {TOKEN}')</script>"
    site["/login"] = SIGN_IN
    site["/"] = lambda r: page if TOKEN in r.headers.get("Cookie", "") else redirect("/login")

    stale = await sweep(sign_in_from=signed_in(tmp_path, "stale"))
    fresh = await sweep(sign_in_from=signed_in(tmp_path, TOKEN))

    assert "signed-in state was not accepted" in stale["/"].reason
    assert "Bad token [secret sid]" in fresh["/"].reason
    for name in ("report.json", "index.html"):
        assert TOKEN not in (Path(sweep.report.folder) / name).read_text()


async def test_a_token_in_a_path_names_no_picture(site, sweep, tmp_path):
    site[f"/feed/{TOKEN}"] = "Feed"

    await sweep(routes=list(site), sign_in_from=signed_in(tmp_path, TOKEN))

    assert sweep.report.passed
    assert TOKEN not in (Path(sweep.report.folder) / "report.json").read_text()


async def test_a_script_that_leads_to_sign_in_fails_a_signed_in_route(site, sweep, tmp_path):
    site.update({"/login": SIGN_IN, "/account": "<script>location = '/login'</script>"})
    site["/app"] = f"{SIGN_IN}<script>location.hash = '/login'</script>"
    routes = [{"path": "/account", "status": 200}, "/app", "/login"]

    results = await sweep(routes=routes, sign_in_from=signed_in(tmp_path, "stale"))

    assert verdicts(results) == {"/account": "failed", "/app": "failed", "/login": "passed"}


async def test_a_password_in_the_url_signs_in_and_is_not_stored(site, sweep):
    wanted = "Basic " + base64.b64encode(b"ann:hunter22").decode()
    challenge = Reply(status=401, headers={"WWW-Authenticate": 'Basic realm="shop"'})
    site["/"] = lambda request: "Hello" if request.headers["Authorization"] == wanted else challenge

    results = await sweep(site.url.replace("//", "//ann:hunter22@"))

    assert results["/"].passed, results["/"].reason
    assert "hunter22" not in (Path(sweep.report.folder) / "report.json").read_text()
    assert (await sweep())["/"].reason == "The status is 401."


async def test_a_route_sees_nothing_of_the_one_before_it_in_the_same_tab(site, sweep):
    page = """<h1>Page</h1><script>
      if (document.cookie || localStorage.length || sessionStorage.length) console.error('Seen');
      document.cookie = 'a=1'; localStorage.a = sessionStorage.a = 1;
      document.body.append(location.hash);
    </script>"""
    site.update({"/a": page, "/b": page})
    site["/noisy"] = (
        "Noisy<script>setInterval(() => { fetch('/no'); throw Error('Tick') })</script>"
    )
    hashed = [{"path": f"/b#/{name}", "expect_text": name} for name in ("one", "two")]

    results = await sweep(routes=["/noisy", "/a", "/b", *hashed], workers=1)

    assert [name for name, result in results.items() if not result.passed] == ["/noisy"]


async def test_other_origins_and_allowed_faults_do_not_fail_a_route(site, other_site, sweep):
    other_site["/ad"] = "Ad<script>console.error('Ad failed'); null.x</script>"
    site["/"] = f"""<h1>Shop</h1><script src="{other_site.url}/track.js"></script>
      <iframe src="{other_site.url}/ad"></iframe>
      <script>console.error('Known issue 12 in widget'); fetch('/optional/x')</script>"""

    strict = await sweep()
    lenient = await sweep(allow=["known issue * in widget", "/optional/"])

    assert [check.kind for check in strict["/"].checks if not check.holds] == [
        "resources",
        "console",
    ]
    assert lenient["/"].passed, lenient["/"].reason
    assert "/track.js" in lenient["/"].notes[0]


async def test_a_flood_of_allowed_errors_does_not_hide_a_real_one(site, sweep, monkeypatch):
    monkeypatch.setattr(log, "_MOST_KEPT", 20)
    site["/"] = """Shop<script>for (let n = 0; n < 20; n++) console.error('Known issue ' + n);
      console.error('No cart')</script>"""

    result = (await sweep(allow=["known issue"]))["/"]

    assert (result.verdict, result.reason_code) == ("error", "console")


async def test_a_fault_at_one_viewport_names_it(site, sweep):
    site["/"] = '<table id="prices" width="600"><td>Prices</table>'

    result = (await sweep(viewports=["1280x800", "375x667"]))["/"]

    assert result.reason == "At 375x667 the element table#prices overflows the viewport by 233 px."
    assert [view.viewport for view in result.views] == ["1280x800", "375x667"]


async def test_routes_are_visited_at_the_same_time(site, sweep):
    all_asked = threading.Barrier(3, timeout=40)
    site.update({f"/{n}": lambda _: f"Place {all_asked.wait()}" for n in range(3)})

    assert set(verdicts(await sweep(routes=list(site), timeout=60)).values()) == {"passed"}


async def test_a_hung_page_or_server_fails_its_own_route_only(site, other_site, sweep):
    site.update({"/spins": "Hi<script>for (;;);</script>", "/silent": Reply(delay=600)})
    site.update({"/stalls": 'Hi<img src="/silent">', "/fine": "Fine"})
    site["/half"] = f'Hi<script src="{other_site.url}/silent"></script>there'
    other_site["/silent"] = site["/silent"]

    results = await sweep(routes=list(site), within=0.5, timeout=4, workers=3)

    assert "stopped answering" in results["/spins"].reason
    assert "no page within 4s" in results["/silent"].reason
    assert "/silent (no answer)" in results["/stalls"].reason
    assert "did not finish loading" in results["/half"].reason
    assert results["/fine"].passed


async def test_a_navigation_with_no_content_leaves_a_loading_page_readable(site, sweep):
    script = "setTimeout(() => (location = '/nothing'), 200)"
    site["/"] = f'Hi<img src="/silent"><script>{script}</script>'
    site.update({"/silent": Reply(delay=600), "/nothing": Reply(status=204)})

    results = await sweep(within=0.5, timeout=3)

    assert "/nothing" in site.asked
    assert results["/"].passed


async def test_no_server_is_an_error_and_no_failure(sweep):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        results = await sweep(f"http://127.0.0.1:{unheard.getsockname()[1]}")

    assert results["/"].verdict == "error"
    assert "is it running?" in results["/"].reason


async def test_a_required_element_must_be_there(site, sweep):
    site.update({"/a": "<nav>Menu</nav>", "/b": "<p>No menu</p>"})

    results = await sweep(routes=[{"path": path, "require": "nav"} for path in site], within=0.5)

    assert results["/a"].passed
    assert results["/b"].reason == 'No element matches "nav".'


async def test_a_bad_selector_is_refused_before_any_visit(site, sweep, tmp_path):
    (tmp_path / "routes.yaml").write_text('- /\n- {path: /a, require: "div >> ["}\n')

    with pytest.raises(InputError, match=r'routes.yaml:2: "div >> \[" is not a valid CSS selector'):
        await sweep(routes=tmp_path / "routes.yaml")

    assert site.asked == []


async def test_route_names_neither_collide_nor_leave_the_folder(site, sweep, tmp_path):
    paths = ["/a/b", "/a-b", "/A/B", "/a/b?x=1", "/..%2f..%2fout", "/" + "long" * 200, "/con"]

    results = await sweep(routes=paths)

    files = {Path(sweep.report.folder, r.views[0].screenshot) for r in results.values()}
    assert files == set(tmp_path.rglob("*.png"))
    assert len({file.name.lower() for file in files}) == len(paths)
    assert {file.parent for file in files} == {Path(sweep.report.folder, "screenshots")}
