import subprocess
import sys

import pytest


@pytest.mark.parametrize("command", ["validate", "run"])
def test_a_total_that_was_not_run_is_named_in_the_output(site, tmp_path, command):
    url = site.page("Acme")
    (tmp_path / "firms.csv").write_text("Firm,Berths\nAcme,5\nTotal,5\n")
    (tmp_path / "s.yaml").write_text(
        f"url: {url}\neach_row: firms.csv\nsteps: [wait: {{visible: '${{firm}}'}}]\n"
        "verify: [file: firms.csv]"
    )

    argv = [sys.executable, "-m", "surefoot", command, "s.yaml"]
    ran = subprocess.run(argv, cwd=tmp_path, capture_output=True, text=True, check=True)

    assert 'firms.csv:3 was not run: its "Total"' in " ".join(ran.stdout.split())
