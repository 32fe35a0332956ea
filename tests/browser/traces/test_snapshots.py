"""Real runs, and what the viewer draws of them."""

import json
import os
import re
from asyncio import to_thread
from pathlib import Path

import pytest
import yaml

from benchmarks.traces.likeness import differing_share, enlarged_pair
from surefoot.traces.viewer import run_page

pytestmark = pytest.mark.asyncio(loop_scope="module")

CSS, SVG = {"Content-Type": "text/css"}, {"Content-Type": "image/svg+xml"}
SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" width="80" height="80">{}</svg>'
RICH = """<link rel=stylesheet href=/css/main.css><style id=made></style>
<style>:root {--x: gold} h1 {background: var(--x); background-size: 1px}
  .menu p {display: none; background: navy; height: 40px} .menu:hover p {display: block}
  :root {color-scheme: light dark} @media (prefers-color-scheme: dark) {h1 {color: red}}
  x-card:not(:defined) {visibility: hidden} input:focus {background: lime} * {caret-color: #0000}
  h2 {animation: appear 50ms both} @keyframes appear {from {opacity: 0}}
  dialog::backdrop {background: #0003} dialog {margin: 0 0 0 auto; background: pink}</style>
<h1>Shop</h1><h2>Appears</h2><img src=/red.svg><img srcset="/red.svg 2x"><i class=logo></i>
<svg width=80 height=80><use href="/icons.svg#dot"/></svg><canvas width=80 height=80></canvas>
<x-card>Slotted</x-card><b class=inserted>Inserted</b>
<iframe src="{other}/inner" height=90></iframe>
<iframe srcdoc="<body bgcolor=teal>" height=90></iframe>
<label>Name <input></label><label><input type=checkbox> Gift</label><textarea></textarea>
<select aria-label=Size><option>Small<option>Very large indeed</select>
<div style="height: 80px; overflow: auto"><p style="height: 300px; background: orange"></p>
  <button onclick="made.sheet.insertRule('.inserted {background: red; padding: 20px}');
    $('textarea').value = 'Set by script'; $('canvas').getContext('2d').fillRect(0, 0, 60, 60);
    this.after('Changed'); $('h1').append($('h2'))">Change</button></div>
<div class=menu><button onclick="$('dialog').showModal()">Menu</button><p></p></div>
<dialog><h3>A modal dialog</h3><button>Fine</button></dialog>
<script>customElements.define("x-card", class extends HTMLElement { connectedCallback() {
  const root = this.attachShadow({mode: "closed"}), sheet = new CSSStyleSheet();
  root.innerHTML = "<p><slot></slot></p>";
  sheet.replaceSync("p {background: purple; height: 40px}");
  root.adoptedStyleSheets = [sheet];
}})</script>"""


async def drawn(page, figure):
    """The document of a figure's snapshot."""
    await figure.scroll_into_view_if_needed()
    await figure.locator("iframe[data-drawn]").wait_for()
    return figure.frame_locator("iframe")


async def text_in(page, selector):
    return await (await drawn(page, page.locator(selector))).locator("body").inner_text()


def stored_text(result):
    return Path(result.trace, "snapshots.jsonl").read_text()


