"""Cells by column and row, pinned and undrawn columns, and the checkbox of a row."""

import pytest

FEB = {"name": "Feb", "inside": "Gull"}
HEAD = "<tr><th>Boat<th>Jan<th>Feb"
CELLS = "<style>.r {display: flex} .r > * {width: 90px; flex: none; height: 24px}</style>"


def table(*cells, head=HEAD):
    return f"<table>{head}<tr><td>Tern<td>1<td>2<tr><td>Gull{''.join(cells)}</table>"


def line(*cells, row="", cell=""):
    marked = (f"<div {cell} {'data-right' * (c == '!')}>{c}</div>" for c in cells)
    return f"<div class=r {row}>{''.join(marked)}</div>"


def panes(left, right, *, around="", gap=0, width=150):
    return (
        f"{CELLS}<div {around} style='display: flex; gap: {gap}px'><div>{left}</div>"
        f"<div style='overflow: auto; width: {width}px'><div>{right}</div></div></div>"
    )


@pytest.mark.asyncio(loop_scope="module")
async def test_a_cell_goes_by_its_column(misjudged):
    bold = line("Boat", "Jan", "Feb", row="style='font-weight: bold'")
    flat = "".join(f"<b>{name}</b>" for name in ("Boat", "Jan", "Feb"))
    cases = [
        (table("<td>1<td data-right>2"), FEB),
        (table("<td>1<td><input data-right>"), {"name": "Feb", "near": "Gull"}, "type"),
        (table("<td colspan=2 data-right>Laid up"), FEB),
        (table("<td>1<td data-rival>2", head="<tr><th>Boat<th colspan=2>Feb"), FEB),
        (table("<td>1<td><input type=checkbox data-right>"), FEB),
        (table("<td>1<td><input data-right>"), FEB, "type"),
        (table("<td>1<td>2"), FEB, "type"),
        (table("<td>1<td>2"), FEB, "see"),
        (table("<td><a href=# data-right>Feb</a><td>2"), FEB),
        (table("<td>1<td data-right style='padding: 20px'><button data-other>Undo</button>"), FEB),
        (table("<td>1<td><button data-right>+</button>"), {"role": "button", "inside": FEB}),
        (f"<table>{HEAD}</table>" + table("<td>1<td>2", head="<tr><th>Boat<th>May<th>Jun"), FEB),
        (CELLS + bold + line("Tern", "1", "2") + line("Gull", "1", "!"), FEB),
        (CELLS + line("Tern", "1", "Feb") + line("Gull", "1", "2"), FEB),
        (CELLS + line("Tern", "1", "<button>Feb</button>") + line("Gull", "1", "2"), FEB),
        (
            f"<div style='display: grid; grid-template-columns: repeat(3, 90px)'>{flat}"
            "<span>Tern</span><span>1</span><input><span>Gull</span><span>1</span>"
            "<input data-right></div>",
            FEB,
            "type",
        ),
    ]

    assert await misjudged(cases) == []


@pytest.mark.asyncio(loop_scope="module")
async def test_pinned_columns_are_of_one_row_but_a_neighbouring_list_is_not(misjudged):
    def parts(mark, **roles):
        titles = line("Tern", **roles) + line("Gull", **roles)
        rest = (line("1", f"<button {m}>Go</button>", **roles) for m in ("", mark))
        return titles, "".join(rest)

    def tables(mark):
        rows = "".join(f"<tr class=r><td>1<td><button {m}>Go</button>" for m in ("", mark))
        return "<table><tr class=r><td>Tern<tr class=r><td>Gull</table>", f"<table>{rows}</table>"

    go, aria = {"name": "Go", "inside": "Gull"}, {"row": "role=row", "cell": "role=gridcell"}
    cases = [
        (panes(*parts("data-right", **aria), around="role=grid", width=400), go),
        (panes(*parts("data-right", **aria), around="role=grid"), {"name": "Go", "near": "Gull"}),
        (panes(*parts("data-right")), go),
        (panes(*tables("data-right")), go),
        (panes(*tables(""), gap=24), go),
        (panes(*parts(""), gap=24), go),
    ]

    assert await misjudged(cases) == []


@pytest.mark.asyncio(loop_scope="module")
async def test_a_checkbox_goes_by_the_title_of_its_row(misjudged):
    def rows(box, after=""):
        other = "<tr><td><input type=checkbox aria-label='Select row'><td><a href=#>Tern</a>"
        return f"<table>{other}<tr><td>{box}<td><a href=#>Gull</a><td>{after}</table>"

    box = "<input type=checkbox aria-label='Select row' {}>".format
    cases = [
        (rows(box("data-right")), "Gull"),
        (rows(box("data-right"), "<input type=checkbox aria-label=Insured>"), "Gull"),
        (rows(box("data-rival"), "<input type=checkbox aria-label='Insure Gull'>"), "Gull"),
        (rows(box("")) + "<label><input type=checkbox data-right> Gull</label>", "Gull"),
        (f"<table><tr><th>{box('')}<th>Gull<tr><td>1<td>2</table>", "Gull"),
        ("<ul><li><b>Gull</b><br><label><input type=checkbox> Scrap</label></ul>", "Gull"),
        (f"<div>{box('')} <span>Gull</span></div>", "Gull"),
    ]

    assert await misjudged([(*case, "toggle") for case in cases]) == []


