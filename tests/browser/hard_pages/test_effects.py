"""Whose doing a change is, and effects that come late or out of the page's sight."""

import pytest

SAVE = {"click": "Save", "expect": {"visible": "Saved"}, "within": "500ms"}
QUICK = {"within": "300ms"}


def outcome(result):
    return [(step.status, step.attempts) for step in result.steps]


def tracked(status):
    beacon = f"navigator.sendBeacon('/api/track?status={status}')"
    return f"<script>addEventListener('click', () => {beacon})</script>"


def test_a_refused_beacon_does_not_fail_a_click(site, drive):
    site.page("<button onclick='this.hidden = true'>Close</button>" + tracked(404))

    assert outcome(drive([{"click": "Close"}])) == [("done", 1)]


def test_an_accepted_beacon_does_not_hide_a_refusal(site, drive):
    site.page("""<button onclick="post('/api/save?status=500')">Save</button>""" + tracked(200))

    assert drive([{"click": "Save", "within": "1s"}]).reason_code == "write_refused"


@pytest.mark.concurrent
@pytest.mark.parametrize(
    "page",
    [
        "<p>Saved</p><button>Save</button>" + tracked(200),
        """<div id=m><p>Saved</p></div><button onclick="this.className = 'on'">Save</button>
        <script>setInterval(() => m.innerHTML = '<p>Saved</p>', 400)</script>""",
        "<p>Saved</p><button>Save</button><script>setTimeout(() => location.reload(), 700)</script>",
    ],
    ids=["beacon", "redrawn-by-a-poll", "refreshed"],
)
def test_what_the_page_does_anyway_does_not_renew_an_old_message(site, drive, page):
    site.page(page)

    assert not drive([{**SAVE, "within": "1s"}]).steps[0].succeeded


def test_a_url_that_rewrites_itself_is_no_reaction(site, drive):
    site.page("""<button>Save</button>
        <script>setInterval(() => history.replaceState(0, '', '?' + Date.now()), 100)</script>""")

    assert drive([{"click": "Save", **QUICK}]).reason_code == "no_effect"


def test_an_earlier_steps_autosave_does_not_confirm_a_click(site, drive):
    site.page("""<input aria-label=Title oninput="setTimeout(() => m.textContent = 'Saved', 400)">
        <p id=m></p><button onclick="void 0">Save</button>""")

    result = drive([{"type": {"into": "Title", "text": "Hi"}}, SAVE])

    assert not result.steps[1].succeeded


@pytest.mark.parametrize("expect", [{"gone": "Item"}, {"url": "/api/delete"}])
def test_an_error_page_confirms_nothing_by_its_address_or_what_it_lacks(site, drive, expect):
    site.page("<p>Item</p><form method=post action=/api/delete?status=500><button>Delete</button>")

    result = drive([{"click": "Delete", "expect": expect, "within": "700ms"}])

    assert result.reason_code == "write_refused"


@pytest.mark.concurrent
@pytest.mark.parametrize(
    "script",
    [
        "setInterval(() => queue.pop() && post('/api/order'), 60000); b.onclick = () => queue.push(1)",
        "const token = fetch('/api/state?delay=60'); b.onclick = () => token.then(order)",
        "navigator.locks.request('a', () => new Promise(() => {}));"
        "b.onclick = () => navigator.locks.request('a', order)",
        "setInterval(() => queue.splice(0).forEach(order), 100); b.onclick = () => queue.push(1, 2, 3)",
    ],
    ids=["slow-flush", "earlier-request", "lock", "burst"],
)
def test_a_click_whose_work_waits_its_turn_is_not_repeated(site, drive, script):
    site.page(f"""<button id=b>Save</button>
        <script>const queue = [], order = () => post('/api/order'); {script}</script>""")

    assert outcome(drive([SAVE])) == [("unconfirmed", 1)]


def test_a_click_on_a_page_that_is_still_arriving_is_not_repeated(site, drive):
    site.page("", "/late.js", {"Content-Type": "text/javascript"})
    site.page("""<p id=n>1</p><button onclick="n.textContent++">More</button>
        <script src="/late.js?delay=60"></script>""")

    assert outcome(drive([{"click": "More", "within": "1s"}])) == [("done", 1)]


