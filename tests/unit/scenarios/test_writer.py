import json

from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from surefoot.core import actions as a
from surefoot.core import conditions as c
from surefoot.core.geometry import Point
from surefoot.core.secrets import Secrets
from surefoot.core.targets import Target
from surefoot.scenarios.loader import load
from surefoot.scenarios.nodes import Document
from surefoot.scenarios.normal_form import scenario_data
from surefoot.scenarios.writer import step_data, to_yaml
from surefoot.scenarios.yaml_syntax import parse_yaml
from tests.support.scenario_files import URL

SECRET = "s3cr${t"
PIECES = [*"$ {}#:,-'\"\\\n\t[]*&é😀\x85\u2028\xa0", "${", "007", "no", "null", "Save", SECRET]
texts = st.lists(st.sampled_from(PIECES) | st.characters(codec="utf-8"), max_size=4).map("".join)
words = texts.filter(str.strip)
targets = st.recursive(
    st.builds(Target.named, words)
    | st.builds(Target, css=words, near=st.none() | words)
    | st.builds(Target, at=st.builds(Point, st.integers(0, 99), st.just(0.5))),
    lambda inner: st.builds(
        Target,
        names=st.tuples(words, words),
        role=st.just("button"),
        inside=inner,
        nth=st.none() | st.integers(1, 9),
    ),
    max_leaves=2,
)
conditions = st.recursive(
    st.one_of(
        st.builds(c.Visible, targets),
        st.builds(c.Gone, targets),
        st.builds(c.Checked, targets, st.booleans()),
        st.builds(c.ValueIs, targets, texts),
        st.builds(c.CountIs, targets, st.integers(0, 3)),
        st.builds(c.UrlHas, words),
        st.builds(c.TitleHas, words),
        st.builds(c.Downloaded, words),
        st.builds(c.Requested, st.sampled_from([None, "POST"]), st.just("/api/*")),
    ),
    lambda inner: (
        st.builds(c.Not, inner)
        | st.builds(c.AnyOf, st.tuples(inner, inner))
        | inner.map(lambda one: c.AllOf((one, one)))
    ),
    max_leaves=3,
)
actions = st.one_of(
    st.builds(a.Click, targets, count=st.integers(1, 3), modifiers=st.just(("Shift",))),
    st.builds(a.Click, targets, button=st.sampled_from(["left", "right", "middle"])),
    st.builds(a.Type, st.none() | targets, texts),
    st.builds(a.Toggle, targets, st.booleans()),
    st.builds(a.Select, targets, texts),
    st.builds(a.Drag, targets, targets),
    st.builds(a.Hover, targets),
    st.builds(a.Scroll, targets),
    st.builds(a.Read, targets, st.just("total")),
    st.builds(a.Screenshot, words),
    st.builds(a.Wait, conditions),
    st.sampled_from([a.Goto(URL), a.Press("Control++"), a.Pause(0.25), a.Pause(0)]),
)
steps = st.builds(
    a.Step,
    actions,
    expect=st.none() | conditions,
    within=st.sampled_from([5.0, 0.5, 100.0]),
    id=st.none() | words,
    repeatable=st.none() | st.booleans(),
    dialog=st.sampled_from([None, "accept"]),
)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(steps)
def test_a_written_step_loads_as_the_same_step(step):
    data = {"url": URL, "steps": [step_data(step, Secrets({"PW": SECRET}))]}
    text = to_yaml({**data, "verify": [{"file": "f"}]})
    assert "s3cr" not in text
    assert load(Document(parse_yaml(text)), {"PW": SECRET}).steps == (step,)
    assert YAML(typ="safe", pure=True).load(text)["steps"] == data["steps"]


def test_steps_are_written_as_a_person_would(tmp_path):
    saved = c.AllOf((c.Visible(Target.named("Saved")), c.UrlHas("/done")))
    written = [
        a.Step(a.Type(Target.named("PIN"), "007")),
        a.Step(a.Upload(Target.named("Photo"), str(tmp_path / "me.png"))),
        a.Step(a.Click(Target(("Save",), role="button")), saved, within=0.5),
    ]
    assert to_yaml([step_data(step, folder=tmp_path) for step in written]) == (
        '- type: {into: PIN, text: "007"}\n'
        "- upload: {into: Photo, file: me.png}\n"
        "- click: {name: Save, role: button}\n"
        "  expect: {visible: Saved, url: /done}\n"
        "  within: 500ms\n"
    )


def test_the_normal_form_of_a_scenario_is_its_own_normal_form():
    data = {
        "name": "All",
        "url": URL,
        "secrets": ["PW"],
        "viewport": "10x20",
        "auth": {"user": "ann", "password": "${PW}"},
        "serve": {"command": ["app"], "port": 80, "within": "9s"},
        "steps": [{"read": {"from": "A", "as": "n"}, "id": "r"}],
        "verify": [
            {"http": URL, "headers": {"Key": "${PW}"}, "json": {"n": "${n:json}"}, "status": 201},
            {"sql": "SELECT :a", "database": "sqlite:///d", "params": {"a": "${n}"}, "rows": [[1]]},
            {"file": "f", "json": {}, "nothing_else": True, "ignore": ["at"], "within": "1s"},
            {"command": ["ls"], "contains": ["$${x}"], "must_change": True},
            {"reload": {"visible": "A"}, "url": URL},
            {"page": {"looks_like": "a.png"}},
        ],
        "rules": [{"after": "r", "eventually": {"title": "T"}, "within": "2s"}],
    }
    assert json.loads(json.dumps(scenario_data(load(data, {"PW": "hunter2"})))) == data
