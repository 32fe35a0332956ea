"""Claude's browser toolset, through the real SDK and the same executor."""

import json
import re

import pytest

from tests.support.messages_api import browser, calls
from tests.support.messages_rules import BROWSER_TOOLSET, TOOLSET
from tests.support.model_pages import profile

FORM = """<title>Pro\x07file</title><p>Read <a href="/terms">the terms</a> first.</p>
<input id=who aria-label=Name><input id=age type=number aria-label=Age>
<select id=size aria-label=Size><option>Small<option value=l>Large</select>
<label><input id=dark type=checkbox> Dark mode</label>
<label><input id=news type=checkbox> News</label>
<button style="margin-top: 2000px" onclick="post('/api/save', {name: who.value, age: age.value,
    size: size.value, dark: dark.checked, news: news.checked})
    .then(() => note.textContent = 'Saved')">Save</button><p id=note></p>"""
ORDERS = (
    "<h1>Orders</h1><input type=search aria-label=Query><table>"
    + "".join(f"<tr><td>Order {n}<td><button>Delete</button>" for n in range(40))
    + "</table>"
)


def ref(request, pattern):
    return {"type": "ref", "ref": re.search(rf"{pattern}.*?\[(ref_\d+)\]", request.text)[1]}


def told(request):
    return [result["content"][0]["text"] for result in request.results]


@pytest.mark.parametrize(
    ("choice", "offered"),
    [("", [TOOLSET, BROWSER_TOOLSET]), ("browser", [BROWSER_TOOLSET]), ("computer", [TOOLSET])],
)
def test_a_browser_gets_it_without_what_is_not_served(site, api, do, monkeypatch, choice, offered):
    monkeypatch.setenv("SUREFOOT_MODEL_TOOLS", choice)
    site.page(profile())

    do(within=0.1)

    tools = api.requests[0].body["tools"]
    assert [tool["type"] for tool in tools if "type" in tool] == offered
    off = {name for tool in tools for name in tool.get("configs", ())}
    tabs = {"new_tab", "list_tabs", "switch_tab", "close_tab"}
    assert off == (tabs if BROWSER_TOOLSET in offered else set())


def test_references_fill_a_form_and_are_saved_by_name(site, api, from_file, tmp_path):
    site.page("<h1>Home</h1>")
    site.page(FORM, "/form")

    def fill(request):
        name = ref(request, 'textbox "Name"')
        return calls(
            browser("left_click", target=name),
            browser("left_click", target=name),
            browser("type", text="Ada"),
            browser("form_input", target=ref(request, '"Age"'), value=36),
            browser("form_input", target=ref(request, '"Size"'), value="Large"),
            browser("form_input", target=ref(request, '"Dark mode"'), value=True),
            browser("left_click", target=ref(request, '"News"')),
            browser("scroll_to", target=ref(request, 'button "Save"')),
        )

    api.script(
        calls(browser("navigate", url=f"{site.url}/form"), browser("read_page")),
        fill,
        lambda request: browser("left_click", target=ref(request, 'button "Save"')),
    )
    goal = "  - {do: Fill it in, expect: {visible: Saved}}\n"
    stored = {"name": "Ada", "age": "36", "size": "l", "dark": True, "news": True}

    verdicts = [from_file(goal, stored).verdict for _ in range(2)]

    assert [request.errors for request in api.requests] == [[]] * 3
    assert verdicts == ["passed"] * 2
    tab = {"tab_id": "tab", "title": "Pro file", "url": f"{site.url}/form", "active": True}
    assert api.requests[1].results[0]["content"][-1] == {"type": "browser_state", "tabs": [tab]}
    saved = (tmp_path / "task.do.yaml").read_text()
    assert ("ref_" in saved, "turn_on: News" in saved) == (False, True)


def test_the_page_is_read_in_parts(site, api, do):
    site.page(ORDERS + '<p>Read <a href="/terms">the terms</a> first.</p>')
    api.script(
        lambda request: calls(
            browser("find", query="the search bar"),
            browser("find", query="order 37"),
            browser("find", query="zebra"),
            browser("read_page", filter="interactive"),
            browser("read_page", depth=1),
            browser("read_page", ref=ref(request, "row")["ref"]),
            browser("get_page_text"),
        )
    )

    do(within=0.1)

    search, order, nothing, controls, top, part, text = told(api.requests[1])
    assert ('searchbox "Query"' in search, "Delete" in search) == (True, False)
    assert re.search(r'"Order 37".*button "Delete" \[ref_', order)
    assert order.count("Delete") <= 20
    assert nothing.startswith("Nothing has")
    assert (controls.count("Delete"), "heading" in controls) == (40, False)
    assert ("table" in top, "Delete" in top, part.count("Delete")) == (True, False, 1)
    assert text.endswith("Order 39\nDelete\nRead the terms first.")


def test_a_payment_by_reference_is_sent_once(site, api, do):
    site.page("""<button onclick="post('/api/pay', {paid: true})">Pay</button>""")

    def pay(member):
        return lambda request: browser(member, target=ref(request, 'button "Pay"'))

    api.script(pay("left_click"), pay("left_click"), pay("double_click"))

    result = do({"paid": True}, within=0.1)

    assert (len(site.sent_to("/api/pay")), result.verdict) == (1, "failed")
    assert "refused" in api.requests[2].errors[0]
    assert "Click it once" in api.requests[3].errors[0]


def test_a_secret_goes_in_by_name_and_no_member_shows_it(site, api, do):
    echo = "note.textContent = document.title = who.value; location.hash = who.value"
    site.page(f"{profile()}<script>who.oninput = () => {{ {echo} }}</script>")
    readers = [browser("read_page"), browser("get_page_text"), browser("find", query="name")]
    api.script(
        lambda it: calls(browser("form_input", target=ref(it, '"Name"'), value="${PIN}"), *readers)
    )

    do(within=0.1, vars={"PIN": "tr0ub4dor horse"}, secrets=["PIN"])

    assert (api.requests[1].errors, "${PIN}" in told(api.requests[1])[2]) == ([], True)
    assert "tr0ub4" not in json.dumps(api.requests[1].body)


def test_a_wrong_call_is_answered_and_sends_nothing(site, api, do):
    site.page(profile())
    point, gone = {"type": "coordinate", "x": 200, "y": 200}, {"type": "ref", "ref": "ref_99"}
    wrong = {
        "is stale": browser("left_click", target=gone),
        "must be a coordinate with `x` and `y`, or": browser("left_click", target={"ref": "Save"}),
        "must be a coordinate with `x` and `y`.": browser("mouse_move", target=gone),
        "must have a `ref`": browser("form_input", target=point, value="x"),
        "`from` must be": browser("left_click_drag", target=point, **{"from": 3}),
        "off the screen": browser("hover", target={**point, "x": 99999}),
        'has no "javascript_exec"': browser("javascript_exec", text="post('/api/save')"),
        "`depth` must be": browser("read_page", depth=0),
        "https://127.0.0.1": browser("navigate", url=site.url.removeprefix("http://")),
    }
    api.script(*wrong.values())

    do(within=0.1)

    for words, request in zip(wrong, api.requests[1:], strict=True):
        assert words in request.errors[0]
    assert site.writes == []
