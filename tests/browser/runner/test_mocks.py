"""Mocks, graded by what the server received and stored."""

import asyncio

import pytest

import surefoot
from surefoot.traces.summary import caveats

PAY = """<button onclick="post('/api/pay', {paid: true}).then(
  (reply) => out.append(reply.ok ? 'Paid' : 'Refused'), () => out.append('Offline'))">Pay</button>
<p id="out"></p>"""
SHOWS_STATE = """<p id="out"></p><script>fetch('/api/state').then((reply) => reply.json())
  .then((state) => out.append(state.paid ? 'Paid' : 'Open'))</script>"""


def notes(result):
    return "\n".join(map(str, caveats(result)))


def test_a_mocked_write_is_never_stored_and_a_check_is_never_mocked(site, drive):
    site.page(PAY)
    mocks = [
        {"request": "POST /api/pay", "json": {}},
        {"request": "GET /api/state", "json": {"paid": True}},
    ]
    check = {**site.stored(paid=True), "within": 0.2}

    result = drive([{"click": "Pay", "expect": {"visible": "Paid"}}], mocks=mocks, verify=[check])

    assert (result.reason_code, site.writes) == ("check_false", [])
    assert [mock.used for mock in result.mocks] == [1, 0]
    assert "Mocked: POST /api/pay was answered 200, 1 time" in notes(result)
    assert "Unused mock: GET /api/state took no request" in notes(result)


def test_mocks_take_turns_and_then_the_server_answers(site, drive):
    site.page("""<button onclick="(async () => {
      const seen = [], began = performance.now();
      for (let n = 0; n < 4; n++)
        seen.push(await post('/api/pay', {n}).then((reply) => reply.status, () => 'offline'));
      await post('/api/log', {seen, slow: performance.now() - began >= 300});
      $('p').append('Done')})()">Pay</button><p></p>""")
    mocks = [
        {"request": "*/pay", "abort": True, "times": 1},
        {"request": "POST /api/pay", "status": 202, "times": 1},
        {"request": "POST /api/pay", "delay": "300ms", "times": 1},
    ]

    steps = [{"click": "Pay", "expect": {"visible": "Done"}}]
    result = drive(steps, {"seen": ["offline", 202, 200, 200], "slow": True}, mocks=mocks)

    assert result.passed, result.reason
    assert site.sent_to("/api/pay") == [{"n": 2}, {"n": 3}]


def test_forms_redirects_frames_workers_tabs_and_other_origins_are_mocked(site, drive):
    other = site.other_origin
    site.page(
        "<script>post('/api/hidden/frame').then(() => top.postMessage(1, '*'))</script>", "/f"
    )
    site.page("fetch('/api/hidden/worker', {method: 'POST'}).then(() => postMessage(1))", "/w.js",
              {"Content-Type": "text/javascript"})  # fmt: skip
    site.page(f"""<iframe src="/f"></iframe><iframe src="{other}/f"></iframe><p></p>
      <form method="post" action="/api/hidden/form" target="_blank"><button>Send</button></form>
      <script>let n = 0; const count = () => ++n == 4 && $('p').append('All in');
      onmessage = new Worker('/w.js').onmessage = count;
      fetch('{other}/api/hidden/cors', {{method: 'PUT', headers: {{'X-A': 1}}}}).then(count);
      onpagehide = () => navigator.sendBeacon('/api/hidden/beacon')</script>""")
    mocks = [
        {"request": "POST /api/hidden/form", "status": 303, "headers": {"Location": "/thanks"}},
        {"request": "GET /thanks", "body": "<h1>Thanks</h1>"},
        {"request": "/api/hidden/*", "status": 204},
    ]

    steps = [{"wait": {"visible": "All in"}}, {"click": "Send", "expect": {"visible": "Thanks"}}]
    result = drive(steps, mocks=mocks, within=15)

    assert result.passed, result.reason
    assert site.writes == []


def test_a_write_that_still_waits_when_the_run_ends_is_not_sent(site, drive):
    site.page(PAY)
    mocks = [{"request": "POST /api/pay", "status": 503, "delay": "1m"}]

    result = drive([{"click": "Pay", "expect": {"visible": "Paid"}, "within": 0.5}], mocks=mocks)

    assert (result.verdict, result.mocks[0].used, site.writes) == ("failed", 1, [])


@pytest.mark.parametrize("stored", [False, True])
def test_a_reload_reads_the_server_and_sends_no_mocked_write(site, drive, stored):
    site.state["paid"] = stored
    site.page(SHOWS_STATE, "/part")
    site.page("<iframe src=/part></iframe><script>navigator.sendBeacon('/api/seen')</script>")
    mocks = [
        {"request": "GET /api/state", "json": {"paid": True}},
        {"request": "POST /api/seen", "status": 204},
    ]
    check = {"reload": {"visible": "Paid"}, "within": 1}

    result = drive([{"wait": {"visible": "Paid"}}], mocks=mocks, verify=[check])

    assert (result.passed, site.writes) == (stored, [])
    assert [mock.on_reload for mock in result.mocks] == ["real", "aborted"]
    assert "a reload check asked for GET /api/state, and got the server's" in notes(result)


def test_a_reload_that_was_let_see_a_mock_says_so(site, drive):
    site.page(SHOWS_STATE)
    mocks = [{"request": "GET /api/state", "json": {"paid": True}, "keep_on_reload": True}]

    result = drive([], mocks=mocks, verify=[{"reload": {"visible": "Paid"}}])

    assert result.passed
    assert "a reload check saw the mocked reply to GET /api/state" in notes(result)


@pytest.mark.asyncio(loop_scope="module")
async def test_in_the_users_page_other_tabs_and_later_requests_are_left_alone(
    site, chromium, tmp_path
):
    async with await (await chromium.browser()).new_context() as context:
        own, other = await context.new_page(), await context.new_page()
        stranger = await (await chromium.browser()).new_page()
        await asyncio.gather(*(page.goto(site.page(PAY)) for page in (own, other, stranger)))
        scenario = {"mocks": [{"request": "/api/pay", "abort": True}], "verify": [lambda: True]}

        async with surefoot.asession(scenario, page=own, out=tmp_path) as ui:
            await ui.click("Pay", expect={"visible": "Offline"})
            await other.evaluate("post('/api/pay', {by: 'other'}).then(() => 0)")
            await stranger.reload()
            await stranger.evaluate("post('/api/pay', {by: 'stranger'}).then(() => 0)")
        await own.evaluate("post('/api/pay', {by: 'later'}).then(() => 0)")

    assert [write["by"] for write in site.sent_to("/api/pay")] == ["other", "stranger", "later"]
