import subprocess
import sys

import pytest

BEFORE_8_4 = ["TerminalReporter"]
BEFORE_7 = [*BEFORE_8_4, "StashKey", "Parser", "Config", "TestReport"]


@pytest.mark.parametrize("missing", [BEFORE_8_4, BEFORE_7], ids=["8.3", "6.2"])
def test_a_run_that_does_not_use_the_plugin_starts_without_newer_names(tmp_path, missing):
    (tmp_path / "test_other.py").write_text("def test_sum():\n    assert 1 + 1 == 2\n")
    start = f"""import pytest
for name in {missing}: delattr(pytest, name)
pytest.main(["-p", "surefoot.pytest_plugin", "--disable-plugin-autoload"])"""

    ran = subprocess.run(
        [sys.executable, "-c", start], cwd=tmp_path, capture_output=True, text=True, check=False
    )

    assert "1 passed" in ran.stdout, ran.stderr
