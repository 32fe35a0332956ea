"""Score verifiers on the labelled set by precision and recall.

    python -m benchmarks.sweep.score [--verifier COMMAND] [--seed 1] [--rounds 10]

Each round serves every page once, at its own path: half of them with a fault, and half healthy.
"""

import argparse
import itertools
import json
import random
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from benchmarks.sweep.designs import DESIGNS, Page, make_page
from benchmarks.sweep.faults import FAULTS, HARMLESS, Served
from benchmarks.sweep.real_pages import real_pages
from benchmarks.sweep.serving import not_found, serving
from benchmarks.sweep.verifiers import Command, FiveChecks, Sweep, Verifier

PAGES_A_DESIGN = 6
UNIONS = (("Five checks", "64x64 diff"), ("Five checks", "pixelmatch"))


@dataclass(frozen=True)
class Case:
    page: Page
    kind: str
    served: Served

    @property
    def broken(self) -> bool:
        return self.kind in FAULTS


def make_rounds(pages: Sequence[Page], rounds: int, seed: int) -> Iterator[list[Case]]:
    """In each two rounds a page is once broken and once its clean twin. Kinds come in turn."""
    rng = random.Random(seed)
    kinds = {True: itertools.cycle(FAULTS), False: itertools.cycle(HARMLESS)}
    order = list(pages)
    for number in range(rounds):
        if number % 2 == 0:
            rng.shuffle(order)
        chosen = [next(kinds[(at + number) % 2 == 0]) for at in range(len(order))]
        yield [
            Case(page, kind, (FAULTS | HARMLESS)[kind](page, rng))
            for page, kind in zip(order, chosen, strict=True)
        ]


def _route(page: Page) -> dict[str, str]:
    route = {"path": page.path, "expect_text": page.text, "require": f"#{page.element_id}"}
    return route | ({"mask": page.mask} if page.mask else {})


def print_tables(cases: Sequence[Case], calls: dict[str, list[bool]]) -> None:
    faults = sum(case.broken for case in cases)
    print("| Verifier | Faults found | False alarms | Precision | Recall |\n" + "|---" * 5 + "|")
    for name, flagged in calls.items():
        found = sum(case.broken for case in itertools.compress(cases, flagged))
        false, precision = sum(flagged) - found, found / max(1, sum(flagged))
        counts = f"{found}/{faults} | {false}/{len(cases) - faults}"
        print(f"| {name} | {counts} | {precision:.1%} | {found / faults:.1%} |")
    single = [name for name in calls if " + " not in name]
    print(
        f"\n| Called broken | Pages | {' | '.join(single)} |\n" + "|---" * (len(single) + 2) + "|"
    )
    for kind in FAULTS | HARMLESS:
        of_kind = [case.kind == kind for case in cases]
        counts = (str(sum(itertools.compress(calls[name], of_kind))) for name in single)
        title = kind if kind in FAULTS else f"healthy: {kind}"
        print(f"| {title} | {sum(of_kind)} | {' | '.join(counts)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--verifier", metavar="COMMAND", help="score this program alone")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--generated-only", action="store_true", help="leave out the real apps")
    options = parser.parse_args()
    cases: list[Case] = []
    calls: dict[str, list[bool]] = defaultdict(list)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        pages, assets = (
            ([], not_found) if options.generated_only else stack.enter_context(real_pages())
        )
        pages += [make_page(d, n, options.seed) for d in DESIGNS for n in range(PAGES_A_DESIGN)]
        routes = folder / "routes.json"
        routes.write_text(json.dumps(list(map(_route, pages))))
        verifiers: list[Verifier] = (
            [Command(options.verifier, folder)]
            if options.verifier
            else [Sweep(folder), FiveChecks()]
        )
        with serving({page.path: Served(page.html) for page in pages}, assets) as url:
            for verifier in verifiers:
                verifier.record(url, routes)
        for batch in make_rounds(pages, options.rounds, options.seed):
            with serving({case.page.path: case.served for case in batch}, assets) as url:
                rows = {k: v for each in verifiers for k, v in each.judge(url, routes).items()}
            rows |= {f"{a} + {b}": rows[a] | rows[b] for a, b in UNIONS if a in rows}
            for name, paths in rows.items():
                calls[name] += [case.page.path in paths for case in batch]
            cases += batch
            first, paths = next(iter(rows.items()))
            wrong = [
                f"{c.page.path} ({c.kind})" for c in batch if (c.page.path in paths) != c.broken
            ]
            print(f"{len(cases)} pages. {first} is wrong on: {wrong or 'none'}", file=sys.stderr)
    print_tables(cases, calls)


if __name__ == "__main__":
    main()
