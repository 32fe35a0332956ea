"""Shadow roots, frames, tabs, native dialogs and hostile pages."""

import pytest

import surefoot

SAVE = """<button onclick="post('/api/save', {n: 1})">Save</button>"""


@pytest.mark.parametrize("mode", ["open", "closed"])
def test_nested_shadow_roots_are_searched(site, drive, mode):
    site.page(f"""<div id=h></div><script>
        const outer = h.attachShadow({{mode: '{mode}'}});
        outer.innerHTML = '<label>Name <input></label><span>Save</span><p></p>';
        const inner = outer.querySelector('span').attachShadow({{mode: '{mode}'}});
        inner.innerHTML = '<button><slot></slot></button>';
        inner.firstChild.onclick = () => post('/api/save', {{name: outer.querySelector('input').value}})
          .then(() => outer.querySelector('p').textContent = 'Saved');</script>""")

    steps = [
        {"type": {"into": "Name", "text": "R"}},
        {"click": "Save", "expect": {"visible": "Saved"}},
    ]
    result = drive(steps, {"name": "R"})

    assert result.verdict == "passed", result.reason
    assert [step.attempts for step in result.steps] == [1, 1]


def test_gone_does_not_hold_for_text_in_a_closed_root_of_the_html(site, drive):
    site.page(f"<div><template shadowrootmode=closed><p>Error</p>{SAVE}</template></div>")

    assert drive([{"wait": {"gone": "Error"}, "within": "400ms"}]).verdict == "failed"
    assert drive([{"click": "Save"}], {"n": 1}).verdict == "passed"
    assert len(site.writes) == 1


@pytest.mark.parametrize("scale", [1, 1.5, 2])
def test_a_click_lands_in_a_bordered_foreign_frame_on_a_scrolled_page(site, drive, scale):
    site.page(f"""<div style="height: 500px"></div><input aria-label=Card>{SAVE}""", "/inner")
    site.page(f"""<div style="height: 1500px"></div><iframe src="{site.other_origin}/inner"
        style="border: 30px solid; padding: 11px; margin-left: 90px; height: 200px"></iframe>""")

    steps = [
        {"type": {"into": "Card", "text": "4242"}},
        {"click": "Save", "expect": {"request": "POST /api/save"}},
    ]
    result = drive(steps, {"n": 1}, scale=scale)

    assert result.verdict == "passed", result.reason
    assert len(site.writes) == 1


def test_a_frame_is_told_from_its_twin_by_the_heading_around_it(site, drive):
    site.page(
        """<button onclick="post('/api/save', {at: location.search})">Save</button>""", "/inner"
    )
    site.page("""<section><h2>A</h2><iframe src=/inner?a></iframe></section>
        <section><h2>B</h2><iframe src=/inner?b></iframe></section>""")

    assert drive([{"click": "Save", "within": "400ms"}]).reason_code == "ambiguous"
    assert drive([{"click": {"name": "Save", "inside": "B"}}], {"at": "?b"}).verdict == "passed"
    assert drive([{"click": {"name": "Save", "nth": 1}}], {"at": "?a"}).verdict == "passed"


def test_a_layer_over_a_frame_covers_what_is_in_it(site, drive):
    site.page(SAVE, "/inner")
    site.page("<iframe src=/inner></iframe><div id=glass style='position: fixed; inset: 0'></div>")

    assert drive([{"click": "Save", "within": "600ms"}]).reason_code == "covered"
    assert site.writes == []


@pytest.mark.parametrize(
    "opener",
    [
        "<button onclick=\"setTimeout(() => window.open('/pay'), 400)\">Checkout</button>",
        "<a target=_blank href='/pay?delay=0.3'>Checkout</a><button onclick=\"post('/api/wrong')\">Pay</button>",
    ],
    ids=["after-a-delay", "slow-link"],
)
def test_the_run_follows_a_new_tab_and_comes_back(site, drive, opener):
    site.page(
        """<button onclick="post('/api/pay', {paid: true}).then(() => window.close())">Pay</button>""",
        "/pay",
    )
    site.page(opener + SAVE)

    result = drive(
        [{"click": "Checkout"}, {"click": "Pay"}, {"click": "Save"}], {"paid": True, "n": 1}
    )

    assert result.verdict == "passed", result.reason
    assert [write.path for write in site.writes] == ["/api/pay", "/api/save"]


