"""Whole runs in Firefox: what works as in Chromium, and what fails safe."""

import json
from pathlib import Path

from PIL import Image

SAVE = {"click": "Save", "expect": {"visible": "Saved"}}
BUTTON = """<p id=m></p><button onclick="post('/api/save', {agent: navigator.userAgent})
    .then((r) => m.append(r.ok ? 'Saved' : 'Later'))">Save</button>"""


def test_the_demo_ends_as_intended(call_main, tmp_path):
    code, printed, _ = call_main("demo", "--browser", "firefox", "--out", tmp_path, "--json")

    assert (code, json.loads(printed)["failed"]) == (0, 1)


def test_frames_tabs_files_the_history_and_rules(site, drive):
    site.page('<label>Note <input></label> <input type=file aria-label="Photo">', "/inner")
    site.page(f"<title>Second</title>{BUTTON}", "/second")
    site.page(
        f'<title>First</title><iframe src="{site.other_origin}/inner"></iframe>'
        "<a href=/second>Next</a> <a href=/second target=_blank>Apart</a>"
    )
    steps = [
        {"type": {"into": "Note", "text": "Größe"}},
        {"upload": {"into": "Photo", "file": __file__}},
        {"click": "Next", "expect": {"gone": "Apart"}},
        {"go": "back", "expect": {"title": "First"}},
        {"click": "Apart", "expect": {"title": "Second"}},
        SAVE,
    ]

    result = drive(steps, browser="firefox", rules=[{"never": {"visible": "Saved"}}])

    assert [step.reason for step in result.steps] == [None] * 6
    assert result.reason_code == "rule_broken"
    assert "Firefox" in site.state["agent"]


def test_a_mock_answers_and_a_reload_check_reads_the_server(site, drive):
    site.page(BUTTON)
    steps = [{"click": "Save", "expect": {"visible": "Later"}}]
    mocks = [{"request": "POST /api/save", "status": 503}]

    result = drive(steps, mocks=mocks, verify=[{"reload": {"gone": "Later"}}])

    assert (result.reason, site.writes) == (None, [])


def test_absence_is_not_proved_beside_a_closed_root(site, drive):
    site.page("<div><template shadowrootmode=closed>File 40</template></div>Files")

    result = drive([], verify=[{"reload": {"gone": "File 40"}, "within": 1}])

    assert (result.verdict, result.reason_code) == ("error", "evidence_unreadable")


def test_a_dead_click_is_not_sent_again(site, drive):
    site.page("<button onclick='window.n = 1'>Save</button>")

    assert drive([SAVE | {"within": 1.5}]).steps[0].attempts == 1


def test_a_secret_is_in_no_file_and_is_covered_in_pictures(site, drive):
    site.page("""<input aria-label=Key style="position: fixed; inset: 0 auto auto 0; width: 400px">
        <br><br><button onclick="this.after(' Is ' + $('input').value)">Show</button>""")
    steps = [
        {"type": {"into": "Key", "text": "${KEY}"}},
        {"screenshot": "field"},
        {"click": "Show", "expect": {"visible": "Is"}},
        {"screenshot": "text"},
    ]

    result = drive(steps, secrets=["KEY"], vars={"KEY": "tangerine"})

    assert result.passed, result.reason
    files = [path for path in Path(result.trace).rglob("*") if path.is_file()]
    assert not any(b"tangerine" in path.read_bytes() for path in files)
    field, text = (
        Image.open(next(it for it in files if it.stem.endswith(name))).convert("RGB")
        for name in ("field", "text")
    )
    assert field.getpixel((10, 10)) == text.getpixel((100, 55)) == (255, 0, 255)
    assert field.getpixel((100, 55)) != (255, 0, 255)


def test_the_writes_of_a_frames_close_button_stay_behind_the_barrier(site, drive):
    site.page(f"""{BUTTON}<iframe id=f style="position: fixed; inset: 0; width: 100%; height: 100%"
        srcdoc="News <button onclick='fetch(`/api/own`, {{method: `POST`}}); parent.postMessage(0)'>
        Close</button>"></iframe>
        <script>onmessage = () => {{ post('/api/unasked'); f.remove() }}</script>""")

    result = drive([SAVE], browser="firefox")

    assert (result.reason, [it.path for it in site.writes]) == (None, ["/api/save"])
