"""Reading pictures that Chromium has drawn. One browser serves them all."""

import asyncio
from dataclasses import replace
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from surefoot.core.targets import ElementQuery, Purpose, Target
from surefoot.tools.browser.cdp.launcher import Chromium
from surefoot.tools.pixels.finder import find
from surefoot.tools.pixels.items import ScreenModel
from surefoot.tools.pixels.ocr import Letter, Ocr, shared_ocr
from surefoot.tools.pixels.overlays import popup_on
from surefoot.tools.pixels.reader import read_screen
from surefoot.tools.pixels.rect import Rect

STYLE = """<meta charset="utf-8"><style>
body { font: 14px sans-serif; margin: 16px }
p { margin: 12px 0 }
i { display: inline-block; width: 16px; height: 16px; margin-right: 8px; vertical-align: -3px }
b { float: right; width: 44px; height: 22px; border-radius: 11px; background: #999 }
b:after { content: ""; display: block; width: 18px; height: 18px; margin: 2px 0 0 var(--at);
  border-radius: 50%; background: white }
</style>"""
DARK = "<style>:root { color-scheme: dark; background: #16181d }</style>"
STATES = """
<p><input type="checkbox" checked> Ticked <p><input type="checkbox"> Unticked
<p><input type="radio" checked> Chosen <p><input type="radio"> Unchosen
<p>Lit <b style="--at: 24px; background: #2563eb"></b> <p>Unlit <b style="--at: 2px"></b>
<p>Sound: On <p>Music <span style="margin-left: 60px">Off</span>
<p><input type="checkbox" id="mixed"> Mixed <script>mixed.indeterminate = true</script>
<p>Halfway <b style="--at: 13px"></b> <p>Mirrored <b style="--at: 2px; background: #2563eb"></b>
<p><i style="background: #16a34a"></i>Filled
<p><i style="background: red; border-radius: 50%"></i>Dot
<p>Either <button>On</button> <button>Off</button>
<p><input type="checkbox"> Denied <span style="margin-left: 60px">Yes</span>"""
READABLE = {"Ticked": True, "Chosen": True, "Lit": True, "Sound": True}
READABLE |= dict.fromkeys(("Unticked", "Unchosen", "Unlit", "Music", "Denied"), False)
UNREADABLE = ("Mixed", "Halfway", "Mirrored", "Filled", "Dot", "Either")
LAYOUTS = """
<p><a href="#">Save and publish</a>
<p style="width: 285px; line-height: 1.05">By going on you agree to the <a href="#">house rules</a>
and to paying promptly, quite happily
<p>Email <input placeholder="you@example.org"> <p>Secret <input type="password" value="hunter2">
<p>City<br><input value="Lisbon" style="border: 0; border-bottom: 1px solid; padding: 5px 0">
<p>Your draft was not<br>Saved
<p><button>+</button> <button>−</button> <button>×</button>
<p><canvas width="260" height="90"></canvas><script>
const pen = document.querySelector("canvas").getContext("2d");
for (let n = 0; n < 3000; n++) {
  pen.fillStyle = `hsl(${n * 47} 50% ${15 + (n * 13) % 25}%)`;
  pen.fillRect((n % 87) * 3, Math.floor(n / 87) * 3, 3, 3);
}
Object.assign(pen, {fillStyle: "white", font: "22px sans-serif"}).fillText("Start tour", 60, 50);
</script>"""
DIALOG = """<style>body { font: 13px "DejaVu Sans" } button, input { font: inherit }
label, input[value] { display: inline-block; box-sizing: border-box; height: 32px; padding: 5px;
  border: 1px solid #999; vertical-align: top }</style>
<p><button style="padding: 4px 18px"><svg width="16" height="16" style="vertical-align: -3px">
<path d="M9 1h6v10h-8v4l-6 -6l6 -6v4h2z" fill="#6b8e5a" stroke="#333" /></svg>OK</button>
<p style="margin: 12px 0 4px 30px">New name:
<div style="display: flex; align-items: center"><span style="width: 30px">#=</span>
<input value="draft"></div>
<p><label><input type="checkbox" checked> Margin at:</label> <input value="80" size="6">
<p><span style="border-left: 1px solid; padding: 1px 0; letter-spacing: -1px">555</span> 0142"""
DECORATED = """<style>
body { font: 13px "DejaVu Sans"; background: #efefef }
mark { background: #308cc6; color: white } span { padding: 0 4px } button { font: inherit }
svg { width: 16px; height: 16px; vertical-align: -3px; margin-right: 4px }
</style>
<p>The quick <mark style="background: yellow; color: black">brown</mark> fox
<p>The lazy <mark>yellow dog</mark> sleeps <p><mark>seven eight<br>nine</mark> ten
<p><span><svg><path d="M2 1h12v14h-12z" fill="#fff" stroke="#357" /></svg>New</span
><span><svg><path d="M0 3h6l2 2h8v10h-16z" fill="#e9b44c" /></svg>Open</span>
<p><span>Cut</span><span>Copy</span><span>Paste</span><span>Select all</span>
<p style="font-family: 'DejaVu Sans Mono'">Save And Close
<p><button style="padding: 4px 18px"><svg style="margin: 0">
<path d="M12 1v9q0 5 -8 4" fill="none" stroke="#3a3" stroke-width="3" /></svg>OK</button>
<p><span style="font-size: 20px; color: red; vertical-align: -3px; padding: 0">7</span> Orders
<div style="position: absolute; inset: 290px 190px 10px 0; background: white"></div>
<div style="position: absolute; inset: 330px 20px 60px 20px; background: #ddd; padding: 20px;
  border: 1px solid">Street <input style="margin-left: 80px; width: 90px"></div>"""
