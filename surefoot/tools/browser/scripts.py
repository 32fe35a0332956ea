"""The page scripts, joined into what a browser can run."""

import json
import re
from functools import cache
from importlib.resources import files

from surefoot.core.secrets import Secrets

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./([\w.]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function\*?|const) (\w+))", re.MULTILINE)
_LONGEST_START = 8


def _source(name: str) -> str:
    return (files("surefoot.tools.browser") / "page" / name).read_text(encoding="utf-8")


@cache
def hooks_script() -> str:
    return _source("hooks.js")


@cache
def bundle(*entries: str) -> str:
    """Each module in a scope of its own, after those it imports. A page cannot load modules."""
    modules: dict[str, str] = {}

    def add(name: str) -> None:
        source = _source(name)
        for _, imported in _IMPORT.findall(source):
            if imported not in modules:
                add(imported)
        exports = ", ".join(found[1] for found in _EXPORT.findall(source))
        body = _EXPORT.sub(r"\1", _IMPORT.sub(r'const \1 = modules["\2"];', source))
        modules[name] = f'modules["{name}"] = (() => {{\n{body}\nreturn {{ {exports} }};\n}})();'

    for entry in entries:
        add(entry)
    return "const modules = {};\n" + "\n".join(modules.values())


def observer_script(secrets: Secrets) -> str:
    """For the isolated world, which the page cannot read."""
    starts = [value[:_LONGEST_START] for value in secrets.values.values()]
    veil = f"surefoot.veilSecrets(...{json.dumps([secrets.pattern, starts])});" if secrets else ""
    return (
        f'if (!globalThis.surefoot?.call) (() => {{"use strict";\n{bundle("api.js")}\n{veil}}})();'
    )
