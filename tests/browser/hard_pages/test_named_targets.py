"""A target means what the user wrote, and its click goes to the named thing itself.

Most pages are only asked what they would answer, so that one browser serves them all. What is
marked `data-right` must be the one match, and lie under the point to be clicked.
"""

import pytest


def rows(*cells, row="<tr><td>{}<td>{}", around="<table>{}</table>"):
    """A row for each cell, with a button. A leading ! marks the row whose button is right."""
    button = "<button{}>Remove</button>".format
    made = (row.format(c.lstrip("!"), button(" data-right" * c.startswith("!"))) for c in cells)
    return around.format("".join(made))


def styled(rule, html):
    return f"<style>{rule}</style>{html}"


def flex(*parts, gap=0):
    spans = "".join(f"<span>{part}</span>" for part in parts)
    return f"<div style='display:flex; gap:{gap}px'>{spans}</div>"


RIGHT = "<i data-right></i>"
REMOVE = {"name": "Remove", "inside": "Budget"}
ITEMS = {"row": "<li>{} {}", "around": "<ul>{}</ul>"}
BOXES = {"row": "<div class=file>{} {}</div>", "around": "<div>{}</div>"}


@pytest.mark.asyncio(loop_scope="module")
async def test_one_symbol_never_stands_for_another(misjudged):
    cases = [
        ("<button>Sort <span aria-hidden=true>▼</span></button>", "Sort ▲"),
        ("<button data-right>Sort <span aria-hidden=true>▲</span></button>", "Sort ▲"),
        ("<button aria-label=Sort>▼</button>", "Sort ▲"),
        ("<button data-right aria-label='Sort ▲'>⇅</button>", "Sort ▲"),
        ("<button data-right><svg width=9 height=9></svg> Sort</button>", "▲ Sort"),
        ("<button data-right>Sort <kbd>⌘S</kbd></button>", "▲ Sort"),
        ("<button><div>▼</div><div>Sort</div></button>", "▲ Sort"),
        ("<label><input type=radio><b aria-hidden=true>🔴</b> Level</label>", "🟢 Level", "toggle"),
        (
            styled(
                ".up::after{content:'▲'} .down::after{content:'▼'}",
                "<button class=down>Sort</button><button class=up data-right>Sort</button>",
            ),
            "Sort ▲",
        ),
        (rows("🔒 Budget"), {"name": "Remove", "inside": "🔓 Budget"}),
        ("<p><span aria-hidden=true>✗</span> Sent</p>", "✓ Sent", "see"),
        (flex("✗", "Sent", gap=8), "✓ Sent", "see"),
        (flex("✓", "Sent", gap=8) + RIGHT, "✓ Sent", "see"),
        (flex("✓", "Sent", "✗", "Read", gap=8), "✗ Sent", "see"),
        ("<table><tr><td>Sent<td>✗</table>", "Sent ✓", "see"),
        (styled("p::before{content:'✗ '}", "<p>Sent</p>"), "✓ Sent", "see"),
        (flex("Score", "★", "★", "☆"), "Score ★★★", "see"),
        ("<p>Score <b>★</b><b>★</b><b>★</b></p>", "Score ★★", "see"),
        ("<p>Sent</p><p>✗ Read</p>" + RIGHT, "✓ Sent", "see"),
        ("<p>Sent <button>✗</button></p>" + RIGHT, "✓ Sent", "see"),
    ]
    assert await misjudged(cases) == []


@pytest.mark.asyncio(loop_scope="module")
async def test_a_number_is_whole_however_the_markup_splits_it(misjudged):
    minus = ".owed::before{content:'−'}"
    cases = [
        ("<p><span>-</span><b>75.00</b></p>", "75.00", "see"),
        ("<p><span aria-hidden=true>−</span>75.00</p>", "75.00", "see"),
        (flex("−", "75.00"), "75.00", "see"),
        (flex("−", "$", "75.00", gap=1), "75.00", "see"),
        (flex("2", "750 kr", gap=4), "750 kr", "see"),
        (flex("75", ".90"), "75", "see"),
        (styled(minus, "<p class=owed>75.00</p>"), "75.00", "see"),
        (styled(minus, "<p class=owed>75.00</p>" + RIGHT), "-75.00", "see"),
        ("<p>Sum <span style='margin:4px'>2</span> 750 kr</p>", "Sum 750 kr", "see"),
        ("<table><tr><td>(75.00)</table>", "75.00", "see"),
        ("<button><span aria-hidden=true>-</span>10</button>", "10"),
        ("<button data-right aria-label='Lower by 1'>-1</button>", "Lower by 1"),
        ("<table><tr><td>2<td>750 kr</table>" + RIGHT, "750 kr", "see"),
        ("<table><tr><td>-<td>75.00</table>" + RIGHT, "75.00", "see"),
        (flex("2", "750 kr", gap=24) + RIGHT, "750 kr", "see"),
        ("<p>2<br>750 kr</p>" + RIGHT, "750 kr", "see"),
        ("<button>-</button><span>5</span><button>+</button>" + RIGHT, "5", "see"),
    ]
    assert await misjudged(cases) == []


