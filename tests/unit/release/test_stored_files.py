"""What release 0.1 wrote opens whole. Never write those files again: users have kept their like."""

import json
import shutil
from pathlib import Path

import pytest

import surefoot
from surefoot.agent.drivers.model.saved_steps import SavedGoals
from surefoot.core.actions import Click
from surefoot.core.targets import Target
from surefoot.scenarios.loader import load, parse_step
from surefoot.traces.baselines import read_baseline
from surefoot.traces.store import read_frame, read_run, read_spans
from surefoot.traces.suite import read_suite
from surefoot.traces.sweep_report import picture_name
from tests.support.narrowing import losses

STORED = Path(__file__).parents[2] / "data" / "release-0.1" / "stored"


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(STORED, tmp_path / "stored"))


def json_in(path):
    return json.loads(Path(path).read_text(encoding="utf-8"))


def lines_in(path):
    return [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]


def lost(written, record):
    """What the file holds and the record does not. The record may have new keys."""
    return losses(numbered(written), numbered(json.loads(record.model_dump_json())))


def numbered(data):
    if isinstance(data, list):
        return {"length": len(data), **{str(at): numbered(item) for at, item in enumerate(data)}}
    return {key: numbered(data[key]) for key in data} if isinstance(data, dict) else data


def test_every_key_of_a_scenario_means_what_it_did(call_main):
    files = [f"every-key/{name}" for name in ("scenario.yaml", "app.json", "display.json")]

    code, out, err = call_main("validate", *files, "--json", "--var", "PASSWORD=sesame-123")

    assert (code, err) == (0, "")
    assert json.loads(out) == json_in("every-key.understood.json")


@pytest.mark.parametrize("folder", [Path("suite/goal"), Path("suite/failing")], ids=str)
def test_a_trace_keeps_its_result_frames_and_spans(folder):
    lines = lines_in(folder / "run.jsonl")
    [result] = [line["result"] for line in lines if "result" in line]
    frames = [line["frame"]["file"] for line in lines if "frame" in line]

    run = read_run(folder)

    assert lost(lines[0]["run"], run.header) == []
    assert lost(result, run.result) == []
    assert {frame.file: read_frame(folder, frame) for frame in run.frames} == {
        file: (folder / file).read_bytes() for file in frames
    }
    assert len(read_spans(folder)) == (folder / "spans.jsonl").read_text().count('"spanId"')


def test_a_suite_keeps_its_report_and_gets_its_pages(call_main):
    written = json_in("suite/report.json")

    assert lost(written, read_suite(Path("suite")).report) == []
    code, out, _ = call_main("trace", "suite")

    assert (code, "1 passed, 1 failed" in out) == (0, True)
    assert "Save the name Ada" in Path("suite/goal/index.html").read_text(encoding="utf-8")


def test_a_suite_resumes_from_its_record_of_jobs_and_runs_nothing_again(call_main):
    written = json_in("suite/report.json")["results"]

    code, out, _ = call_main("run", "scenarios", "--out", "suite", "--resume", "--json")

    assert code == 1
    assert losses(numbered(written), numbered(json.loads(out)["results"])) == []


def test_a_sweep_keeps_its_report():
    written = json_in("sweep/report.json")
    assert lost(written, surefoot.SweepReport.model_validate(written)) == []


@pytest.mark.parametrize(
    "path", [Path("scenarios/home.png"), Path("sweep-baseline", picture_name("/", "320x200"))]
)
def test_a_baseline_is_found_with_its_note(path):
    baseline = read_baseline(path)

    assert baseline.shot.png == path.read_bytes()
    assert lost(json_in(path.with_suffix(".json")), baseline.note) == []


def test_a_saved_goal_gives_its_steps():
    scenario = load("scenarios/goal.yaml", {"who": "Bo"})

    typing, saving = SavedGoals(scenario, (), {}).steps_for(scenario.steps[1], 1)

    assert (
        typing.action == parse_step({"type": {"into": "Name", "text": "Bo"}}, scenario, ()).action
    )
    assert (saving.action, saving.expect) == (Click(Target.named("Save")), scenario.steps[1].expect)