@pytest.mark.concurrent
@pytest.mark.parametrize("knob", [".track b", ".track::after"])
def test_a_switch_that_is_only_drawn_is_read_by_its_knob(site, drive, knob):
    rows = "".join(
        f"<div class=row><span>{name}</span><div class='track {state}' id={name}><b></b></div></div>"
        for name, state in (("Sound", "on"), ("Light", ""), ("Heat", "on"))
    )
    site.page(f"""<style>.row {{display: flex; gap: 30px; margin: 8px}}
        .track {{width: 44px; height: 24px; border-radius: 12px; background: gray;
          position: relative; cursor: pointer}}
        {knob} {{content: ''; position: absolute; left: 2px; top: 2px; width: 20px; height: 20px;
          border-radius: 50%; background: white; transition: transform .1s}}
        .on{knob} {{transform: translateX(20px)}}</style>{rows}<script>
        for (const track of document.querySelectorAll('.track')) track.onclick = () =>
          post('/api/set', {{[track.id]: track.classList.toggle('on')}})</script>""")

    result = drive([{"turn_on": "Sound"}, {"turn_on": "Light"}, {"turn_off": "Heat"}])

    assert result.verdict == "passed", result.reason
    assert site.sent_to("/api/set") == [{"Light": True}, {"Heat": False}]


# It draws only the rows and columns in view, and reuses its rows. A double click opens an editor.
WINDOWED = """<div id=grid role=grid style="width: 400px; height: 200px; overflow: auto">
<div id=room style="width: 1000px; height: 630px; position: relative"></div></div><script>
const name = (row) => 'Boat ' + [...String(row)].map((digit) => 'qwertyuiop'[digit]).join('');
function cell(row, column) {
  const it = document.createElement('div');
  it.role = row ? 'gridcell' : 'columnheader';
  it.style = `position: absolute; left: ${column * 100}px; width: 100px; height: 30px`;
  it.textContent = !row ? `Week ${column}` : column ? `${row}/${column}` : name(row);
  it.onclick = () => CLICKED;
  it.ondblclick = () => {
    it.innerHTML = '<input style="width: 80px">';
    it.firstChild.focus();
    it.onkeydown = ({key, target}) => {
      if (key === 'Enter') post('/api/cell', {row, column, text: it.textContent = target.value});
    };
  };
  return it;
}
function draw() {
  const [top, left] = [Math.floor(grid.scrollTop / 30), Math.floor(grid.scrollLeft / 100)];
  for (let slot = 0; slot < 8; slot++) {
    const line = room.children[slot] ?? room.appendChild(document.createElement('div'));
    const row = slot && top + slot;
    line.role = 'row';
    line.style = `position: absolute; top: ${slot ? row * 30 : grid.scrollTop}px; width: 1000px;
      height: 30px; background: white; z-index: ${slot ? 0 : 1}`;
    if (line.shows === `${row} ${left}`) continue;
    line.shows = `${row} ${left}`;
    line.replaceChildren(...[0, 1, 2, 3, 4].map((at) => cell(row, Math.min(left + at, 9))));
  }
}
grid.onscroll = () => requestAnimationFrame(draw); draw();</script>"""
FAR = {"name": "Week 7", "inside": "Boat wt"}


@pytest.mark.concurrent
@pytest.mark.parametrize("target", [FAR, "14/7"], ids=["by-column", "by-text"])
def test_a_cell_that_is_not_drawn_yet_is_found(site, drive, target):
    site.page(WINDOWED.replace("CLICKED", "post('/api/cell', {row, column})"))

    result = drive([{"click": target, "within": "30s"}])

    assert result.verdict == "passed", result.reason
    assert site.sent_to("/api/cell") == [{"row": 14, "column": 7}]


def test_typing_opens_the_editor_of_a_cell(site, drive):
    site.page(WINDOWED.replace("CLICKED", "null"))
    back = {"name": "Week 1", "inside": "Boat wt"}

    result = drive(
        [
            {"type": {"into": FAR, "text": "77"}, "within": "30s"},
            {"press": "Enter"},
            {"type": {"into": back, "text": "5"}, "within": "30s"},
            {"press": "Enter"},
        ]
    )

    assert result.verdict == "passed", result.reason
    assert sum(sent.action.startswith("type") for s in result.steps for sent in s.history) == 2
    assert site.sent_to("/api/cell") == [
        {"row": 14, "column": 7, "text": "77"},
        {"row": 14, "column": 1, "text": "5"},
    ]


def test_a_form_that_opens_over_a_cell_is_not_taken_for_its_editor(site, drive):
    site.page(f"""{table("<td>1<td role=gridcell ondblclick='form.hidden = false'>2")}
        <input id=form hidden aria-label=Owner oninput="post('/api/owner', {{value}})"
          style="position: fixed; left: 0; top: 0; width: 600px; height: 400px">""")

    result = drive([{"type": {"into": FEB, "text": "77"}, "within": "1s"}])

    assert result.verdict == "failed"
    assert "brought up no field in that cell" in result.reason
    assert site.sent_to("/api/owner") == []
