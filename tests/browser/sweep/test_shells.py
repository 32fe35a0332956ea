"""The visual diff of an app that fills the window and scrolls inside."""

import json

import pytest

pytestmark = pytest.mark.asyncio(loop_scope="module")

SHELLS = {
    "/flex": """<style>html, body {height: 100%; margin: 0; overflow: hidden}
        body {display: flex; flex-direction: column} main {flex: 1; overflow: auto}</style>""",
    "/grid": """<style>body {margin: 0; height: 100vh; display: grid; grid: 100% / 90px 1fr}
        main {overflow-y: scroll}</style>""",
    "/fixed": "<style>main {position: fixed; inset: 30px 0 0; overflow: auto}</style>",
    "/body": """<style>html {height: 100%; overflow: hidden}
        body {height: 95%; overflow: auto}</style>""",
}


@pytest.fixture
def options(tmp_path):
    return {"routes": list(SHELLS), "baseline": tmp_path / "base", "viewports": ["500x400"]}


def serve(site, total, rows=40):
    lines = "".join(f"<p>Row {number}</p>" for number in range(rows))
    for path, style in SHELLS.items():
        site[path] = f"{style}<header>Shop</header><main>{lines}<p>Total {total}</p></main>"


async def test_a_change_below_the_fold_is_seen(site, sweep, options):
    serve(site, "3.00")
    await sweep(**options, update_baseline=True)
    same = await sweep(**options)
    serve(site, "8.00")
    changed = await sweep(**options)
    serve(site, "3.00", rows=41)
    grown = await sweep(**options)

    for path in SHELLS:
        (digit,) = changed[path].views[0].regions
        assert (same[path].passed, changed[path].reason_code) == (True, "visual")
        assert (digit.width < 20, digit.y > 1300) == (True, True)
        assert "it differs in one region, 1" in grown[path].reason


async def test_a_baseline_that_ends_at_the_fold_still_passes_and_says_so(site, sweep, options):
    serve(site, "3.00")
    options["routes"] = ["/flex"]
    folded = (await sweep(**options | {"baseline": None}))["/flex"].views[0].screenshot
    folded = (options["baseline"].parent / "out-0" / folded).read_bytes()
    await sweep(**options, update_baseline=True)
    (note,) = options["baseline"].glob("*.json")
    note.write_text(
        json.dumps({k: v for k, v in json.loads(note.read_text()).items() if k != "unrolled"})
    )
    note.with_suffix(".png").write_bytes(folded)

    result = (await sweep(**options))["/flex"]
    await sweep(**options, update_baseline=True)

    assert result.passed
    assert "Record it again" in result.notes[0]
    assert json.loads(note.read_text())["unrolled"] is True
