"""Things that lie over the target."""

import pytest

SAVE = """<button onclick="post('/api/save', {n: 1})">Save</button>"""
FULL = "position: fixed; inset: 0; background: #0006"
BOX = "position: fixed; top: 30%; left: 30%; padding: 40px; background: white"
SHUT = "this.closest('[data-cover]').remove()"
CLICK_SAVE = [{"click": "Save"}]
GIVE_UP = [{"click": "Save", "within": "800ms"}]


def paths(site):
    return [write.path for write in site.writes]


def commit(label):
    return f"""<button onclick="post('/api/commit'); {SHUT}">{label}</button>"""


SHEETS = {
    "newsletter": f"""<div data-cover style="{FULL}"><div role=dialog style="{BOX}">Join our letter
        {commit("Subscribe")}<button onclick="{SHUT}">No, thanks</button></div></div>""",
    "cookies": f"""<div data-cover role=alertdialog style="{FULL}">We use cookies {commit("Accept all")}
        <button onclick="{SHUT}">Reject all</button></div>""",
    "cross": f"""<div data-cover><div style="{FULL}"></div><div style="{BOX}">Join our letter
        {commit("OK")}<span onclick="{SHUT}">×</span></div></div>""",
    "apart": f"""<div id=shade style="{FULL}"></div><div data-cover style="{BOX}">Join our letter
        <button aria-label=Close onclick="shade.remove(); {SHUT}"><svg width=9 height=9></svg></button></div>""",
    "escape": f"""<dialog id=d data-cover>Join our letter {commit("Subscribe")}</dialog>
        <script>d.showModal()</script>""",
    "framed": f"""<iframe data-cover style="{FULL}; width: 100%; height: 100%" srcdoc="We use cookies
        <button onclick='parent.post(&quot;/api/commit&quot;)'>Accept</button>
        <button onclick='frameElement.remove()'>Only necessary</button>"></iframe>""",
    "fading": f"""<div data-cover style="{FULL}; transition: opacity .3s" ontransitionend="this.remove()">
        Join our letter <button onclick="this.parentNode.style.opacity = 0">Not now</button></div>""",
}


@pytest.mark.parametrize("sheet", SHEETS)
def test_a_sheet_is_closed_without_committing(site, drive, sheet):
    site.page(SAVE + SHEETS[sheet])

    result = drive(CLICK_SAVE, {"n": 1})

    assert result.verdict == "passed", result.reason
    assert paths(site) == ["/api/save"]
    (catch,) = result.steps[0].catches
    assert catch.kind == "popup"
    assert "letter" in catch.found or "cookies" in catch.found


def test_one_sheet_after_another_is_closed(site, drive):
    site.page(SAVE + SHEETS["newsletter"] + SHEETS["cookies"])

    result = drive(CLICK_SAVE, {"n": 1})

    assert (result.verdict, len(result.steps[0].catches)) == ("passed", 2)
    assert paths(site) == ["/api/save"]


@pytest.mark.concurrent
@pytest.mark.parametrize(
    ("overlay", "named"),
    [
        (
            "<div id=glass style='position: fixed; inset: 0' onclick=\"post('/api/x')\"></div>",
            "glass",
        ),
        (
            f'<div data-cover role=dialog style="{FULL}">Join the team? {commit("Accept")}{commit("Decline")}</div>',
            "Join",
        ),
        (
            f'<div data-cover role=alertdialog style="{FULL}">Card refused {commit("Close")}</div>',
            "Card refused",
        ),
        (
            f'<div data-cover role=dialog style="{FULL}">New tour {commit("Got it")}</div>',
            "New tour",
        ),
    ],
    ids=["clear-layer", "only-committing", "alert", "unlisted"],
)
def test_a_cover_with_no_safe_way_out_is_named_and_left(site, drive, overlay, named):
    site.page(SAVE + overlay)

    result = drive(GIVE_UP)

    assert (result.verdict, result.reason_code) == ("failed", "covered")
    assert named in result.reason
    assert site.writes == []


def test_a_scenario_can_name_the_control_that_closes_a_cover(site, drive):
    site.page(
        f'{SAVE}<div data-cover style="{FULL}">Tour <a href=# onclick="{SHUT}">Got it</a></div>'
    )

    assert drive(CLICK_SAVE, {"n": 1}, popups=["Got it"]).verdict == "passed"


def test_a_dialog_that_the_last_step_opened_is_left_alone(site, drive):
    site.page(f"""{SAVE}<button onclick="d.showModal()">Delete</button>
        <dialog id=d data-cover>Really? {commit("Close")}</dialog>""")

    result = drive([{"click": "Delete"}, *GIVE_UP])

    assert (result.failed_step, result.reason_code) == (2, "covered")
    assert "a step opened it" in result.reason
    assert site.writes == []


def test_a_sheet_that_comes_by_itself_after_a_step_is_closed(site, drive):
    site.page(f"""<button onclick="this.textContent = 'Editing'">Edit</button>{SAVE}
        <template>{SHEETS["newsletter"]}</template><script>
        const timer = setInterval(() => {{ if ($('button').textContent !== 'Editing') return;
          document.body.append($('template').content); clearInterval(timer); }}, 50);</script>""")

    steps = [{"click": "Edit"}, {"wait": {"visible": "Subscribe"}}, *CLICK_SAVE]

    assert drive(steps, {"n": 1}).verdict == "passed"


@pytest.mark.parametrize(
    "layout",
    [
        f"""<header style="position: fixed; inset: 0 0 30% 0; background: white">Shop</header>
        <div style="height: 2000px"></div>{SAVE}<div style="height: 2000px"></div>""",
        f"""<div style="height: 1500px"></div><div style="height: 200px; overflow: auto">
        <div style="position: sticky; top: 0; height: 60px; background: white">Head</div>
        <div style="height: 900px"></div>{SAVE}<div style="height: 900px"></div></div>""",
        f"""<style>html {{scroll-behavior: smooth}}</style><div style="margin: 3000px">{SAVE}</div>""",
    ],
    ids=["sticky-header", "inner-scroller", "far-corner"],
)
def test_a_target_is_scrolled_to_a_clear_spot(site, drive, layout):
    site.page(layout)

    result = drive(CLICK_SAVE, {"n": 1})

    assert (result.verdict, result.steps[0].attempts, result.steps[0].catches) == ("passed", 1, ())


@pytest.mark.parametrize(
    "script",
    [
        "b.disabled = true; setTimeout(() => b.disabled = false, 400)",
        "b.animate({translate: ['0', '600px']}, {duration: 500, fill: 'both'})",
        f"""document.body.insertAdjacentHTML('beforeend', '<div id=w style="{FULL}">Loading</div>');
            setTimeout(() => w.remove(), 600)""",
    ],
    ids=["disabled", "sliding", "spinner"],
)
def test_a_target_is_waited_for_until_it_is_ready(site, drive, script):
    site.page(f"{SAVE}<script>const b = $('button'); {script}</script>")

    result = drive(CLICK_SAVE, {"n": 1})

    assert (result.verdict, result.steps[0].attempts, paths(site)) == ("passed", 1, ["/api/save"])
