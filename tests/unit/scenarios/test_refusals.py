import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot.core.errors import InputError
from surefoot.scenarios.loader import load
from surefoot.scenarios.models.conditions import ConditionModel
from surefoot.scenarios.models.scenario import ScenarioModel
from surefoot.scenarios.models.steps import StepModel
from tests.support.scenario_files import URL, refusal

SQL = "sql: SELECT 1\ndatabase: sqlite:///d\n"


@pytest.mark.parametrize(
    ("step", "line", "cause"),
    [
        ("click: A\nexpcet: {}", 4, 'unknown key "expcet" in step 1. Did you mean "expect"?'),
        ("click: A\ntimeout: 3", 4, 'Did you mean "within"?'),
        ("click:\n  name: A\n  inside:\n    rol: x", 6, '"rol" in step 1 (click.inside)'),
        ("click: A\nclick: B", 4, 'the key "click" is repeated; it is on line 3'),
        ("click: A\nhover: B", 4, "only one action"),
        ("within: 3", 3, "there is no action"),
        ("click: A\nexpect:", 4, "the value is missing"),
        ("click: ' '", 3, "the text is empty"),
        ("click: {nth: 1}", 3, "a target needs one of"),
        ("click: {name: A, nth: 0}", 3, "a whole number from 1"),
        ("click: {name: A, role: buton}", 3, 'Did you mean "button"?'),
        ("click: {image: icon.png}", 3, "there is no file icon.png"),
        ("click: [A, B]", 3, "{name: [A, B]}"),
        ("type: {into: A}", 3, "step 1 (type.text): this key is required"),
        ("press: Ctrl+Entr", 3, 'Did you mean "Enter"?'),
        ("pause: soon", 3, "expected a duration"),
        ("pause: -1", 3, "expected a duration"),
        ("pause: 9999m", 3, "24 hours"),
        ("do: Pay", 3, '"do" needs "expect"'),
        ("hover: A\nholding: Shift", 4, "only with a click"),
        ("goto: javascript:go()", 3, "starts with http"),
        ("goto: http://a:b/", 3, "no valid host and port"),
        ("goto: '//['", 3, "no valid host and port"),
        ("wait: {}", 3, "could never fail"),
        ("wait: {all: []}", 3, "the list is empty"),
        ("wait: {any: [{visible: A}, {}]}", 3, "could never fail"),
        ("wait: {request: PSOT /a}", 3, "a method and a path"),
        ("wait: {not: {looks_like: a.png}}", 3, "cannot be negated"),
        ("click:\n  css: #id", 4, "in quotes"),
        ("type:\n  text: Order #5", 4, "in quotes"),
        ("click: {css: #id}", 3, "an unquoted # starts a comment"),
        ("type: {text: ${x}}", 3, 'in quotes, as in "${NAME}"'),
        ("type: {text: Hello, world}", 3, "if it holds a comma"),
        ("click: Note: this", 3, "it holds a colon"),
        ("wait: {download: *.csv}", 3, "in quotes"),
        ("click: !!python/object:os.system x", 3, "tags are not read"),
        ('click: "Save', 3, "never closed"),
        ("click: A\n\texpect: {}", 4, "tabs"),
    ],
)
def test_a_broken_step_is_refused_with_its_line_and_cause(files, step, line, cause):
    message = files.refusal(step)
    assert message.startswith(f"s.yaml:{line}: ")
    assert cause in message


@pytest.mark.parametrize(
    ("check", "cause"),
    [
        ("file: f\ncontains: ''", "the text is empty"),
        ("file: f\ncontains: []", "the list is empty"),
        ("file: f\ncontains:", "the value is missing"),
        ("file: f\ncontains: ${UNSET_HERE:-}", "empty once its variables are filled in"),
        ("file: f\njson:", "the value is missing"),
        ("file: f\njson: {name: Smith, Jo}", "if it holds a comma"),
        ("file: f\njson:\n  colour: #fff", "in quotes"),
        ("file: f\njson: {a: 1}\nignore: [b]", "no effect"),
        ("file: f\nstatus: 200", 'unknown key "status"'),
        ("file: f\nhttp: /a", "two checks"),
        ("htp: /a", 'Did you mean "http"?'),
        ("visible: A", 'under "reload" or "page"'),
        ("page: {}", "could never fail"),
        ("reload: {not: {request: /a}}", "a fresh page has no"),
        ("command: ls -l", "No shell reads it"),
        ("function: os.system", "a Python function"),
        ('http: /a\nheaders: {X: "a\\nb"}', "on one line"),
        (SQL, "(rows): this key is required"),
        (SQL + "rows: [1, Ann]", "each row is a list"),
        ("sql: SELECT ${x}\ndatabase: sqlite:///d\nrows: []", "params"),
        ("sql: SELECT 1\ndatabase: app.db\nrows: []", "sqlite:///app.db"),
    ],
)
def test_a_check_that_is_broken_or_could_never_fail_is_refused(files, check, cause):
    assert cause in files.refusal(check=check)


