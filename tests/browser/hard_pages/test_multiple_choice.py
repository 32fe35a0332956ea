"""Lists in which a second click on an option takes the choice back."""

import pytest

SUMMARIES = {"joined": "got.join(', ')", "counted": "`${got.length} chosen`"}
MARKS = {
    "selected": ("listbox aria-multiselectable=true", "option", "aria-selected"),
    "ticked": ("menu", "menuitemcheckbox", "aria-checked"),
}


def page(summary, marks=MARKS["selected"], chosen=()):
    popup, role, mark = marks
    return f"""<button onclick="post('/api/save', {{got, clicks}})">Save</button>
        <div id=c role=combobox aria-label=Land aria-controls=l onclick='shows = !shows; draw()'></div>
        <div id=l role={popup} onclick='flip(event.target.textContent)'></div>
        <script>let [got, shows, clicks] = [{list(chosen)}, false, 0];
        function flip(land) {{
            got = got.includes(land) ? got.filter((one) => one !== land) : [...got, land];
            clicks++; draw();
        }}
        function draw() {{
            [c.textContent, c.ariaExpanded] = [got.length ? {summary} : 'Pick', shows];
            l.innerHTML = ['Ghana', 'Guinea', 'Togo'].filter(() => shows).map((land) =>
                `<div role={role} {mark}=${{got.includes(land)}}>${{land}}</div>`).join('');
        }}
        onkeydown = (event) => {{ shows = false; if (event.key === 'F2') got = []; draw() }};
        draw()</script>"""


def choose(option):
    return {"select": {"from": "Land", "option": option}}


def test_a_list_is_opened_through_the_blank_box_of_its_own_tags(site, drive):
    before, rest = page(SUMMARIES["joined"]).split("<div id=c")
    field, after = rest.split("<div id=l")
    site.page(f"""{before}<div style="position: relative"><div id=c{field}
        <div style="position: absolute; inset: 0" onclick="c.click()"></div></div><div id=l{after}""")

    result = drive([choose("Togo"), {"click": "Save"}])

    assert site.sent_to("/api/save") == [{"got": ["Togo"], "clicks": 1}], result.reason


def test_an_open_list_that_names_its_popup_wrongly_takes_a_choice(site, drive):
    floating = "listbox aria-multiselectable=true style='position: absolute'"
    html = page(SUMMARIES["joined"], (floating, "option", "aria-selected"))
    site.page(html.replace("aria-controls=l", "aria-controls=nothing"))

    result = drive([{"click": "Land"}, {"hover": "Save"}, choose("Guinea"), {"click": "Save"}])

    assert [sent["got"] for sent in site.sent_to("/api/save")] == [["Guinea"]], result.reason


@pytest.mark.parametrize("marks", MARKS)
@pytest.mark.parametrize("summary", SUMMARIES)
def test_choices_that_a_closed_list_only_sums_up_are_not_taken_back(site, drive, summary, marks):
    site.page(page(SUMMARIES[summary], MARKS[marks]))

    result = drive([choose("Togo"), choose("Guinea"), {"press": "Escape"}, {"click": "Save"}])

    assert site.sent_to("/api/save") == [{"got": ["Togo", "Guinea"], "clicks": 2}], result.reason
    assert not any(step.catches for step in result.steps)


def test_an_option_that_shows_as_chosen_once_the_list_is_open_is_not_clicked(site, drive):
    site.page(page(SUMMARIES["counted"], chosen=["Togo"]))

    result = drive([choose("Togo"), {"click": "Save"}])

    assert site.sent_to("/api/save") == [{"got": ["Togo"], "clicks": 0}], result.reason


@pytest.mark.parametrize("summary", [SUMMARIES["counted"], "'Pick'"], ids=["counted", "constant"])
def test_a_choice_that_the_page_dropped_while_the_list_was_closed_is_made_again(
    site, drive, summary
):
    site.page(page(summary))

    result = drive([choose("Togo"), {"press": "F2"}, choose("Togo"), {"click": "Save"}])

    assert site.sent_to("/api/save") == [{"got": ["Togo"], "clicks": 2}], result.reason


def test_an_option_drawn_inside_its_list_is_clicked_though_the_list_shows_its_text(site, drive):
    site.page("""<div role=combobox aria-label=Land aria-expanded=false
        onclick='ariaExpanded = true; l.hidden = false'>Pick
        <div id=l hidden><div role=option onclick="post('/api/chose')">Togo</div></div></div>""")

    result = drive([choose("Togo")])

    assert len(site.sent_to("/api/chose")) == 1, result.reason
