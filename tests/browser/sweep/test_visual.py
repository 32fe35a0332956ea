"""The visual diff on what Chromium really draws."""

import io
import json
from pathlib import Path

import pytest
from PIL import Image

from surefoot.core.geometry import Box, Point
from tests.support.pages import Reply

pytestmark = pytest.mark.asyncio(loop_scope="module")

PAGE = """<style>
  body {{ margin: 0; font: 13px sans-serif }}
  div {{ position: absolute; top: 1500px; left: 100px; height: 300px }}
  div > * {{ position: absolute; margin: 0; white-space: nowrap }}
  {style}
</style><h1>Invoice</h1><div>
  <svg width=16 height=16><circle cx=8 cy=8 r=7 fill="#678"/></svg>
  <svg width=16 height=16 style="left:40px" class=mail>
    <path d="M2 4h12v9H2zM2 4l6 5 6-5" fill=none stroke="#123" stroke-width=1.6 /></svg>
  <button style="top:50px;border:1px solid;border-radius:5px">Pay now</button>
  <p style="top:100px">{total}</p>
  <b style="top:150px;color:#c80000">Overdue</b>
</div>"""
FAULTS = {
    "lost_icon": ({"style": "svg:not(.mail) { display: none }"}, Point(108, 1508)),
    "shift": ({"style": "button { left: 2px }"}, Point(130, 1560)),
    "digit": ({"total": "8.00"}, Point(103, 1607)),
    "equal_brightness": ({"style": "b { color: #006600 !important }"}, Point(120, 1657)),
}
REDRAWN = {
    "subpixel": {"style": "div { transform: translate(.4px, .3px) }"},
    "aliased": {"style": "circle { shape-rendering: crispEdges }"},
}


def page(style="", total="3.00"):
    return PAGE.format(style=style, total=total)


def spinning_gif():
    stored = io.BytesIO()
    first, *rest = (Image.new("RGB", (30, 30), (n * 8, 0, 255 - n * 8)) for n in range(30))
    first.save(stored, "GIF", save_all=True, append_images=rest, duration=30, loop=0)
    return Reply(stored.getvalue(), type="image/gif")


async def test_small_faults_below_the_fold_are_located_and_redrawing_is_excused(
    site, sweep, tmp_path
):
    changes = {name: change for name, (change, _) in FAULTS.items()} | REDRAWN
    site.update({f"/{name}": page() for name in changes})
    options = {"routes": list(site), "baseline": tmp_path / "base", "viewports": ["600x400"]}
    await sweep(**options, update_baseline=True)
    site.update({f"/{name}": page(**change) for name, change in changes.items()})

    coarse = await sweep(**options, diff_mode="64x64")
    tolerant = await sweep(**options, diff_threshold=0.01)
    results = await sweep(**options)

    for name, (_, place) in FAULTS.items():
        (view,) = results[f"/{name}"].views
        assert results[f"/{name}"].reason_code == "visual"
        assert any(box.contains(place) for box in view.regions), (name, view.regions)
        assert all(Box(90, 1490, 120, 200).contains(box.center) for box in view.regions)
        for file in (view.baseline, view.screenshot, view.difference):
            assert Image.open(Path(sweep.report.folder, file)).size == (600, 1800)
    for name in REDRAWN:
        assert results[f"/{name}"].passed, results[f"/{name}"].reason
    assert all(result.passed for result in (*coarse.values(), *tolerant.values()))


async def test_spinners_carets_and_masked_parts_raise_no_alarm(site, sweep, tmp_path):
    site["/spin.gif"] = spinning_gif()
    site["/"] = """<style>@keyframes turn { to { rotate: 1turn } }</style>
      <div style="height:33.3px;width:40px;animation:turn .7s linear infinite">Wait</div>
      <input autofocus><img src="/spin.gif">
      <svg><rect width=9 height=9>
        <animate attributeName=x to=99 dur=1s repeatCount=indefinite /></rect></svg>
      <p><span id=now></span>
      <script>setInterval(() => now.textContent = Math.random().toFixed(12), 20)</script>"""

    restless = await sweep(baseline=tmp_path / "base", update_baseline=True)
    await sweep(baseline=tmp_path / "base", update_baseline=True, mask=["#now"])
    again = [(await sweep(baseline=tmp_path / "base", mask=["#now"]))["/"] for _ in range(2)]

    assert "keeps changing" in restless["/"].reason
    assert [result.reason for result in again] == [None, None]


async def test_baselines_change_only_on_request_and_a_missing_one_fails(site, sweep, tmp_path):
    folder = tmp_path / "base"
    site["/"] = "<h1>One</h1>"

    missing = (await sweep(baseline=folder))["/"]
    assert (missing.verdict, folder.exists()) == ("failed", False)
    assert "is missing" in missing.reason

    await sweep(baseline=folder, update_baseline=True)
    (picture,) = folder.glob("*.png")
    recorded, note = picture.read_bytes(), json.loads(picture.with_suffix(".json").read_text())
    assert (note["browser"], note["viewport"]) == (sweep.report.browser, "1280x800")

    site["/"] = '<h1>One</h1><div style="height:900px"></div>'
    assert "size changed from 1280x800 to 1280x9" in (await sweep(baseline=folder))["/"].reason
    site["/"] = "<h1>Two</h1><script>null.x</script>"
    assert (
        "no baseline was recorded"
        in (await sweep(baseline=folder, update_baseline=True))["/"].reason
    )
    assert picture.read_bytes() == recorded

    site["/"] = Reply("<h1>One</h1>", type="application/octet-stream")
    assert "is no page" in (await sweep(baseline=folder))["/"].reason

    site["/"] = "<h1>One</h1>"
    picture.write_bytes(recorded[: len(recorded) // 2])
    corrupt = (await sweep(baseline=folder))["/"]
    assert corrupt.verdict == "error"
    assert str(picture) in corrupt.reason


async def test_the_report_shows_three_pictures_and_passes_its_own_sweep(
    site, other_site, sweep, tmp_path
):
    site.update(
        {"/": page(), "/odd": "Odd<script>console.error('<img src=/planted> <\\/script>')</script>"}
    )
    await sweep(baseline=tmp_path / "base", update_baseline=True)
    site["/"] = page(total="8.00")
    await sweep(routes=["/", "/odd"], baseline=tmp_path / "base")
    folder = Path(sweep.report.folder)
    other_site["/"] = Reply((folder / "index.html").read_text())
    for file in (folder / "screenshots").iterdir():
        other_site[f"/screenshots/{file.name}"] = Reply(file.read_bytes(), type="image/png")
    route = {
        "path": "/",
        "expect_text": ["0 of 2 routes passed", "Baseline", "Current", "<img src=/planted>"],
        "require": "img[src$='.difference.png']",
    }

    results = await sweep(other_site.url, routes=[route], viewports=["1280x800", "360x640"])

    assert results["/"].passed, results["/"].reason
    assert "/planted" not in other_site.asked
