import json

import pytest
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML

from surefoot.core import specs
from surefoot.core.errors import InputError
from surefoot.scenarios.loader import load
from surefoot.scenarios.schema import SCHEMA_FILE, schema_text

SCHEMA = json.loads(SCHEMA_FILE.read_text(encoding="utf-8"))
SQL = "sql: SELECT 1, database: 'sqlite:///d'"

ACCEPTED = [
    "steps: []",
    "{format: 1, name: 7, viewport: 800x600, scale: 1.5, tags: a, popups: [b], within: 500ms}",
    "{vars: {n: 2}, secrets: [n], steps: [{click: {name: A, nth: '${n}'}, within: '${n}'}]}",
    "{auth: {user: a, password: b}, setup: [[a, 1]], serve: [app], safe_to_rerun: true}",
    "serve: {command: [app], port: 80, reuse: true}",
    "allowed_origins: ['https://sso.test/']",
    "steps: [{use: shared.yaml, vars: {a: b}}]",
    "steps: [{click: {name: [A, B], inside: {role: dialog}}, dialog: accept}]",
    "steps: [{type: {text: ''}}, {drag: {from: A, to: {at: [1, 2]}}}, {pause: 2}]",
    "steps: [{do: Pay, expect: {any: [{visible: A}, {not: {count: {of: B, is: 0}}}]}}]",
    "steps: [{wait: {looks_like: a.png}}, {wait: {looks_like: {baseline: a.png, mask: [A]}}}]",
    f"verify: [{{{SQL}, rows: [[1, null]], params: {{a: 1}}}}]",
    "verify: [{http: /a, status: 404}, {file: f, json: null}, {command: [ls], contains: [a]}]",
    "verify: [{reload: {title: T}, url: /a, must_change: true}, {page: {url: a}}]",
    "rules: [{never: {visible: A}}, {eventually: {visible: A}, within: 2m}]",
]
REFUSED = [
    "surprise: 1",
    "format: 2",
    "allowed_origins: [sso.test]",
    "allowed_origins: https://sso.test/login",
    "app: [editor]",
    "viewport: wide",
    "auth: {user: a}",
    "setup: [ls]",
    "steps: [{}]",
    "steps: [Save]",
    "steps: [{click: A, hover: B}]",
    "steps: [{click: ''}]",
    "steps: [{click: null}]",
    "steps: [{click: {near: A}}]",
    "steps: [{click: {name: A, nth: 0}}]",
    "steps: [{click: {name: A, colour: red}}]",
    "steps: [{click: {at: [1]}}]",
    "steps: [{click: A, dialog: maybe}]",
    "steps: [{click: A, repeatable: 2}]",
    "steps: [{use: shared.yaml, click: A}]",
    "steps: [{do: Pay}]",
    "steps: [{pause: soon}]",
    "steps: [{wait: {}}]",
    "steps: [{wait: {any: []}}]",
    "steps: [{wait: {looks_like: a.jpg}}]",
    "verify: []",
    "verify: [{within: 1}]",
    "verify: [{file: f, http: /a}]",
    "verify: [{file: f, contains: ''}]",
    "verify: [{file: f, contains: []}]",
    "verify: [{command: ls}]",
    "verify: [{http: /a, status: 99}]",
    f"verify: [{{{SQL}}}]",
    f"verify: [{{{SQL}, rows: [1]}}]",
    "verify: [{sql: 'SELECT ${x}', database: 'sqlite:///d', rows: []}]",
    "rules: [{never: {visible: A}, within: 1}]",
    "rules: [{never: {visible: A}, always: {visible: B}}]",
]


def test_the_published_schema_is_current():
    Draft202012Validator.check_schema(SCHEMA)
    remedy = "run: python -m surefoot.scenarios.schema"
    assert json.loads(schema_text()) == SCHEMA, remedy


@pytest.mark.parametrize("part", ACCEPTED + REFUSED)
def test_the_schema_and_the_loader_agree(files, part):
    data = {"url": "http://localhost/", "steps": [], "verify": [{"file": "f"}]}
    data |= YAML(typ="safe", pure=True).load(part)
    files.write("shared.yaml", "- click: A")
    try:
        loads = bool(load(files.write("s.json", json.dumps(data))))
    except InputError:
        loads = False
    assert (loads, Draft202012Validator(SCHEMA).is_valid(data)) == (part in ACCEPTED,) * 2


@pytest.mark.parametrize(
    ("spec", "names"),
    [
        (specs.TargetKeys, ["Target"]),
        (specs.ConditionSpec, ["Condition"]),
        (specs.StepSpec, ["Step", "Use", "Block"]),
        (specs.RuleSpec, ["Rule"]),
        (specs.CheckKeys, ["Http", "Sql", "File", "Download", "Command", "Reload", "Page"]),
        (specs.ScenarioSpec, []),
    ],
)
def test_the_python_types_have_the_keys_of_the_format(spec, names):
    parts = [SCHEMA["$defs"][name] for name in names] or [SCHEMA]
    keys = {
        key for part in parts for key in part.get("properties") or part["anyOf"][1]["properties"]
    }
    assert set(spec.__annotations__) - {"function", "check"} == keys - {"$schema"}
