import pickle
from pathlib import Path

import pytest

from surefoot.checks.state.content import JsonShape
from surefoot.checks.state.function import FunctionCheck
from surefoot.checks.state.http import HttpCheck
from surefoot.core import actions as a
from surefoot.core import conditions as c
from surefoot.core.geometry import Point, Size
from surefoot.core.rules import Always, Eventually, Never
from surefoot.core.scenario import BasicAuth
from surefoot.core.targets import Target
from surefoot.core.variables import bind
from surefoot.scenarios.loader import load, load_all, parse_step
from tests.support.scenario_files import URL, refusal

A, B = Target.named("A"), Target.named("B")


@pytest.mark.parametrize(
    ("written", "action"),
    [
        ("click: A", a.Click(A)),
        ("double_click: A", a.Click(A, count=2)),
        ("right_click: A", a.Click(A, button="right")),
        ("click: A\nholding: ctrl+shift", a.Click(A, modifiers=("Control", "Shift"))),
        ("click: {at: [3, 4.5]}", a.Click(Target(at=Point(3, 4.5)))),
        (
            "hover: {name: [A, B], role: Link, inside: {css: nav}, near: x, nth: 2}",
            a.Hover(Target(("A", "B"), "link", Target(css="nav"), "x", 2)),
        ),
        ("type: {into: A, text: ''}", a.Type(A, "")),
        ("type: {text: hi}", a.Type(None, "hi")),
        ("turn_on: A", a.Toggle(A, True)),
        ("turn_off: {test_id: t}", a.Toggle(Target(test_id="t"), False)),
        ("select: {from: A, option: 10}", a.Select(A, "10")),
        ("press: ctrl+S", a.Press("Control+s")),
        ("drag: {from: A, to: B}", a.Drag(A, B)),
        ("scroll: A", a.Scroll(A)),
        ("screenshot: end", a.Screenshot("end")),
        ("read: {from: A, as: total}", a.Read(A, "total")),
        ("pause: 500ms", a.Pause(0.5)),
        ("pause: 2m", a.Pause(120)),
        ("pause: 1.5 #seconds", a.Pause(1.5)),
        ("do: Pay\nexpect: {visible: A}", a.Do("Pay")),
        ("goto: /cart?x=1", a.Goto("http://shop.test/cart?x=1")),
        ("goto: cart", a.Goto("http://shop.test/app/cart")),
        ("goto: localhost:81/a", a.Goto("http://localhost:81/a")),
    ],
)
def test_each_action_loads_as_its_core_value(files, written, action):
    assert files.load(written).steps[0].action == action


@pytest.mark.parametrize(
    ("written", "condition"),
    [
        ("{gone: A}", c.Gone(A)),
        ("{url: /x, title: T}", c.AllOf((c.UrlHas("/x"), c.TitleHas("T")))),
        ("{checked: A, unchecked: B}", c.AllOf((c.Checked(A, True), c.Checked(B, False)))),
        ("{value: {of: A, is: 1.10}}", c.ValueIs(A, "1.10")),
        ("{count: {of: A, is: 0}}", c.CountIs(A, 0)),
        ("{request: post /api/save}", c.Requested("POST", "/api/save")),
        ("{request: /api/*}", c.Requested(None, "/api/*")),
        ("{download: '*.csv'}", c.Downloaded("*.csv")),
        ("{any: [{visible: A}, {not: {gone: B}}]}", c.AnyOf((c.Visible(A), c.Not(c.Gone(B))))),
    ],
)
def test_each_condition_loads_as_its_core_value(files, written, condition):
    assert files.load(f"wait: {written}").steps[0].action == a.Wait(condition)