def test_the_next_step_does_not_get_ahead_of_a_deferred_handler(site, drive):
    site.page("""<button id=b>Next</button><script>let page = 1;
        b.onclick = () => setTimeout((at) => post('/api/' + at) && page++, 200, page)</script>""")

    drive([{"click": "Next"}, {"click": "Next"}])

    assert [write.path for write in site.writes] == ["/api/1", "/api/2"]


def test_a_form_that_gets_its_handler_just_after_it_is_drawn_is_waited_for(site, drive):
    site.page("""<button id=b>Edit</button><script>b.onclick = () => {
        b.outerHTML = '<form action=/api/plain><button>Save</button></form>';
        setTimeout(() => $('form').onsubmit = () => !post('/api/save'), 30); }</script>""")

    drive([{"click": "Edit"}, {"click": "Save"}])

    assert [write.path for write in site.writes] == ["/api/save"]


@pytest.mark.parametrize("query", ["delay=60", "status=404"])
def test_a_download_that_does_not_arrive_is_asked_for_once(site, drive, query):
    site.page(f"<a download=a.csv href=/api/export?{query}>Export</a>")

    result = drive([{"click": "Export", "expect": {"download": "a.*"}, "within": "500ms"}])

    assert outcome(result) == [("unconfirmed", 1)]
    assert len(site.writes) == 1


@pytest.mark.parametrize(
    ("page", "step"),
    [
        ("<a href=/form>Open</a>", {"middle_click": "Open"}),
        ("<a href=/form target=f>Open</a><iframe name=f></iframe>", {"click": "Open"}),
        ("<iframe src=/menu></iframe>", {"click": "Open"}),
        (
            """<script>function save() { post('/api/save', {n: 1}) }
            const markup = '<button onclick="opener.save(); this.remove()">Save</button>'
            </script><button onclick="const w = window.open('');
            w.document.write(markup); w.document.close()">Open</button>""",
            {"click": "Open"},
        ),
    ],
    ids=["background-tab", "named-frame", "in-a-frame", "written-tab"],
)
def test_a_click_that_brings_up_another_document_is_sent_once(site, drive, page, step):
    site.page("""<button onclick="post('/api/save', {n: 1})">Save</button>""", "/form")
    site.page("""<button onclick="location = '/form'">Open</button>""", "/menu")
    site.page(page)

    result = drive([step, {"click": "Save"}], {"n": 1})

    assert (result.verdict, outcome(result)) == ("passed", [("done", 1), ("done", 1)])


def test_a_reload_does_not_take_a_frame_that_has_yet_to_come_for_empty(site, drive):
    site.page("Item", "/list")
    other = site.page("<iframe src=/list?delay=2.5></iframe>", "/other")
    site.page("Home")

    result = drive([], verify=[{"reload": {"gone": "Item"}, "url": other, **QUICK}])

    assert result.verdict != "passed"


@pytest.mark.concurrent
@pytest.mark.parametrize(
    "script",
    [
        "setInterval(() => fetch('/api/state?delay=0.2&t=' + Date.now()).then((r) => r.text()), 50)",
        "post('/api/track?status=500'); post('/api/track?delay=60')",
    ],
    ids=["polls", "ignored"],
)
def test_a_reload_is_read_beside_polls_and_ignored_requests(site, drive, script):
    site.page(f"Home<script>{script}</script>")

    result = drive([], verify=[{"reload": {"gone": "Item"}}], ignore_requests=["/api/track"])

    assert result.verdict == "passed"


def test_what_the_page_sends_by_itself_does_not_forbid_retrying_a_stopped_click(site, drive):
    site.page("""<button id=d hidden onclick="post('/api/delete')">Delete</button><br>
        <button onclick="post('/api/save', {saved: true})" onpointerover="shift()">Save</button>
        <script>let due = 0; const shift = () => { due += d.hidden; d.hidden = false;
          d.style = 'display: block; width: 300px; height: 80px; margin: -20px' };
        setInterval(() => due && due-- && post('/api/sync'), 5)</script>""")

    result = drive([{"click": "Save"}], {"saved": True})

    assert (result.verdict, result.steps[0].attempts) == ("passed", 2), result.reason
    assert [write.path for write in site.writes] == ["/api/sync", "/api/save"]
