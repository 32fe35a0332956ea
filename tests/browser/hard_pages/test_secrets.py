"""A password that the app echoes is in no output, as text or as pixels."""

import base64
import io
import re
from pathlib import Path
from urllib.parse import quote

import pytest
from PIL import Image

SECRET = "pale & 7 <herons>"
SIGN_IN = {"type": {"into": "Password", "text": "${PASSWORD}"}}
FIELD = (
    "<label>Password <input id=f type=password style='color: #f00; font: bold 30px serif'></label>"
)

BOX = """const box = document.createElement('div'), host = document.createElement('div');
    box.append(host, ' '.repeat(3000));"""


def run(drive, steps):
    return drive(steps, secrets=["PASSWORD"], settings={"vars": {"PASSWORD": SECRET}})


def test_an_echoed_password_is_in_no_file(site, drive):
    site.page(f"""{FIELD}<button onclick="console.error(f.value);
        history.pushState(0, '', '?p=' + encodeURIComponent(f.value));
        post('/api/in/' + btoa(f.value) + '?status=403'); document.title = f.value;
        setTimeout(() => alert('Wrong password: ' + f.value), 300)">Sign in</button>""")

    result = run(drive, [SIGN_IN, {"click": "Sign in", "expect": {"url": "/home"}}])

    assert "Wrong password: [secret PASSWORD]" in result.reason
    files = [path for path in Path(result.trace).parent.rglob("*") if path.is_file()]
    written = b"".join(path.read_bytes() for path in files) + result.model_dump_json().encode()
    assert len(files) > 3
    for form in ("herons", quote(SECRET), base64.b64encode(SECRET.encode()).decode()[:16]):
        assert form.encode() not in written


@pytest.mark.parametrize(
    "echo",
    [
        "f.type = 'text'",
        "m.textContent = 'Wrong: ' + f.value",
        "m.innerHTML = '<b></b><i></i>'; m.firstChild.append(f.value.slice(0, 6)); m.lastChild.append(f.value.slice(6))",
        "m.attachShadow({mode: 'closed'}).append(document.createElement('p'), f.value)",
        "m.textContent = encodeURIComponent(f.value)",
        "m.innerHTML = '<b>pale &amp; 7 </b>'; setTimeout(() => m.append(f.value.slice(9)))",
        f"{BOX} host.attachShadow({{mode: 'open'}}).append(f.value); setTimeout(() => m.append(box), 50)",
        f"{BOX} host.attachShadow({{mode: 'closed'}}).append(g = f.cloneNode()); g.type = 'text'; g.value = '';"
        "m.append(box); setTimeout(() => g.value = f.value, 50)",
        "m.innerHTML = '<svg><text y=40 fill=red /><a /></svg>'; $('text').append(f.value, $('a'))",
        "m.innerHTML = '<select style=color:red;font:inherit><option>'; $('option').append(f.value)",
        "m.style.setProperty('color', 'red', 'important'); m.innerHTML = '<br>'; m.append(f.value)",
    ],
    ids=[
        "show-password",
        "error",
        "split",
        "shadow",
        "encoded",
        "in-two-goes",
        "built-apart",
        "set-by-script",
        "drawing",
        "list",
        "important",
    ],
)
def test_an_echoed_password_is_covered_in_every_picture(site, drive, echo):
    site.page(f"""{FIELD}<p id=m style="color: #f00; font: bold 30px serif"></p>
        <style>[type=password] {{color: black !important}}</style>
        <button onclick="{echo}">Show</button>""")
    steps = [{"click": "Show"}, {"pause": "200ms"}, {"screenshot": "shown"}]

    def red_pixels(result):
        frames = Path(result.trace, "frames").iterdir()
        images = (Image.open(io.BytesIO(path.read_bytes())).convert("RGB") for path in frames)
        colours = [pair for image in images for pair in image.getcolors(1 << 24)]
        return sum(count for count, (r, g, b) in colours if r > 200 and g < 60 and b < 60)

    in_the_clear = drive([{"type": {"into": "Password", "text": SECRET}}, *steps])
    assert red_pixels(in_the_clear) > 100
    assert red_pixels(run(drive, [SIGN_IN, *steps])) == 0


def test_a_password_that_runs_over_its_box_leaves_no_trace_there(site, drive):
    site.page(f"""{FIELD}<button onclick="m.textContent = f.value">Show</button>
        <p id=m style="position: fixed; left: 0; top: 200px; width: 5px; white-space: nowrap"></p>""")

    result = run(drive, [SIGN_IN, {"click": "Show"}, {"pause": "200ms"}, {"screenshot": "shown"}])

    frames = [Image.open(path).convert("L") for path in Path(result.trace, "frames").iterdir()]
    assert min(frame.crop((20, 190, 300, 300)).getextrema()[0] for frame in frames) > 240


MASKS = {
    "grouped": "oninput=\"value = value.replace(/-/g, '').replace(/(..)(?=.)/g, '$1-').toUpperCase()\"",
    "cut": 'oninput="value = value.slice(0, 3)"',
    "end-only": "oninput=\"value = '**' + value.slice(-5)\"",
    "prefixed": "oninput=\"value = 'ID ' + value.replace(/^ID | /g, '').replace(/(...)/g, '$1 ')\"",
    "by-keys": "onbeforeinput='return false' onkeydown=\"if (event.key.length == 1) { value += event.key + '.'; return false }\"",
}


@pytest.mark.concurrent
@pytest.mark.parametrize("mask", MASKS)
def test_what_a_mask_makes_of_a_secret_is_in_no_text_or_picture(site, drive, mask):
    site.page(f"""<style>#f, #m {{color: #f00; font: bold 30px serif; caret-color: black}}</style>
        <label>Key <input id=f {MASKS[mask]}></label><p id=m></p>
        <script>setInterval(() => m.textContent = f.value.length > 11 ? f.value : '', 400)</script>""")
    steps = [{"type": {"into": "Key", "text": "${KEY}"}, "within": 1}, {"pause": 0.5}]
    verify = [{"page": {"value": {"of": "Key", "is": "other"}}, "within": 0.1}]

    result = drive(steps, verify=verify, secrets=["KEY"], settings={"vars": {"KEY": "kqzwxjvyqk"}})

    quoted = re.findall(r'holds "(.*?)"', f"{result.reason} {result.checks[0].seen}")
    assert "[secret KEY]" in quoted
    assert set(quoted) <= {"[secret KEY]", ""}
    stored = "".join(path.read_text() for path in Path(result.trace).glob("*.jsonl"))
    assert not re.search(r"k\W?q\W?z|j\W?v\W?y", stored, re.IGNORECASE)
    last = Image.open(max(Path(result.trace, "frames").iterdir())).convert("RGB")
    assert not any(r > 200 and g < 60 and b < 60 for _, (r, g, b) in last.getcolors(1 << 24))
