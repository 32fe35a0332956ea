"""What the viewer tells of a run that failed."""

from asyncio import to_thread

import pytest

import surefoot
from tests.support.seeded_failures import SEEDED_FAILURES

pytestmark = pytest.mark.asyncio(loop_scope="module")

SCENARIO = """name: Order
url: {url}
steps:
  - click: Add
    expect: {{visible: Added}}
  - click: Save
    expect: {{visible: Saved}}
    within: 1s
verify:
  - http: {url}/api/state
    json: {{size: 2}}
    within: 100ms
"""
PAGE = """<button onclick="console.warn('Low stock'); this.after(' Added ')">Add</button>
  <button onclick="post('/api/save?{query}', {{size: {size}, at: Date.now()}})
    .then((reply) => reply.ok && this.after(' Saved'))">Save</button>"""


async def run_order(site, folder, *, size=2, query=""):
    site.page(PAGE.format(size=size, query=query))
    site.state.clear()
    (folder / "order.yaml").write_text(SCENARIO.format(url=site.url))
    return await to_thread(surefoot.run, folder / "order.yaml", out=folder / "out")


@pytest.mark.parametrize("name", SEEDED_FAILURES)
async def test_the_cause_is_on_the_first_screen(visit, tmp_path, name):
    seeded = SEEDED_FAILURES[name]
    result = await to_thread(seeded.run, tmp_path)

    for width, height in ((1280, 720), (375, 667)):
        page = await visit(result.trace, width, height)

        box = await page.locator("header.verdict").get_by_text(seeded.cause).first.bounding_box()
        assert 0 <= box["y"] < box["y"] + box["height"] <= height
        assert await page.evaluate("document.documentElement.scrollWidth") == width


async def test_a_step_shows_its_source_page_network_and_console(site, visit, tmp_path):
    result = await run_order(site, tmp_path, query="status=422")

    page = await visit(result.trace)

    assert (await page.inner_text(".failure .reason")).startswith('Step 2 (click "Save")')
    source = await page.locator("#step-2").get_by_label("Source").inner_text()
    assert source == "- click: Save\n  expect: {visible: Saved}\n  within: 1s"
    assert await page.inner_text("#step-2 .context code") == f"{site.url}/"
    network = await page.inner_text("#step-2 .network")
    assert all(part in network for part in ("422", "POST /api/save", '"size":2'))
    await page.locator("#step-1 .console summary").click()
    await page.locator("#step-1").get_by_text("Low stock").wait_for()


async def test_a_failure_says_where_it_left_the_last_pass(site, visit, tmp_path):
    assert (await run_order(site, tmp_path)).passed
    await run_order(site, tmp_path, query="status=500")

    page = await visit((await run_order(site, tmp_path, size=3)).trace)

    assert "at step 2: what it sent" in await page.inner_text(".difference p")
    then, now = await page.locator(".difference dd").all_inner_texts()
    assert ('"size":2' in then, '"size":3' in now) == (True, True)
