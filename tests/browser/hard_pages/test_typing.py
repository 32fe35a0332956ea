"""Editors, dates in parts, masks, tags and sliders."""

import pytest

SAVE = """<button onclick="post('/api/save', {got: read()})">Save</button>"""

# It draws its last two lines, closes brackets, and keeps at most MOST characters.
EDITOR = """<div>Field</div><div style='position: relative; height: 60px; font-family: monospace'>
<pre id=view></pre><textarea id=f aria-label='Editor content'
  style='position: absolute; top: 0; width: 1px; height: 1px; opacity: 0'></textarea></div>
<script>let text = 'old', all = false; const read = () => text;
const draw = () => view.textContent = text.split('\\n').slice(-2).join('\\n'); draw();
const put = (more) => { text = ((all ? '' : text) + more).slice(0, MOST); all = false; draw(); };
f.onkeydown = (e) => { if (e.ctrlKey && e.key == 'a') all = true; };
f.oninput = () => { put(f.value.replace('(', '()')); f.value = ''; };
f.onpaste = (e) => { e.preventDefault(); put(e.clipboardData.getData('text')); };
f.oncopy = (e) => { e.preventDefault(); e.clipboardData.setData('text/plain', all ? text : ''); };
</script>"""
CODE = "f(1,\n  2,\n  3,\n  [4"

TIME = """<div>Field</div><div><input type=number aria-label=Stunde min=1 max=12 value=9>:<input
  type=number aria-label=Minuten max=59 value=15><span tabindex=0
  onkeydown="textContent = event.key + 'M'">AM</span></div><script>const read = () =>
  [...document.querySelectorAll('input, span')].map((at) => at.value ?? at.textContent)</script>"""

DATE = """<fieldset><legend>Field</legend><label>Day <input size=2></label>
  <label>Month <input size=2></label><label>Year <input size=4></label></fieldset><script>
  const read = () => [...document.querySelectorAll('input')].map((at) => at.value)</script>"""

TAGS = """<label for=f>Field</label><div><span id=tags></span><input id=f></div><script>
const read = () => [...tags.children].map((tag) => tag.textContent);
f.onkeydown = (e) => { if (e.key != ',') return; e.preventDefault();
  if (f.value.trim() != 'REFUSED') tags.innerHTML += `<div>${f.value.trim()}</div>`; f.value = ''; };
</script>"""


def slider(**moves):
    return f"""<p>Field</p><div id=f role=slider tabindex=0 aria-valuemin=0 aria-valuemax=900
      aria-valuenow=20.0 style='width: 20px; height: 20px; background: red'></div><script>
      const read = () => +f.ariaValueNow; f.onkeydown = (e) =>
        setTimeout(() => f.ariaValueNow = (read() + ({moves}[e.key] ?? 0)).toFixed(1))</script>"""


def plain(attributes):
    return f"<label>Field <input id=f {attributes}></label><script>read = () => f.value</script>"


def fill(drive, text, **keys):
    return drive([{"type": {"into": "Field", "text": text}}, {"click": "Save"}], **keys)


FIELDS = {
    "editor": (EDITOR.replace("MOST", "99"), CODE, CODE),
    "time": (TIME, "17:45", ["05", "45", "PM"]),
    "date": (DATE, "2031-03-14", ["14", "03", "2031"]),
    "native-date": (plain("type=date"), "03/14/2031", "2031-03-14"),
    "native-time": (plain("type=time"), "5:45 PM", "17:45"),
    "tags": (TAGS, "red, dark blue,", ["red", "dark blue"]),
    "slider": (slider(ArrowRight=1, ArrowLeft=-1, PageUp=50), "807", 807),
    "mirrored-slider": (slider(ArrowRight=-0.5, ArrowLeft=0.5), "18.5", 18.5),
    "upright-slider": (slider(ArrowUp=5, ArrowDown=-5), "35", 35),
    "country-code": (plain("value='+1 '"), "2025550143", "+1 2025550143"),
    "caret-placed-late": (
        plain("value=old onfocus='setTimeout(() => this.setSelectionRange(0, 0), 20)'"),
        "12345678901234567890",
        "12345678901234567890",
    ),
}


@pytest.mark.parametrize("case", FIELDS)
def test_the_app_gets_the_text(site, drive, case):
    body, text, stored = FIELDS[case]
    site.page(body + SAVE)

    result = fill(drive, text)

    assert site.sent_to("/api/save") == [{"got": stored}], result.reason
    assert result.steps[0].attempts == 1


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (EDITOR.replace("MOST", "12"), CODE),
        (TIME.replace("onkeydown", "title"), "17:45"),
        (TAGS.replace("REFUSED", "red"), "red, blue,"),
        (slider(ArrowRight=5, ArrowLeft=-5), "33"),
    ],
    ids=["editor-cuts", "stays-am", "tag-refused", "between-steps"],
)
def test_other_text_stops_the_run_before_the_submit(site, drive, body, text):
    site.page(body + SAVE)

    result = fill(drive, text, within="500ms")

    assert (result.failed_step, site.writes) == (1, [])
    assert "holds" in result.reason


@pytest.mark.parametrize(("text", "why"), [("901", "from 0 to 900"), ("loud", "a plain number")])
def test_a_slider_gets_no_key_for_a_value_that_it_cannot_have(site, drive, text, why):
    site.page(slider() + "<script>f.onkeydown = () => post('/api/key')</script>")

    result = fill(drive, text)

    assert why in result.reason
    assert site.writes == []


def test_typing_over_another_steps_text_is_noted(site, drive):
    site.page("<label>Name <input placeholder=Title></label>")

    result = drive([{"type": {"into": into, "text": into}} for into in ("Name", "Title")])

    assert result.steps[1].notes == (
        'this replaced the text of an earlier step (type "Name" into "Name")',
    )
