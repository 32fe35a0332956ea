"""No silent failure and no double submit, graded by the server's own record."""

import pytest

ORDER = {"click": "Place order", "expect": {"visible": "Thank you"}, "within": "1200ms"}
READY = {"wait": {"title": "Ready"}, "within": "30s"}
NOISE = """<p id=clock></p><ul id=log></ul><script>
let ticks = 0;
setInterval(() => { $('#clock').textContent = `Tick ${++ticks}`; }, 100);
setInterval(() => fetch('/api/state?t=' + Date.now()).then((r) => r.text())
  .then(() => $('#log').append(Object.assign(document.createElement('li'), {textContent: ticks}))), 150);
</script>"""


def outcome(result):
    return [(step.status, step.attempts) for step in result.steps]


@pytest.mark.parametrize("fault", ["lose=1", "status=500"])
def test_saved_over_a_write_that_was_not_stored_fails(site, drive, fault):
    site.page(f"""<p id=m></p><button onclick="post('/api/save?{fault}', {{dark: true}})
        .then(() => m.textContent = 'Saved')">Save</button>""")

    check = {**site.stored(dark=True), "within": "300ms"}
    result = drive([{"click": "Save", "expect": {"visible": "Saved"}}], verify=[check])

    assert (result.verdict, result.reason_code) == ("failed", "check_false")
    assert len(site.writes) == 1


def test_a_save_that_resets_another_setting_fails(site, drive):
    site.state = {"dark": False, "name": "Calm R"}
    site.page("""<button onclick="post('/api/save', {dark: true, name: ''})">Save</button>""")

    check = {**site.stored(dark=True), "nothing_else": True, "within": "300ms"}
    result = drive([{"click": "Save"}], verify=[check])

    assert result.verdict == "failed"
    assert "name" in result.reason


def test_the_verdict_waits_for_a_write_that_undoes_the_state(site, drive):
    site.state = {"dark": True}
    site.page("""<p id=m></p><button onclick="post('/api/save?delay=0.5', {dark: false});
        m.textContent = 'Saved'">Save</button>""")

    check = {**site.stored(dark=True), "within": "2s"}
    result = drive([{"click": "Save", "expect": {"visible": "Saved"}}], verify=[check])

    assert result.verdict == "failed"


@pytest.mark.concurrent
@pytest.mark.parametrize(
    "page",
    [
        "<p>Saved</p><button onclick='void 0'>Save</button>",
        "<p>Saved</p><button onclick='void 0'>Save</button>" + NOISE,
        "<p id=m></p><button onclick=\"m.textContent = 'Not saved'\">Save</button>",
        "<p id=m></p><button onclick=\"m.innerHTML = 'Not <b>Saved</b>'\">Save</button>",
        "<p id=m></p><button onclick=\"m.textContent = 'Unsaved'\">Save</button>",
        "<p id=m style='opacity:0'></p><button onclick=\"m.textContent = 'Saved'\">Save</button>",
        """<div id=m><p>Saved</p></div><button>Save</button>
        <script>setInterval(() => m.innerHTML = '<p>Saved</p>', 50)</script>""",
    ],
    ids=["left-over", "polling", "not-saved", "split", "unsaved", "invisible", "redrawn"],
)
def test_a_message_that_is_old_or_says_otherwise_confirms_nothing(site, drive, page):
    site.page(page)

    result = drive([{"click": "Save", "expect": {"visible": "Saved"}, "within": "500ms"}])

    assert result.verdict == "failed"
    assert not result.steps[0].succeeded


def test_an_old_message_is_vouched_for_by_an_accepted_write(site, drive):
    site.page("""<p>Saved at 10:02</p><button onclick="post('/api/save', {n: 1})">Save</button>""")

    result = drive([{"click": "Save", "expect": {"visible": "Saved"}}], {"n": 1})

    assert (result.verdict, outcome(result)) == ("passed", [("done", 1)])


WAYS_TO_ORDER = {
    "late": "post('/api/order?delay=2')",
    "never": "post('/api/order?delay=60')",
    "timer": "setTimeout(() => post('/api/order'), 1500)",
    "beacon": "navigator.sendBeacon('/api/order', '{}')",
    "get": "fetch('/api/order')",
    "image": "new Image().src = '/api/order'",
    "xhr": "const x = new XMLHttpRequest(); x.open('POST', '/api/order'); x.send()",
    "stream": "const s = new EventSource('/api/order'); s.onerror = () => s.close()",
    "loose-image": "document.createElement('img').setAttribute('src', '/api/order')",
    "worker": "worker.postMessage(1)",
    "frame": "frames[0].postMessage(1, '*')",
    "form-in-frame": "$('form').submit()",
    "queue": "queue.push(1)",
}


