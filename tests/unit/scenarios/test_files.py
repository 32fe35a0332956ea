import json

import pytest

from surefoot.scenarios.loader import load
from surefoot.scenarios.normal_form import scenario_data
from tests.support.scenario_files import refusal

CLEAN = """\
name: Café
url: http://shop.test/
steps:
  - click: Save
    expect: {visible: Saved}
verify:
  - file: f
    json: {n: 1.5}
"""
DATA = {
    "name": "Café",
    "url": "http://shop.test/",
    "steps": [{"click": "Save", "expect": {"visible": "Saved"}}],
    "verify": [{"file": "f", "json": {"n": 1.5}}],
}


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.replace("\n", "\r").encode("cp1252"),
        CLEAN.replace("  ", "\t").encode(),
        CLEAN.replace(": ", ":\t").replace("\n", "\t\n\t\n").encode(),
        CLEAN.replace("  ", "\xa0\xa0").replace("click: ", "click:\xa0").encode(),
        CLEAN.replace("Save\n", "Save  # the button\n").encode(),
        f"%YAML 1.2\n---\n{CLEAN}...\n".encode(),
        f"---\n{CLEAN}---\n".encode(),
        f"```yaml\n{CLEAN}```\n".encode(),
        json.dumps(DATA, indent="\t").encode(),
    ],
    ids=range(12),
)
def test_a_file_as_people_save_it_loads_as_the_clean_one(files, saved):
    assert scenario_data(load(files.write("s.yaml", saved))) == DATA


def test_json_has_lines_comments_and_text_as_typed(files):
    path = files.write(
        "s.JSON",
        """\
        {"url": "http:\\/\\/shop.test/", // the shop
         /* two
            lines */ "steps": [
           {"type": {"text": 1.10}},
           {"click": "\\ud83d\\ude00 // x"},
         ],
         "verify": [{"file": "f", "json": {"a": "1", "b": 1.10, "c": null}}]}
        """,
    )
    scenario = load(path)
    typed, clicked = scenario.steps
    assert (typed.action.text, clicked.action.target.names) == ("1.10", ("😀 // x",))
    assert [it.location.line for it in (*scenario.steps, *scenario.verify)] == [4, 5, 7]
    assert scenario.verify[0].json.value == {"a": "1", "b": 1.1, "c": None}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"url": "a",\n"url": "b"}', ':2: the key "url" is repeated'),
        ('{"url": "a"\n"steps": []}', ":2: this is not valid JSON"),
        ('{\n"scale": NaN}', ":2: this is not valid JSON"),
        ('{\n"stesp": []}', ':2: unknown key "stesp". Did you mean "steps"?'),
    ],
)
def test_broken_json_is_refused_with_its_line(files, text, cause):
    assert cause in refusal(load, files.write("s.json", text))


def test_anchors_and_merges_share_a_part(files):
    path = files.write(
        "s.yaml",
        """\
        url: http://shop.test/
        steps:
          - &save {click: Save, within: 9}
          - {<<: *save, click: Send}
        verify: [{file: f}]
        """,
    )
    assert scenario_data(load(path))["steps"][1] == {"click": "Send", "within": "9s"}