@pytest.mark.parametrize(
    ("script", "told"),
    [
        ("confirm('Wipe it all?') && post('/api/wipe')", "Wipe it all?"),
        ("prompt('Why?') !== null && post('/api/wipe')", "Why?"),
        ("alert('Card refused')", "Card refused"),
        ("onbeforeunload = (e) => e.preventDefault(); location = '/api/wipe'", "beforeunload"),
    ],
)
def test_an_unannounced_dialog_is_dismissed_and_fails_the_step(site, drive, script, told):
    site.page(f'<button onclick="{script}">Go</button>')

    result = drive([{"click": "Go"}])

    assert (result.verdict, result.reason_code) == ("failed", "unexpected_dialog")
    assert told in result.reason
    assert site.writes == []


@pytest.mark.parametrize("also", [[], [{"page": {"visible": "Go"}}]], ids=["alone", "page-check"])
def test_a_dialog_that_comes_after_the_last_look_fails_the_last_step(site, drive, also):
    late = "setTimeout(() => { alert('Card refused'); post('/api/a', {done: true}) }, 400)"
    site.page(f'<button onclick="{late}">Go</button>')

    result = drive([{"click": "Go"}], verify=[site.stored(done=True), *also])

    assert (result.verdict, result.reason_code) == ("failed", "unexpected_dialog")


def test_a_late_dialog_is_reported_also_when_a_check_is_false(site, drive):
    site.page(
        """<button onclick="this.append('!'); setTimeout(() => alert('Card refused'), 400)">Go</button>"""
    )

    result = drive([{"click": "Go"}], verify=[{**site.stored(done=True), "within": "2s"}])

    assert (result.verdict, result.reason_code) == ("failed", "unexpected_dialog")


@pytest.mark.parametrize(("answer", "sure"), [("accept", True), ("dismiss", False)])
def test_an_announced_dialog_is_answered(site, drive, answer, sure):
    site.page(
        """<button onclick="setTimeout(() => post('/api/a', {sure: confirm('Sure?')}), 200)">Go</button>"""
    )

    assert drive([{"click": "Go", "dialog": answer}], {"sure": sure}).verdict == "passed"


def test_a_strict_policy_and_replaced_built_ins_change_nothing(site, drive):
    script = """const send = fetch.bind(window), [field, button] = document.querySelectorAll('input, button');
        button.addEventListener('click', () => send('/api/save', {method: 'POST', body: 'name=' + field.value}));
        const broken = () => { throw new Error('no') };
        for (const owner of [Array.prototype, Promise.prototype, JSON, Element.prototype, Document.prototype, Reflect])
          for (const name of 'map push includes filter then stringify parse apply matches querySelectorAll getBoundingClientRect elementFromPoint'.split(' '))
            if (name in owner) owner[name] = broken;
        EventTarget.prototype.dispatchEvent = broken;
        window.Map = window.Promise = window.MutationObserver = window.CustomEvent = window.eval = broken;"""
    site.page(script, "/app.js", {"Content-Type": "text/javascript"})
    policy = "default-src 'none'; script-src 'self'; connect-src 'self'; require-trusted-types-for 'script'"
    site.page(
        "<input aria-label=Name><button>Save</button><script src=/app.js></script>",
        headers={"Content-Security-Policy": policy},
    )

    result = drive([{"type": {"into": "Name", "text": "R"}}, {"click": "Save"}], {"name": "R"})

    assert result.verdict == "passed", result.reason


def test_a_form_post_is_waited_for_and_never_sent_again_by_a_reload(site, drive):
    site.page(
        lambda state: (
            f"""<form method=post action="/api/save?then=/&delay=0.3">
        <input name=name aria-label=Name value="{state.get("name", "")}"></form>"""
        )
    )

    steps = [{"type": {"into": "Name", "text": "R"}}, {"press": "Enter"}]
    check = {"reload": {"value": {"of": "Name", "is": "R"}}, "must_change": True}
    result = drive(steps, verify=[check])

    assert result.verdict == "passed", result.reason
    assert len(site.writes) == 1


