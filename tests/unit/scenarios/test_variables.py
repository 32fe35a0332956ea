import pytest

from surefoot.core.scenario import for_run
from surefoot.core.variables import UnboundError, bind
from surefoot.scenarios.loader import load
from tests.support.scenario_files import refusal


def typed(files, text, head="", vars=None):
    return files.load(f"type: {{text: '{text}'}}", head=head, vars=vars).steps[0].action.text


def test_the_caller_wins_then_vars_then_the_environment_then_the_default(files, monkeypatch):
    monkeypatch.delenv("V", raising=False)
    assert typed(files, "${V:-default}") == "default"
    monkeypatch.setenv("V", "")
    assert typed(files, "${V:-default}") == "default"
    monkeypatch.setenv("V", "environment")
    assert typed(files, "${V:-default}") == "environment"
    assert typed(files, "${V:-default}", "vars: {V: vars}") == "vars"
    assert typed(files, "${V:-default}", "vars: {V: vars}", {"V": "caller"}) == "caller"
    assert typed(files, "${V:-default}", "vars: {V: vars}", {"V": ""}) == ""


def test_vars_refer_to_each_other_and_to_the_environment(files, monkeypatch):
    monkeypatch.setenv("host", "env")
    head = "vars: {a: '${b}/x', b: '${NO_SUCH:-${host}}', host: '${host}.test'}"
    assert typed(files, "${a}", head) == "env.test/x"


@pytest.mark.parametrize("value", ["a: b\n- c", "${OTHER}", "$${x}", "{x}", "' #", "\\1"])
def test_a_value_is_never_read_again(files, monkeypatch, value):
    monkeypatch.setenv("E", value)
    assert typed(files, "${E}|${v}", "vars: {v: '${G}'}", {"G": value}) == f"{value}|{value}"


def test_a_doubled_dollar_is_the_text_itself(files):
    assert typed(files, "$${x} $5 $$ {y} $$${z}") == "${x} $5 $$ {y} $${z}"


def test_a_variable_under_json_is_text_unless_it_is_marked(files):
    check = "file: f\njson: {a: '${n}', b: '${n:json}', c: '${l:json}', '${n}': x}"
    shape = files.load(check=check, head="vars: {n: 5, l: '[true]'}").verify[0].json
    assert shape.value == {"a": "5", "b": 5, "c": [True], "5": "x"}
    assert "n is not JSON" in files.refusal(check=check, vars={"n": "five", "l": "1"})


def test_numbers_and_durations_take_variables(files):
    step = files.load("click: {name: A, nth: '${n}'}\nwithin: ${n}s", vars={"n": 2}).steps[0]
    assert (step.action.target.nth, step.within) == (2, 2)


@pytest.mark.parametrize(
    ("text", "head", "cause"),
    [
        ("${whom}", "vars: {who: A}", 'whom is not set. Did you mean "who"?'),
        ("x", "vars: {unused: '${NO_SUCH}'}", "NO_SUCH is not set"),
        ("${a}", "vars: {a: '${b}', b: '${a}'}", "a circle: a -> b -> a"),
        ("${a", "", "never closed"),
        ("${a b}", "", "Write $${"),
        ("x", "vars: {RUN_ID: 1}", "set by each run"),
        ("${pin}", "vars: {pin: 1}\nsecrets: [pinn]", 'pinn is not set. Did you mean "pin"?'),
        ("x", "secrets: ['${a}']", "a variable's name"),
    ],
)
def test_a_variable_that_cannot_be_filled_is_refused(files, text, head, cause):
    assert cause in refusal(typed, files, text, head)


def test_a_value_that_is_not_unicode_is_refused(files, monkeypatch):
    monkeypatch.setenv("E", "caf\udce9")
    assert "not valid Unicode" in refusal(typed, files, "${E}", "secrets: [E]")


def test_variables_cannot_multiply_without_end(files):
    chain = "".join(f"\n  v{n}: " + f"${{v{n - 1}}}" * 9 for n in range(1, 15))
    assert "too often" in refusal(typed, files, "${v14}", f"vars:\n  v0: ''{chain}")


