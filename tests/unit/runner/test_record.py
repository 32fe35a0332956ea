import pytest

from surefoot.cli.commands.record import _keep
from surefoot.core.errors import SetupError
from surefoot.runner.record import Draft, claim_file


def test_a_recording_that_cannot_be_written_goes_to_stdout(tmp_path, capsys):
    with pytest.raises(SetupError, match="on stdout"):
        _keep(Draft("steps: [{click: Save}]", 1, (), has_check=False), tmp_path)

    assert "click: Save" in capsys.readouterr().out


def test_the_default_name_steps_aside(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "recording.yaml").write_text("mine")

    assert claim_file(None).name == "recording-2.yaml"
    assert (tmp_path / "recording.yaml").read_text() == "mine"