def test_a_whole_scenario_keeps_its_settings_and_lines(files):
    path = files.write(
        "dark.surefoot.yaml",
        """\
        format: 1
        url: http://shop.test/
        viewport: 800x600
        scale: 2
        auth: {user: ann, password: 0123456}
        popups: Got it
        tags: [smoke, 7]
        setup: [[./reset, 007]]
        steps:
          - click: A
            id: go
            within: 3s
            repeatable: false
            dialog: accept
        verify:
          - http: /api
            status: 201
            json: {dark: true}
            nothing_else: true
            ignore: [at]
            must_change: true
        rules:
          - never: {visible: A}
          - always: {visible: B}
          - {after: go, eventually: {visible: B}, within: 2s}
        """,
    )
    scenario = load(path)

    def at(line):
        return a.Location(str(path), line)

    assert (scenario.name, scenario.viewport, scenario.scale) == ("dark", Size(800, 600), 2)
    assert (scenario.popups, scenario.tags) == (("Got it",), ("smoke", "7"))
    assert (scenario.auth, scenario.setup) == (BasicAuth("ann", "0123456"), (("./reset", "007"),))
    assert scenario.steps == (a.Step(a.Click(A), None, 3, "go", False, "accept", at(10)),)
    shape = JsonShape({"dark": True}, nothing_else=True, ignore=("at",))
    assert scenario.verify == (
        HttpCheck(
            url="http://shop.test/api", status=201, json=shape, must_change=True, location=at(16)
        ),
    )
    assert scenario.rules == (
        Never(c.Visible(A), at(23)),
        Always(c.Visible(B), at(24)),
        Eventually(c.Visible(B), 2, "go", at(25)),
    )
    assert pickle.loads(pickle.dumps(scenario)).steps == scenario.steps


@pytest.mark.parametrize(
    "text", ["007", "no", "1.10", "null", "~", "0x1F", "1e3", "12:30", "2026-01-31", "True"]
)
def test_text_is_read_as_typed(files, text):
    action = files.load(f"type: {{text: {text}}}").steps[0].action
    assert (type(action.text), action.text) == (str, text)


def test_expected_values_have_yaml_1_2_types(files):
    cells = "007, no, 1.10, true, ~, 0x1F, 1e3, 1_0, 12:30, 2026-01-31, '5'"
    typed = [7, "no", 1.1, True, None, 31, 1000.0, "1_0", "12:30", "2026-01-31", "5"]
    json = files.load(check=f"file: f\njson: [{cells}]").verify[0].json.value
    sql = f"sql: SELECT 1\ndatabase: sqlite:///d\nrows: [[{cells}]]\nparams: {{a: 5, b: 007}}"
    check = files.load(check=sql).verify[0]
    assert repr(json) == repr(list(check.rows[0])) == repr(typed)
    assert check.params == {"a": 5, "b": "007"}


def test_paths_start_at_the_scenarios_folder(files, monkeypatch):
    page, photo = files.write("suite/my page.html"), files.write("photo.png")
    files.write(
        "suite/s.yaml",
        """\
        url: my page.html?x=1#top
        steps:
          - upload: {into: {image: ../photo.png}, file: ../photo.png}
          - wait: {looks_like: {baseline: home.png, mask: A}}
        verify: [{reload: {visible: A}, url: my page.html}]
        """,
    )
    monkeypatch.chdir(files.folder)
    scenario = load("suite/s.yaml")
    assert (scenario.url, scenario.verify[0].url) == (f"{page.as_uri()}?x=1#top", page.as_uri())
    assert [step.action for step in scenario.steps] == [
        a.Upload(Target(image=photo), str(photo)),
        a.Wait(c.LooksLike(page.with_name("home.png"), (A,))),
    ]


def test_allowed_origins_are_spelled_one_way(files):
    scenario = files.load(head="allowed_origins: HTTPS://SSO.test:443/")
    assert scenario.allowed_origins == ("https://sso.test",)


def test_an_upload_may_be_made_by_setup(files):
    step = "upload: {into: A, file: made.csv}"
    assert "there is no file made.csv" in files.refusal(step)
    made = files.load(step, head="setup: [[./make]]").steps[0].action.file
    assert made == str(files.folder / "made.csv")


def test_a_mapping_takes_python_values_and_functions(files):
    def stored():
        return True

    scenario = load(
        {
            "url": files.write("p.html"),
            "steps": ({"type": {"text": 12}, "within": 0.25},),
            "verify": [
                stored,
                {"function": stored, "must_change": True},
                {"file": Path("a.json"), "json": {"n": "1", "m": 1, "gone": None}},
            ],
        }
    )
    assert scenario.steps == (a.Step(a.Type(None, "12"), within=0.25),)
    assert scenario.verify[:2] == (
        FunctionCheck(function=stored),
        FunctionCheck(function=stored, must_change=True),
    )
    assert scenario.verify[2].json.value == {"n": "1", "m": 1, "gone": None}


