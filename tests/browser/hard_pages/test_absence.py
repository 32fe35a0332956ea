"""What a page lacks counts only once it has started up and its lists have been searched."""

import json

import pytest

GONE = {"gone": "Crate kilo"}
ROWS = """const word = (n) => n.toString(26).replace(/./g, (c) => String.fromCharCode(97 + parseInt(c, 26)));
const rowsOf = (count, at) => Array.from({length: count}, (_, n) => n == at ? 'Crate kilo' : 'Bale ' + word(n))
  .filter((name) => !(removed && name == 'Crate kilo'));
const load = (delay = 0) => fetch('/api/state?delay=' + delay).then((reply) => reply.json());
const show = () => { $('#out').textContent = removed ? 'Empty' : 'Crate kilo' };
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const cell = (name, top) => `<div style="position:absolute;top:${top}px;height:24px">${name} <a href=#>Edit</a></div>`;
function windowed(host, rows, schedule = (draw) => draw()) {
  host.innerHTML = `<div style="height:240px;overflow:auto"><div style="position:relative;height:${rows.length * 24}px"></div></div>`;
  const box = host.firstChild, draw = () => { const first = box.scrollTop / 24 | 0;
    box.firstChild.innerHTML = rows.slice(first, first + 11).map((name, n) => cell(name, (first + n) * 24)).join('') };
  box.onscroll = () => schedule(draw); draw();
}
function feed(rows, endless) {
  let next = 0, busy = false;
  const end = document.body.appendChild(document.createElement('hr'));
  const more = () => { for (let n = 0; n < 40 && (endless || next < rows.length); n++, next++)
    $('#out').insertAdjacentHTML('beforeend', `<p>${rows[next] ?? 'Post ' + word(next)}</p>`) };
  new IntersectionObserver(async ([{isIntersecting}]) => {
    if (isIntersecting && !busy) { busy = true; await load(0.1); more(); busy = false } }).observe(end);
  more();
}"""

LISTS = {
    "inner": "windowed($('#out'), rowsOf(300, 222))",
    "next-frame": "windowed($('#out'), rowsOf(200, 150), requestAnimationFrame)",
    "debounced": """let timer; windowed($('#out'), rowsOf(60, 45),
        (draw) => { clearTimeout(timer); timer = setTimeout(draw, 120) })""",
    "fetched": "windowed($('#out'), rowsOf(60, 45), (draw) => load(0.08).then(draw))",
    "placeholders": """const all = rowsOf(120, 70), rows = all.map((name, n) => n < 20 ? name : 'Wait'); let timer;
        windowed($('#out'), rows, (draw) => { draw(); clearTimeout(timer); timer = setTimeout(() => {
          const first = $('#out').firstChild.scrollTop / 24 | 0;
          rows.splice(first, 11, ...all.slice(first, first + 11)); draw() }, 100) })""",
    "shadow": "windowed($('#out').attachShadow({mode: 'closed'}), rowsOf(300, 222))",
    "window": """const rows = rowsOf(900, 700); $('#out').style = `position:relative;margin-top:200px;height:${rows.length * 24}px`;
        (onscroll = () => { const first = scrollY / 24 | 0;
          $('#out').innerHTML = rows.slice(first, first + 25).map((name, n) => cell(name, (first + n) * 24)).join('') })()""",
    "sideways": """const rows = rowsOf(80, 61), box = $('#out'); box.style = 'width:400px;overflow:auto';
        box.innerHTML = `<div style="position:relative;height:40px;width:${rows.length * 100}px"></div>`;
        (box.onscroll = () => { const first = box.scrollLeft / 100 | 0; box.firstChild.innerHTML = rows.slice(first, first + 5)
          .map((name, n) => `<div style="position:absolute;left:${(first + n) * 100}px">${name}</div>`).join('') })()""",
    "feed-with-an-end": "feed(rowsOf(160, 150), false)",
    "chat": """const rows = rowsOf(60, 55), box = $('#out'); box.style = 'height:200px;overflow:auto';
        const older = () => { const height = box.scrollHeight;
          for (const name of rows.splice(0, 20)) box.insertAdjacentHTML('afterbegin', `<p>${name}</p>`);
          box.scrollTop += box.scrollHeight - height };
        older(); box.onscroll = () => box.scrollTop < 5 && setTimeout(older, 60)""",
}
STARTS = {
    "timer": "setTimeout(show, 2400)",
    "chain": "sleep(1600).then(() => load()).then(async () => { await sleep(1700); await load(0.3); show() })",
    "asked-twice": "load(0.9).then(() => load(0.9)).then(show)",
    "first-round": "setInterval(show, 2200)",
    "marked-busy": "$('#out').ariaBusy = true; setTimeout(() => { show(); $('#out').ariaBusy = false }, 3400)",
}
RESTLESS = {
    "polls": """show(); (async function poll() { await load(); await sleep(300 + Math.random() * 200); poll() })();
        (function tick() { document.title = Date.now(); setTimeout(tick, 1000 - Date.now() % 1000) })()""",
    "long-timers": "show(); setTimeout(show, 10000); setTimeout(show, 60000)",
    "long-poll": "show(); load(60)",
    "long-poll-with-a-cursor": "show(); load('60&since=' + (removed ? 8 : 7))",
    "endless-feed": "feed(rowsOf(10, 2), true)",
    "5000-rows": "windowed($('#out'), rowsOf(5000, 3100))",
}