@pytest.mark.asyncio(loop_scope="module")
async def test_a_count_is_data_in_an_item_and_decoration_elsewhere(misjudged):
    link = "<a href=#>{}</a>".format
    cases = [
        (rows("Plan", "Budget (2)"), REMOVE),
        (rows("Plan (1)", "Budget (2)"), REMOVE),
        (rows("!Budget", "Budget (2)"), REMOVE),
        (rows("Plan", "!Budget (2)"), {"name": "Remove", "inside": "Budget (2)"}),
        (rows("Plan", "Budget (2)"), {"name": "Remove", "near": "Budget"}),
        (
            rows("Plan", "Budget (2)"),
            {"name": "Remove", "inside": {"role": "row", "name": "Budget"}},
        ),
        (rows("Plan", "Budget (2)"), "Budget"),
        (rows("Plan", "<span>Budget</span> <span class=count>(2)</span>"), REMOVE),
        *(
            (rows(link("Plan"), link("Budget (2)"), **kind), target)
            for kind in ({}, ITEMS, BOXES)
            for target in (REMOVE, "Budget")
        ),
        (rows("Plan", "Budget [2]", **ITEMS), REMOVE),
        (rows("Plan", "Budget (2)", **BOXES), REMOVE),
        (rows("<b>Budget (2)</b>", **BOXES), REMOVE),
        (rows("PDF<td>" + link("Plan"), "PDF<td>" + link("Budget (2)")), "Budget"),
        (rows("Plan", "Budget (2)", row="<article><h3>{}</h3>{}</article>", around="{}"), REMOVE),
        ("<ul><li>Budget (2) <button aria-label='Open Budget (2)'>…</button></ul>", "Open Budget"),
        ("<div onclick=''>Plan</div><div onclick=''>Budget (2)</div>", "Budget"),
        (
            "<label><input type=checkbox>Plan</label><label><input type=checkbox>Budget (2)</label>",
            "Budget",
            "toggle",
        ),
        ("<label><input type=checkbox data-right>Select all (2)</label>", "Select all", "toggle"),
        ("<label>Tags (2) <input data-right></label>", "Tags", "type"),
        ("<div role=tab data-right>Open (2)</div><div role=tab>Shut</div>", "Open"),
        ("<ul><li><a href=# data-right>Open (2)</a><li><a href=#>Shut</a></ul>", "Open"),
        ("<nav><ul><li data-right>Open (2)<li>Shut</ul></nav>", "Open"),
        ("<span onclick='' data-right>Open (2)</span> <span onclick=''>Shut</span>", "Open"),
        ("<article><h3>Tides</h3><button data-right>Like (2)</button></article>", "Like"),
        (
            "<table><tr><td>Ann<td><a href=# data-right>Notes (2)</a>"
            "<tr><td>Bo<td><a href=#>Notes (0)</a></table>",
            {"name": "Notes", "inside": "Ann"},
        ),
        *(
            (rows("Plan", "!Budget (2)", row=row, around="{}"), REMOVE)
            for row in (
                "<section><h2>{}</h2>{}</section>",
                "<div><h2>{}</h2>{}</div>",
                "<fieldset><legend>{}</legend>{}</fieldset>",
                "<details open><summary>{}</summary>{}</details>",
                "<div role=tabpanel aria-label='{}'>{}</div>",
            )
        ),
    ]
    assert await misjudged(cases) == []