@pytest.mark.parametrize(
    ("head", "cause"),
    [
        ("format: 2", "only format 1"),
        ("viewport: big", "1280x800"),
        ("app: [editor]", '"url" is for a browser'),
        ("serve: []", "a command is a list"),
        ("setup: [./reset]", "a command is a list"),
        ("rules: [{after: b, eventually: {visible: A}}]", 'no step has the id "b"'),
        ("rules: [{never: {visible: A}, within: 2}]", 'only with "eventually"'),
        ("rules: [{always: {looks_like: a.png}}]", "a rule cannot use"),
        ("---\nname: other", "a second YAML document"),
    ],
)
def test_a_broken_setting_is_refused(files, head, cause):
    message = files.refusal("click: A\nid: a", head=head)
    assert message.startswith(("s.yaml:7: ", "s.yaml:8: "))
    assert cause in message


@pytest.mark.parametrize("verify", ["", "verify:", "verify: []"])
def test_a_scenario_with_no_check_is_refused(files, verify):
    path = files.write("s.yaml", f"url: {URL}\nsteps: []\n{verify}")
    assert "a state check is required" in refusal(load, path)


def test_all_broken_steps_are_reported_in_one_pass(files):
    steps = "[{clik: A}, {pause: 1, id: a}, {pause: 1, id: a}]"
    path = files.write("s.yaml", f"url: {URL}\nsteps: {steps}\nverify: [{{page: {{}}}}]")
    first, second, third = refusal(load, path).splitlines()
    assert "in step 1" in first
    assert 'step 3 (id): an earlier step has the id "a"' in second
    assert "check 1 (page)" in third


def _bomb():
    levels = (f"l{n}: &l{n} [{', '.join([f'*l{n - 1}'] * 9)}]" for n in range(1, 12))
    return "\n".join(["l0: &l0 x", *levels])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("large.yaml", "#" * (2**20 + 1), "larger than 1 MiB"),
        ("deep.yaml", "[" * 5000, "more than 40 deep"),
        ("deep.json", "[" * 50 + "]" * 50, "more than 40 deep"),
        ("deeper.json", "[" * 500_000, "more than 40 deep"),
        ("wide.json", str([0] * 40_000), "more than 30,000 values"),
        ("bomb.yaml", _bomb(), "more than 30,000 values"),
        ("tall.yaml", f"a: &a {'[' * 30}{']' * 30}\nb: {'[' * 30}*a{']' * 30}", "40 deep"),
        ("loop.yaml", "a: &a [*a]", "names no anchor"),
        ("aliases.yaml", "a: &a x\nb: [" + "*a," * 1001 + "]", "more than 1,000 aliases"),
        ("steps.yaml", f"url: {URL}\nsteps:\n" + "- pause: 0\n" * 1001, "over 1,000 steps"),
        ("binary.yaml", b"\x89PNG\r\n\x1a\n\0\0\0", "Is this a text file?"),
        ("empty.yaml", "# nothing\n", "the scenario is empty"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_input_past_a_limit_is_refused(files, name, content, cause):
    assert cause in refusal(load, files.write(name, content))


def test_a_mapping_that_holds_itself_is_refused():
    endless = {}
    endless["not"] = endless
    assert "40 deep" in refusal(load, {"url": URL, "steps": [{"wait": endless}]})


_KEYS = [
    *(key for model in (ScenarioModel, StepModel, ConditionModel) for key in model.known_keys()),
    *["http", "file", "sql", "json", "rows", "from", "as", "of", "is", "text", "use", "password"],
]
_DATA = st.recursive(
    st.sampled_from(
        [None, True, 0, 1.5, "", "A", "/", "${", "${RUN_ID}", "${x}", URL, "\0", "//["]
    ),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(_KEYS), inner, max_size=2)
    ),
    max_leaves=5,
)


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(_KEYS), _DATA, st.sampled_from(["top", "steps", "verify", "rules"]))
def test_no_data_gives_a_traceback(key, value, place):
    part = {key: value} if place == "top" else {place: [{key: value}]}
    try:
        outcome = load({"url": URL, "steps": [], "verify": [{"file": "f"}], **part}).verify
    except InputError as error:
        outcome = str(error)
    assert outcome