def depot(script, *, lose=False):
    def page(state):
        return f"""<button onclick="post('/api/remove{"?lose=1" * lose}', {{removed: true}})">Remove</button>
        <div id=out>Wait</div><script>const removed = {json.dumps("removed" in state)}; {ROWS}; {script}</script>"""

    return page


def after_removing(drive, check, **settings):
    """The check's result. A short `within` keeps a check that is false from being read again."""
    return drive([{"click": "Remove"}], verify=[{"within": "1s", **check}], **settings).checks[0]


def finding(drive, check, **settings):
    return drive([], verify=[{"within": "1s", **check}], **settings).checks[0]


@pytest.mark.concurrent
@pytest.mark.parametrize("name", [*LISTS, *STARTS])
def test_a_row_that_is_not_drawn_yet_is_not_gone(site, drive, name):
    site.page(depot((LISTS | STARTS)[name]))

    check = finding(drive, {"reload": GONE, "within": "5s" if name == "marked-busy" else "1s"})

    assert check.holds is False, check.seen


@pytest.mark.concurrent
@pytest.mark.parametrize("name", [*LISTS, *RESTLESS])
def test_a_row_that_was_removed_is_gone(site, drive, name):
    site.page(depot((LISTS | RESTLESS)[name]))

    check = after_removing(drive, {"reload": GONE})

    assert (check.held_before, check.holds) == (False, True), check.seen


def test_a_slow_list_does_not_pass_for_the_long_poll_that_follows_it(site, drive):
    rows = "load(removed ? 60 : 0).then(() => { $('#out').textContent = 'Crate kilo'; load(61) })"
    site.page(depot(rows))

    check = after_removing(drive, {"reload": GONE})

    assert (check.held_before, check.holds) == (False, None)
    assert "still loading data from /api/state" in check.seen


def test_a_list_in_a_frame_is_searched(site, drive):
    site.page(depot(LISTS["inner"]), "/list")
    site.page(f"<iframe height=400 src={site.other_origin}/list></iframe>")

    assert finding(drive, {"reload": GONE}).holds is False


def test_an_endless_feed_proves_nothing_about_what_was_never_seen(site, drive, monkeypatch):
    monkeypatch.setattr("surefoot.tools.browser.list_search._FEED_SECONDS", 0.5)
    site.page(depot("feed([], true)"))

    check = finding(drive, {"reload": GONE})

    assert check.holds is None
    assert "could not be searched to its end" in check.seen


@pytest.mark.concurrent
@pytest.mark.parametrize(
    ("name", "count"), [("inner", 300), ("next-frame", 200), ("window", 900), ("debounced", 60)]
)
def test_each_row_of_a_windowed_list_is_counted_once(site, drive, name, count):
    site.page(depot(LISTS[name]))

    check = finding(drive, {"reload": {"count": {"of": "Edit", "is": count}}})

    assert check.holds, check.seen


def test_a_box_that_a_timer_ticks_is_not_off(site, drive):
    site.page(
        "<label><input type=checkbox id=f>Alerts</label>"
        "<script>setTimeout(() => f.checked = true, 2400)</script>"
    )

    assert finding(drive, {"reload": {"unchecked": "Alerts"}}).holds is False


def test_a_row_far_down_shows_and_is_not_taken_for_new(site, drive):
    site.page(depot(LISTS["inner"]))

    check = finding(drive, {"reload": {"visible": "Crate kilo"}})

    assert (check.held_before, check.holds) == (None, True)


def test_a_new_post_in_an_endless_feed_is_a_change(site, drive):
    site.page(depot("feed(removed ? ['Fresh post'] : [], true)"))

    check = after_removing(drive, {"reload": {"visible": "Fresh post"}, "must_change": True})

    assert (check.held_before, check.holds) == (False, True)


@pytest.mark.parametrize(("row", "holds"), [("Crate kilo", False), ("Crate lima", True)])
def test_a_page_check_searches_a_windowed_list_and_puts_it_back(site, drive, row, holds):
    report = "; setInterval(() => post('/api/at', {top: $('#out').firstChild.scrollTop}), 20)"
    site.page(depot(LISTS["inner"] + report))
    checks = [{"page": {"gone": row}, "within": "1s"}, *[site.stored(top=0)] * holds]

    result = drive([], verify=checks, ignore_requests=["/api/at"])

    assert [check.holds for check in result.checks] == [holds] * len(checks)


SHORT_BOX = """$('#out').style = 'height:150px;overflow:auto;font:20px sans-serif';
    $('#out').innerHTML = rowsOf(9, 7).map((name) => `<p>${name}</p>`).join('')"""


@pytest.mark.concurrent
@pytest.mark.parametrize(
    ("script", "lose"), [(SHORT_BOX, True), (SHORT_BOX, False), ("setTimeout(show, 2800)", True)]
)
def test_from_pixels_a_reload_waits_for_timers_and_scrolls(site, drive, script, lose):
    site.page(depot(script))
    site.state.update({} if lose else {"removed": True})

    check = finding(drive, {"reload": GONE}, settings={"observer": "pixels"})

    assert check.holds is not lose, check.seen
    assert check.holds is not None, check.seen
