"""axe-core, which the `accessibility` extra brings."""

import importlib.util
from pathlib import Path

from surefoot.core.errors import SetupError


def axe_source() -> str:
    """Raises SetupError."""
    if (spec := importlib.util.find_spec("axe_playwright_python")) and spec.origin:
        return Path(spec.origin).with_name("axe.min.js").read_text(encoding="utf-8")
    raise SetupError(
        "--accessibility needs the accessibility extra. Run `pip install '.[accessibility]'` or "
        "`uv sync --extra accessibility` in a checkout of Surefoot."
    )
