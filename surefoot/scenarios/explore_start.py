"""The scenario that each visit of `surefoot explore` starts from."""

from pathlib import Path

from surefoot.core.errors import InputError
from surefoot.core.scenario import Scenario
from surefoot.scenarios.files import read_document
from surefoot.scenarios.loader import load
from surefoot.scenarios.nodes import Document, Entries
from surefoot.scenarios.writer import template


def start_of(url: str, rules: Path | None, sign_in_from: Path | None) -> Scenario:
    """`rules` holds a list of them, or a mapping with `rules`. Raises InputError."""
    if not url.lower().startswith(("http://", "https://")):
        raise InputError("Give the app's URL, as in: surefoot explore http://localhost:3000")
    keys: dict[str, object] = {"url": template(url), "steps": [], "browser": "chromium"}
    if sign_in_from:
        keys["sign_in_from"] = template(str(sign_in_from.absolute()))
    if rules is None:
        return load(keys, checks_optional=True)
    document = read_document(rules)
    listed = document.data.get("rules") if isinstance(document.data, dict) else document.data
    if not (isinstance(listed, list) and listed):
        raise InputError(f"{rules}:1: expected a list of rules, such as - never: {{visible: Oops}}")
    data = Entries()
    for key, value in {**keys, "rules": listed}.items():
        data.put(key, value, 1)
    return load(Document(data, document.file), checks_optional=True)