@pytest.mark.concurrent
@pytest.mark.parametrize("condition", [{"gone": "Old note"}, {"unchecked": "Alerts"}])
@pytest.mark.parametrize(
    "wait", ["fetch('/api/state?delay=0.5').then(fill)", "setTimeout(fill, 700)"]
)
def test_a_reload_is_not_judged_on_a_page_that_has_yet_to_fill(site, drive, condition, wait):
    site.page(f"""<label><input type=checkbox id=f>Alerts</label><p id=p></p>{SAVE}<script>
        const fill = () => {{ f.checked = true; p.textContent = 'Old note'; }}; {wait}</script>""")

    result = drive([{"click": "Save"}], verify=[{"reload": condition, "within": "100ms"}])

    assert result.verdict == "failed", result.reason


@pytest.mark.concurrent
@pytest.mark.parametrize("lacked", [{"gone": "Old note"}, {"not": {"title": "Old note"}}])
def test_what_a_sign_in_page_lacks_proves_nothing(site, drive, lacked):
    site.page("Please sign in", "/login")
    site.page(SAVE)

    check = {
        "reload": lacked,
        "url": f"{site.url}/api/notes?then=/login",
        "within": "100ms",
    }

    assert drive([{"click": "Save"}], verify=[check]).verdict == "error"


def test_what_a_sign_in_route_behind_the_hash_lacks_proves_nothing(site, drive):
    site.page(SAVE)
    url = site.page("Please sign in<script>location.hash = '/login'</script>", "/app")

    check = {"reload": {"gone": "Old note"}, "url": f"{url}#/notes", "within": "100ms"}

    assert drive([{"click": "Save"}], verify=[check]).verdict == "error"


@pytest.mark.concurrent
@pytest.mark.parametrize("status", [401, 403, 503])
def test_what_a_page_lacks_when_its_data_is_refused_proves_nothing(site, drive, status):
    site.page(f"{SAVE}<script>fetch('/api/notes?status={status}')</script>")

    check = {"reload": {"gone": "Old note"}, "within": "100ms"}

    assert drive([{"click": "Save"}], verify=[check]).verdict == "error"


def test_a_session_works_through_a_document_that_is_rewritten(site, tmp_path):
    site.page("""<button onclick="document.open(); document.write(
        `<button onclick=&quot;fetch('/api/save')&quot;>Save</button>`); document.close()">Next</button>""")

    with surefoot.session(
        {"url": site.url, "verify": [lambda: bool(site.writes)]}, out=tmp_path
    ) as ui:
        ui.click("Next")
        ui.click("Save")

    assert len(site.writes) == 1


def test_a_message_from_a_foreign_frame_counts_as_the_clicks_effect(site, drive):
    site.page("""<button onclick="parent.postMessage(1, '*')">Pay</button>""", "/inner")
    site.page(f"""<iframe src="{site.other_origin}/inner"></iframe><p id=m></p><script>
        onmessage = () => post('/api/pay', {{n: 1}}).then(() => m.textContent = 'Paid')</script>""")

    result = drive([{"click": "Pay", "expect": {"visible": "Paid"}}], {"n": 1})

    assert (result.verdict, result.steps[0].status, len(site.writes)) == ("passed", "done", 1)


def test_text_beside_a_frame_is_not_taken_for_the_frame(site, drive):
    site.page("""<p onclick="post('/api/a', {n: 1})">Open</p><iframe srcdoc="Hi"></iframe>""")

    assert drive([{"click": "Open"}], {"n": 1}).verdict == "passed"


def test_a_frame_that_was_looked_at_while_empty_is_read_once_it_arrives(site, drive):
    site.page(
        """<button onclick="post('/api/save', {n: 1}); this.after('Saved')">Save</button>""", "/f"
    )
    site.page("<iframe src=/f?delay=0.7></iframe>")

    result = drive([{"click": "Save", "expect": {"visible": "Saved"}}], {"n": 1})

    assert (result.verdict, result.steps[0].status, len(site.writes)) == ("passed", "done", 1)


def test_a_page_that_is_slow_to_start_is_not_scrolled_in_search_of_the_target(site, drive):
    site.page("""<p style="height: 5000px"></p><script>
        addEventListener('scroll', () => post('/api/scrolled'))
        for (const end = Date.now() + 600; Date.now() < end; );
        onload = () => setTimeout(() => document.body.insertAdjacentHTML('afterbegin',
            '<button onclick="this.remove()">Start</button>'), 60)</script>""")

    assert drive([{"click": "Start"}]).passed
    assert site.sent_to("/api/scrolled") == []
