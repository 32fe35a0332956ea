"""The page scripts, joined into what a browser can run."""

import json
import re
from functools import cache
from importlib.resources import files

from surefoot.core.secrets import Secrets

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./([\w.]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function\*?|const) (\w+))", re.MULTILINE)
_LONGEST_START = 8


@cache
def bundle(*entries: str, folder: str = "page") -> str:
    """Each module in a scope of its own, after those it imports. A page cannot load modules."""
    modules: dict[str, str] = {}

    def add(name: str) -> None:
        source = (files("surefoot.tools.browser") / folder / name).read_text(encoding="utf-8")
        for _, imported in _IMPORT.findall(source):
            if imported not in modules:
                add(imported)
        exports = ", ".join(found[1] for found in _EXPORT.findall(source))
        body = _EXPORT.sub(r"\1", _IMPORT.sub(r'const \1 = modules["\2"];', source))
        modules[name] = f'modules["{name}"] = (() => {{\n{body}\nreturn {{ {exports} }};\n}})();'

    for entry in entries:
        add(entry)
    return "const modules = {};\n" + "\n".join(modules.values())


def hooks_script() -> str:
    """For the page's own world. It may be injected twice, and installs itself once."""
    mark = 'Symbol.for("surefoot.hooks")'
    marking = f"Object.defineProperty(window, {mark}, {{ value: true }});"
    body = bundle("answers.js", "storage.js", "unseen.js", folder="hooks")
    return f"if (!window[{mark}]) (() => {{{marking}\n{body}}})();"


def observer_script(secrets: Secrets) -> str:
    """For the isolated world, which the page cannot read."""
    starts = [value[:_LONGEST_START] for value in secrets.values.values()]
    veil = f"surefoot.veilSecrets(...{json.dumps([secrets.pattern, starts])});" if secrets else ""
    install = f'(() => {{"use strict";\n{bundle("api.js")}\n{veil}}})();'
    # A frame's first page takes over the window of the empty one before it, and our script with it.
    return f"if (globalThis.surefoot?.call) surefoot.adoptRoot(document); else {install}"
