"""The pages, in a real Chromium."""

import pytest
import pytest_asyncio

from surefoot.core.results import RuleResult
from surefoot.testing import FakeModel
from surefoot.traces.report import Report, write_report
from surefoot.traces.viewer import run_page
from tests.support.simulated_goal import Profile
from tests.support.stored_runs import (
    BOX,
    HOSTILE,
    START,
    attempt,
    check,
    failed_result,
    picture,
    result,
    step,
    store,
    wrong_click,
)

pytestmark = pytest.mark.asyncio(loop_scope="module")

CAUGHT = result(
    "Caught",
    duration_ms=6000,
    steps=(
        step(1, attempt(1, 2), catches=(wrong_click(0.5, kind="popup", found="an offer"),)),
        step(
            2,
            attempt(3, 3.5, delivery="stopped", confirmed=False),
            attempt(4, 5, number=2, retried_because="it never reached the target"),
            catches=(wrong_click(3.4),),
        ),
    ),
)
MOMENTS = {0.4: "grey", 0.9: "white", 2.03: "blue", 3.3: "red", 3.9: "pink", 5.03: "green"}
PICTURES = [picture(at, colour) for at, colour in MOMENTS.items()]
COLOUR_OF = """async (image) => {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d");
  await image.decode();
  canvas.drawImage(image, 0, 0);
  return [...canvas.getImageData(0, 0, 1, 1).data.slice(0, 3)];
}"""


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def tab(chromium):
    return await (await chromium.browser()).new_page()


@pytest_asyncio.fixture(loop_scope="module")
async def visit(tab):
    """Every page that a test opens must run without an error and ask for nothing."""
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda message: faults.append(message.text),
        "request": lambda r: r.url.startswith(("file:", "data:")) or faults.append(r.url),
    }

    async def open_page(folder, width=1280):
        await tab.set_viewport_size({"width": width, "height": 800})
        await tab.goto((folder / "index.html").as_uri())
        return tab

    for event, listener in listeners.items():
        tab.on(event, listener)
    yield open_page
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert not faults


async def test_a_catch_shows_its_frame_with_the_target_and_the_click_on_it(visit, tmp_path):
    page = await visit(store(tmp_path, CAUGHT, PICTURES))
    panel = page.locator("[data-kind=wrong_click]")
    frame = panel.locator("figure", has_text="At the catch")

    screen, target, click = [
        await frame.locator(part).bounding_box() for part in ("image", "rect.target", "path.click")
    ]

    assert await frame.locator("image").evaluate(COLOUR_OF) == [255, 0, 0]
    scale = 1280 / screen["width"]
    middle = (target["x"] + target["width"] / 2, target["y"] + target["height"] / 2)
    for x, y in (middle, (click["x"], click["y"])):  # The arrow's tip is its top left corner.
        on_screen = ((x - screen["x"]) * scale, (y - screen["y"]) * scale)
        assert on_screen == pytest.approx((BOX.center.x, BOX.center.y), abs=4)
    assert 'button "Delete"' in await panel.inner_text()


async def test_a_models_turn_shows_what_it_saw_and_its_words_as_text(visit, tmp_path):
    await Profile(tmp_path).do(FakeModel("<b>All done</b>"))

    turn = (await visit(tmp_path)).locator("#model .turn")

    text = await turn.inner_text()
    assert ("Goal: Save it" in text, "<b>All done</b>" in text) == (True, True)
    assert await turn.locator("img").evaluate("image => image.naturalWidth") == 1280


async def test_an_attempt_has_its_own_frames_before_and_after(visit, tmp_path):
    page = await visit(store(tmp_path, CAUGHT, PICTURES))

    images = await page.locator("#step-1 .attempt image").all()

    assert [await image.evaluate(COLOUR_OF) for image in images] == [[255] * 3, [0, 0, 255]]
    assert await page.locator(".warning").count() == 0


async def test_frames_that_may_show_another_moment_say_so(visit, tmp_path):
    quick = result(steps=(step(1, attempt(1, 1.005)), step(2, attempt(1.01, 1.015))))

    page = await visit(store(tmp_path, quick, [picture(0), picture(1.04)]))

    (first,), (second,) = [
        await page.locator(f"#step-{n} .warning").all_inner_texts() for n in "12"
    ]
    assert "after the next input" in first
    assert "Older than the previous input" in second


async def test_the_filter_and_the_keys_lead_to_the_wrong_click(visit, tmp_path):
    page = await visit(store(tmp_path, CAUGHT, PICTURES))
    shown = page.locator(".entry:visible")

    await page.get_by_role("button", name="Wrong clicks 1").click()
    assert await shown.evaluate_all("cards => cards.map(card => card.id)") == ["step-2"]
    for key in "wjjjk":
        await page.keyboard.press(key)

    assert await shown.count() == 3
    assert await page.evaluate("document.activeElement.id") == "step-2"


