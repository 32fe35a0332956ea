from pathlib import Path

import pytest

from surefoot.scenarios.loader import load, load_all
from surefoot.scenarios.normal_form import scenario_data
from surefoot.scenarios.sign_ins import waves
from tests.support.scenario_files import URL, refusal

SIGN_IN = """\
vars: {user: guest, greeting: "Hi ${user}"}
secrets: [pw]
steps:
  - type: {text: "${greeting}:${pw}"}
  - use: photo.yaml
"""


@pytest.fixture
def shared(files):
    files.write("parts/sign-in.yaml", SIGN_IN)
    files.write("parts/photo.yaml", "- upload: {into: A, file: me.png}\n- read: {from: A, as: n}")
    files.write("parts/me.png")
    return files


def with_steps(files, *steps, head=""):
    return files.write(
        "s.yaml", f"url: {URL}\nsteps: [{', '.join(steps)}]\nverify: [file: f]\n{head}"
    )


def test_shared_steps_take_the_place_of_use_and_point_into_their_file(shared):
    path = with_steps(shared, "use: parts/sign-in.yaml", "click: '${n}'")
    scenario = load(path, {"pw": "hunter2"})
    assert scenario_data(scenario)["steps"] == [
        {"type": {"text": "Hi guest:${pw}"}},
        {"upload": {"into": "A", "file": "parts/me.png"}},
        {"read": {"from": "A", "as": "n"}},
        {"click": "${n}"},
    ]
    places = [Path(str(step.location)).name for step in scenario.steps]
    assert places == ["sign-in.yaml:4", "photo.yaml:1", "photo.yaml:2", "s.yaml:2"]


def test_each_use_has_its_own_values_and_all_its_secrets_are_hidden(shared):
    path = with_steps(
        shared,
        "{use: parts/sign-in.yaml, vars: {user: ann, pw: first-pw}}",
        "{use: parts/sign-in.yaml, vars: {pw: second-pw}}",
        head="vars: {user: bo}",
    )
    scenario = load(path)
    texts = [step.action.text for step in scenario.steps[::3]]
    assert texts == ["Hi ann:first-pw", "Hi bo:second-pw"]
    assert "-pw" not in scenario.secrets.redact(" ".join(texts))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("- use: b.yaml", "b.yaml:1: step 1: these files use each other in a cycle: a.yaml -> b"),
        ("- use: s.yaml", "cycle: s.yaml -> a.yaml -> s.yaml"),
        ("- click: A\n- clik: B", 'a.yaml:2: unknown key "clik" in step 2'),
        ("- use: none.yaml", "a.yaml:1: step 1 (use): there is no file none.yaml"),
        ("url: http://a/\nsteps: []\nverify: []", "a.yaml is a whole scenario"),
        ("# later", "s.yaml:3: step 1: a.yaml holds no list of steps"),
        ("- click: {", "a.yaml:1: this is not valid YAML"),
    ],
)
def test_a_broken_shared_file_is_refused_where_it_is_broken(files, content, cause):
    files.write("a.yaml", content)
    files.write("b.yaml", "- use: ./a.yaml")
    assert cause in files.refusal("use: a.yaml")


def test_shared_files_cannot_multiply_past_the_limit_on_steps(files):
    files.write("0.yaml", "[]")
    for number in range(1, 10):
        files.write(f"{number}.yaml", f"- use: {number - 1}.yaml\n" * 10)
    assert "over 1,000 steps" in files.refusal("use: 9.yaml")


def test_a_scenario_follows_the_one_that_saves_its_sign_in(files):
    files.scenario(name="a/orders.yaml", head="sign_in_from: ../.auth/ann.json")
    files.scenario(name="b.yaml")
    files.scenario(name="sign-in.yaml", head="save_sign_in: .auth/ann.json")
    scenarios = load_all([files.folder])
    assert [it.name for it in scenarios] == ["b", "sign-in", "orders"]
    assert [len(wave) for wave in waves(scenarios)] == [2, 1]
    assert "there is no sign-in at" in refusal(load_all, [files.folder / "a"])


def test_scenarios_that_wait_for_each_other_are_refused(files):
    files.scenario(name="a.yaml", head="sign_in_from: x\nsave_sign_in: y")
    files.scenario(name="b.yaml", head="sign_in_from: y\nsave_sign_in: x")
    assert "wait for each other" in refusal(load_all, [files.folder])
