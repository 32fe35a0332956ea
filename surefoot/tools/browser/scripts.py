"""The page scripts, each with what starts it."""

import json

from surefoot.core.bundles import bundle
from surefoot.core.secrets import Secrets

_LONGEST_START = 8


def once(name: str) -> str:
    """For the page's own world. It may be injected twice, and installs itself once.

    It listens on `performance`, which Firefox replaces when a frame's first page reuses a window.
    """
    mark = f'Symbol.for("surefoot.{name}")'
    marking = f"Object.defineProperty(performance, {mark}, {{ value: true }});"
    return f"if (!performance[{mark}]) (() => {{{marking}\n{bundle(name)}}})();"


def hooks_script() -> str:
    return once("hooks")


def observer_script(secrets: Secrets) -> str:
    """For the isolated world, which the page cannot read."""
    starts = [value[:_LONGEST_START] for value in secrets.values.values()]
    mask = f"surefoot.maskSecrets(...{json.dumps([secrets.pattern, starts])});" if secrets else ""
    install = f'(() => {{"use strict";\n{bundle("observer")}\n{mask}}})();'
    # A frame's first page takes over the window of the empty one before it, and our script with it.
    return f"if (globalThis.surefoot?.call) surefoot.adoptRoot(document); else {install}"
