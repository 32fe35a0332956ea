"""Play MiniWoB++ tasks through Surefoot's public API, with the suite's reward as the check.

    uv run --with miniwob==1.1.0 python -m benchmarks.miniwob.play [--observer pixels] [TASK...]

MiniWoB++ is by Liu, Guu, Pasupat, Shi and Liang, and is kept by the Farama Foundation under the
MIT licence. Its pages are opened from the installed package, and none is copied here.
"""

import argparse
import asyncio
import importlib.util
import sys
import tempfile
from collections import Counter
from pathlib import Path

import surefoot
from benchmarks.miniwob.tasks import SCRIPTS
from surefoot.tools.browser.cdp.launcher import Chromium

VIEWPORT = {"width": 500, "height": 320}
RESET = "seed => { Math.seedrandom(seed); core.EPISODE_MAX_TIME = 600000; core.startEpisodeReal() }"
SOLVED = "WOB_DONE_GLOBAL && WOB_RAW_REWARD_GLOBAL === 1"


def task_folder():
    package = importlib.util.find_spec("miniwob")  # Not imported: only its pages are needed.
    if package is None:
        sys.exit("MiniWoB++ is not installed. Run `pip install --no-deps miniwob==1.1.0`.")
    return Path(package.origin).parent / "html" / "miniwob"


async def episode(browser, task, seed, arguments, out):
    """Gives the outcome and its reason. This is the environment, and the script is the agent."""
    context = await browser.new_context(viewport=VIEWPORT)
    try:
        page = await context.new_page()
        await page.goto((task_folder() / f"{task}.html").as_uri())
        await page.evaluate(RESET, str(seed))
        instruction = await page.evaluate("core.getUtterance()")
        if arguments.wrong_instructions:  # The script is told of another episode than it plays.
            await page.evaluate(RESET, f"not {seed}")

        async def rewarded():
            return await page.evaluate(SOLVED)

        scenario = {"name": f"{task} {seed}", "verify": [rewarded]}
        session = surefoot.asession(scenario, page=page, observer=arguments.observer, out=out)
        try:
            async with session as ui:
                await SCRIPTS[task](ui, instruction)
        except surefoot.NotPassedError:
            pass
        return classify(session.result, await rewarded()), session.result.reason
    finally:
        await context.close()


def classify(result, solved):
    if result.passed:
        return "passed" if solved else "false pass"
    if solved:
        return "false alarm"
    return "caught by the check" if all(step.succeeded for step in result.steps) else "stopped"


async def main(arguments, out):
    totals = Counter()
    async with Chromium() as chromium:
        for task in arguments.tasks or SCRIPTS:
            outcomes = Counter()
            for seed in range(arguments.first, arguments.first + arguments.seeds):
                outcome, reason = await episode(
                    await chromium.browser(), task, seed, arguments, out
                )
                outcomes[outcome] += 1
                if outcome != "passed":
                    print(f"  {task} {seed}: {outcome}: {reason}", file=sys.stderr)
            print(f"{task}: {outcomes['passed']}/{arguments.seeds}", flush=True)
            totals += outcomes
    kinds = ("passed", "false pass", "false alarm", "caught by the check", "stopped")
    print(f"{arguments.observer}, {totals.total()} episodes:", {k: totals[k] for k in kinds})
    return 1 if totals["false pass"] else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("tasks", nargs="*", metavar="TASK")
    parser.add_argument("--observer", choices=("dom", "pixels"), default="dom")
    parser.add_argument("--first", type=int, default=101, help="the first seed")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument(
        "--wrong-instructions", action="store_true", help="see that checks can fail"
    )
    parser.add_argument("--out", help="keep the traces here")
    given = parser.parse_args()
    if unknown := set(given.tasks) - set(SCRIPTS):
        parser.error(f"no script for {', '.join(sorted(unknown))}")
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(asyncio.run(main(given, given.out or scratch)))
