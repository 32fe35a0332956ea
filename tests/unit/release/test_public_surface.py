"""All that was released is still there. More may be added.

Never write `tests/data/release-0.1` again: it stands for the code that users have written.
"""

import copy
import json
import runpy
from importlib.util import find_spec
from pathlib import Path

import pytest

import surefoot
from tests.support import public_surface
from tests.support.narrowing import SchemaComparison, losses

RELEASE = Path(__file__).parents[2] / "data" / "release-0.1"


def released(part):
    return json.loads((RELEASE / f"{part}.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("part", ["python_api", "command_line", "pytest_plugin", "entry_points"])
def test_no_name_argument_or_default_is_lost(part):
    assert losses(released(part), getattr(public_surface, part)()) == []


def test_the_scenario_schema_accepts_all_that_it_did():
    today = public_surface.scenario_schema()
    assert SchemaComparison(released("scenario_schema"), today).losses() == []


def test_each_mcp_tool_accepts_all_that_it_did(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    today = public_surface.mcp_tools()
    for name, schema in released("mcp_tools").items():
        assert SchemaComparison(schema, today[name]).losses() == [], name


def test_the_schema_module_writes_the_published_file(monkeypatch):
    written = {}
    monkeypatch.setattr(Path, "write_text", lambda path, text, **_: written.update({path: text}))

    runpy.run_path(find_spec("surefoot.scenarios.schema").origin, run_name="__main__")

    published = Path(surefoot.__file__).parent / "scenarios" / "scenario.schema.json"
    assert written == {published: published.read_text(encoding="utf-8")}


def changed(data, path, change):
    """`change` gets the old value, and gives the new one or None to remove it."""
    inner = data = copy.deepcopy(data)
    *outer, last = path.split("/")
    for key in outer:
        inner = inner[key]
    if (value := change(inner.pop(last, None))) is not None:
        inner[last] = value
    return data


@pytest.mark.parametrize(
    ("part", "path", "change", "is_loss"),
    [
        ("python_api", "run", lambda _: None, True),
        ("python_api", "run/keywords", lambda old: old[:-1], True),
        ("python_api", "run/keywords", lambda old: [*old, "new"], False),
        ("python_api", "run/required", lambda old: [*old, "new"], True),
        ("python_api", "run/positional", lambda old: ["new", *old], True),
        ("python_api", "Result/fields/reason_code as reasonCode", lambda _: None, True),
        ("command_line", "run/options/--observer/choices", lambda old: old[1:], True),
        ("command_line", "run/options/--headed/default", lambda _: "True", True),
        ("scenario_schema", "$defs/Step/properties/hover", lambda _: None, True),
        ("scenario_schema", "$defs/Step/properties/new", lambda _: {}, False),
        ("scenario_schema", "$defs/Step/oneOf", lambda old: old[1:], True),
        ("scenario_schema", "$defs/Step/oneOf", lambda old: [*old, {"required": ["new"]}], False),
        ("scenario_schema", "$defs/Command/properties/ignore/anyOf", lambda old: old[1:], True),
        ("scenario_schema", "$defs/Command/properties/command/minItems", lambda _: 2, True),
        ("scenario_schema", "$defs/Auth/properties/user/type", lambda _: "string", True),
        ("scenario_schema", "required", lambda old: [*old, "name"], True),
    ],
)
def test_the_comparison_tells_loss_from_growth(part, path, change, is_loss):
    old = released(part)
    new = changed(old, path, change)
    found = SchemaComparison(old, new).losses() if part == "scenario_schema" else losses(old, new)
    assert bool(found) is is_loss, found