@pytest.mark.concurrent
@pytest.mark.parametrize("way", WAYS_TO_ORDER)
def test_an_order_with_no_confirmation_is_placed_once(site, drive, way):
    worker = "onmessage = () => setTimeout(() => fetch('/api/order', {method: 'POST'}), 1500)"
    site.page(worker, "/worker.js", {"Content-Type": "text/javascript"})
    site.page("<script>onmessage = () => setTimeout(() => post('/api/order'), 1500)</script>", "/f")
    site.page(f"""<iframe hidden src="{site.other_origin}/f"></iframe><iframe hidden name=sink></iframe>
        <form method=post action=/api/order target=sink></form><button id=b>Place order</button><script>
        const worker = new Worker('/worker.js'), queue = [];
        setInterval(() => queue.pop() && post('/api/order'), 200);
        onload = () => document.title = 'Ready';
        b.onclick = () => {{ {WAYS_TO_ORDER[way]} }};</script>""")

    def ordered():
        return bool(site.sent_to("/api/order"))

    result = drive([READY, ORDER], verify=[{"function": ordered, "within": "3s"}])

    assert outcome(result)[1:] == [("unconfirmed", 1)]
    assert len(site.sent_to("/api/order")) == 1
    assert result.verdict == "passed"  # The last step is open, so the state decides.
    assert bool(result.open_writes) == (way == "never")


def test_an_order_over_a_socket_is_placed_once(site, drive, socket_server):
    site.page(f"""<button id=b>Place order</button><script>
        const line = new WebSocket('{socket_server.url}');
        line.onopen = () => document.title = 'Ready';
        b.onclick = () => line.send('order');</script>""")

    result = drive([READY, ORDER])

    assert outcome(result)[1:] == [("unconfirmed", 1)]
    assert socket_server.messages == ["order"]


def test_no_step_runs_after_an_unconfirmed_one(site, drive):
    site.page("""<button onclick="post('/api/order', {n: 1})">Place order</button>
        <button onclick="post('/api/again')">Order again</button>""")

    result = drive([ORDER, {"click": "Order again"}], {"n": 1})

    assert outcome(result) == [("unconfirmed", 1), ("not_run", 0)]
    assert (result.verdict, result.failed_step) == ("failed", 1)
    assert [write.path for write in site.writes] == ["/api/order"]


def test_a_refused_write_fails_the_step(site, drive):
    site.page("""<button onclick="post('/api/order?status=422')">Place order</button>""")

    for step in (ORDER, {"click": "Place order"}):
        result = drive([{**step, "within": "1s"}])
        assert (result.steps[0].status, result.reason_code) == ("failed", "write_refused")
    assert len(site.writes) == 2


@pytest.mark.concurrent
@pytest.mark.parametrize(
    "effect",
    [
        "q.value++",
        "q.setAttribute('data-n', 2)",
        "b.style.background = 'red'",
        "document.styleSheets[0].insertRule('button {color: red}')",
        "localStorage.n = 2",
        "history.pushState(0, '', '#two')",
        "wanted++",
        "c.getContext('2d').fillRect(0, 0, 9, 9)",
        "root.firstChild.textContent++",
    ],
)
def test_a_click_that_changes_only_the_page_is_not_repeated(site, drive, effect):
    canvas = "<canvas id=c></canvas>" if "getContext" in effect else ""
    site.page(f"""<style></style><input id=q value=1><p id=n>1</p><div id=h></div>{canvas}
        <button id=b>More</button><script>
        const root = h.attachShadow({{mode: 'closed'}}); root.innerHTML = '<p>1</p>';
        let wanted = 1; setInterval(() => n.textContent = wanted, 100);
        b.onclick = () => {{ {effect} }};</script>""")

    result = drive([{"click": "More", "expect": {"visible": "Added"}, "within": "1200ms"}])

    assert outcome(result) == [("unconfirmed", 1)]


def test_a_switch_that_is_on_gets_no_click(site, drive):
    site.page("""<label><input type=checkbox checked onclick="post('/api/flip')">Alerts</label>""")

    assert outcome(drive([{"turn_on": "Alerts"}])) == [("already_done", 0)]
    assert site.writes == []


@pytest.mark.concurrent
@pytest.mark.parametrize(("delay", "status"), [(0.4, "done"), (60, "unconfirmed")])
def test_a_switch_that_waits_for_the_server_gets_one_click(site, drive, delay, status):
    site.page(f"""<button role=switch aria-checked=false onclick="post('/api/flip?delay={delay}')
        .then(() => this.ariaChecked = 'true')">Alerts</button>""")

    check = {"http": f"{site.url}/api/state", "within": "100ms"}
    result = drive([{"turn_on": "Alerts", "within": "2s"}], verify=[check])

    assert outcome(result) == [(status, 1)]
    assert len(site.writes) == 1


SAVE = "() => post('/api/save', {n: 1}).then(() => m.textContent = 'Saved')"


