"""The demo's passing scenarios, again and again, while every core is kept busy.

python -m benchmarks.speed.false_alarms [--runs 200] [--burners N]

A false alarm is a run that does not pass, or that has a catch or a retry that its page does not
call for. The exit code is 1 if there was one, and its trace is kept.
"""

import argparse
import asyncio
import itertools
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from benchmarks.speed import timing
from surefoot.runner.options import Options
from surefoot.runner.run import run_scenario
from surefoot.scenarios.demo.app import serve
from surefoot.scenarios.demo.cases import CASES
from surefoot.scenarios.loader import load
from surefoot.tools.browser.cdp.launcher import Chromium

# It ends with its parent, even one that is killed.
BURNER = "import os\nparent = os.getppid()\nwhile os.getppid() == parent: pass"
CALLED_FOR = {"popup.yaml": (["popup"], 0), "wrong-click.yaml": (["wrong_click"], 1)}


def is_false_alarm(act, result):
    catches = [catch.kind for step in result.steps for catch in step.catches]
    retries = sum(step.attempts > 1 for step in result.steps)
    return not result.passed or (catches, retries) != CALLED_FOR.get(act.file, ([], 0))


async def repeat(runs):
    """Each passing act's results."""
    results = {act: [] for act in CASES if act.verdict == "passed"}
    with serve() as site:
        async with Chromium() as chromium:
            for act in itertools.islice(itertools.cycle(results), runs):
                folder = Path(tempfile.mkdtemp(prefix="surefoot-repeat-"))
                scenario = load(act.path, site.variables)
                results[act].append(await run_scenario(scenario, chromium, Options(), folder))
                if is_false_alarm(act, results[act][-1]):
                    print(f"False alarm in {act.file}: {folder}", file=sys.stderr)
                else:
                    shutil.rmtree(folder)
    return {act: each for act, each in results.items() if each}


def main(runs, burners):
    with ExitStack() as stack:
        for _ in range(burners):
            stack.callback(
                stack.enter_context(subprocess.Popen([sys.executable, "-c", BURNER])).kill
            )
        results = asyncio.run(repeat(runs))
    rows = [
        (
            f"`{act.file}`",
            len(each),
            sum(result.passed for result in each),
            sum(is_false_alarm(act, result) for result in each),
            f"{max(result.duration_ms for result in each):,}",
        )
        for act, each in results.items()
    ]
    timing.print_table(("Scenario", "Runs", "Passed", "False alarms", "Slowest, ms"), rows)
    timing.print_machine()
    return int(any(row[3] for row in rows))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=200, help="in all")
    parser.add_argument("--burners", type=int, default=os.cpu_count(), help="busy processes")
    options = parser.parse_args()
    sys.exit(main(options.runs, options.burners))