LATE = {
    "url": "http://shop.test/${RUN_ID}/",
    "vars": {"user": "u-${RUN_ID}", "pw": "pw-${RUN_ID}"},
    "secrets": ["pw"],
    "steps": [{"read": {"from": "Total", "as": "n"}}, {"goto": "/orders?n=${n}&u=${user}"}],
    "verify": [{"file": "${user}.json", "json": {"n": "${n:json}", "text": "${n}"}}],
}


def test_late_variables_are_filled_during_the_run():
    scenario = for_run(load(LATE), "r1")
    assert scenario.url == "http://shop.test/r1/"
    assert scenario.secrets.redact("pw-r1") == "[secret pw]"
    assert bind(scenario.steps[1], {"n": "${x}"}).action.url.endswith("/orders?n=${x}&u=u-r1")
    check = bind(scenario.verify[0], {"n": "5"})
    assert (check.path, check.json.value) == ("u-r1.json", {"n": 5, "text": "5"})
    with pytest.raises(UnboundError, match="not JSON"):
        bind(scenario.verify[0], {"n": "five"})


@pytest.mark.parametrize(
    "check",
    [
        {"http": "/orders/${n}"},
        {"file": "f", "contains": "Order ${n}"},
        {"page": {"title": "${n}"}},
        {"reload": {"visible": "${alias}"}},
    ],
)
def test_what_was_read_as_empty_cannot_say_what_to_look_for(check):
    scenario = for_run(
        load({**LATE, "vars": {"alias": "${n}", "user": "u"}, "secrets": [], "verify": [check]}),
        "r1",
    )
    with pytest.raises(UnboundError, match="n was read as empty"):
        bind(scenario.verify[0], {"n": " "})


def test_what_was_read_as_empty_is_still_a_value():
    check = {"page": {"value": {"of": "A", "is": "${n}"}}}
    assert bind(load({**LATE, "verify": [check]}).verify[0], {"n": ""}).condition.text == ""


@pytest.mark.parametrize(
    ("url", "relative", "whole"),
    [
        ("http://shop.test/${RUN_ID}/", "api", "http://shop.test/r1/api"),
        ("http://${RUN_ID}.shop.test/", "/api?u=${RUN_ID}", "http://r1.shop.test/api?u=r1"),
        ("http://shop.test:81/?u=${RUN_ID}", "a/${RUN_ID}/../b", "http://shop.test:81/a/b"),
    ],
)
def test_a_relative_url_starts_at_a_first_page_that_has_the_runs_id(url, relative, whole):
    scenario = load({"url": url, "steps": [], "verify": [{"http": relative}]})
    assert for_run(scenario, "r1").verify[0].url == whole


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"steps": LATE["steps"][::-1]}, 'n is used before the "read" step'),
        ({"rules": [{"never": {"visible": "${n}"}}]}, "a rule spans the whole run"),
        ({"secrets": ["n"]}, "too late to be hidden"),
        ({"viewport": "${RUN_ID}"}, "only during the run"),
    ],
)
def test_a_late_variable_is_refused_where_it_has_no_value_yet(change, cause):
    assert cause in refusal(load, {**LATE, **change})


def test_every_value_of_a_secret_is_known(files):
    head = "secrets: [A, B]\nauth: {user: ann, password: basic-pw}"
    scenario = files.load("type: {text: '${B:-fallback}'}", head=head, vars={"A": "given"})
    assert set(scenario.secrets.values.values()) == {"given", "fallback", "basic-pw"}
    assert "basic-pw" not in repr(scenario)


@pytest.mark.parametrize(
    ("step", "head"),
    [
        ("press: ${PW}", ""),
        ("upload: {into: A, file: '${PW}'}", ""),
        ("pause: ${PW}", ""),
        ("click: A", "auth: {user: ann, password: Hunter2-xyz"),
        ("click: A", "auth: {user: ann, password: *Hunter2-xyz}"),
        ("click: A", "auth: {user: ann, password: a,Hunter2-xyz}"),
        ("click: A", "auth:\n  password: a: Hunter2-xyz"),
        ("click: A", "vars:\n  PW: ${Hunter2-xyz"),
    ],
)
def test_no_error_shows_a_secret(files, step, head):
    given = {} if "vars" in head else {"PW": "Hunter2-xyz"}
    message = files.refusal(step, head=f"secrets: [PW]\n{head}", vars=given)
    assert "hunter2" not in message.lower()