async def test_a_snapshot_looks_like_the_screenshot_with_the_server_gone(site, drive, visit):
    site.page('@import "more.css" screen; body {margin: 30px}', "/css/main.css", CSS)
    logo = ".logo {display: inline-block; width: 80px; height: 80px; background: url(../red.svg)}"
    site.page(logo, "/css/more.css", CSS)
    site.page(SQUARE.format('<rect width="80" height="80" fill="red"/>'), "/red.svg", SVG)
    dot = '<symbol id="dot"><circle cx="40" cy="40" r="40" fill="blue"/></symbol>'
    site.page(SQUARE.format(dot), "/icons.svg", SVG)
    site.page("<body bgcolor=brown>Another site", "/inner")
    site.page(RICH.replace("{other}", site.other_origin))
    steps = [
        {"wait": {"visible": "Another site"}},
        {"click": "Change", "expect": {"visible": "Changed"}},
        {"turn_on": "Gift"},
        {"select": {"from": "Size", "option": "Very large indeed"}},
        {"type": {"into": "Name", "text": "Ann"}},
        {"hover": "Menu"},
        {"click": "Menu", "expect": {"visible": "A modal dialog"}},
    ]
    result = await to_thread(drive, steps, settings={"exact_frames": True})
    site.close()

    page = await visit(result.trace, 1400, 1000)

    await page.emulate_media(color_scheme="dark")

    assert result.passed, result.reason
    for figure in ("#step-7 .frame >> nth=0", "#state .frame"):
        await page.locator(figure).locator(".enlarge").click()
        assert differing_share(*await enlarged_pair(page)) < 0.001  # The focus ring.
    await page.emulate_media(color_scheme="light")


async def test_each_of_many_quick_steps_has_its_own_before_and_after(site, drive, visit):
    site.page("<button onclick='n.textContent = `Count ${++window.c}`'>Add</button><p id=n>Count 0"
              "<script>window.c = 0</script>")  # fmt: skip
    steps = [{"click": "Add", "expect": {"visible": f"Count {n}"}} for n in range(1, 13)]

    result = await to_thread(drive, steps)

    page = await visit(result.trace)
    for n in range(1, 13):
        pair = [await text_in(page, f"#step-{n} .frame >> nth={side}") for side in (0, 1)]
        assert [text.split()[-1] for text in pair] == [str(n - 1), str(n)]
    assert await page.locator(".warning").count() == 0
    assert stored_text(result).count('"Add"') == 1  # Only changes are stored.
    assert len(await to_thread(os.listdir, Path(result.trace, "frames"))) == 1


async def test_a_search_that_scrolled_shows_where_it_began(site, drive, visit):
    site.page("<h1>Top</h1>" + "<p>Row" * 200)

    result = await to_thread(drive, [{"click": "Missing", "within": 2.5}])

    page = await visit(result.trace)
    figures = [page.locator(".failure .frame"), page.locator("#step-1 .frame").last]
    bodies = [(await drawn(page, figure)).locator("html") for figure in figures]
    assert [await body.evaluate("root => root.scrollTop > 0") for body in bodies] == [False, True]


async def test_a_broken_rule_shows_its_moment_however_short(site, drive, visit):
    site.page("""<p id=m></p><button onclick="setTimeout(() => { m.append('Oops');
        setTimeout(() => m.textContent = 'Fine', 60) }, 200); m.before('Going')">Go</button>""")
    steps = [{"click": "Go"}, {"pause": 0.6}, {"wait": {"visible": "Fine"}}]

    result = await to_thread(drive, steps, rules=[{"never": {"visible": "Oops"}}])

    assert "Oops" in await text_in(await visit(result.trace), ".failure .frame")


async def test_secrets_passwords_and_tokens_are_in_no_snapshot(site, drive, visit):
    site.page("""<meta name=csrf content=tokenA1><input type=hidden value=tokenB2>
        <script>const key = "tokenC3"</script><a href="/x?key=tokenD4" data-token=tokenE5>Link</a>
        <label>Key <input id=k oninput="setAttribute('value', value)"></label><p id=m></p>
        <label>Password <input id=p type=password></label>
        <button onclick="m.innerHTML = `<b>${k.value.slice(0, 5)}</b>${k.value.slice(5)} Shown`;
          m.title = encodeURIComponent(k.value); p.type = 'text';
          k.after(Object.assign(new Image(), {alt: btoa(k.value)}))">Show</button>""")
    steps = [
        {"type": {"into": "Key", "text": "${KEY}"}},
        {"type": {"into": "Password", "text": "undeclared"}},
        {"click": "Show", "expect": {"visible": "Shown"}},
    ]
    given = {"vars": {"KEY": "quartz&zebra"}}

    result = await to_thread(drive, steps, secrets=["KEY"], settings=given)

    assert result.passed, result.reason
    assert not re.search(r"token[A-E]|quart|zebra|cXVhcnR6|undeclared", stored_text(result))
    assert "•••••" in await text_in(await visit(result.trace), "#state .frame")


