"""Every example in the reference loads, and every key of the format has one."""

import json
import re
from pathlib import Path

import pytest

from surefoot.scenarios.loader import load_all
from surefoot.scenarios.project import run_defaults
from surefoot.scenarios.schema import SCHEMA_FILE
from surefoot.scenarios.yaml_syntax import parse_yaml

TEXT = (Path(__file__).parents[3] / "docs/reference.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"```yaml\n(.*?)```", TEXT, re.DOTALL)
VALUES = {"BASE": "http://localhost:5173", "PASSWORD": "hunter2"}
AROUND = {"url": "${BASE}/", "steps": "[click: A]", "verify": "[file: f]"}
TABLES = {
    "Key | Example | Meaning": None,
    "Action | Example": "steps:\n- {}",
    "Option | Example": "steps:\n- click: A\n  {}",
    "Key | Example | Holds when": "steps:\n- wait:\n    {}",
}


def table_examples():
    for heading, frame in TABLES.items():
        for rows in re.findall(rf"^\| {re.escape(heading)}.*\n.*\n((?:\|.*\n)+)", TEXT, re.M):
            for example in re.findall(r"^\| `\w+` \| `(.*?)` \|", rows, re.M):
                target = "steps:\n- click: {}" if example.startswith("{") else "{}"
                yield (frame or target).format(example)


@pytest.fixture
def folder(files):
    files.write("sign-in.yaml", next(block for block in BLOCKS if "# sign-in.yaml" in block))
    files.write("people.csv", "First Name\nAnn\n")
    for user in ("ann", "bo"):
        files.write(f".auth/{user}.json", '{"cookies": []}')
    for name in ("me.png", "gear.png"):
        files.write(name)
    return files


@pytest.mark.parametrize("example", [*BLOCKS, *table_examples()])
def test_an_example_loads(folder, example):
    keys = {"url" if key in ("app", "display") else key for key in parse_yaml(example)}
    rest = "".join(f"\n{key}: {value}" for key, value in AROUND.items() if key not in keys)
    assert len(load_all([folder.write("s.yaml", example + rest)], VALUES)) == 1


def test_the_project_table_loads(files):
    files.write("pyproject.toml", re.search(r"```toml\n(.*?)```", TEXT, re.DOTALL)[1])
    assert run_defaults(files.folder).workers == 4


def test_every_key_has_an_example():
    schema = SCHEMA_FILE.read_text(encoding="utf-8")
    keys = set()
    json.loads(schema, object_hook=lambda part: keys.update(part.get("properties", ())) or part)
    examples = "\n".join([*BLOCKS, *table_examples()])
    assert {key for key in keys if not re.search(rf"\b{key}:", examples)} == {"$schema"}
