import pytest


@pytest.mark.parametrize("command", ["validate", "run"])
def test_a_total_that_was_not_run_is_named_in_the_output(
    site, tmp_path, call_main, monkeypatch, command
):
    url = site.page("Acme")
    (tmp_path / "firms.csv").write_text("Firm,Berths\nAcme,5\nTotal,5\n")
    (tmp_path / "s.yaml").write_text(
        f"url: {url}\neach_row: firms.csv\nsteps: [wait: {{visible: '${{firm}}'}}]\n"
        "verify: [file: firms.csv]"
    )

    monkeypatch.chdir(tmp_path)
    code, out, _ = call_main(command, "s.yaml")

    assert code == 0
    assert 'firms.csv:3 was not run: its "Total"' in " ".join(out.split())
