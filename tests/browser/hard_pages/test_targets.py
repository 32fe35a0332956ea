"""Finding exactly the element that a person means. The right one is marked `data-right`."""

import pytest

RECORD = """<script>addEventListener('click', (event) => post('/api/click',
  {right: event.composedPath().some((node) => node.dataset && 'right' in node.dataset)}), true)</script>"""

SECTIONS = """<section><h2>Profile</h2><button data-right>Save</button></section>
    <section><h2>Billing</h2><button>Save</button></section>"""
TABLE = """<table><tr><td>Ann</td><td><button>Delete</button></td></tr>
    <tr><td><a href=#>Anna</a></td><td><button data-right>Delete</button></td></tr>
    <tr><td>Bo</td><td></td></tr></table>"""
CARDS = """<div><div class=card><div><b>Ann</b><i>admin</i></div><div><button>Delete</button></div></div>
    <div class="card odd"><div><b>Anna</b><i>guest</i></div><div><button data-right>Delete</button></div></div>
    <div class=card><div><b>Bo</b><i>guest</i></div><div></div></div></div>"""
GRID = """<div style="display: grid; grid-template-columns: 1fr 1fr"><span>Tea</span><button>Delete</button>
    <span>Milk</span><button data-right>Delete</button><span>Salt</span><i></i></div>"""
ICON = "<svg width=16 height=16 aria-hidden=true></svg>"

