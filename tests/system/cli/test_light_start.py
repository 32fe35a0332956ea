import pytest

from tests.support.command_line import imports_of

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

    ended, loaded = imports_of(*arguments, cwd=tmp_path)

    assert ended.returncode == 0
    assert "typer" in loaded
    assert not loaded & HEAVY