PAGES = {
    "decorated 1": DECORATED,
    "dialog 1": DIALOG,
    "light 1": STATES,
    "light 2": STATES,
    "dark 1": DARK + STATES,
    "dark 2": DARK + STATES,
    "layouts 1": LAYOUTS,
    "changed 1": STATES.replace("Halfway", "Midway"),
}


@pytest.fixture(scope="module")
def pictures():
    async def draw():
        drawn = {}
        async with Chromium() as chromium:
            browser, size = await chromium.browser(), {"width": 320, "height": 520}
            tabs = {s: await browser.new_page(viewport=size, device_scale_factor=s) for s in (1, 2)}
            for name, body in PAGES.items():
                await (tab := tabs[int(name[-1])]).set_content(STYLE + body)
                data = np.frombuffer(await tab.screenshot(), np.uint8)
                drawn[name] = cv2.imdecode(data, cv2.IMREAD_COLOR)
        return drawn

    return asyncio.run(draw())


@pytest.fixture(scope="module")
def layouts(pictures):
    return ScreenModel(read_screen(shared_ocr(), pictures["layouts 1"]))


def found(page, name, use=Purpose.CLICK):
    return find(page, ElementQuery(Target.named(name), use))


@pytest.mark.parametrize("name", ["light 1", "light 2", "dark 1", "dark 2"])
def test_a_state_is_read_only_where_the_drawing_proves_it(pictures, name):
    page = ScreenModel(read_screen(shared_ocr(), pictures[name], scale=int(name[-1])))

    states = {
        label: [item.checked for item in found(page, label, Purpose.TOGGLE)]
        for label in (*READABLE, *UNREADABLE)
    }

    assert states == {label: [READABLE.get(label)] for label in states}


def test_highlights_icons_and_toolbars_do_not_spoil_the_lines(pictures):
    lines = read_screen(shared_ocr(), pictures["decorated 1"]).lines

    assert [line.text for line in lines] == [
        *("The quick brown fox", "The lazy yellow dog sleeps", "seven eight", "nine ten"),
        *("New", "Open", "Cut", "Copy", "Paste", "Select all", "Save And Close"),
        *("OK", "7 Orders", "Street"),
    ]


def test_a_panel_behind_a_dialog_does_not_part_a_caption_from_its_field(pictures):
    ocr = read_screen(shared_ocr(), pictures["decorated 1"])
    behind = Rect(0, 290, 130, 510)
    page = ScreenModel(replace(ocr, panels=(behind, *ocr.panels)))

    assert [item.role for item in found(page, "Street", Purpose.TYPE)] == ["textbox"]


