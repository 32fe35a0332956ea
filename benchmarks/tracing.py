"""What recording a step costs, and how quickly a large suite's index opens.

Run with `uv run python benchmarks/tracing.py`. Each figure has a peer, measured in turn with it.
"""

import asyncio
import html
import os
import tempfile
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from statistics import median

from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import ConsoleSpanExporter, SimpleSpanProcessor

from surefoot.core.clock import SystemClock
from surefoot.core.geometry import Size
from surefoot.core.observation import ScreenImage
from surefoot.core.results import Attempt, CheckResult, Result, StepResult
from surefoot.core.scenario import Scenario
from surefoot.tools.browser.cdp.launcher import Chromium
from surefoot.traces.recorder import RunRecorder
from surefoot.traces.report import Report, write_report

RUNS, STEPS, RESULTS, LOADS = 100, 4, 5000, 5
ATTRIBUTES = {"surefoot.step": 1, "surefoot.action": 'click "Save"'}
FRAME = os.urandom(60_000)
CLOCK = SystemClock()


def a_step(number: int) -> StepResult:
    now = CLOCK.now()
    times = {"started_at": now, "acted_at": now, "ended_at": now}
    told = {"action": 'click "Save"', "expected": '"Saved" shows', "seen": '"Saved" shows'}
    attempt = Attempt(number=1, delivery="reached", confirmed=True, **times, **told)
    return StepResult(number=number, status="done", started_at=now, history=(attempt,), **told)


def a_result(name: str) -> Result:
    check = CheckResult(
        kind="http", holds=True, held_before=False, subject="/api", expected="1", seen="1"
    )
    steps = tuple(a_step(number + 1) for number in range(STEPS))
    return Result(name=name, verdict="passed", steps=steps, checks=(check,), trace=f"{name}/")


def five_spans(span: Callable[[str], AbstractContextManager[object]]) -> None:
    with span("step"), span("attempt"):
        for name in ("look", "act", "check"):
            with span(name):
                pass


def timed(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - start) * 1000


def recording(folder: Path) -> None:
    scenario = Scenario(name="Bench", steps=(), verify=(), folder=folder)
    ours, stock, endings = [], [], []

    def record(recorder: RunRecorder, step: StepResult) -> None:
        five_spans(lambda name: recorder.span(name, ATTRIBUTES))
        recorder.frame(ScreenImage(FRAME, "jpeg", step.started_at, Size(1280, 800)))
        recorder.step(step)

    with (folder / "stock.json").open("w") as file:
        provider = TracerProvider()
        provider.add_span_processor(SimpleSpanProcessor(ConsoleSpanExporter(out=file)))
        start_span = provider.get_tracer("stock").start_as_current_span
        for run in range(RUNS):
            recorder = RunRecorder(folder / str(run), scenario, str(run), CLOCK)
            steps = []
            with recorder.span("run", {}):
                for number in range(STEPS):
                    steps.append(a_step(number + 1))
                    ours.append(timed(record, recorder, steps[-1]))
                    stock.append(timed(five_spans, lambda n: start_span(n, attributes=ATTRIBUTES)))
            result = Result(name="Bench", verdict="passed", steps=tuple(steps))
            endings.append(timed(recorder.finish, result))
    compare("A step's record, frame and five spans", ours, "the SDK's file export alone", stock)
    print(f"Ending a run of {STEPS} steps, with its page: {median(endings):.2f} ms")


async def index(folder: Path) -> None:
    report = Report.of(a_result(f"row-{number}") for number in range(RESULTS))
    print(
        f"Writing the report of {RESULTS:,} results: {timed(write_report, folder, report):.0f} ms"
    )
    rows = (
        f'<tr><td><a href="{r.trace}">{html.escape(r.name)}</a><td>{r.verdict}<td>{r.duration_ms}'
        for r in report.results
    )
    (folder / "table.html").write_text(f"<!doctype html><table>{''.join(rows)}</table>")
    loads: dict[str, list[float]] = {"index.html": [], "table.html": []}
    async with Chromium() as chromium:
        page = await (await chromium.browser()).new_page()
        for name in [*loads] * LOADS:
            await page.goto("about:blank")
            start = time.perf_counter()
            await page.goto((folder / name).as_uri())
            await page.evaluate("new Promise(r => requestAnimationFrame(() => setTimeout(r)))")
            loads[name].append((time.perf_counter() - start) * 1000)
    compare("Opening their index", loads["index.html"], "a bare HTML table", loads["table.html"])


def compare(what: str, ours: list[float], peer: str, theirs: list[float]) -> None:
    a, b = median(ours), median(theirs)
    print(f"{what}: {a:.2f} ms; {peer}: {b:.2f} ms; ratio {a / b:.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        recording(Path(scratch))
        asyncio.run(index(Path(scratch)))
