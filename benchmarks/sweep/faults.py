"""Faults that can be planted in any page, and changes that are no fault."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from benchmarks.sweep.designs import Page


@dataclass(frozen=True)
class Served:
    html: str
    status: int = 200


Change = Callable[[Page, Random], Served]


def _with(page: Page, markup: str) -> Served:
    start, end, rest = page.html.rpartition("</body>")
    return Served(start + markup + end + rest)


def _markup(markup: str) -> Change:
    """`{ms}` is a seeded delay, and `{px}` a seeded length."""

    def plant(page: Page, rng: Random) -> Served:
        timed = markup.replace("{ms}", str(rng.randrange(100, 1500)))
        return _with(page, timed.replace("{px}", str(rng.choice((2, 5, 20, 300)))))

    return plant


def _script(code: str) -> Change:
    return _markup(f"<script>{code}</script>")


def _style(rule: str, places: str) -> Change:
    return lambda page, rng: _with(
        page, f"<style>{rng.choice(getattr(page, places))} {{ {rule} }}</style>"
    )


def _status(*statuses: int) -> Change:
    return lambda page, rng: Served(page.html, rng.choice(statuses))


def _changed_digit(page: Page, rng: Random) -> Served:
    number = rng.choice(page.numbers)
    other = rng.choice([digit for digit in "0123456789" if digit != number[-1]])
    return Served(page.html.replace(number, number[:-1] + other, 1))


def _lost_text(page: Page, _: Random) -> Served:
    return Served(page.html.replace(page.text, "undefined"))


def _lost_element(page: Page, _: Random) -> Served:
    return Served(page.html.replace(f'id="{page.element_id}"', 'id="renamed"'))


_CORNER = "position:absolute;top:60px;right:40px"
FAULTS: dict[str, Change] = {
    "server error": _status(500, 502, 503),
    "not found": _status(404, 410),
    "too wide a block": _markup(
        '<div style="position:absolute;top:0;left:0;height:1px;width:calc(100% + {px}px)"></div>'
    ),
    "unbroken word": _markup(f"<p>{'0123456789abcdef' * 20}</p>"),
    "lost text": _lost_text,
    "lost element": _lost_element,
    "console error": _script("console.error('The cart could not be restored')"),
    "exception": _script("window.settings.locale"),
    "late exception": _script("setTimeout(() => JSON.parse('{'), {ms})"),
    "unhandled rejection": _script("Promise.reject(new Error('No session'))"),
    "missing script": _markup('<script src="/assets/vendor.js"></script>'),
    "late API error": _script("setTimeout(() => fetch('/api/broken'), {ms})"),
    "missing image": _markup(f'<img src="/assets/logo.png" width=48 height=48 style="{_CORNER}">'),
    "corrupt image": _markup(f'<img src="/assets/cut.png" width=48 height=48 style="{_CORNER}">'),
    "blank page": _markup("<style>body { opacity: 0 }</style>"),
    "stuck overlay": _markup(
        '<div style="position:fixed;inset:0;background:#8888;z-index:99"></div>'
    ),
    "lost icon": _style("visibility: hidden !important", "icons"),
    "2 px shift": _style("position: relative; left: 2px", "controls"),
    "changed digit": _changed_digit,
    "color of equal brightness": _style("filter: hue-rotate(120deg)", "controls"),
}
HARMLESS: dict[str, Change] = {
    "unchanged": lambda page, _: Served(page.html),
    "icon resampled": _style("translate: .3px .4px", "icons"),
    "console warning": _script("console.warn('This API will be removed')"),
    "anonymous API call": _script("fetch('/api/me')"),
    "closed side menu": _markup(
        '<nav style="position:fixed;top:0;right:0;width:300px;translate:101%">Menu</nav>'
    ),
}
