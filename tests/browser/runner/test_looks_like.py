from pathlib import Path

import pytest

from surefoot.core.errors import InputError

UPDATE = {"update_baseline": True}
PAGE = """<style>@keyframes turn {{ to {{ rotate: 1turn }} }}</style>
<button onclick="$('main').hidden = false; $('input').focus()">Open</button>
<main hidden><p>Total: {total}</p><input>
<p style="width: 40px; animation: turn 1s infinite">Wait</p>
<p id="now"></p>
<script>setInterval(() => $('#now').textContent = Math.random(), 20)</script></main>"""


def opening(baseline, within):
    like = {"baseline": str(baseline), "mask": {"css": "#now"}}
    return [{"click": "Open", "expect": {"looks_like": like}, "within": within}]


def test_a_baseline_is_recorded_on_request_and_then_catches_one_digit(site, drive, tmp_path):
    baseline = tmp_path / "looks" / "open.png"
    site.page(PAGE.format(total=30))

    missing = drive(opening(baseline, 0.5))
    assert (missing.verdict, baseline.exists()) == ("failed", False)
    assert "is missing" in missing.reason

    assert drive(opening(baseline, 20), settings=UPDATE).passed
    recorded = baseline.read_bytes()
    assert "Chromium" in baseline.with_suffix(".json").read_text()
    same = drive(opening(baseline, 20))
    assert same.passed, same.reason

    site.page(PAGE.format(total=80))
    changed = drive(opening(baseline, 1))
    assert "in one region" in changed.reason
    assert len(list(Path(changed.trace, "frames").glob("*open-png-*"))) == 3
    unsaved = {**site.stored(saved=True), "within": 0.2}
    assert not drive(opening(baseline, 20), verify=[unsaved], settings=UPDATE).passed
    assert baseline.read_bytes() == recorded


def test_a_screen_that_never_held_still_is_not_stored_by_a_run_that_passes(site, drive, tmp_path):
    site.page(PAGE.format(total=30))
    either = [{"looks_like": str(tmp_path / "open.png")}, {"visible": "Total"}]

    result = drive([{"click": "Open", "expect": {"any": either}}], settings=UPDATE)

    assert (result.verdict, (tmp_path / "open.png").exists()) == ("passed", False)


def test_a_corrupt_baseline_is_an_error_that_names_it(site, drive, tmp_path):
    site.page("Hello")
    (baseline := tmp_path / "home.png").write_text("not a picture")

    result = drive([{"pause": 0.1}], verify=[{"page": {"looks_like": str(baseline)}, "within": 3}])

    assert result.verdict == "error"
    assert str(baseline) in result.reason


def test_a_reload_check_refuses_looks_like(drive):
    with pytest.raises(InputError, match='"reload" cannot use "looks_like"'):
        drive([{"pause": 0.1}], verify=[{"reload": {"looks_like": "home.png"}}])