FOUND = {
    "section": (SECTIONS, {"name": "Save", "inside": "Profile"}),
    "flat-headings": (
        "<h2>A</h2><button>Save</button><h2>B</h2><p>Text</p><button data-right>Save</button>"
        "<h2>C</h2><button>Save</button>",
        {"name": "Save", "inside": "B"},
    ),
    "title-bar": (
        "<h2>A</h2><button>Save</button><div><div style='display:flex'><h2>B</h2><button>Close</button></div>"
        "<div><p>Text</p><button data-right>Save</button><h2>More</h2></div></div>",
        {"name": "Save", "inside": "B"},
    ),
    "fieldset": (
        "<fieldset><legend>A</legend><button>Add</button></fieldset>"
        "<fieldset><legend>B</legend><button data-right>Add</button></fieldset>",
        {"name": "Add", "inside": "B"},
    ),
    "dialog-by-role": (
        "<button>OK</button><div role=dialog><h3>Sure?</h3><button data-right>OK</button></div>",
        {"name": "OK", "inside": {"role": "dialog", "name": "Sure?"}},
    ),
    "row": (TABLE, {"name": "Delete", "inside": "Anna"}),
    "row-by-role": (TABLE, {"role": "button", "inside": {"role": "row", "name": "Anna"}}),
    "card": (CARDS, {"name": "Delete", "inside": "Anna"}),
    "bare-text-rows": (
        "<div><div>Tea <button>Delete</button></div><div>Milk <button data-right>Delete</button></div></div>",
        {"name": "Delete", "inside": "Milk"},
    ),
    "item-with-links": (
        "<ul><li>Tea <a href=#>Delete</a><li>Milk <a href=#>Edit</a> | <a href=# data-right>Delete</a></ul>",
        {"name": "Delete", "inside": "Milk"},
    ),
    "bold-title": (
        "<ul><li><b>Tea</b> 1 box <button>Delete</button><li><b>Milk</b> 2 l <button data-right>Delete</button></ul>",
        {"name": "Delete", "inside": "Milk"},
    ),
    "grid": (GRID, {"name": "Delete", "inside": "Milk"}),
    "near": (TABLE, {"name": "Delete", "near": "Anna"}),
    "nth": (TABLE, {"name": "Delete", "nth": 2}),
    "hidden-twins": (
        """<button hidden>Go</button><button style="visibility:hidden">Go</button>
        <div style="opacity:0"><button>Go</button></div><details><button>Go</button></details>
        <div style="height:0; overflow:hidden"><button>Go</button></div>
        <nav style="position:fixed; right:0; translate:100%"><button>Go</button></nav>
        <button style="position:absolute; left:-9999px">Go</button><button data-right>Go</button>""",
        "Go",
    ),
    "control-over-text": ("<h1>Save</h1><button data-right>SAVE</button>", "Save"),
    "exact-over-normalised": ("<button>Save…</button><button data-right>Save</button>", "Save"),
    "prefix": ("<button>Save and add</button><button data-right>Save</button>", "Save"),
    "alternatives": ("<button data-right>Log in</button>", {"name": ["Sign in", "Log in"]}),
    "aria-label": (f"<button data-right aria-label=Settings>{ICON}</button>", "Settings"),
    "title": (f"<button data-right title='Bold (Ctrl+B)'>{ICON}</button>", "Bold"),
    "svg-title": (
        "<button data-right><svg width=9 height=9><title>Undo</title></svg></button>",
        "Undo",
    ),
    "image-alt": ("<a href=# data-right><img alt=Home width=20 height=20></a>", "Home"),
    "screen-reader-text": (
        f"<button data-right>{ICON}<span style='position:absolute; width:1px; height:1px;"
        " overflow:hidden'>Menu</span></button>",
        "Menu",
    ),
    "labelledby": (
        f"<span id=l hidden>Share</span><button data-right aria-labelledby=l>{ICON}</button>",
        "Share",
    ),
    "submit-value": ("<input type=button value='Log in' data-right>", "Log in"),
    "quotes": ("<button data-right>Yes, I’m&nbsp;sure</button>", "yes, I'm sure"),
    "unicode-form": ("<button data-right>Cafe\u0301</button>", "Caf\u00e9"),
    "emoji": ("<button data-right>💾 Save →</button>", "Save"),
    "count": ("<a href=# data-right>Inbox (3)</a>", "Inbox"),
    "badge": ("<a href=# data-right>Inbox <span class=badge>New</span></a>", "Inbox"),
    "shortcut": ("<div role=menuitem data-right><div>Find</div><div>Ctrl+F</div></div>", "Find"),
    "split-word": ("<button data-right><u>S</u>ave</button>", "Save"),
    "symbol": ("<button>-</button><button data-right>+</button>", "+"),
    "plain-div": ("<div data-right>START</div>", "START"),
    "inline-link": ("<p>Read <span data-right style='cursor:pointer'>this</span> now</p>", "this"),
    "card-title": ("<a href=# data-right><h3>Pro</h3><p>For teams</p></a>", "Pro"),
    "row-not-its-button": (
        "<div role=option style='display:flex; width:300px'><span data-right style='width:100px'>Ann</span>"
        "<button style='width:200px'>Delete</button></div>",
        {"css": "[role=option]"},
    ),
    "test-id": ("<button data-right data-testid='a\"b'>x</button>", {"test_id": 'a"b'}),
    "markup-in-name": ('<button data-right>&lt;b&gt; "a" [x] \\</button>', '<b> "a" [x] \\'),
    "point": (
        "<button data-right style='position:fixed; inset:0; width:99px; height:99px'>x</button>",
        {"at": [20, 20]},
    ),
}


@pytest.mark.parametrize("case", FOUND)
def test_the_element_that_a_person_means_is_clicked(site, drive, case):
    page, target = FOUND[case]
    site.page(page + RECORD)

    result = drive([{"click": target}], {"right": True})

    assert result.verdict == "passed", result.reason
    assert site.sent_to("/api/click") == [{"right": True}]


REFUSED = {
    "two-sections": (SECTIONS, "Save", "ambiguous", "Billing"),
    "every-row": (TABLE, "Delete", "ambiguous", "Anna"),
    "row-without-it": (TABLE, {"name": "Delete", "inside": "Bo"}, "not_found", "Delete"),
    "card-without-it": (CARDS, {"name": "Delete", "inside": "Bo"}, "not_found", "Delete"),
    "grid-without-it": (GRID, {"name": "Delete", "inside": "Salt"}, "not_found", "Delete"),
    "section-without-it": (
        "<div><h2>A</h2><p>None</p></div><div><h2>B</h2><button>Save</button></div>",
        {"name": "Save", "inside": "A"},
        "not_found",
        "Save",
    ),
    "longer-name": ("<button>Save and publish</button>", "Save", "not_found", "Save and publish"),
    "stressed-word": (
        "<button><b>Save</b> and publish</button>",
        "Save",
        "not_found",
        "Save and publish",
    ),
    "flex-parts": (
        "<button style='display:flex'><span>Save</span><span>draft</span></button>",
        "Save",
        "not_found",
        "Save draft",
    ),
    "other-count": ("<button>Cart (3)</button>", "Cart (2)", "not_found", "Cart (3)"),
    "disabled": ("<button disabled>Save</button>", "Save", "not_ready", "disabled"),
}