def test_steps_and_url_are_optional_only_when_the_caller_says_so():
    bare = {"verify": [{"file": "f"}]}
    assert load(bare, steps_optional=True, attached=True).steps == ()
    assert '"url" is missing' in refusal(load, bare, steps_optional=True)
    assert '"steps" is missing' in refusal(load, bare, attached=True)
    assert load({**bare, "steps": [], "app": ["editor"]}).app == ("editor",)


def test_a_step_added_by_hand_sees_variables_but_not_the_environment(files, monkeypatch):
    monkeypatch.setenv("KEY", "from-the-environment")
    scenario = files.load(head="vars: {who: Ann}\nwithin: 9")
    step = parse_step({"type": {"text": "${who} ${n}"}, "expect": None}, scenario, late=["n"])
    assert bind(step, {"n": "4"}) == a.Step(a.Type(None, "Ann 4"), within=9)
    assert parse_step({"wait": {"title": "${who}"}}, scenario).action == a.Wait(c.TitleHas("Ann"))
    assert "KEY is not set" in refusal(parse_step, {"type": {"text": "${KEY}"}}, scenario)
    assert 'Did you mean "click"?' in refusal(parse_step, {"clik": "A"}, scenario)


@pytest.mark.parametrize(
    ("kind", "part"),
    [
        ("commands", {"setup": [["true"]]}),
        ("commands", {"serve": {"command": ["true"], "port": 1}}),
        ("commands", {"verify": [{"command": ["true"]}]}),
        ("files", {"verify": [{"file": "f"}]}),
        ("files", {"verify": [{"sql": "SELECT 1", "database": "sqlite:///d", "rows": []}]}),
        ("files", {"steps": [{"upload": {"into": "A", "file": "f"}}]}),
        ("files", {"steps": [{"use": "f"}]}),
        ("files", {"steps": [{"goto": "FILE:///f"}]}),
        ("files", {"steps": [{"read": {"from": "A", "as": "u"}}, {"goto": "${u}"}]}),
        ("files", {"save_sign_in": "f"}),
        ("environment", {"name": "${KEY}"}),
    ],
)
def test_a_scenario_reaches_beyond_its_pages_only_with_permission(files, monkeypatch, kind, part):
    monkeypatch.chdir(files.write("f", "- click: A").parent)
    monkeypatch.setenv("KEY", "k")
    data = {"url": URL, "steps": [], "verify": [{"http": "/"}], **part}
    assert load(data, permissions=[kind]).url == URL
    others = {"commands", "files", "environment"} - {kind}
    cause = "KEY is not set" if kind == "environment" else f"permission to use {kind}"
    assert cause in refusal(load, data, permissions=others)


def test_a_folder_gives_its_scenarios_in_order_and_nothing_else(files):
    for name in ("b.yaml", "a/z.YML", "_draft.yaml", ".hidden/x.yaml", "node_modules/x.yaml"):
        files.scenario(name=name)
    files.write("c.json", '{"url": "http://a/", "steps": [], "verify": [{"file": "f"}]}')
    files.write("shared.yaml", "steps: [{click: A}]")
    files.write("routes.yaml", "- /home")
    files.write("traces/run/result.json", '{"verdict": "passed", "steps": []}')
    files.write("broken-upload.json", '{"price": ')
    found = load_all([files.folder, files.folder / "b.yaml"])
    assert [scenario.name for scenario in found] == ["z", "b", "c"]


def test_every_broken_file_is_reported_at_once(files):
    files.scenario(name="good.yaml")
    files.scenario("clik: A", name="typo.yaml")
    files.write("unchecked.yaml", "url: http://a/\nsteps: []")
    files.write("misspelt.yaml", "url: http://a/\nstep: []\nverfy: []")
    lines = refusal(load_all, [files.folder, files.folder / "gone.yaml"]).splitlines()
    named = [Path(line.split(":")[0]).stem for line in lines]
    assert named == ["misspelt", "typo", "unchecked", "gone"]


def test_an_empty_suite_is_an_error(files):
    files.write("data.yaml", "a: 1")
    assert "There is no scenario in" in refusal(load_all, [files.folder])
