"""What `--resume` keeps, and what it runs again."""

import json

from tests.support.site import eventually
from tests.support.suite_command import (
    Command,
    held,
    holding,
    run_to_end,
    saved,
    saving,
    write_suite,
)


def test_a_killed_suite_goes_on_without_writing_anything_twice(site, tmp_path):
    scenarios = [saving(site, "same"), saving(site, "edited"), holding(site, "cut")]
    scenarios.append({**saving(site, "waiting"), "name": "same"})
    suite = write_suite(tmp_path / "suite", scenarios)
    with Command(tmp_path, "suite", "--out", "out", "--resume") as killed:
        assert eventually(lambda: held(site), 90)
    assert killed.process.returncode < 0
    (suite / "001.json").write_text(json.dumps({**saving(site, "new text"), "name": "edited"}))

    resumed = run_to_end(suite, ".", "--json", "--out", "../out", "--resume")

    assert resumed.code == 3
    assert resumed.outcomes == [
        ("same", "passed", None),
        ("edited", "passed", None),
        ("cut", "error", "interrupted"),
        ("same", "passed", None),
    ]
    assert [it["trace"] for it in resumed.report["results"]] == [
        "same/",
        "edited/",
        "cut/",
        "same-2/",
    ]
    assert "safe_to_rerun" in resumed.report["results"][2]["advice"]
    assert (saved(site), held(site)) == (["same", "edited", "new text", "waiting"], ["cut"])