@pytest.mark.parametrize(
    "script",
    [
        f"b.onpointerover = () => setTimeout(() => b.onclick = {SAVE}, 400)",
        f"""addEventListener('click', () => 'a listener for something else');
            let pressed; b.onclick = () => pressed = true;
            setInterval(() => pressed && (b.onclick = {SAVE}), 100)""",
        f"""b.onmousedown = () => {{ const twin = b.cloneNode(true); twin.onclick = {SAVE};
            b.replaceWith(twin); }}""",
    ],
    ids=["late-handler", "heard-but-idle", "replaced"],
)
def test_a_lost_click_is_retried_on_a_page_that_ticks_and_polls(site, drive, script):
    site.page(f"<button id=b>Save</button><p id=m></p>{NOISE}<script>{script}</script>")

    result = drive([{"click": "Save", "expect": {"visible": "Saved"}, "within": "2s"}], {"n": 1})

    assert (result.verdict, outcome(result)) == ("passed", [("done", 2)])
    assert result.steps[0].history[1].retried_because
    assert len(site.writes) == 1


@pytest.mark.parametrize(("repeatable", "attempts"), [(None, 2), (False, 1)])
def test_a_dead_button_fails(site, drive, repeatable, attempts):
    site.page("<style>button:hover, button:focus {color: red}</style><button>Save</button>" + NOISE)

    step = {"click": "Save", "within": "300ms"}
    result = drive([step if repeatable is None else {**step, "repeatable": repeatable}])

    assert outcome(result) == [("failed", attempts)]
    assert result.reason_code == "no_effect"


def test_a_repeatable_step_is_sent_twice_and_no_more(site, drive):
    site.page("""<button onclick="post('/api/order')">Place order</button>""")

    assert outcome(drive([{**ORDER, "repeatable": True}])) == [("unconfirmed", 2)]
    assert len(site.writes) == 2


def test_ignored_requests_are_not_writes(site, drive):
    site.page("""<button onclick="post('/api/track')">Place order</button>""")

    result = drive([ORDER], ignore_requests=["/api/track"])

    assert outcome(result) == [("failed", 2)]


@pytest.mark.parametrize("event", ["pointerover", "pointerdown"])
def test_a_button_that_takes_the_targets_place_gets_no_click(site, drive, event):
    site.page(f"""<style>button {{display: block; width: 200px; height: 40px}}</style>
        <button id=d hidden onclick="post('/api/delete')" style="display: none">Delete</button>
        <button id=b onclick="post('/api/save', {{n: 1}})">Save</button><script>
        b.addEventListener('{event}', () => d.style.display = 'block', {{once: true}});</script>""")

    result = drive([{"click": "Save"}], {"n": 1})

    assert (result.verdict, outcome(result)) == ("passed", [("done", 2)])
    assert [write.path for write in site.writes] == ["/api/save"]
    if event == "pointerover":
        (catch,) = result.steps[0].catches
        assert (catch.kind, catch.found) == ("wrong_click", 'button "Delete"')


@pytest.mark.parametrize("event", ["mousedown", "mouseup"])
@pytest.mark.parametrize("stays", ["", "<p>Dark</p>"])
def test_a_menu_item_that_acts_before_the_click_is_pressed_once(site, drive, event, stays):
    site.page(f"""<ul role=menu id=menu><li role=menuitem on{event}="menu.outerHTML = '{stays}';
        post('/api/theme', {{dark: true}})">Dark</li></ul>""")

    result = drive([{"click": "Dark"}], {"dark": True})

    assert (result.verdict, outcome(result)) == ("passed", [("done", 1)])
    assert len(site.writes) == 1


def test_an_earlier_steps_late_write_does_not_vouch_for_the_last_step(site, drive):
    site.page("""<p id=m></p><button onclick="post('/api/save?delay=0.3', {n: 1}); m.textContent = 'Saved'">Save</button>
        <button onclick="this.className = 'busy'">Place order</button>""")

    result = drive([{"click": "Save", "expect": {"visible": "Saved"}}, ORDER], {"n": 1})

    assert (result.verdict, result.failed_step) == ("failed", 2)


def test_a_check_that_was_down_before_the_last_step_does_not_vouch_for_it(site, drive):
    site.page("""<button onclick="this.className = 'busy'">Place order</button>""")
    replies = iter(['{"n": 1}', "Please sign in"])
    url = site.page(lambda _: next(replies, '{"n": 1}'), "/orders", {"Content-Type": "text/plain"})

    result = drive([ORDER], verify=[{"http": url, "json": {"n": 1}}])

    assert (result.verdict, result.failed_step) == ("failed", 1)


def test_a_poll_that_an_earlier_step_began_is_not_a_later_steps_write(site, drive):
    site.page("""<button onclick="setInterval(() => post('/api/poll'), 100); this.hidden = true">Start</button>
        <button onclick="void 0">Place order</button>""")

    result = drive([{"click": "Start"}, {**ORDER, "within": "2s"}])

    assert outcome(result) == [("done", 1), ("failed", 2)]
