"""Icons that only their shape names, and kinds of control that real libraries draw."""

import pytest

TEETH = "".join(
    f"<path d='M12 3v2' stroke-width=4 transform='rotate({n * 45} 12 12)'/>" for n in range(8)
)
SHAPES = {
    "More": "".join(f"<circle cx=12 cy={y} r=1 fill=black />" for y in (5, 12, 19)),
    "Add": "<circle cx=12 cy=12 r=10 /><path d='M12 7v10M7 12h10'/>",
    "Close": "<path d='M12 4v16M4 12h16' transform='rotate(45 12 12)'/>",
    "Menu": "<path d='M3 6h18M3 12h18M3 18h18'/>",
    "Delete": "<path d='M3 6h18M9 6V2.5h6V6M5.5 6v15.5h13V6'/>",
    "Edit": "<path d='M3 21l1-5L17 3l4 4L8 20z'/>",
    "Search": "<circle cx=10 cy=10 r=7 /><path d='M15 15l6 6'/>",
    "Settings": f"<circle cx=12 cy=12 r=6.5 /><circle cx=12 cy=12 r=2.5 />{TEETH}",
    "Chevron right": "<polyline points='9 5 16 12 9 19'/>",
    "an archive box": "<path d='M3 4h18v4H3zM5 8v12h14V8M10 12h4'/>",
}


def icon(name, more=""):
    look = "width=20 height=20 viewBox='0 0 24 24' fill=none stroke=black stroke-width=2"
    return f"<button {more}><svg {look}>{SHAPES[name]}</svg></button>"


@pytest.mark.asyncio(loop_scope="module")
async def test_each_shape_goes_by_its_own_name_alone(misjudged):
    cases = [
        ("".join(icon(each, "data-right" * (each == name)) for each in SHAPES), name)
        for name in list(SHAPES)[:-1]
    ]

    assert await misjudged(cases) == []


@pytest.mark.asyncio(loop_scope="module")
async def test_a_shape_says_less_than_a_label_and_keeps_to_its_place(misjudged):
    row = "<tr><td><div title={0}>{0}</div><td><div>{1}</div>".format
    rows = f"<table>{row('Ann', icon('More'))}{row('Bo', icon('More', 'data-right'))}</table>"
    bars = f"<p><button>Views</button></p><p>{icon('More', 'data-right')}</p><br><br>{icon('More')}"
    cases = [
        (rows, {"name": "More", "inside": "Bo"}),
        (bars, {"name": "More", "near": "Views"}),
        (
            f"<table>{row('Ann', icon('More'))}{row('Bo', '')}</table>",
            {"name": "More", "near": "Bo"},
        ),
        (icon("More", "data-right aria-label='Open the actions'"), "More"),
        (icon("Close", "aria-label='Remove Ann'"), "Close"),
        (icon("Delete", "title='Empty the cart'"), "Delete"),
        (icon("Delete").replace("<svg", "<svg data-testid=RestoreFromTrashIcon"), "Delete"),
    ]

    assert await misjudged(cases) == []


@pytest.mark.asyncio(loop_scope="module")
async def test_boxes_codes_and_sections_as_libraries_draw_them(misjudged):
    pin = "<label><input type=checkbox aria-label=Pin hidden><svg width=9 height=9></svg></label>"
    boxes = "<input autocomplete=one-time-code style='width: 20px; height: 20px' id=c>" * 4
    switch = "<label role=switch aria-checked=true data-right><input type=checkbox></label>"
    cases = [
        (f"<table><tr><td><input type=checkbox data-right>{pin}<td>Ann</table>", "Ann", "toggle"),
        (f"<label for=c>Code</label><div data-right>{boxes}</div>", "Code", "type"),
        (f"<table><tr><th>Name<th>Active<tr><td>db<td>{switch}</table>", {"name": "Active", "inside": "db"}, "toggle"),
        ("<div><button aria-expanded=true>Notes</button><div><textarea data-right></textarea></div></div>", "Notes", "type"),
        ("<div><button>Notes</button><div><textarea></textarea></div></div>", "Notes", "type"),
    ]  # fmt: skip

    assert await misjudged(cases) == []


def test_a_role_takes_the_state_of_the_box_in_it(site, drive):
    site.page(
        "<div role=checkbox aria-label=Ann style=display:inline-block><input type=checkbox></div>"
    )

    assert drive([{"turn_on": "Ann"}], verify=[{"page": {"checked": "Ann"}}]).passed
