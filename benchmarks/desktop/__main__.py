"""Run a round of tasks with each observer in turn, and print the scores and the ratio of times.

python -m benchmarks.desktop second --observer dom --observer pixels
"""

import argparse
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from ruamel.yaml import YAML

import surefoot

_SHOP = """
create table customers(id integer primary key, name text, city text);
insert into customers values (1, 'Ann', 'Oslo'), (2, 'Bo', 'Rome'), (3, 'Cy', 'Lima');
create table drafts(id integer, note text);
"""
_FILES = {
    "list.txt": "apples 3\npears 5\napples 7\n",
    "stock.csv": "Item,Count\nPears,5\nApples,3\nFigs,9\n",
}
_SETTINGS = ("HOME=${DIR}", "LANG=C.UTF-8", "GSETTINGS_BACKEND=keyfile", "SAL_USE_VCLPLUGIN=gtk3")


def prepare(folder: Path) -> None:
    (work := folder / "work").mkdir()
    for name, text in _FILES.items():
        (work / name).write_text(text)
    with closing(sqlite3.connect(work / "shop.db")) as database:
        database.executescript(_SHOP)


def run_task(task: dict, program: dict, observer: str, folder: Path) -> tuple[bool, float, float]:
    """Whether it passed, the seconds of its steps, and those of the whole run."""
    prepare(folder)
    scenario = {
        "app": ["env", *_SETTINGS, *program["app"]],
        "viewport": "1000x700",
        "within": "10s",
        "steps": [*program.get("first", ()), *task["steps"], *program.get("last", ())],
        "verify": [{**check, "must_change": True} for check in task["verify"]],
    }
    started = time.monotonic()
    result = surefoot.run(
        scenario, vars={"DIR": str(folder)}, observer=observer, out=folder / "out"
    )
    whole, steps = time.monotonic() - started, sum(it.duration_ms for it in result.steps) / 1000
    print(
        f"{result.verdict:11} {steps:5.1f}s {whole:5.1f}s {observer:6} {task['name']}", flush=True
    )
    if not result.passed:
        print(f"    {result.reason} ({result.trace})", flush=True)
    return result.passed, steps, whole


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("round", choices=("first", "second", "third"))
    parser.add_argument("only", nargs="*", help="Parts of the names of tasks.")
    parser.add_argument("--observer", action="append", choices=("dom", "accessibility", "pixels"))
    options = parser.parse_args()
    plan = YAML(typ="safe").load(Path(__file__).with_name(f"{options.round}.yaml"))
    tasks = [it for it in plan["tasks"] if any(part in it["name"] for part in options.only or [""])]
    out = Path(tempfile.mkdtemp(prefix="desktop-"))
    results: dict[str, list] = {observer: [] for observer in options.observer or ["dom"]}
    for task in tasks:
        program = plan["programs"][task["name"].partition("/")[0]]
        for observer, outcomes in results.items():
            outcomes.append(run_task(task, program, observer, Path(tempfile.mkdtemp(dir=out))))
    common = [at for at in range(len(tasks)) if all(it[at][0] for it in results.values())]
    for observer, outcomes in results.items():
        steps, whole = (sum(outcomes[at][part] for at in common) for part in (1, 2))
        print(
            f"{observer}: {sum(it[0] for it in outcomes)} of {len(tasks)} passed. On the "
            f"{len(common)} that all passed: steps {steps:.1f}s, whole runs {whole:.1f}s"
        )


if __name__ == "__main__":
    main()
