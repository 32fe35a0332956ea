"""A signed-in state, in the JSON form that Playwright saves."""

import json
from pathlib import Path
from typing import Any

from surefoot.core.errors import InputError
from surefoot.scenarios.files import read_text

_MOST_BYTES = 32 * 1024**2
_SHAPE = 'a storage state is a mapping with the lists "cookies" and "origins"'


def load_storage_state(path: Path) -> dict[str, Any]:
    """Raises InputError, which never quotes the file: it holds credentials."""
    try:
        state = json.loads(read_text(path, _MOST_BYTES))
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", 1)
        raise InputError(f"{path}:{line}: this is not valid JSON.") from None
    if not isinstance(state, dict) or not state.keys() & {"cookies", "origins"}:
        raise InputError(f"{path}: {_SHAPE}.")
    cookies, origins = state.get("cookies", []), state.get("origins", [])
    _demand(path, cookies, "cookie", "name", "value")
    _demand(path, origins, "origin", "origin")
    for origin in origins:
        _demand(path, origin.setdefault("localStorage", []), "stored item", "name", "value")
        _demand(path, origin.get("sessionStorage", []), "session item", "name", "value")
    for number, cookie in enumerate(cookies, 1):
        if not (cookie.get("url") or cookie.get("domain")):
            raise InputError(f'{path}: cookie {number} needs a "domain" or a "url".')
        if not cookie.get("url"):
            cookie.setdefault("path", "/")
    return {"cookies": cookies, "origins": origins}


def _demand(path: Path, entries: Any, noun: str, *keys: str) -> None:
    if not isinstance(entries, list):
        raise InputError(f"{path}: {_SHAPE}.")
    for number, entry in enumerate(entries, 1):
        for key in keys:
            if not isinstance(entry, dict) or not isinstance(entry.get(key), str):
                raise InputError(f'{path}: {noun} {number} needs the text "{key}".')