async def test_state_caveats_and_a_broken_rules_moment_are_shown(visit, tmp_path):
    rule = RuleResult(rule="an error never shows", holds=False, broken_at=START + 3.28)
    fields = {"checks": (check(held_before=True, kind="page"),), "rules": (rule,)}
    outcome = result(verdict="failed", open_writes=("POST /pay",), triage="Hmm.", **fields)

    page = await visit(store(tmp_path, outcome, PICTURES))

    text = (await page.inner_text("body")).lower()
    for part in ("already held", "weakest evidence", "post /pay", "model's note", "at 3.28 s"):
        assert part in text
    assert await page.locator("#state .compare p").all_inner_texts() == [
        "dark is true",
        '{"dark": 0}',
        '{"dark": true}',
    ]
    assert await page.locator("#rules image").evaluate(COLOUR_OF) == [255, 0, 0]


async def test_a_check_that_had_to_change_and_did_not_is_red_on_the_timeline(visit, tmp_path):
    unchanged = check(must_change=True, held_before=True)
    outcome = result(verdict="failed", steps=CAUGHT.steps, checks=(unchanged,))

    page = await visit(store(tmp_path, outcome))

    assert await page.locator(".bar[href='#state']").get_attribute("class") == "bar bad"


async def test_a_steps_spans_open_on_request(visit, tmp_path):
    page = await visit(store(tmp_path, CAUGHT, PICTURES))

    await page.locator("#step-2 summary").click()

    await page.locator("#step-2 .span").first.wait_for()
    assert await page.locator("#step-2 .span code").all_inner_texts() == ["step", "act"]


async def test_a_killed_run_opens_as_an_error(visit, tmp_path):
    store(tmp_path, CAUGHT, finish=False)
    (tmp_path / "index.html").write_text(run_page(tmp_path))

    page = await visit(tmp_path)

    assert await page.inner_text(".badge") == "ERROR"
    assert "interrupted after step 2" in await page.inner_text(".notice")


@pytest.mark.parametrize("view", ["run", "suite"])
async def test_hostile_text_stays_text_and_fits_a_phone(visit, tmp_path, view):
    caught = wrong_click(1.5, found=HOSTILE)
    steps = (step(1, attempt(1, 2, seen=HOSTILE), action=HOSTILE, catches=(caught,)),)
    fields = {"reason": HOSTILE, "triage": HOSTILE, "tags": (HOSTILE,), "trace": "javascript:x()"}
    outcome = failed_result(HOSTILE, steps=steps, checks=(check(subject=HOSTILE),), **fields)
    if view == "run":
        store(tmp_path, outcome, PICTURES)
    else:
        write_report(tmp_path, Report.of([outcome, outcome]))

    page = await visit(tmp_path, width=320)

    assert "</script><img src=x" in await page.inner_text("main")
    assert await page.locator("img, a[href^=javascript]").count() == 0
    assert await page.evaluate("document.documentElement.scrollWidth") == 320


async def test_the_page_follows_the_system_theme_until_it_is_switched(visit, tmp_path):
    page = await visit(store(tmp_path, CAUGHT))
    background = "getComputedStyle(document.body).backgroundColor"
    light = await page.evaluate(background)

    await page.emulate_media(color_scheme="dark")
    dark = await page.evaluate(background)
    await page.keyboard.press("t")
    switched = await page.evaluate(background)
    await page.emulate_media(color_scheme="light")

    assert switched == light != dark


async def test_an_index_of_5000_draws_few_rows_and_finds_any(visit, tmp_path):
    results = [result(f"Row {n}", trace=f"row-{n}/") for n in range(4998)]
    results += [result("Held", checks=(check(held_before=True),)), failed_result(trace="pay #1/")]
    store(tmp_path / "pay #1", results[-1])
    write_report(tmp_path, Report.of(results))

    page = await visit(tmp_path)
    rows = page.locator(".result")

    assert await rows.count() == 100
    await page.get_by_role("button", name="Show more").click()
    assert await rows.count() == 200
    await page.get_by_role("searchbox").fill("row 4321")
    assert await rows.locator("a").all_inner_texts() == ["Row 4321"]
    await page.get_by_role("searchbox").fill("")
    await page.get_by_role("button", name="Caveats 1").click()
    assert "already held before the run" in await rows.inner_text()
    await page.get_by_role("button", name="All 5,000").click()
    await rows.first.get_by_role("link").click()
    assert "pay.yaml:21" in await page.inner_text(".notice")
