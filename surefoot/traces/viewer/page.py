"""Packs a page's styles, scripts and content into one file.

The content goes in as JSON and the scripts put it on the page as text, never as markup. The
policy admits only these very scripts, and no other host.
"""

import base64
import hashlib
import html
import json
from functools import cache
from importlib.resources import files
from string import Template
from typing import Any, Literal, TypeAlias

from surefoot.core.bundles import bundle

ViewerKind: TypeAlias = Literal["run", "suite", "sweep"]

_STYLES = {
    "run": ("base.css", "run.css", "overview.css", "screens.css", "activity.css"),
    "suite": ("base.css", "suite.css"),
    "sweep": ("base.css", "suite.css", "sweep.css"),
}


def page(kind: ViewerKind, title: str, content: Any) -> str:
    data = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
    return Template(_asset("page.html")).substitute(
        _code(kind), title=html.escape(title), content=data.replace("<", "\\u003c")
    )


def plain_page(title: str, markup: str, style_sheet: str) -> str:
    """A page with no script. The caller escapes what goes into `markup`."""
    style = _asset("base.css") + _asset(style_sheet)
    policy = f"default-src 'none'; style-src {_digest(style)}; img-src data:; base-uri 'none'"
    head = Template(_asset("page.html").partition("<noscript>")[0])
    opening = head.substitute(title=html.escape(title), style=style, policy=policy)
    return f"{opening}<main>{markup}</main>\n</body>\n</html>\n"


@cache
def _code(kind: ViewerKind) -> dict[str, str]:
    script = bundle(f"{kind}_viewer")
    style = "".join(map(_asset, _STYLES[kind]))
    # A sweep's pictures are too many to embed, so they are files beside its page.
    images = "data: 'self' file:" if kind == "sweep" else "data:"
    scripts, styles, classic = _digest(script), _digest(style), ""
    if kind == "run":  # A snapshot's frame has this policy too, and styles of its own.
        picker = bundle("picker")
        classic = f"<script>{picker}</script>\n"
        scripts, styles = f"{scripts} {_digest(picker)}", "'unsafe-inline'; font-src data:"
    policy = (
        f"default-src 'none'; script-src {scripts}; style-src {styles}; "
        f"img-src {images}; base-uri 'none'; form-action 'none'"
    )
    return {"script": script, "classic": classic, "style": style, "policy": policy}


@cache
def _asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text(encoding="utf-8")


def _digest(code: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()}'"
