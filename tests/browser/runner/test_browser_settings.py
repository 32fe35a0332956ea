"""Place, device and network, graded by what the page told the server."""

import base64
import json
import ssl
import subprocess

import pytest

import surefoot
from tests.support.pages import Pages, Reply, redirect

PHONE = '<meta name="viewport" content="width=device-width, initial-scale=1">'


def test_the_page_is_where_and_when_the_scenario_says(site, drive):
    site.page("""<button>Tell</button><p></p><script>const first = Date.now();
      $('button').onclick = () => setTimeout(() => navigator.geolocation.getCurrentPosition(
        async ({coords}) => {
          await post('/api/tell', {
            day: new Intl.DateTimeFormat().format(), hour: new Date().getHours(),
            runs: Date.now() - first >= 50, given: new Date(0).getTime(),
            isDate: new (class extends Date {})() instanceof Date, north: coords.latitude,
            dark: matchMedia('(prefers-color-scheme: dark)').matches,
            copy: (await navigator.permissions.query({name: 'clipboard-read'})).state});
          $('p').append('Told')}), 60)</script>""")
    place = {"locale": "de-DE", "timezone": "Asia/Tokyo", "clock": "2031-03-14T09:00:00Z"}
    place |= {"color_scheme": "dark", "permissions": "clipboard-read"}
    told = {"day": "14.3.2031", "hour": 18, "runs": True, "given": 0, "isDate": True}
    told |= {"north": 35.5, "dark": True, "copy": "granted"}

    steps = [{"click": "Tell", "expect": {"visible": "Told"}}]
    result = drive(steps, told, geolocation={"latitude": 35.5, "longitude": 139}, **place)

    assert result.passed, result.reason


@pytest.mark.parametrize("head", [PHONE, "", PHONE + '<div style="width: 1100px">Wide</div>'])
def test_a_phone_taps(site, drive, head):
    site.page(f"""{head}<div style="height: 1500px"></div>
      <button style="margin-left: {200 if head == PHONE else 800}px" onclick="post('/api/tap',
        {{by: event.pointerType, phone: /Pixel 7/.test(navigator.userAgent)}})">Tap</button>
      <div style="height: 3000px"></div>
      <div role="button" ontouchend="event.preventDefault();
        post('/api/touch', {{own: 1}})">Own</div>
      <label><input type="checkbox" onchange="post('/api/on', {{on: checked}})">Sound</label>""")

    steps = [{"click": "Tap"}, {"click": "Own"}, {"turn_on": "Sound"}]
    result = drive(steps, {"by": "touch", "phone": True, "own": 1, "on": True}, device="Pixel 7")

    assert result.passed, result.reason
    assert [write.path for write in site.writes] == ["/api/tap", "/api/touch", "/api/on"]


def test_a_tap_on_the_wrong_element_is_stopped(site, drive):
    """The page swaps its buttons when it is told that a press is about to come."""
    site.page(f"""{PHONE}<div style="display: flex; gap: 60px">
      <button style="width: 90px" onclick="post('/api/save', {{saved: 1}})">Save</button>
      <button style="width: 90px" ontouchstart="post('/api/wipe')" ontouchend="post('/api/wipe')"
        onclick="post('/api/wipe')">Wipe</button></div>
      <script>performance.addEventListener('surefoot:ask', ({{detail}}) => {{
        if (/^[1-9]/.test(detail)) $('div').style.flexDirection = 'row-reverse'}})</script>""")

    result = drive([{"click": "Save"}], {"saved": 1}, device="Pixel 7")

    assert result.passed, result.reason
    assert [catch.kind for catch in result.steps[0].catches] == ["wrong_click"]
    assert site.sent_to("/api/wipe") == []