@pytest.mark.parametrize(
    ("around", "entry"),
    [
        ("<select aria-label=Pick>{}</select>", "<option {}>{}"),
        ("<div role=listbox aria-label=Pick>{}</div>", "<div role=option {}>{}</div>"),
        ("<ul role=listbox aria-label=Pick>{}</ul>", "<li {}>{}"),
        (
            "<div role=radiogroup aria-label=Pick>{}</div>",
            "<p><label><input type=radio {}>{}</label>",
        ),
    ],
    ids=["native", "listbox", "bare-items", "radios"],
)
@pytest.mark.asyncio(loop_scope="module")
async def test_an_option_keeps_its_count_unless_the_others_have_one(misjudged, around, entry):
    def case(*labels):
        made = (entry.format("data-right" * (x[0] == "!"), x.lstrip("!")) for x in labels)
        return around.format("".join(made)), "Pick", "select", "Gold"

    cases = [
        case("Basic", "Gold (24 months)"),
        case("Basic", "Gold (2)", "Silver"),
        case("Basic", "Gold (24 months)", "Silver (5 seats)"),
        case("All", "!Gold (2)", "Silver (14)"),
        case("!Gold (1 member)", "Silver (14 members)"),
        case("Gold (2)", "!Gold", "Silver (14)"),
    ]
    assert await misjudged(cases) == []


@pytest.mark.asyncio(loop_scope="module")
async def test_an_item_does_not_borrow_the_controls_of_one_nested_in_it(misjudged):
    cases = []
    for item in (
        "<article><h3>{}</h3>{}</article>",
        "<article><b>{}</b><div>{}</div></article>",
        "<ul><li><span>{}</span> {}</ul>",
        "<div class=note><div class=who>{}</div>{}</div>",
    ):
        theirs = item.format("Dee", "<button>Remove</button>")
        own = "<button data-right>Remove</button>"
        for key in ("inside", "near"):
            cy = {"name": "Remove", key: "Cy"}
            cases += [
                (item.format("Cy", body), cy) for body in (theirs, own + theirs, theirs + own)
            ]
            both = item.format("Cy", "<button>Remove</button>" + item.format("Dee", own))
            cases.append((both, {"name": "Remove", key: "Dee"}))
    cases += [
        ("<ul><li><b>Budget</b><ul><li><button data-right>Remove</button></ul></ul>", REMOVE),
        ("<section><h2>Budget</h2>" + rows("!Rent", **ITEMS) + "</section>", REMOVE),
        (
            "<ul><li><b>Rights</b><ul><li><label><input type=checkbox data-right>Read</label></ul></ul>",
            {"name": "Read", "inside": "Rights"},
            "toggle",
        ),
    ]
    assert await misjudged(cases) == []


@pytest.mark.asyncio(loop_scope="module")
async def test_a_cell_that_spans_rows_names_them_all(misjudged):
    def table(span, *marks):
        button = [f"<td><button {mark}>Remove</button>" for mark in marks]
        return (
            f"<table><tr><th rowspan={span}>Budget<td>May{button[0]}<tr><td>June{button[1]}"
            f"<tbody><tr><th>Plan<td>July{button[2]}</table>"
        )

    def month(name):
        return {"name": "Remove", "inside": {"name": name, "inside": "Budget"}}

    cases = [
        (table(2, "", "data-right", ""), month("June")),
        (table(0, "", "data-right", ""), month("June")),
        (table(2, "data-right", "", ""), month("May")),
        (table(5, "", "", ""), month("July")),
    ]
    assert await misjudged(cases) == []


@pytest.mark.asyncio(loop_scope="module")
async def test_a_part_names_a_button_only_when_the_rest_is_set_apart(misjudged):
    def button(inner, style="", mark=""):
        return f"<button {mark} style='{style}'>{inner}</button>", "Archive"

    spread = "display:flex; width:300px; justify-content:space-between"
    cases = [
        button("<span>Archive</span><span>3 days ago</span>", spread, "data-right"),
        button("Archive<span style='float:right'>Locked</span>", "", "data-right"),
        button("<b>Archive</b><small>Locked</small>", "display:flex; gap:6px", "data-right"),
        button("<span>Archive</span><i style='margin-left:60px'>Locked</i>", "", "data-right"),
        button("Archive<br><small>Kept for a year</small>", "", "data-right"),
        button("Archive <b>all</b>"),
        button("<span>Archive</span> <small>All</small>"),
        button("<b>Archive</b> everything", "width:70px"),
        button("<span>Archive</span><br><span>all</span>"),
        button("Archive<br>All"),
        button("<span>Archive</span><span>All</span>", "display:flex; gap:6px"),
        button("<span>Archive</span><small>all</small>", "display:flex; gap:6px"),
        button("<span>Archive</span><span>and delete</span>", spread),
    ]
    assert await misjudged(cases) == []


