"""Lists that must be searched, that stay open, or that do not say what they have chosen."""

import pytest

SAVE = {"click": "Save"}
BUTTON = """<p><button onclick="post('/api/save', {got})">Save</button>
    <script>const got = [], LANDS = ['Ghana', 'Guinea', 'Togo']</script>"""
POPUP = "position: absolute; top: 30px; width: 300px; height: 200px; background: white"


def choose(option):
    return {"select": {"from": "Land", "option": option}}


SEARCHED = f"""<div id=c role=combobox aria-label=Land aria-expanded=false aria-controls=l
    onclick='m.hidden = false; ariaExpanded = true'>Pick</div>{BUTTON}
    <div id=m hidden style='{POPUP}'><input oninput='setTimeout(find, 200, value)'>
    <div id=l role=listbox onclick='got.push(c.textContent = event.target.textContent);
    m.hidden = true; c.ariaExpanded = false'></div></div>
    <script>const find = (text) => l.innerHTML = LANDS.filter((land) => land.startsWith(text))
        .map((land) => `<div role=option>${{land}}</div>`).join('')</script>"""


@pytest.mark.parametrize(("option", "sent"), [("Guinea", [{"got": ["Guinea"]}]), ("Gui", [])])
def test_an_empty_popup_is_searched_for_the_whole_option(site, drive, option, sent):
    site.page(SEARCHED)

    result = drive([{**choose(option), "within": "5s" if sent else "1s"}, SAVE])

    assert site.sent_to("/api/save") == sent, result.reason


def test_a_list_that_filters_by_value_is_cleared_behind_the_barrier(site, drive):
    site.page(f"""<div><b id=c></b><input id=f role=combobox aria-label=Land aria-controls=l
        oninput="l.hidden = !!value; ariaExpanded = true; value || post('/api/unset')"></div>{BUTTON}
        <div id=l role=listbox hidden><div role=option
        onclick="got.push(c.textContent = 'Togo'); l.hidden = true">Togo</div></div>""")

    result = drive([choose("Togo"), SAVE])

    assert [write.data for write in site.writes] == [{"got": ["Togo"]}], result.reason


OPTIONS = "<div>Ghana</div><div>Guinea</div><div>Togo</div>"
TAKE = "got.push(event.target.textContent); c.append(document.createElement('b')); c.lastChild.append(got.at(-1))"
STAYING_OPEN = {
    "no-roles-and-deaf-to-escape": f"""<label>Land</label><div id=c
        onclick='m.hidden = !m.hidden'>-</div><div id=m hidden style='{POPUP}'
        onclick="{TAKE}">{OPTIONS}</div>
        <script>onclick = (e) => m.hidden ||= !e.target.closest('#c, #m')</script>""",
    "over-its-own-field": f"""<div id=c role=combobox aria-label=Land aria-expanded=false
        aria-controls=l onmousedown='m.hidden = false; ariaExpanded = true'>-</div>
        <div id=m hidden style='position: fixed; inset: 0'><div style='{POPUP}'>
        <div id=l role=listbox aria-label=Land onclick="{TAKE}">{OPTIONS}</div></div></div>
        <script>onkeydown = () => {{ m.hidden = true; c.ariaExpanded = false }}</script>""",
}


@pytest.mark.parametrize("case", STAYING_OPEN)
def test_a_list_that_stays_open_takes_more_choices_and_is_then_closed(site, drive, case):
    site.page(STAYING_OPEN[case] + BUTTON)

    result = drive([choose("Togo"), choose("Ghana"), SAVE])

    assert site.sent_to("/api/save") == [{"got": ["Togo", "Ghana"]}], result.reason


@pytest.mark.parametrize(
    ("look", "status"),
    [("event.target.className = 'on'", "done"), ("this.className = 'seen'", "unconfirmed")],
)
def test_a_plain_button_is_chosen_once_it_stands_out_from_its_group(site, drive, look, status):
    site.page(f"""<p>Land</p><div onclick="{look}; post('/api/land', {{is: event.target.textContent}})">
        <button>Ghana</button><button>Togo</button></div>""")

    result = drive([choose("Togo")], within="1s")

    assert (result.steps[0].status, site.sent_to("/api/land")) == (status, [{"is": "Togo"}])
