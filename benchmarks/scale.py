"""The same scenarios on two Dask workers and with `--workers 2`.

    uv run python -m benchmarks.scale [--scenarios 1000] [--batches 10] [--pairs 4]

Dask runs every batch. The first few are also run locally, in turns, so that other load on the
machine meets both engines alike. Each batch is one `surefoot run`, start-up included.
It exits 1 if any result is lost, doubled or wrong.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

import psutil

from surefoot.traces.store import read_run
from tests.support.dask_cluster import Cluster
from tests.support.site import Site
from tests.support.suite_command import saved, saving, write_suite


@dataclass
class Batch:
    size: int
    wall: float
    client_cpu: float
    """For one scenario, in the `surefoot run` process, once it is under way."""
    scheduler_cpu: float
    trace_bytes: int
    faults: Counter


def own_cpu(process):
    return sum(process.cpu_times()[:2])


@contextmanager
def suspended(cluster):
    """An idle cluster still uses the processor, which would slow the local batch."""
    processes = [cluster.scheduler, *cluster.workers]
    for process in processes:
        process.suspend()
    try:
        yield
    finally:
        for process in processes:
            process.resume()


def run_batch(names, folder, site, cluster, *, on_dask):
    write_suite(folder / "suite", [saving(site, name) for name in names])
    site.writes.clear()
    site.state.clear()
    engine = ["--scheduler", cluster.address] if on_dask else ["--workers", "2"]
    scheduler_cpu, began = own_cpu(cluster.scheduler), time.monotonic()
    client = psutil.Popen(
        [sys.executable, "-m", "surefoot", "run", "suite", "--out", "out", *engine],
        cwd=folder,
        stdout=subprocess.DEVNULL,
    )
    samples = []
    while client.poll() is None:
        if 2 < len(site.writes) < len(names):
            samples.append((len(site.writes), own_cpu(client)))
        time.sleep(0.1)
    wall = time.monotonic() - began
    (first, first_cpu), (last, last_cpu) = samples[0], samples[-1]
    return Batch(
        size=len(names),
        wall=wall,
        client_cpu=(last_cpu - first_cpu) / max(1, last - first),
        scheduler_cpu=own_cpu(cluster.scheduler) - scheduler_cpu,
        trace_bytes=sum(p.stat().st_size for p in (folder / "out").glob("*/**/*") if p.is_file()),
        faults=audit(names, folder / "out", Counter(saved(site))),
    )


def audit(names, out, written):
    """Each scenario against the report, its stored trace and the server's own record."""
    results = json.loads((out / "report.json").read_text())["results"]
    reported = Counter(result["name"] for result in results)
    return Counter(
        lost=sum(not reported[name] or not written[name] for name in names),
        doubled=sum(reported[name] > 1 or written[name] > 1 for name in names),
        not_passed=sum(result["verdict"] != "passed" for result in results),
        wrong_trace=sum(
            not it["trace"] or read_run(out / it["trace"]).result.run_id != it["runId"]
            for it in results
        ),
    )


def measure(scenarios, batches, pairs):
    measured = {False: [], True: []}
    site = Site()
    with tempfile.TemporaryDirectory() as root, Cluster(Path(root, "cluster")) as cluster:
        cluster.add_workers({}, {})
        for number in range(batches):
            names = [f"scenario {at}" for at in range(number, scenarios, batches)]
            turns = (False, True) if number % 2 else (True, False)
            for on_dask in turns if number < pairs else (True,):
                folder = Path(root, f"{number}-{on_dask}")
                with nullcontext() if on_dask else suspended(cluster):
                    batch = run_batch(names, folder, site, cluster, on_dask=on_dask)
                measured[on_dask].append(batch)
                print(
                    f"batch {number + 1} {'dask ' if on_dask else 'local'} {batch.wall:6.1f} s, "
                    f"{batch.faults.total()} faults, load {os.getloadavg()[0]:.1f}",
                    file=sys.stderr,
                )
    site.close()
    return measured[False], measured[True]


def each(batches, field):
    return sum(getattr(it, field) for it in batches) / sum(it.size for it in batches)


def report(local, all_dask):
    dask = all_dask[: len(local)]
    print("| For one scenario | `--workers 2` | Two Dask workers | Ratio | Ratio by batch |")
    print("|---|---|---|---|---|")
    ours, theirs = each(local, "wall"), each(dask, "wall")
    ratios = [d.wall / it.wall for it, d in zip(local, dask, strict=True)]
    spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
    print(f"| Wall time | {ours:.3f} s | {theirs:.3f} s | {theirs / ours:.2f} | {spread} |")
    clients = [statistics.median(it.client_cpu for it in batches) for batches in (local, dask)]
    print(f"| CPU time in `surefoot run` | {clients[0]:.4f} s | {clients[1]:.4f} s | | |")
    print(f"| CPU time in the scheduler | | {each(dask, 'scheduler_cpu'):.4f} s | | |")
    sizes = [f"{each(batches, 'trace_bytes') / 1000:.0f} kB" for batches in (local, dask)]
    print(f"| Trace | {' | '.join(sizes)} | | |")
    for name, batches in (("local", local), ("dask", all_dask)):
        faults = {kind: sum(it.faults[kind] for it in batches) for kind in batches[0].faults}
        print(f"\n{name}: {sum(it.size for it in batches)} scenarios, {faults}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--scenarios", type=int, default=1000, help="in all batches together")
    parser.add_argument("--batches", type=int, default=10)
    parser.add_argument("--pairs", type=int, default=4, help="batches that also run locally")
    arguments = parser.parse_args()
    if arguments.scenarios < 10 * arguments.batches or min(arguments.batches, arguments.pairs) < 1:
        parser.error("it needs a pair of batches, and 10 scenarios in each")
    local, dask = measure(arguments.scenarios, arguments.batches, arguments.pairs)
    report(local, dask)
    return int(any(batch.faults.total() for batch in (*local, *dask)))


if __name__ == "__main__":
    sys.exit(main())
