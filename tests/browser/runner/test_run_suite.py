import json
from contextlib import closing
from pathlib import Path

import pytest

import surefoot
from tests.support.site import Site
from tests.support.suite_command import failing, saved, saving, write_suite


@pytest.fixture
def site():
    with closing(Site()) as site:
        yield site


def test_a_suite_of_files_and_mappings_gives_one_result_each(site, tmp_path):
    files = [saving(site, "a"), failing(site, "b"), saving(site, "slow", tags=["slow"])]
    own = saving(site, "c", verify=[lambda: "c" in site.state])
    told = []

    report = surefoot.run_suite(
        [write_suite(tmp_path / "suite", files), own],
        skip_tags="slow",
        workers=2,
        out=tmp_path / "out",
        junit=tmp_path / "junit.xml",
        on_result=told.append,
    )

    verdicts = [(result.name, result.verdict) for result in report.results]
    assert verdicts == [("a", "passed"), ("b", "failed"), ("c", "passed")]
    assert (report.passed, report.exit_code, sorted(saved(site))) == (False, 1, ["a", "b", "c"])
    assert sorted(told, key=lambda result: result.name) == list(report.results)
    assert all(Path(result.trace, "index.html").exists() for result in report.results)
    assert json.loads((tmp_path / "out" / "report.json").read_text())["total"] == 3
    assert (tmp_path / "junit.xml").read_text().count("<testcase ") == 3


@pytest.mark.parametrize(
    ("more", "settings", "cause"),
    [
        ([{"url": "http://localhost/"}], {}, "a state check is required"),
        ([7], {}, "a path or a mapping"),
        ([], {"workers": 0}, "`workers` is a whole number"),
        ([], {"scheduler": "tcp://127.0.0.1:1"}, "Python objects cannot go to a Dask worker"),
    ],
)
def test_bad_input_is_refused_before_anything_runs(site, tmp_path, more, settings, cause):
    good = saving(site, "a", verify=[lambda: True])

    with pytest.raises(surefoot.InputError, match=cause):
        surefoot.run_suite([good, *more], out=tmp_path, **settings)

    assert site.writes == []