def test_a_dull_icon_a_picture_and_a_focus_ring_spoil_no_name(pictures):
    page = ScreenModel(read_screen(shared_ocr(), pictures["dialog 1"]))

    assert [item.role for item in found(page, "OK", Purpose.CLICK)] == ["button"]
    assert [item.value for item in found(page, "New name", Purpose.TYPE)] == ["draft"]
    assert [item.value for item in found(page, "Margin at", Purpose.TYPE)] == ["80"]


def test_a_word_that_touches_the_caret_is_no_icon(pictures):
    assert read_screen(shared_ocr(), pictures["dialog 1"]).lines[-1].text == "555 0142"


def test_only_text_that_has_changed_is_read_again(pictures):
    ocr = Ocr()
    read_screen(ocr, pictures["light 1"])
    at_first = ocr.crops_read

    page_text = read_screen(ocr, pictures["changed 1"])

    assert at_first > 10
    assert ocr.crops_read - at_first == 1
    assert "Midway" in [line.text for line in page_text.lines]


def test_a_link_is_found_in_a_sentence_and_a_part_of_a_link_is_not(layouts):
    assert [item.role for item in found(layouts, "house rules")] == ["link"]
    assert found(layouts, "Save") == found(layouts, "promptly") == []


def test_a_message_whose_not_is_on_the_line_above_does_not_show(layouts):
    assert len(found(layouts, "draft was not Saved", Purpose.SEE)) == 1
    assert found(layouts, "Saved", Purpose.SEE) == []


def test_a_placeholder_is_no_value_and_hidden_characters_are_counted(layouts):
    fields = [found(layouts, name, Purpose.TYPE)[0] for name in ("Email", "Secret", "City")]

    assert [(field.value, field.dots) for field in fields] == [(None, 0), (None, 7), ("Lisbon", 0)]


def test_a_caret_that_touches_both_borders_does_not_cut_a_field_in_two():
    image = np.full((60, 200, 3), 255, np.uint8)
    cv2.rectangle(image, (20, 20), (170, 39), (0, 0, 0), 1)
    cv2.putText(image, "Ada", (25, 34), cv2.FONT_HERSHEY_SIMPLEX, 0.4, (0, 0, 0), 1, cv2.LINE_AA)
    cv2.line(image, (52, 22), (52, 37), (0, 0, 0), 1)

    fields = [f for f in ScreenModel(read_screen(shared_ocr(), image)).fields if f.rect.height < 30]

    assert [field.value for field in fields] == ["Ada"]


def test_lone_signs_are_told_apart(layouts):
    buttons = [found(layouts, sign) for sign in "+-×"]

    assert [len(matches) for matches in buttons] == [1, 1, 1]
    assert sorted(matches[0].rect for matches in buttons) == [m[0].rect for m in buttons]


def test_text_on_a_texture_is_read(layouts):
    assert len(found(layouts, "Start tour")) == 1


@pytest.mark.parametrize("size", [(1, 1), (3, 700), (90, 120)])
def test_noise_and_slivers_hold_no_controls(size):
    noise = np.random.default_rng(6).integers(0, 256, (*size, 3), np.uint8)

    assert ScreenModel(read_screen(shared_ocr(), noise)).items == []


def test_any_jumble_of_boxes_discs_and_words_can_be_read():
    """Shapes cut by the screen's edge or by each other must not trip the geometry."""
    rng = np.random.default_rng(11)
    wordless = SimpleNamespace(read=lambda *_: (Letter("x", 2, 1.0),), locate=lambda _: [])
    items = 0
    for _ in range(150):
        image = np.full((120, 200, 3), rng.integers(0, 256, 3), np.uint8)
        for _ in range(rng.integers(1, 14)):
            x, y, wide, high = map(int, rng.integers((-20, -20, 0, 0), (200, 120, 150, 45)))
            pen = rng.integers(0, 256, 3).tolist(), int(rng.choice((-1, 1, 2)))
            match rng.integers(3):
                case 0:
                    cv2.rectangle(image, (x, y), (x + wide, y + high), *pen)
                case 1:
                    cv2.circle(image, (x, y), high // 3, *pen)
                case 2:
                    cv2.putText(image, "Ok l+", (x, y), cv2.FONT_HERSHEY_SIMPLEX, 0.5, pen[0])

        page = ScreenModel(read_screen(wordless, image))

        popup_on(page, ())
        assert all(item.rect.overlaps(Rect.whole(image)) for item in page.items)
        items += len(page.items)
    assert items > 150