@pytest.mark.concurrent
@pytest.mark.parametrize("case", REFUSED)
def test_a_doubtful_target_is_not_clicked(site, drive, case):
    page, target, code, told = REFUSED[case]
    site.page(page + RECORD)

    result = drive([{"click": target, "within": "400ms"}])

    assert (result.verdict, result.reason_code) == ("failed", code)
    assert told in result.reason
    assert site.writes == []


def test_a_modal_that_a_step_opened_outranks_the_page_behind_it(site, drive):
    site.page("""<button onclick="d.showModal()">Delete</button>
        <dialog id=d><button onclick="post('/api/delete', {n: 1})">Delete</button></dialog>""")

    assert drive([{"click": "Delete"}, {"click": "Delete"}], {"n": 1}).verdict == "passed"


VIRTUAL = """<div id=list style="height: 400px; overflow: auto"><div id=room
    style="height: 150000px; position: relative"></div></div><script>
const name = (n) => NAME;
const draw = () => {
  const first = Math.floor(list.scrollTop / 30);
  for (let slot = 0; slot < 15; slot++) {
    // The same elements are used again for other rows.
    const row = room.children[slot] ?? room.appendChild(document.createElement('div'));
    row.style = `position: absolute; height: 30px; top: ${(first + slot) * 30}px`;
    row.innerHTML ||= '<span></span> <button>Open</button>';
    row.firstChild.textContent = name(first + slot);
    row.lastChild.onclick = () => post('/api/open', {row: first + slot});
  }
};
list.onscroll = SCROLL; draw();</script>"""


@pytest.mark.parametrize(
    ("name", "scroll", "wanted"),
    [
        ("`Row ${n}`", "() => requestAnimationFrame(draw)", "Row 4321"),
        ("[...String(n)].map((d) => 'qwertyuiop'[d]).join('')", "draw", "trew"),
    ],
    ids=["numbered", "unordered"],
)
def test_a_row_deep_in_a_virtual_list_is_found(site, drive, name, scroll, wanted):
    site.page(VIRTUAL.replace("NAME", name).replace("SCROLL", scroll))

    result = drive([{"click": {"name": "Open", "inside": wanted}, "within": "15s"}], {"row": 4321})

    assert result.verdict == "passed", result.reason
    assert len(site.writes) == 1


def test_a_row_that_is_reused_as_the_pointer_arrives_is_not_clicked(site, drive):
    site.page("""<ul><li><span>Ann</span> <button>Delete</button><li><span>Bob</span> <button>Delete</button></ul>
        <script>const [a, b] = document.querySelectorAll('span');
        addEventListener('pointerover', () => { a.textContent = 'Bob'; b.textContent = 'Ann'; }, {once: true});
        onclick = (e) => post('/api/delete', {who: e.target.previousElementSibling.textContent});</script>""")

    result = drive([{"click": {"name": "Delete", "inside": "Ann"}}], {"who": "Ann"})

    assert result.verdict == "passed", result.reason
    assert site.sent_to("/api/delete") == [{"who": "Ann"}]
    assert [catch.kind for catch in result.steps[0].catches] == ["wrong_click"]


def test_a_feed_is_scrolled_until_it_loads_the_target(site, drive):
    site.page("""<main></main><p id=end>End</p><script>let n = 0;
        new IntersectionObserver(([seen]) => seen.isIntersecting && $('main').insertAdjacentHTML('beforeend',
          Array.from({length: 40}, () => `<p><button onclick="post('/api/open', {n: ${++n}})">Post ${n}</button>`).join(''))
        ).observe(end)</script>""")

    assert drive([{"click": "Post 130", "within": "15s"}], {"n": 130}).verdict == "passed"
