import subprocess
import sys

import pytest

HEAVY = {"playwright", "anthropic", "numpy", "PIL", "sqlalchemy", "mcp", "dask", "rapidocr"}
SCENARIO = """
url: http://localhost:8000/
steps:
  - click: Save
  - do: turn on dark mode
    expect: {visible: Saved}
verify:
  - http: /api/settings
  - {sql: select 1, database: "sqlite:///app.db", rows: [[1]]}
"""


@pytest.mark.parametrize("arguments", [["--help"], ["run", "--help"], ["validate", "one.yaml"]])
def test_help_and_validate_load_no_heavy_library(tmp_path, arguments):
    (tmp_path / "one.yaml").write_text(SCENARIO)
    command = [sys.executable, "-X", "importtime", "-m", "surefoot", *arguments]

    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)

    loaded = {line.rpartition("|")[2].strip().split(".")[0] for line in done.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & HEAVY
