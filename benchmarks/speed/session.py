"""What `surefoot session act` adds to its step: python -m benchmarks.speed.session [ROUNDS]"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.speed.site import Task, serve
from benchmarks.speed.timing import milliseconds, print_machine, print_table, ratio
from surefoot.traces.store import read_run

SUREFOOT = Path(sys.executable).with_name("surefoot")


def timed(*argv, cwd):
    began = time.perf_counter()
    subprocess.run(argv, cwd=cwd, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def main(rounds):
    with serve() as site, tempfile.TemporaryDirectory() as folder:
        scenario = Task(sections=rounds).scenario(site.origin)
        Path(folder, "checks.json").write_text(json.dumps(scenario["verify"]))
        session = (SUREFOOT, "session")
        timed(*session, "open", scenario["url"], "--verify=checks.json", "--idle=60", cwd=folder)
        commands, pythons = [], []
        for step in scenario["steps"]:
            commands.append(timed(*session, "act", json.dumps(step), cwd=folder))
            pythons.append(timed(sys.executable, "-c", "pass", cwd=folder))
        timed(*session, "finish", cwd=folder)
        [trace] = Path(folder, "traces").iterdir()
        steps = [step.duration_ms / 1000 for step in read_run(trace).result.steps]
    added = [command - step for command, step in zip(commands, steps, strict=True)]
    print_table(
        ["Command, ms", "Its step, ms", "Added, ms", "Empty Python, ms", "Added to empty Python"],
        [[*map(milliseconds, (commands, steps, added, pythons)), ratio(added, pythons)]],
    )
    print_machine()


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10)
