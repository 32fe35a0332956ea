import json
import subprocess
import sys

import pytest


def lab(*arguments):
    command = [sys.executable, "-m", "surefoot", "lab", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_it_prints_both_tables_and_writes_an_offline_chart(tmp_path):
    done = lab("--runs", 240, "--out", tmp_path)

    assert done.returncode == 0, done.stderr
    assert done.stdout.index("60 simulated runs") < done.stdout.index("240 simulated runs")
    assert "…" not in done.stdout
    page = (tmp_path / "index.html").read_text(encoding="utf-8")
    assert page.count("<svg") == 2
    assert "://" not in page


def test_json_is_all_that_is_printed_and_a_second_run_replaces_the_first(call_main, tmp_path):
    call_main("lab", "--runs", 2, "--out", tmp_path)

    printed = json.loads(call_main("lab", "--runs", 1, "--json", "--out", tmp_path)[1])

    assert [table["runs"] for table in printed["tables"]] == [60, 1]
    assert printed == json.loads((tmp_path / "report.json").read_text())


@pytest.mark.parametrize("arguments", [("--runs", 0), ("--observer", "pixels")])
def test_bad_options_exit_2_and_write_nothing(call_main, tmp_path, arguments):
    code, _, _ = call_main("lab", *arguments, "--out", tmp_path / "out")

    assert code == 2
    assert not (tmp_path / "out").exists()


def test_in_chromium_only_the_bots_that_close_the_popup_get_past_it(tmp_path):
    done = lab("--browser", "--runs", 6, "--json", "--out", tmp_path)

    assert done.returncode == 0, done.stderr
    rows = {row["bot"]: row for row in json.loads(done.stdout)["tables"][0]["rows"]}
    assert rows["Surefoot"]["finished"]["count"] == 5
    assert rows["Idiomatic Playwright"]["failedAndSaidSo"]["count"] == 1
    assert rows["Replay coordinates"]["failedSilently"]["count"] == 5
    assert rows["Replay coordinates"]["unchangedFinished"]["count"] == 1
