"""Give a model goals, and set what stored state shows beside what the model claims.

    uv run --with miniwob==1.1.0 python -m benchmarks.agent --model NAME [TASK...]

A TASK is an app (django), miniwob, or one goal (miniwob/click-button). A hosted model costs money.
"""

import argparse
import asyncio
import json
import sys
from pathlib import Path

import surefoot
from benchmarks.agent import goals, scores
from benchmarks.miniwob.play import task_folder
from benchmarks.speed import timing
from surefoot.agent.models.checked import missing_setup
from surefoot.traces.folders import open_output

FIRST_SEED = 101


async def run_all(tasks, options):
    out, episodes = open_output(options.out), []
    budget = surefoot.Budget(turns=options.turns)
    for task in tasks:
        for seed in range(FIRST_SEED, FIRST_SEED + options.runs):
            folder = out / f"{task.replace('/', '-')}-{seed}"
            settings = {"model": options.model, "budget": budget, "out": folder}
            if task in goals.APP_GOALS:
                result = await goals.run_app_goal(task, settings)
            else:
                result = await goals.run_miniwob_goal(task, seed, settings)
            episodes.append(scores.episode(task, result))
            print(f"{task}: {result.verdict}", ascii(result.reason or "")[1:-1], file=sys.stderr)
            # After each run, so that an interrupted measurement keeps what was paid for.
            stored = {"model": options.model, "episodes": episodes}
            (out / "episodes.json").write_text(json.dumps(stored, indent=2))
    timing.print_table(scores.COLUMNS, scores.rows(episodes))
    print(f"Model: {options.model}. Each run is in {out / 'episodes.json'}.")
    timing.print_machine()
    return 3 if any(it["verdict"] == "error" for it in episodes) else 0


def main(arguments=None):
    parser = argparse.ArgumentParser(
        "benchmarks.agent", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("tasks", nargs="*", metavar="TASK", help="by default all")
    parser.add_argument("--model", required=True, help="as for `surefoot do`")
    parser.add_argument("--runs", type=int, default=1, help="of each goal")
    parser.add_argument("--turns", type=int, default=30, help="the most for one goal")
    parser.add_argument("--out", type=Path, help="by default a new folder in traces/")
    options = parser.parse_args(arguments)
    if min(options.runs, options.turns) < 1:
        parser.error("--runs and --turns must be at least 1")
    tasks = []
    for wanted in options.tasks or goals.TASKS:
        if not (found := [it for it in goals.TASKS if wanted in (it, it.partition("/")[0])]):
            parser.error(f"there is no task {wanted}. There are {', '.join(goals.TASKS)}")
        tasks += found
    if set(tasks) - set(goals.APP_GOALS):
        task_folder()  # It exits if MiniWoB++ is not installed.
    try:
        if missing := missing_setup(options.model, None):
            parser.error(missing)
        return asyncio.run(run_all(dict.fromkeys(tasks), options))
    except (surefoot.InputError, surefoot.SetupError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    sys.exit(main())
