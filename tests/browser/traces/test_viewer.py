"""The pages, in a real Chromium."""

from pathlib import Path

import pytest
from playwright.async_api import expect

from surefoot.core.results import RuleResult
from surefoot.testing import FakeModel
from surefoot.traces.report import Report, write_report
from surefoot.traces.store import read_run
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


@pytest.mark.parametrize("size", [(1280, 500), (375, 667)])
async def test_an_enlarged_frame_fits_the_window_and_closes_on_escape(visit, tmp_path, size):
    page = await visit(store(tmp_path, CAUGHT, PICTURES), *size)
    opener = page.locator("#step-1 .attempt .enlarge").first

    await opener.click()
    box = await page.locator("dialog .screen").bounding_box()
    await page.keyboard.press("ArrowRight")
    colour = await page.locator("dialog image").evaluate(COLOUR_OF)
    await page.keyboard.press("Escape")

    assert min(box["x"], box["y"]) >= 0
    assert box["x"] + box["width"] <= size[0]
    assert box["y"] + box["height"] <= size[1]
    assert max(box["width"] / size[0], box["height"] / size[1]) > 0.75
    assert colour == [0, 0, 255]
    assert not await page.locator("dialog").is_visible()


async def test_the_arrows_walk_through_attempts_and_each_has_a_link(visit, tmp_path):
    page = await visit(store(tmp_path, CAUGHT, PICTURES))
    links = []

    for key in ["ArrowRight"] * 4 + ["ArrowLeft"] * 2:
        await page.keyboard.press(key)
        links.append(await page.evaluate("location.hash"))

    there = ["#step-1-catch-1", "#step-1-attempt-1", "#step-2-attempt-1", "#step-2-attempt-2"]
    assert links == [*there, there[2], there[1]]
    await visit(tmp_path, fragment=there[3])
    assert "Attempt 2" in await page.locator(":focus").inner_text()


async def test_the_way_back_to_the_suite_keeps_its_filter_and_theme(visit, tmp_path):
    results = [result("Fine"), failed_result(trace="pay/"), failed_result("Other")]
    store(tmp_path / "pay", results[1])
    write_report(tmp_path, Report.of(results))
    page = await visit(tmp_path)
    await page.get_by_role("button", name="Failed 2").click()
    await page.get_by_role("searchbox").fill("pay")
    await page.get_by_role("button", name="Light / dark").click()

    await page.get_by_role("link", name="Pay").click()
    await page.locator(".failure").wait_for()
    themes = [await page.evaluate("document.documentElement.style.colorScheme")]
    await page.get_by_role("link", name="Back to the suite").click()
    await page.get_by_role("button", name="Failed 2", pressed=True).wait_for()
    themes.append(await page.evaluate("document.documentElement.style.colorScheme"))

    assert await page.locator(".result a").all_inner_texts() == ["Pay"]
    assert themes == ["dark", "dark"]


async def test_a_long_run_draws_few_steps_and_a_link_reaches_any(visit, tmp_path):
    steps = tuple(step(n, attempt(n, n + 0.5, seen=f"seen {n}")) for n in range(1, 301))

    page = await visit(store(tmp_path, result(steps=steps)), fragment="#step-250")

    await expect(page.get_by_text("seen 250")).to_be_in_viewport()
    assert await page.locator(".attempt").count() < 50


@pytest.mark.parametrize("name", ["format-1", "release-0.1/stored/suite/goal"])
async def test_a_released_trace_opens_with_its_steps_and_pictures(visit, tmp_path, name):
    folder = Path(__file__).parents[2] / "data" / name
    (tmp_path / "index.html").write_text(run_page(folder))

    page = await visit(tmp_path)

    steps = read_run(folder).result.steps
    assert await page.locator(".entry[id^=step] h2").all_inner_texts() == [
        f"{each.number} {each.action}" for each in steps
    ]
    assert await page.locator(".absent").count() == 0
    images = await page.locator(".cards image").all()
    assert len(images) >= len(steps)
    for image in images:
        await image.evaluate("image => image.decode()")
    await page.locator(".filmstrip image").first.wait_for()