@pytest.mark.asyncio(loop_scope="module")
async def test_text_from_a_style_sheet_is_read_as_it_is_drawn(misjudged):
    cases = [
        (styled("a::after{content:'Send'}", "<p>Send</p><a href=# data-right></a>"), "Send"),
        (
            styled("i::before{content:attr(data-t)}", "<button data-right><i data-t=Send></i>"),
            "Send",
        ),
        (styled("button::before{content:'Send '}", "<button data-right>now</button>"), "Send now"),
        (styled("button::after{content:' all'}", "<button>Send</button>"), "Send"),
        (styled("button::after{content:' all'}", "<button><b>Send</b></button>"), "Send"),
        (styled("a::after{content:' (external)'}", "<a href=# data-right>Send</a>"), "Send"),
        (
            styled("a::after{content:'Tip';position:absolute}", "<a href=# data-right>Send</a>"),
            "Send",
        ),
        (styled("button::after{content:'Send';opacity:0}", "<button></button>"), "Send"),
        (
            styled("label::before{content:'Town'}", "<label><input data-right></label>"),
            "Town",
            "type",
        ),
        (styled("p::after{content:'Sent at noon'}", "<p data-right></p>"), "Sent", "see"),
        (styled("p::after{content:'Not Sent'}", "<p></p>"), "Sent", "see"),
    ]
    assert await misjudged(cases) == []


@pytest.mark.asyncio(loop_scope="module")
async def test_a_caption_does_not_name_a_neighbour_that_has_a_name(misjudged):
    def beside(control, use="toggle"):
        return f"<div><span>Sound</span> {control}</div>", "Sound", use

    switch = "<button role=switch aria-checked=false {}>{}</button>".format
    cases = [
        beside(switch("", "Backups")),
        beside("<b role=checkbox>Backups</b>"),
        beside("<button aria-pressed=false>Backups</button>"),
        beside("<input aria-label=Backups>", "type"),
        beside("<label>Backups <select><option>A</select></label>", "select"),
        beside(switch("data-right", "")),
        beside(switch("data-right", "Off")),
        beside(switch("data-right", "<i>Yes</i><i>No</i>")),
        beside(switch("data-right", "Play a sound")),
        beside("<input data-right placeholder='e.g. bell'>", "type"),
    ]
    assert await misjudged(cases) == []


CARD = "width:300px; height:150px; display:grid; place-items:center; cursor:pointer"


@pytest.mark.asyncio(loop_scope="module")
async def test_the_point_is_never_on_a_control_in_the_target(misjudged):
    def card(inner, mark="data-right"):
        return f"<div role=button aria-label=Dock {mark} style='{CARD}'>{inner}</div>", "Dock"

    cases = [
        card("<button data-other>Remove</button>"),
        card("<input data-other>"),
        card("<select data-other><option>A</select>"),
        card("<span data-other onclick=''>Remove</span>"),
        card("<span data-other>Remove</span>"),
        card("<svg data-other width=20 height=20></svg>"),
        card("<button data-other style='opacity:0'>Remove</button>"),
        card("<span onclick='' style='width:100%; height:100%'></span>"),
        (
            f"<a href=# data-right style='{CARD}'><h3>Dock</h3><b data-other>Remove</b><p>Free</p></a>",
            "Dock",
        ),
    ]
    assert await misjudged(cases) == []
    filled = card("<button style='width:100%; height:100%'>Remove</button>")
    assert await misjudged([filled]) == [(*filled, "nothing")]


@pytest.mark.parametrize(
    "shows",
    [
        "<style>#x {display: none} #card:hover #x {display: block}</style>",
        "<script>const b = x; b.remove(); card.onpointerenter = () => card.append(b)</script>",
    ],
    ids=["by-style", "by-script"],
)
@pytest.mark.parametrize("tag", ["button", "span"])
def test_a_control_that_shows_on_hover_does_not_get_the_click(site, drive, shows, tag):
    site.page(f"""<div id=card role=button aria-label=Dock style="{CARD}"><{tag} id=x>Remove</{tag}></div>
        <script>card.onclick = (event) => post('/api/click', {{on: event.target.id}})</script>{shows}""")

    result = drive([{"click": "Dock"}], {"on": "card"})

    assert result.verdict == "passed", result.reason
    assert site.sent_to("/api/click") == [{"on": "card"}]


@pytest.mark.parametrize(
    "box",
    [
        "<label><input type=checkbox id=b>Every page</label><script>b.indeterminate = true</script>",
        "<div role=checkbox aria-checked=mixed>Every page</div>",
    ],
    ids=["native", "aria"],
)
def test_no_condition_on_a_mixed_box_holds(site, drive, box):
    site.page(box)
    states = [{"checked": "Every page"}, {"unchecked": "Every page"}]
    conditions = [*states, *({"not": state} for state in states)]

    result = drive([{"wait": {"any": conditions}, "within": "300ms"}])

    assert result.verdict == "failed"
    assert "neither on nor off" in result.reason
