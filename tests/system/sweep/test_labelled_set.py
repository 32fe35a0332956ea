import shlex
import subprocess
import sys
from collections import Counter
from pathlib import Path

from benchmarks.sweep.designs import DESIGNS, make_page
from benchmarks.sweep.faults import FAULTS
from benchmarks.sweep.score import make_rounds

STATUS_ONLY = """
import http.client, json, sys
phase, url, routes, _ = sys.argv[1:]
for route in json.load(open(routes)):
    server = http.client.HTTPConnection(url.removeprefix("http://"))
    server.request("GET", route["path"])
    if server.getresponse().status >= 400 or route["path"] == "/shop-0":
        print(route["path"])
"""


def test_the_set_is_seeded_and_each_broken_page_has_a_clean_twin():
    pages = [make_page(design, number, seed=3) for design in DESIGNS for number in range(4)]

    cases = [case for batch in make_rounds(pages, 4, seed=3) for case in batch]

    assert cases == [case for batch in make_rounds(pages, 4, seed=3) for case in batch]
    assert set(Counter((case.page.path, case.broken) for case in cases).values()) == {2}
    assert {case.kind for case in cases if case.broken} == set(FAULTS)
    assert all((c.served.html, c.served.status) != (c.page.html, 200) for c in cases if c.broken)


def test_any_program_can_be_scored():
    verifier = shlex.join([sys.executable, "-c", STATUS_ONLY])
    score = [sys.executable, "-m", "benchmarks.sweep.score", "--generated-only", "--rounds", "2"]

    table = subprocess.check_output(
        [*score, "--verifier", verifier], text=True, cwd=Path(__file__).parents[3]
    )

    # Four faults are of status. The one page that it always calls broken is broken once in two.
    assert "| 5/30 | 1/30 | 83.3% | 16.7% |" in table