async def test_a_snapshot_runs_nothing_and_fetches_nothing_whatever_is_stored(site, drive, visit):
    site.page("<p>Plain</p>")
    result = await to_thread(drive, [{"wait": {"visible": "Plain"}}])
    url, code = f"{site.url}/api/reached", "top.document.title = 'ran'"
    planted = [
        ["script", {"src": url}, [99]],
        ["img", {"src": url, "srcset": url, "onerror": code}, [], {"url": url}],
        ["iframe", {"src": url, "srcdoc": f"<script>{code}</script>"}, []],
        ["meta", {"http-equiv": "refresh", "content": f"0;url={url}"}, []],
        ["link", {"rel": "prefetch", "href": url}, []],
        ["video", {"poster": url, "style": f"background: url({url})"}, []],
        ["#sheet", {}, [], {"css": f"@import '{url}'; p {{background: url({url})}}"}],
        ["a", {"href": f"javascript:{code}"}, [99]],
    ]
    nodes = {str(n): node for n, node in enumerate(planted, 10)}
    nodes |= {"0": ["#document", {}, [1, 16], {"size": [800, 600]}], "99": code}
    nodes["1"] = ["body", {"onload": code}, [10, 11, 12, 13, 14, 15, 17, 1]]
    line = {"snapshot": {"at": result.started_at + 999, "top": "d", "changes": {"d": nodes}}}
    folder = Path(result.trace)
    await to_thread((folder / "snapshots.jsonl").write_text, json.dumps(line) + "\n")
    await to_thread((folder / "index.html").write_text, run_page(folder))

    page = await visit(folder)

    assert code in await text_in(page, "#state .frame")
    assert await page.locator("#state iframe").get_attribute("sandbox") == "allow-same-origin"
    assert (await page.title() != "ran", site.writes) == (True, [])


async def test_a_page_too_large_to_store_keeps_its_pictures(site, drive, visit):
    site.page("<button onclick=this.after('Done')>Go</button>" + "<i></i>" * 9000)

    result = await to_thread(drive, [{"click": "Go", "expect": {"visible": "Done"}}])

    page = await visit(result.trace)
    assert len(stored_text(result)) < 2000
    assert await page.locator("#state image").count() == 1


async def test_a_click_in_a_snapshot_gives_a_target_that_a_run_finds(site, drive, visit):
    rows = "".join(
        f"<tr><td>{name}<td><button onclick=\"post('/api/x', {{who: '{name}'}})\">"
        f"<b id={name}>Delete</b></button>"
        for name in ("Ann", "Bo")
    )
    site.page(f"""<table>{rows}</table><label id=label>Email: <input></label>
        <iframe srcdoc="<button id=inner>Yes, pay</button>"></iframe>""")
    result = await to_thread(drive, [{"wait": {"visible": "Yes, pay"}}])
    page = await visit(result.trace)
    await page.locator("#state .enlarge").click()
    snapshot = await drawn(page, page.get_by_role("dialog"))

    async def target_of(element):
        box = await element.bounding_box()
        await page.mouse.click(box["x"] + 5, box["y"] + box["height"] / 2)
        return yaml.safe_load(await page.locator(".picked code").inner_text())

    in_row = await target_of(snapshot.locator("#Bo"))

    assert in_row == {"name": "Delete", "inside": "Bo"}
    assert await target_of(snapshot.locator("#label")) == "Email"
    assert await target_of(snapshot.frame_locator("iframe").locator("#inner")) == "Yes, pay"
    assert (await to_thread(drive, [{"click": in_row}], {"who": "Bo"})).passed
