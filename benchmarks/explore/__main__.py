"""How many seeded faults `surefoot explore` finds, and how many Bombadil does in the same time."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from benchmarks.explore.apps import App
from benchmarks.speed import timing

_PEER = "@antithesishq/bombadil"


def explore(app, actions, out):
    """Gives the reason of each finding, and the seconds until the last was saved."""
    command = [sys.executable, "-m", "surefoot", "explore", app.url, "--actions", str(actions)]
    began = time.monotonic()
    done = subprocess.run([*command, "--out", out, "--json"], capture_output=True, check=False)
    if done.returncode > 1:
        sys.exit(done.stderr.decode())
    return [it["reason"] for it in json.loads(done.stdout)["findings"]], time.monotonic() - began


def run_peer(app, seconds, out):
    """It is started again whenever it stops early, as it does on a page with nothing to do."""
    environment = {**os.environ, "CHROME": shutil.which("chromium") or ""}
    end = time.monotonic() + seconds
    while (left := round(end - time.monotonic())) > 0:
        options = ["--headless", "--no-sandbox", "--output-path", out, "--output-path-overwrite"]
        command = ["npx", "--yes", _PEER, "browser", "test", app.url, "--time-limit", f"{left}s"]
        subprocess.run(
            [*command, *options],
            env=environment,
            capture_output=True,
            timeout=left + 60,
            check=False,
        )


def main(seeds, actions, *, with_peer, with_twins):
    total, ours, theirs, alarms, seconds = Counter(), Counter(), Counter(), 0, 0.0
    subprocess.run(["npx", "--yes", _PEER, "--version"], check=with_peer)
    for seed in seeds:
        with tempfile.TemporaryDirectory() as out:
            with App(seed, faulty=True) as app:
                reasons, took = explore(app, actions, Path(out, "ours"))
            found = {name for name in app.depths if any(name in it.lower() for it in reasons)}
            total.update(app.depths.values())
            ours.update(app.depths[name] for name in found)
            alarms, seconds = alarms + len(reasons) - len(found), seconds + took
            print(f"App {seed}: {len(found)} of {len(app.depths)} in {took:.0f} s", file=sys.stderr)
            if with_peer:
                with App(seed, faulty=True) as app:
                    run_peer(app, took, Path(out, "peer"))
                theirs.update(app.depths[name] for name in app.set_off)
            if with_twins:
                with App(seed, faulty=False) as twin:
                    alarms += len(explore(twin, actions, Path(out, "twin"))[0])
    rows = [(depth, total[depth], ours[depth], theirs[depth]) for depth in sorted(total)]
    rows.append(("All", total.total(), ours.total(), theirs.total()))
    timing.print_table(("Steps deep", "Faults", "Surefoot found", "Bombadil set off"), rows)
    print(f"{alarms} false alarms. {seconds / len(seeds):.0f} s an app.")
    timing.print_machine()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=range(101, 107))
    parser.add_argument("--actions", type=int, default=300)
    parser.add_argument("--no-peer", action="store_true")
    parser.add_argument("--no-twins", action="store_true")
    given = parser.parse_args()
    main(given.seeds, given.actions, with_peer=not given.no_peer, with_twins=not given.no_twins)