def test_headers_reach_their_origin_alone_through_redirects(tmp_path):
    with Pages() as own, Pages() as other:
        seen = {}

        def noting(reply):
            return lambda request: seen.update({request.path: request.headers["X-Team"]}) or reply

        own["/"] = noting(redirect("/home"))
        own["/home"] = noting(f'<img src="{other.url}/picture"><a href="/out">Out</a>')
        own["/out"] = noting(redirect(f"{other.url}/away"))
        other["/away"] = noting(redirect(f"{own.url}/back"))
        own["/back"] = noting("<h1>Back</h1>")
        own["/check"] = other["/foreign"] = other["/picture"] = noting("ok")
        scenario = {
            "url": own.url,
            "headers": {"X-Team": "blue"},
            "steps": [{"click": "Out", "expect": {"visible": "Back"}}],
            "verify": [{"http": "/check"}, {"http": f"{other.url}/foreign"}],
        }

        assert surefoot.run(scenario, out=tmp_path).passed
    assert seen == dict.fromkeys(["/", "/home", "/out", "/back", "/check"], "blue") | dict.fromkeys(
        ["/picture", "/away", "/foreign"]
    )


def test_pages_checks_and_setup_go_through_the_proxy(tmp_path):
    with Pages() as proxy, Pages() as app:
        wanted = "Basic " + base64.b64encode(b"ann:p@ss-lantern").decode()
        ask = Reply(status=407, headers={"Proxy-Authenticate": 'Basic realm="proxy"'})
        for path in ("/", "/check", "/setup"):
            proxy[app.url + path] = lambda request: (
                "<h1>Proxied</h1>" if request.headers["Proxy-Authorization"] == wanted else ask
            )
        scenario = {
            "url": app.url + "/",
            "proxy": proxy.url.replace("//", "//ann:p%40ss-lantern@"),
            "setup": [{"request": "GET /setup"}],
            "steps": [{"wait": {"visible": "Proxied"}}],
            "verify": [{"http": "/check", "contains": "Proxied"}],
        }

        result = surefoot.run(scenario, out=tmp_path)

    assert (result.reason, app.asked) == (None, [])
    assert not any(b"lantern" in file.read_bytes() for file in tmp_path.rglob("*.*"))


def test_a_certificate_of_ones_own_is_refused_until_it_is_accepted(tmp_path):
    pem = tmp_path / "own.pem"
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=own"
    subprocess.run([*make.split(), "-keyout", pem, "-out", pem], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem)
    with Pages(tls) as app:
        app["/"] = "<h1>Safe</h1>"
        scenario = {"url": app.url, "steps": [{"wait": {"visible": "Safe"}}]}
        scenario["verify"] = [{"http": "/", "contains": "Safe"}]
        with_setup = {**scenario, "setup": [{"request": "GET /"}]}

        refused = [surefoot.run(it, out=tmp_path / "out") for it in (scenario, with_setup)]
        accepted = surefoot.run({**with_setup, "ignore_https_errors": True}, out=tmp_path / "out")

    assert ["set `ignore_https_errors: true`" in it.reason for it in refused] == [True, True]
    assert "Start the server" not in refused[0].reason
    assert accepted.passed, accepted.reason


def test_a_sign_in_keeps_session_storage_and_signing_out_lasts(site, drive, tmp_path):
    site.page("""<button onclick="sessionStorage.user = 'ann'; location.reload()">Sign in</button>
      <button onclick="sessionStorage.clear(); location.reload()">Sign out</button><p></p>
      <script>$('p').append(`Hello ${sessionStorage.user ?? 'stranger'}`)</script>""")
    saved = tmp_path / "ann.json"
    assert drive(
        [{"click": "Sign in", "expect": {"visible": "Hello ann"}}], save_sign_in=saved
    ).passed
    steps = [
        {"wait": {"visible": "Hello ann"}},
        {"click": "Sign out", "expect": {"visible": "Hello stranger"}},
    ]

    result = drive(steps, sign_in_from=saved, verify=[{"reload": {"visible": "Hello ann"}}])

    assert result.passed, result.reason
    (origin,) = json.loads(saved.read_text())["origins"]
    assert origin["sessionStorage"] == [{"name": "user", "value": "ann"}]
