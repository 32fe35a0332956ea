"""Which files of a folder are scenarios."""

import json
import os
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from surefoot.core.errors import InputError
from surefoot.core.text import plain_json
from surefoot.scenarios.files import MAX_BYTES, read_text

SUFFIXES = (".yaml", ".yml", ".json")

_SURFACES = ("url", "app", "display")


def candidates(folder: Path) -> Iterator[Path]:
    """The YAML and JSON files under a folder, in the order of their paths."""
    found = []

    def refuse(error: OSError) -> None:
        raise InputError(f"{error.filename}: it cannot be read: {error.strerror}.")

    for parent, folders, files in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if _may_hold_scenarios(Path(parent, name))]
        found += [Path(parent, name) for name in files if not name.startswith((".", "_"))]
    for path in sorted(found):
        if path.suffix.lower() in SUFFIXES and not _is_json_data(path):
            yield path


def _may_hold_scenarios(folder: Path) -> bool:
    not_ours = (folder / "pyvenv.cfg").exists() or folder.name == "node_modules"
    output = (folder / "report.json").exists() and (folder / "index.html").exists()
    return not (not_ours or output or folder.name.startswith((".", "_")))


def _is_json_data(path: Path) -> bool:
    """Data files are often large, or broken on purpose, so they are told apart before loading."""
    if path.suffix.lower() != ".json" or is_marked(path):
        return False
    try:
        if path.stat().st_size > MAX_BYTES:
            with path.open("rb") as file:
                return b'"verify"' not in file.read(64 * MAX_BYTES)
        text = read_text(path)
    except (OSError, InputError):
        return False
    try:
        return not is_scenario(json.loads(plain_json(text)))
    except (ValueError, RecursionError):
        return not any(f'"{key}"' in text for key in ("steps", "verify", *_SURFACES))


def is_marked(path: Path) -> bool:
    return path.stem.lower().endswith(".surefoot")


def is_scenario(data: Any) -> bool:
    """Generous, so that a misspelt scenario is reported and not passed over."""
    if not isinstance(data, dict):
        return data is None
    keys = [str(key).lower() for key in data]

    def has(word: str) -> bool:
        return bool(get_close_matches(word, keys, n=1, cutoff=0.8))

    return has("verify") or (has("steps") and any(map(has, _SURFACES)))
