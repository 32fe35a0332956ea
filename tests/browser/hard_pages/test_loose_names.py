"""Names that are given in part, and icons with no words."""

import pytest

from surefoot.core.targets import ElementQuery, Purpose, Target
from surefoot.tools.browser.wire import encode_query
from tests.support.js_modules import exports_of
from tests.support.regex_cases import regex_cases

SIZED = "<style>svg, i, img, x-icon {display: inline-block; width: 16px; height: 16px}</style>"


def cards(*buttons):
    titled = zip(("Tern", "Gull"), buttons, strict=True)
    return SIZED + "".join(f"<article><h3>{name}</h3>{html}</article>" for name, html in titled)


def labelled(label, mark=""):
    return f"<button aria-label='{label}' {mark}><svg></svg></button>"


@pytest.mark.asyncio(loop_scope="module")
async def test_a_name_may_be_given_by_a_part_or_a_pattern(misjudged):
    pay, order = {"contains": "pay"}, {"matches": r"^Order \d+$"}
    cases = [
        ("<p>Pay here</p><button data-right>Pay <b>12.40</b> EUR</button>", pay),
        ("<button data-rival>Pay</button><button>Pay later</button>", pay),
        ("<p>Now <a href=# data-right>pay it</a> or <a href=#>leave</a></p>", pay),
        ("<p>Pay or <a href=#>leave</a></p>", {**pay, "role": "link"}),
        ("<button hidden>Pay now</button>", pay),
        ("<button data-right aria-label='Pay now'>→</button>", pay),
        ("<label>Amount to pay <input data-right></label>", pay, "type"),
        ("<div><span>Amount to pay</span><input data-right></div>", pay, "type"),
        ("<button>Order 12</button>", {"contains": "Order 1"}),
        ("<button data-right>Order 7</button><button>order 7</button>", order),
        ("<p>No <b>Order 7</b> here</p>", order, "see"),
        (f"<p data-right>{'word ' * 300} pay</p>", pay, "see"),
        (f"<button>{'a' * 200}!</button>", {"matches": "^(a+)+$"}),
        (
            "<table><tr><td>Order 7<td><button data-right>Go</button>"
            "<tr><td>Order x<td><button>Go</button></table>",
            {"name": "Go", "inside": order},
        ),
    ]

    assert await misjudged(cases) == []


@pytest.mark.asyncio(loop_scope="module")
async def test_a_heading_names_its_only_text_field_if_nothing_else_does(misjudged):
    def section(tag, fields):
        first = "<label><input type=checkbox> Show first</label><p>Write for new people.</p>"
        return f"<div><{tag}>Guidance</{tag}>{first}{fields}</div><div><h2>Owner</h2><input></div>"

    fields = [
        "<textarea data-right></textarea>",
        "<div contenteditable data-right><p>Old</p></div>",
        "<textarea></textarea><textarea></textarea>",
        "<input placeholder=Search>",
        "<label>Version <input></label>",
        "<div><span>Version</span><input></div>",
        "<textarea hidden></textarea>",
        "",
    ]

    pages = [section(tag, each) for tag in ("h2", "div") for each in fields]

    assert await misjudged([(page, {"name": "Guidance"}, "type") for page in pages]) == []


@pytest.mark.asyncio(loop_scope="module")
async def test_the_page_reads_an_expression_as_python_does(blank_page):
    cases = list(regex_cases(200))
    queries = (ElementQuery(Target(matches=case[0]), Purpose.SEE) for case in cases)
    sent = [encode_query(query)["target"]["matches"] for query in queries]

    answers = await blank_page.evaluate(
        f"""([all, texts]) => {{ {exports_of("dom/regex")};
        return all.map((regex, at) => texts[at].map(exported.regexTest(regex))) }}""",
        [sent, [texts for _, texts, _ in cases]],
    )

    assert answers == [right for _, _, right in cases]


@pytest.mark.asyncio(loop_scope="module")
async def test_a_control_with_no_words_goes_by_its_icon(misjudged):
    icons = {
        "<svg data-testid=EditOutlinedIcon></svg>": True,
        "<svg class='set set-edit h-4'></svg>": True,
        "<svg><use href='/sprite.svg?v=2#icon-edit' /></svg>": True,
        "<svg data-icon='set:pencil'></svg>": True,
        "<i class='xy xy-pencil-fill'></i>": True,
        "<i class='edit icon'></i>": True,
        "<img src='icons/edit_24px.svg'>": True,
        "<x-icon name=edit-outline></x-icon>": True,
        "<span style='font-family: Some Icons'>edit_outline</span>": True,
        "<svg data-testid=EditOffIcon></svg>": False,
        "<svg class=user-edit></svg>": False,
        "<svg class='no-edit edit'></svg>": False,
        "<svg class=icon-edit></svg> Rename": False,
        "<svg class=icon-edit style='display: none'></svg><svg class=icon-save></svg>": False,
    }
    cases = [
        (f"{SIZED}<button {'data-right' * is_it}>{icon}</button>", "Edit")
        for icon, is_it in icons.items()
    ]
    pencil = "<svg class=icon-pencil></svg>"
    cases += [
        (f"{SIZED}<button>{pencil}</button><a href=# data-right>Edit</a>", "Edit"),
        (f"{SIZED}<button data-rival>{pencil}</button>{labelled('Edit boat')}", "Edit"),
        (f"{SIZED}<button title=Sign>{pencil}</button>", "Edit"),
        (f"{SIZED}<button>{pencil}</button>", "Edit", "see"),
        (f"{SIZED}<svg class=icon-edit data-right style='cursor: pointer'></svg>", "Edit"),
        (SIZED + pencil, "Edit"),
    ]

    assert await misjudged(cases) == []


@pytest.mark.asyncio(loop_scope="module")
@pytest.mark.parametrize("key", ["inside", "near"])
async def test_the_first_word_of_a_label_will_do_only_in_a_row_or_card(misjudged, key):
    target, boat = {"name": "Delete", key: "Gull"}, labelled("Delete boat")
    cases = [
        (cards(boat, labelled("delete boat", "data-right")), target),
        (cards(boat, boat + labelled("Delete crew", "data-rival")), target),
        (cards(boat, boat + labelled("Delete", "data-right")), target),
        (cards(boat, labelled("Deleted boats")), target),
        (cards(boat, "<button>Delete boat</button>"), target),
        (cards(boat, ""), target),
        (cards("", boat), "Delete"),
    ]

    assert await misjudged(cases) == []
