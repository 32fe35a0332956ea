"""An input that no step asked for changes no stored state, and spares the steps' own work."""

import pytest

from tests.support.sending import HELD_BACK, sender

SAVE = """<button onclick="post('/api/save', {n: 1, kept: localStorage.cart})">Save</button>"""
FULL = "position: fixed; inset: 0; background: #0006"
BOX = "position: fixed; top: 30%; left: 30%; padding: 40px; background: white"
CLICK_SAVE = {"click": "Save"}
GIVE_UP = {"click": "Save", "within": "800ms"}


def sheet(inner, more=""):
    return f'<div id=s style="{FULL}" {more}><div role=dialog style="{BOX}">{inner}</div></div>'


def paths(site):
    return [write.path for write in site.writes]


def kinds(result):
    return [catch.kind for step in result.steps for catch in step.catches]


def test_every_way_of_sending_is_held_back_and_shown(site, drive):
    writes = ";".join(f"send['{way}']('/api/{way}')" for way in HELD_BACK)
    closer = f'Case 31 <button onclick="{writes}; s.remove()">Close</button>'
    site.page(SAVE + sender(site, *HELD_BACK) + sheet(closer))

    result = drive([CLICK_SAVE, {"pause": "500ms"}, CLICK_SAVE], {"n": 1})

    assert result.verdict == "passed", result.reason
    assert paths(site) == ["/api/save"] * 2
    held = " ".join(c.found for step in result.steps for c in step.catches if c.kind == "held_back")
    by_message = {"worker", "shared-worker", "broadcast"}
    assert [way for way in HELD_BACK if f"/api/{way}" not in held] == sorted(
        by_message, reverse=True
    )
    assert "a message to a worker" in held


LATER = {
    "escape": "<dialog id=d onclose=\"post('/api/x')\">Case 31</dialog><script>d.showModal()</script>",
    "faded": sheet(
        "Case 31 <button onclick=\"s.style.transition = 'opacity .2s'; s.style.opacity = 0\">Close</button>",
        "ontransitionend=\"post('/api/x'); s.remove()\"",
    ),
    "animated": sheet(
        """Case 31 <button onclick="s.animate({opacity: 0}, 100).finished
        .then(() => { post('/api/x'); s.remove() })">Close</button>"""
    ),
    "tries-again": sheet(
        """Case 31 <button onclick="const go = (n) => n && post('/api/x').catch(() => go(n - 1));
        go(20); s.remove()">Close</button>"""
    ),
    "after-moving-the-focus": "<input id=i>"
    + sheet(
        """Case 31 <button onclick="s.remove(); setTimeout(() => { i.focus(); i.blur(); post('/api/x') }, 150)">Close</button>"""
    ),
    "submit-button": sheet(
        """<form method=post action=/api/x onsubmit="s.hidden = true">Case 31 <button>Close</button></form>"""
    ),
    "in-a-frame": f"""<iframe style="{FULL}; width: 100%; height: 100%" srcdoc="Case 31
        <button onclick='parent.postMessage(0)'>Close</button>"></iframe>
        <script>onmessage = () => {{ post('/api/x'); $('iframe').remove() }}</script>""",
}


@pytest.mark.concurrent
@pytest.mark.parametrize("case", LATER)
def test_a_write_is_held_back_however_it_descends_from_the_input(site, drive, case):
    site.page(SAVE + LATER[case])

    result = drive([CLICK_SAVE, {"pause": "300ms"}, CLICK_SAVE], {"n": 1})

    assert (result.verdict, paths(site)) == ("passed", ["/api/save"] * 2), result.reason
    assert "held_back" in kinds(result)


def test_a_write_after_a_long_undo_delay_is_held_back(site, drive):
    undo = "s.remove(); setTimeout(() => post('/api/x').catch(() => document.title = 'Over'), 3500)"
    site.page(SAVE + sheet(f'Case 31 <button onclick="{undo}">Close</button>'))

    result = drive([CLICK_SAVE, {"wait": {"title": "Over"}, "within": "20s"}])

    assert (result.verdict, paths(site)) == ("passed", ["/api/save"])


def test_a_socket_message_is_held_back(site, drive, socket_server):
    site.page(f"""<button id=b disabled onclick="ws.send('save')">Save</button>
        <script>const ws = new WebSocket('{socket_server.url}'); ws.onopen = () => b.disabled = false</script>
        {sheet('''Case 31 <button onclick="ws.send('close'); s.remove()">Close</button>''')}""")

    drive([CLICK_SAVE, {"pause": "200ms"}])

    assert socket_server.messages == ["save"]


def test_what_the_browser_had_stored_is_kept_and_a_new_note_is_not_lost(site, drive):
    closer = "localStorage.removeItem('cart'); localStorage.setItem('seen', 1); s.remove()"
    site.page(f"""{SAVE}{sheet(f'Basket <button onclick="{closer}">×</button>')}
        <script>if (localStorage.seen) s.remove(); else localStorage.cart = 'tea'</script>""")

    result = drive([CLICK_SAVE, {"goto": site.url}, CLICK_SAVE], {"kept": "tea"})

    assert (result.verdict, kinds(result)) == ("passed", ["popup", "held_back"])


def test_the_pages_own_requests_and_a_steps_late_write_go_through(site, drive):
    site.page(f"""<input aria-label=Title onchange="post('/api/changed')"
        oninput="setTimeout(() => post('/api/draft'), 700); tell = true">{SAVE}
        <template>{sheet('News <button onclick="s.remove()">Close</button>')}</template><script>let tell;
        const t = setInterval(() => {{ if (!tell) return; clearInterval(t); document.body.append($('template').content);
          setTimeout(() => post('/api/poll'), 500) }}, 20)</script>""")
    typing = {"type": {"into": "Title", "text": "a"}}

    drive([typing, {"wait": {"visible": "News"}}, CLICK_SAVE, {"pause": "1s"}])

    assert sorted(paths(site)) == ["/api/changed", "/api/draft", "/api/poll", "/api/save"]


