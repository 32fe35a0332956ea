"""Records and pictures for tests of traces and reports."""

import io
from pathlib import Path

from PIL import Image

from surefoot.core.actions import Click, Location, Step
from surefoot.core.geometry import Box, Point, Size
from surefoot.core.observation import ScreenImage
from surefoot.core.results import Attempt, Catch, CheckResult, Result, StepResult
from surefoot.core.scenario import Scenario
from surefoot.core.secrets import Secrets
from surefoot.core.targets import Target
from surefoot.traces.recorder import RunRecorder

START = 1_800_000_000.0
BOX = Box(600, 400, 160, 40)
HOSTILE = (
    '</script><img src=x onerror="document.title=1"><!-- ]]> & $title [red]x[/red] '
    "| [a](http://a.invalid) \x00\x1b[31m\ud800 " + "wide" * 60
)


class HandClock:
    def __init__(self):
        self.time = START

    def now(self):
        return self.time

    async def sleep(self, seconds):
        self.time += seconds


def scenario(name="Save", steps=2, secrets=None):
    plan = tuple(Step(Click(Target.named(f"Button {n}"))) for n in range(1, steps + 1))
    return Scenario(name=name, steps=plan, verify=(), folder=Path(), secrets=Secrets(secrets))


def picture(at, colour="white"):
    """At `at` seconds into the run."""
    data = io.BytesIO()
    Image.new("RGB", (64, 40), colour).save(data, "PNG")
    return ScreenImage(data.getvalue(), "png", START + at, Size(1280, 800))


def attempt(acted, ended, **fields):
    usual = {"number": 1, "action": "click", "delivery": "reached", "confirmed": True}
    usual |= {"expected": '"Saved" shows', "seen": "it shows", "box": BOX, "point": BOX.center}
    times = {"started_at": START + acted, "acted_at": START + acted, "ended_at": START + ended}
    return Attempt(**usual | times | fields)


def wrong_click(at, **fields):
    usual = {"kind": "wrong_click", "intended": 'button "Save"', "found": 'button "Delete"'}
    usual |= {"outcome": "stopped", "caught_at": START + at, "box": BOX, "point": Point(680, 420)}
    return Catch(**usual | fields)


def step(number, *history, **fields):
    usual = {"action": f'click "Button {number}"', "status": "done", "attempts": len(history)}
    if history:
        spent = history[-1].ended_at - history[0].started_at
        usual |= {"started_at": history[0].started_at, "duration_ms": round(spent * 1000)}
    return StepResult(number=number, history=history, **usual | fields)


def check(**fields):
    usual = {"kind": "http", "holds": True, "held_before": False, "subject": "/api/settings"}
    usual |= {"expected": "dark is true", "seen": '{"dark": true}', "seen_before": '{"dark": 0}'}
    return CheckResult(**usual | fields)


def result(name="Save", verdict="passed", **fields):
    return Result(
        name=name, verdict=verdict, **{"checks": (check(),), "started_at": START} | fields
    )


def failed_result(name="Pay", **fields):
    told = {"expected": '"Thanks" shows', "seen": "a spinner", "advice": "Look for the order."}
    stopped = step(1, status="failed", location=Location("pay.yaml", 21), **told)
    usual = {"reason": "Step 1 failed.", "reason_code": "no_effect", "failed_step": 1}
    return result(name, "failed", **usual | {"steps": (stopped,), "checks": ()} | fields)


def store(folder, outcome, pictures=(), *, finish=True):
    """Put a run through the real recorder."""
    clock = HandClock()
    recorder = RunRecorder(folder, scenario(outcome.name, len(outcome.steps)), "run-1", clock)
    with recorder.span("run", {}):
        for each in pictures:
            recorder.frame(each)
        for done in outcome.steps:
            clock.time = done.started_at or clock.time
            with recorder.span("step", {"surefoot.step": done.number}), recorder.span("act", {}):
                clock.time += done.duration_ms / 1000
            recorder.step(done)
    if finish:
        recorder.finish(outcome)
    assert recorder.problem is None
    return folder
