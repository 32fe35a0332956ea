"""Carrying a signed-in browser from one run to later ones."""

import json
import tempfile
from pathlib import Path

from surefoot.core.errors import SetupError, SurfaceError
from surefoot.core.scenario import Scenario
from surefoot.core.web_surface import WebSurface
from surefoot.scenarios.sign_ins import missing_sign_in
from surefoot.traces.files import refusal


def require_sign_in(scenario: Scenario) -> None:
    if cause := missing_sign_in(scenario):
        raise SetupError(cause)


async def save_sign_in(web: WebSurface, path: Path) -> None:
    """Raises SetupError, since later runs would start from an older sign-in without knowing."""
    try:
        write_privately(path, json.dumps(await web.storage_state()))
    except SurfaceError as error:
        raise SetupError(f"The checks hold, but the sign-in was not saved: {error}.") from None
    except OSError as error:
        raise SetupError(f"The checks hold, but {refusal(path, error)}") from None


def write_privately(path: Path, text: str) -> None:
    """In one move, readable by this user alone. A folder made for it is hidden from git."""
    if not path.parent.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        (path.parent / ".gitignore").write_text("*\n")
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".surefoot-") as private:
        draft = Path(private, path.name)
        draft.touch(mode=0o600)
        draft.write_text(text, encoding="utf-8")
        draft.replace(path)