@pytest.mark.concurrent
@pytest.mark.parametrize(
    ("text", "name", "verdict"),
    [
        ("We use cookies", "Reject all", "passed"),
        ("Our letter", "No thanks", "passed"),
        ("Case 31", "Close", "failed"),
    ],
)
def test_a_cover_that_waits_for_the_server_closes_only_for_a_refusal(
    site, drive, text, name, verdict
):
    closer = "post('/api/choice').then((r) => r.json()).then(() => s.remove())"
    site.page(SAVE + sheet(f'{text} <button onclick="{closer}">{name}</button>'))

    result = drive([{**CLICK_SAVE, "within": "1500ms"}])

    assert (result.verdict, site.sent_to("/api/choice")) == (verdict, [])
    assert result.passed or "needs POST /api/choice" in result.reason


def test_a_control_that_the_scenario_names_may_write(site, drive):
    site.page(
        SAVE
        + sheet("""Terms <button onclick="post('/api/ok').then(() => s.remove())">Agree</button>""")
    )

    result = drive([CLICK_SAVE], popups=["Agree"])

    assert (result.verdict, paths(site)) == ("passed", ["/api/ok", "/api/save"])


DROP = 'onclick="cart.pop(); parentNode.remove()"'


@pytest.mark.concurrent
@pytest.mark.parametrize(
    "items",
    [
        f"<table><tr><td>Tea<td><button {DROP}>Close</button></table>",
        f"<h2>Basket</h2><div>Tea <button {DROP}>×</button></div>",
        f"<div>Tea <span {DROP}>×</span></div><div>Jam <span {DROP}>×</span></div>",
        f"<h2>Files</h2><span><a href=#>plan.pdf</a><button aria-label=Close {DROP}><svg width=9 height=9></svg></button></span>",
    ],
    ids=["row", "one-item", "twins", "chip"],
)
@pytest.mark.parametrize(
    "own", ["", "<button onclick='s.remove()'>×</button>"], ids=["no-way-out", "own-cross"]
)
def test_a_control_in_an_item_closes_nothing(site, drive, items, own):
    site.page(f"""<button onclick="post('/api/save', {{cart}})">Save</button>{sheet(items + own)}
        <script>const cart = [1, 2]</script>""")

    result = drive([CLICK_SAVE if own else GIVE_UP])

    assert site.sent_to("/api/save") == ([{"cart": [1, 2]}] if own else [])
    assert sum(c.outcome.startswith("closed with") for c in result.steps[0].catches) == bool(own)


NOTE = "<label>Note <input></label><button onclick='s.remove()'>Close</button>"
ESCAPES = "<script>onkeydown = (e) => { if (e.key == 'Escape') s.remove() }</script>"


@pytest.mark.concurrent
@pytest.mark.parametrize(
    ("page", "steps", "why"),
    [
        (sheet(NOTE), [{"type": {"into": "Note", "text": "a"}}], "a step worked in it"),
        (
            f'<button onclick="s.hidden = false">Edit</button><div id=s hidden style="{FULL}">{NOTE}</div>',
            [{"click": "Edit"}, {"press": "Shift"}],
            "a step opened it",
        ),
        (
            f'<button onclick="s.hidden = false; n.hidden = false">Edit</button>{sheet(NOTE, "hidden")}'
            f'<div id=n hidden style="{FULL}">Tip <button onclick="n.remove()">Got it</button></div>',
            [{"click": "Edit"}],
            "a step opened it",
        ),
    ],
    ids=["typed-into", "opened-earlier", "under-a-named-popup"],
)
def test_a_dialog_of_the_steps_is_never_closed(site, drive, page, steps, why):
    site.page(SAVE + page + ESCAPES)

    result = drive([*steps, GIVE_UP], popups=["Got it"])

    assert (result.reason_code, site.writes) == ("covered", [])
    assert why in result.reason


@pytest.mark.parametrize("role", ["role=listbox", ""])
@pytest.mark.parametrize("dialog", ["role=dialog", ""])
def test_suggestions_in_a_dialog_are_closed_without_escape(site, drive, role, dialog):
    site.page(f"""<button onclick="s.hidden = false">Edit</button><div id=s hidden style="{FULL}">
        <div {dialog} style="{BOX}"><input aria-label=Town oninput="l.hidden = false" onblur="l.hidden = true"><br>{SAVE}
        <div id=l {role} hidden style="position: absolute; inset: 62px 20px 20px; background: tan">Oslo</div></div></div>{ESCAPES}""")

    result = drive(
        [{"click": "Edit"}, {"type": {"into": "Town", "text": "Os"}}, CLICK_SAVE], {"n": 1}
    )

    assert result.verdict == "passed", result.reason


def test_text_that_our_own_escape_took_away_is_never_submitted_empty(site, drive):
    site.page(f"""<input id=f aria-label=Town oninput="l.hidden = false"
        onkeydown="if (event.key == 'Escape') l.hidden = true, value = ''"><br>
        <button onclick="post('/api/save', {{town: f.value}})">Save</button>
        <div id=l role=listbox hidden style="{FULL}; top: 30px">Oslo</div>""")

    result = drive([{"type": {"into": "Town", "text": "Os"}}, GIVE_UP])

    assert (result.verdict, site.writes) == ("failed", [])
