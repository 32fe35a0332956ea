"""Drags that need a hold, a handle or time to settle."""

import pytest

MOVE = "post('/api/move', {done: true})"
DONE = f"""<p onpointerup="window.held && {MOVE}">Done</p>"""
COLUMN = "<div style='width: 200px'><h3>{}</h3><div style='height: 200px' {}>{}</div></div>"
PAGES = {
    "after-a-hold": f"""<p onpointerdown='t = setTimeout(() => held = true, 300)'>Card</p>{DONE}
        <script>onpointermove = () => clearTimeout(window.t)</script>""",
    "by-its-handle": f"""<div><i style='cursor: grab' onpointerdown='held = true'>::</i>
        <span>Card</span></div>{DONE}""",
    "by-a-row-that-takes-no-click": f"""<div onpointerdown='held = true'>
        <button style='pointer-events: none'>Card</button></div>{DONE}""",
    "under-the-title-of-a-column": "<div style='display: flex'>"
    + COLUMN.format("Open", "", "<p onpointerdown='held = true'>Card</p>")
    + COLUMN.format("Done", f'onpointerup="held && {MOVE}"', ""),
}
DRAG = {"drag": {"from": "Card", "to": "Done"}}


@pytest.mark.parametrize("case", PAGES)
def test_a_card_is_dragged(site, drive, case):
    site.page(f"<body style='user-select: none'>{PAGES[case]}")

    result = drive([DRAG])

    assert site.sent_to("/api/move") == [{"done": True}], result.reason


def test_the_next_step_waits_for_the_drop_to_end(site, drive):
    site.page("""<p id=c style='transition: translate .4s' ontransitionend='moved = true'>Card</p>
        <p onpointerup="c.style.translate = '40px'">Done</p>
        <button onclick="post('/api/save', {moved: !!window.moved})">Save</button>""")

    result = drive([DRAG, {"click": "Save"}])

    assert site.sent_to("/api/save") == [{"moved": True}], result.reason
