"""Characters and calls for the tasks of four unmodified apps, beside Playwright's MCP server.

npm ci --prefix benchmarks/mcp_view
python -m benchmarks.mcp_view [--only surefoot|playwright] [--transcripts DIR] [APP...]

Each server gets a newly started app. A task counts only if its scenario's state checks then hold.
"""

import argparse
import asyncio
import json
import os
import secrets
import shutil
import sys
import tempfile
from pathlib import Path
from string import Template
from unittest.mock import patch

from mcp import Client, StdioServerParameters
from ruamel.yaml import YAML

import surefoot
from benchmarks.mcp_view.agents import PlaywrightAgent, SurefootAgent, TaskError
from benchmarks.mcp_view.tasks import TASKS
from benchmarks.speed.apps import SCENARIOS, free_port
from benchmarks.speed.timing import print_table
from surefoot.scenarios.loader import load
from surefoot.tools.app_server import serving

PEER = Path(__file__).parent / "node_modules/@playwright/mcp/cli.js"


def keys_of(file, given):
    """The scenario's URL, sign-in and checks, with all variables filled in but the password."""
    written = YAML(typ="safe").load(SCENARIOS / file)
    keys = {key: written[key] for key in ("url", "auth", "verify") if key in written}
    return json.loads(Template(json.dumps(keys)).safe_substitute(given))


def client(folder, *command):
    server = StdioServerParameters(
        command=command[0], args=list(command[1:]), cwd=folder, env=dict(os.environ)
    )
    return Client(server, read_timeout_seconds=180)


async def by_surefoot(file, keys, folder, transcripts):
    flags = ("--secret", "PASSWORD", "--allow", "files")
    async with client(folder, sys.executable, "-m", "surefoot", "mcp", *flags) as server:
        agent = SurefootAgent(server)
        transcripts["surefoot"] = agent.transcript
        await agent.do(keys.pop("url"), keys, TASKS[file])


async def by_playwright(file, keys, folder, transcripts):
    password = os.environ["PASSWORD"]
    context = {"viewport": {"width": 1280, "height": 800}, "locale": "en-US"}
    if "auth" in keys:
        context["httpCredentials"] = {"username": keys["auth"]["user"], "password": password}
    (config := Path(folder, "peer.json")).write_text(
        json.dumps({"browser": {"contextOptions": context}})
    )
    flags = (
        "--headless",
        "--isolated",
        "--no-sandbox",
        "--codegen",
        "none",
        "--config",
        str(config),
    )
    flags += ("--executable-path", shutil.which("chromium"), "--timeout-action", "20000")
    async with client(folder, "node", str(PEER), *flags) as server:
        agent = PlaywrightAgent(server, password)
        transcripts.update(playwright=agent.transcript, searching=agent.searching)
        await agent.do(keys["url"], TASKS[file])
        # While its page is open, since an app may save a moment later.
        verify = [{**check, "must_change": False} for check in keys["verify"]]
        scenario = {**keys, "verify": verify, "steps": [{"pause": 0.1}]}
        result = await surefoot.arun(scenario, out=Path(folder, "checked", Path(file).stem))
    if not result.passed:
        raise TaskError(result.reason)


async def run_app(app, by_server, results):
    files = [file for file in TASKS if file.startswith(f"{app}/")]
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.dict(os.environ, PASSWORD=secrets.token_hex()),
    ):
        given = {"PORT": str(free_port()), "DATA": f"{folder}/data"}
        async with serving([load(SCENARIOS / files[0], given)]):
            for file in files:
                transcripts = results.setdefault(file, {})
                try:
                    await by_server(file, keys_of(file, given), folder, transcripts)
                except* TaskError as errors:
                    transcripts["failed"] = True
                    print(f"{file} failed {by_server.__name__}: {errors!r:.600}", file=sys.stderr)


def cells(*tasks):
    def total(server, what):
        return sum(getattr(task[server], what) for task in tasks if server in task)

    servers = ("surefoot", "playwright", "searching")
    ours, theirs, searching = (total(server, "characters") for server in servers)
    calls = [total(server, "calls") for server in servers]
    ratio = f"{ours / theirs:.2f}" if theirs else ""
    return f"{ours:,}", f"{theirs:,}", ratio, *calls[:2], f"{searching:,} in {calls[2]}"


async def main(options):
    results = {}
    servers = {"surefoot": by_surefoot, "playwright": by_playwright}
    for app in options.apps:
        for name in [options.only] if options.only else servers:
            await run_app(app, servers[name], results)
    for file, task in results.items() if options.transcripts else ():
        options.transcripts.mkdir(parents=True, exist_ok=True)
        for name in servers.keys() & task.keys():
            path = options.transcripts / f"{Path(file).stem}.{name}.txt"
            path.write_text("\n".join(task[name].log), encoding="utf-8")
    done = {file: task for file, task in results.items() if "failed" not in task}
    rows = [(f"`{file.removesuffix('.yaml')}`", *cells(task)) for file, task in done.items()]
    columns = ("Task", "Surefoot, characters", "Playwright, characters", "Ratio")
    columns += ("Surefoot, calls", "Playwright, calls", "With `browser_find`")
    print_table(columns, [*rows, ("All", *cells(*done.values()))])
    return len(done) < len(results)


if __name__ == "__main__":
    apps = list(dict.fromkeys(file.partition("/")[0] for file in TASKS))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("apps", nargs="*", default=apps)
    parser.add_argument("--only", choices=["surefoot", "playwright"])
    parser.add_argument("--transcripts", type=Path, help="A folder for all that each server said.")
    parsed = parser.parse_args()
    if unknown := set(parsed.apps) - set(apps):
        parser.error(f"there is no app {unknown.pop()}")
    sys.exit(asyncio.run(main(parsed)))
