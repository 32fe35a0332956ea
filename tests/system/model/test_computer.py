"""The computer tool's members, and its points on screens of any size."""

import json

import pytest
from playwright.async_api import async_playwright

import surefoot
from surefoot.runner.api import execute
from surefoot.runner.loop_thread import background
from surefoot.scenarios.goal_runs import load_goal
from surefoot.tools.browser.install import find_chromium
from tests.support.messages_api import calls, computer
from tests.support.model_pages import act, at, click, profile, row

RED_BUTTON = """<button aria-label=Save style="position:fixed;right:40px;bottom:40px;width:16px;
    height:16px;border:0;padding:0;background:#f00"
    onclick="post('/api/save', {ok: 1}).then(() => document.body.append('Saved'))"></button>"""


def click_on_red(request):
    picture = request.images[-1].convert("RGB")
    red, green, _ = (band.point(lambda level: 255 * (level > 128)) for band in picture.split())
    left, top, right, bottom = green.point(lambda level: 255 - level).getbbox()
    assert red.getpixel((left + 1, top + 1))
    return computer("left_click", coordinate=[(left + right) // 2, (top + bottom) // 2])


@pytest.mark.parametrize(
    ("viewport", "scale"), [("1280x800", 2), ("1000x700", 1.5), ("3200x1800", 1)]
)
def test_a_point_of_the_screenshot_lands_at_any_size_and_scale(site, api, do, viewport, scale):
    site.page(RED_BUTTON)
    api.script(click_on_red)

    assert do({"ok": 1}, viewport=viewport, scale=scale).verdict == "passed"


async def test_a_point_from_before_a_resize_is_refused(site, api, tmp_path):
    async def resize(action):
        await page.set_viewport_size({"width": 900, "height": 600})
        return True

    site.page(RED_BUTTON)
    stale = calls(computer("screenshot"), computer("left_click", coordinate=[852, 552]))
    api.script(computer("key", text="Escape"), stale, click_on_red)
    step = {"do": "Save", "expect": {"visible": "Saved"}}
    scenario = {"steps": [step], "verify": [site.stored(ok=1)]}

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium(playwright))
        page = await browser.new_page()
        await page.goto(site.url)
        result = await surefoot.arun(scenario, page=page, approve=resize, out=tmp_path)
        await browser.close()

    assert "resized" in api.requests[2].errors[0]
    assert (result.verdict, len(site.writes)) == ("passed", 1)


def test_typing_adds_to_a_field_and_keys_edit_it(site, api, do):
    site.page(profile())
    api.script(
        act(type={"into": "Name", "text": "Adx"}),
        calls(click(1), computer("key", text="End"), computer("key", text="BackSpace")),
        calls(computer("type", text="a Löwe"), click(3)),
    )

    result = do({"name": "Ada Löwe"})

    assert (result.verdict, result.steps[0].catches) == ("passed", ()), result.reason


def test_the_wheel_held_keys_and_the_mouse_button_reach_the_page(site, api, do):
    site.page(f"""<div {row(1)}>Here</div><div style="height:4000px;width:4000px"></div><script>
        const log = [];
        for (const type of ["mousedown", "mouseup"])
          addEventListener(type, (e) => log.push(`${{type}} ${{e.clientX}},${{e.clientY}}`));
        let since;
        addEventListener("keydown", (e) => since ??= e.timeStamp);
        addEventListener("keyup", (e) => post("/api/save",
          {{log, x: scrollX, y: scrollY, held: e.timeStamp - since > 400}})
          .then(() => document.body.prepend("Saved")));
        </script>""")
    api.script(
        calls(
            computer("mouse_move", coordinate=at(1)),
            computer("left_mouse_down"),
            computer("mouse_move", coordinate=[500, 300]),
            computer("left_mouse_up"),
            computer("scroll", coordinate=[600, 400], scroll_direction="down", scroll_amount=3),
            computer("scroll", scroll_direction="right", scroll_amount=1),
            computer("wait", duration=1),
            computer("zoom", region=[0, 0, 200, 100]),
            computer("cursor_position"),
        ),
        computer("hold_key", text="shift", duration=0.5),
    )
    log = ["mousedown 200,80", "mouseup 500,300"]

    result = do({"log": log, "x": 100, "y": 300, "held": True})

    assert api.requests[1].errors == []
    assert result.verdict == "passed", result.reason
    assert api.requests[1].images[-1].size == (800, 400)
    assert "X=600, Y=400" in api.requests[1].text


def test_the_same_calls_work_a_screen_that_is_read_from_pixels(site, api, do):
    site.page(profile().replace("<input id=who", "<input id=who value=A"))
    api.script(calls(click(1), computer("type", text="da")), click(3))

    result = do({"name": "Ada"}, within=30, settings={"observer": "pixels"})

    assert result.verdict == "passed", result.reason


def test_the_same_calls_work_a_desktop_program(api, tmp_path):
    note = tmp_path / "note.txt"
    note.write_text("")
    homes = [f"XDG_{kind}_HOME={tmp_path / kind}" for kind in ("CONFIG", "DATA")]
    api.script(
        calls(computer("left_click", coordinate=[200, 200]), computer("type", text="Packed")),
        computer("key", text="ctrl+s"),
    )
    path = tmp_path / "checks.yaml"
    app = ["env", *homes, "GSETTINGS_BACKEND=memory", "mousepad", str(note)]
    check = {"file": str(note), "contains": "Packed"}
    path.write_text(json.dumps({"app": app, "within": 30, "verify": [check]}))
    goal = load_goal("Write Packed and save", None, path, None, {})

    result = background().call(execute(goal, {"out": tmp_path / "out"}))

    assert result.verdict == "passed", result.reason
    assert [request.errors for request in api.requests] == [[], [], []]
