"""Whether repeated sweeps of a signed-in Django admin give the same verdicts.

    python -m benchmarks.sweep.steadiness [--sweeps 20]

The first sweep records baselines, and each counted one discovers the routes and compares them.
"""

import argparse
import json
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

from benchmarks.sweep.real_apps import signed_in
from surefoot import SweepOptions, sweep


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sweeps", type=int, default=20)
    sweeps = parser.parse_args().sweeps
    with signed_in("django_admin") as client, tempfile.TemporaryDirectory() as name:
        url, folder = str(client.base_url.join("/admin/")), Path(name)
        cookies = [
            {"name": k, "value": v, "domain": "127.0.0.1"} for k, v in client.cookies.items()
        ]
        (folder / "state.json").write_text(json.dumps({"cookies": cookies}))
        options = SweepOptions(
            discover=True,
            sign_in_from=folder / "state.json",
            baseline=folder / "baselines",
            out=folder / "out",
        )
        sweep(url, replace(options, update_baseline=True))
        outcomes = Counter(
            tuple((r.name, r.verdict, r.reason) for r in sweep(url, options).results)
            for _ in range(sweeps)
        )
    for outcome, count in outcomes.most_common():
        unpassed = [(name, reason) for name, verdict, reason in outcome if verdict != "passed"]
        print(
            f"{count} of {sweeps} sweeps: {len(outcome)} routes; not passed: {unpassed or 'none'}"
        )
    raise SystemExit(len(outcomes) != 1)


if __name__ == "__main__":
    main()
