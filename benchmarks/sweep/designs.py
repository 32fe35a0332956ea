"""Seeded, healthy pages in five designs. They know nothing of how Surefoot checks a page.

Each design has some of what trips a careless verifier: lazy pictures, an inner scroller, an
off-canvas menu, polling, late content, a spinner, a caret, a clock, and no favicon.
"""

import io
import random
from dataclasses import dataclass
from functools import cache

from PIL import Image, ImageDraw

_WORDS = """
account amber batch border cabinet canvas carrier channel copper courier credit depot draft
estimate fabric freight garden harbor invoice ladder lantern ledger linen market meadow note
orchard pallet parcel quarter receipt refund river sample shelf signal summary timber walnut
"""
WORDS = _WORDS.split()
ICONS = (
    '<path d="M2 8l4 4 8-9"/>',
    '<circle cx="7" cy="7" r="5"/><path d="M11 11l4 4"/>',
    '<path d="M8 2v12M2 8h12"/>',
    '<path d="M2 4h12v9H2zM2 4l6 5 6-5"/>',
)
FRAME = """<!doctype html><html lang="en"><head><meta charset="utf-8"><title>{title}</title>
<meta name="viewport" content="width=device-width"><link rel="stylesheet" href="/assets/site.css">
<style>body {{ {theme} }}</style></head><body class="{design}">{body}</body></html>"""
STYLE = """
* { box-sizing: border-box } body { margin: 0; background: var(--page); color: var(--ink) }
header { display: flex; gap: 18px; align-items: center; padding: 14px 28px;
  border-bottom: 1px solid #8884 }
a { color: var(--accent) } main { max-width: 1040px; margin: auto; padding: 12px 28px 40px }
.icon { fill: none; stroke: currentColor; stroke-width: 1.6; vertical-align: -3px }
button { padding: 7px 14px; border: 0; border-radius: 6px; font: inherit; color: #fff;
  background: var(--accent) }
.grid { display: grid; grid-template-columns: repeat(3, 1fr); gap: 18px }
.card { padding: 14px; border-radius: 10px; background: #8881; box-shadow: 0 1px 4px #0003 }
.card img { width: 100%; height: 170px; object-fit: cover } .story main { max-width: 700px }
.scroller { overflow-x: auto } table { border-collapse: collapse; width: 1500px }
td { padding: 7px; border-bottom: 1px solid #8884 } label { display: block; margin: 14.3px 0 }
input { display: block; width: 320px; padding: 6px; font: inherit }
.drawer { position: fixed; top: 0; right: 0; width: 280px; height: 100%; translate: 100% }
.spinner { width: 18px; height: 18px; border: 2px solid #8885; border-top-color: var(--accent);
  border-radius: 50%; animation: turn .8s linear infinite } @keyframes turn { to { rotate: 1turn } }
"""
THEMES = (
    "--page: #fff; --ink: #1c2230; --accent: #1d5fd1; font: 14px/1.5 sans-serif",
    "--page: #14181f; --ink: #d5dae3; --accent: #d9534f; font: 13px/1.45 sans-serif",
    "--page: #fbf6ec; --ink: #4a3f30; --accent: #2a7d4f; font: 16px/1.55 serif",
    "--page: #f2f4f7; --ink: #6b7280; --accent: #8a3ffc; font: 12px/1.5 monospace",
)


@dataclass(frozen=True)
class Page:
    """A healthy page, and the places in it where a fault can be planted."""

    path: str
    design: str
    html: str
    text: str
    """Text that it shows."""
    element_id: str
    """The id of an element that it has."""
    icons: tuple[str, ...]
    """Selectors, each of one small icon. `controls` are those of one colored control."""
    controls: tuple[str, ...]
    numbers: tuple[str, ...]
    """Pieces of its markup that end in a shown digit."""
    mask: str | None = None


class _Writer:
    def __init__(self, seed: str) -> None:
        self.random = random.Random(seed)
        self.icons: list[str] = []
        self.controls: list[str] = []
        self.numbers: list[str] = []

    def words(self, count: int) -> str:
        return " ".join(self.random.choices(WORDS, k=count)).capitalize()

    def icon(self) -> str:
        self.icons.append(f"#icon-{len(self.icons)}")
        shape = self.random.choice(ICONS)
        return f'<svg id="{self.icons[-1][1:]}" class="icon" width="16" height="16">{shape}</svg>'

    def button(self) -> str:
        self.controls.append(f"#button-{len(self.controls)}")
        return f'<button id="{self.controls[-1][1:]}">{self.words(1)}</button>'

    def number(self) -> str:
        self.numbers.append(f'<span id="n{len(self.numbers)}">{self.random.randrange(100, 9999)}')
        return f"{self.numbers[-1]}</span>"

    def photo(self, loading: str = "eager") -> str:
        source = f"/assets/photo-{self.random.randrange(6)}.png"
        return f'<img loading="{loading}" src="{source}" width="320" height="170" alt="">'


def _shop(w: _Writer) -> str:
    cards = (
        f'<div class="card">{w.photo("lazy")}<h3>{w.words(2)}</h3>'
        f"<p>{w.icon()} {w.number()} in stock</p>{w.button()}</div>"
        for _ in range(9)
    )
    return f'<div class="grid">{"".join(cards)}</div><aside class="drawer">{w.words(9)}</aside>'


def _story(w: _Writer) -> str:
    parts = (
        f"<h2>{w.icon()} {w.words(3)}</h2><p>{w.words(50)} {w.number()} {w.words(25).lower()}.</p>"
        for _ in range(5)
    )
    return f"{w.photo()}{''.join(parts)}{w.button()}"


def _dashboard(w: _Writer) -> str:
    rows = (
        f"<tr><td>{w.icon()} {w.words(2)}<td>{w.number()}<td>{w.button()}<td width=900>{w.words(9)}"
        for _ in range(10)
    )
    return f"""<p>Updated <time style="display:inline-block;width:140px">now</time></p>
<div class="spinner"></div><div class="scroller"><table>{"".join(rows)}</table></div><script>
setInterval(async () => {{
  document.querySelector("time").textContent = await (await fetch("/api/time")).text();
}}, 250);</script>"""


def _form(w: _Writer) -> str:
    fields = (
        f'<label>{w.icon()} {w.words(2)}, up to {w.number()}<input value="{w.words(2)}"'
        f"{' autofocus' * (at == 0)}></label>"
        for at in range(5)
    )
    return f"<form>{''.join(fields)}{w.button()} {w.button()}</form>"


def _app(w: _Writer) -> str:
    cards = (
        f'<div class="card"><h3>{w.icon()} {w.number()}</h3><p>{w.words(12)}</p>{w.button()}</div>'
        for _ in range(6)
    )
    return f'<div class="grid">{"".join(cards)}</div>'


DESIGNS = {"shop": _shop, "story": _story, "dashboard": _dashboard, "form": _form, "app": _app}


def make_page(design: str, number: int, seed: int) -> Page:
    w = _Writer(f"{seed} {design} {number}")
    title = f"{w.words(2)} overview"
    links = "".join(f'<a href="#{word}">{word}</a>' for word in w.random.sample(WORDS, 4))
    body = (
        f'<header id="top-bar">{w.icon()}<b>Millbrook</b>{links}</header>'
        f"<main><h1>{title}</h1>{DESIGNS[design](w)}</main>"
    )
    if design == "app":  # It is drawn by script, once its data has come.
        body = f"""<div id="root">Loading…</div><template>{body}</template><script>
fetch("/api/slow").then((reply) => reply.text()).then(() =>
  root.replaceChildren(document.querySelector("template").content));</script>"""
    html = FRAME.format(title=design, theme=THEMES[number % len(THEMES)], design=design, body=body)
    places = tuple(w.icons), tuple(w.controls), tuple(w.numbers)
    mask = "time" if design == "dashboard" else None
    return Page(f"/{design}-{number}", design, html, title, "top-bar", *places, mask)


@cache
def photo(number: int) -> bytes:
    rng = random.Random(number)
    image = Image.new("RGB", (320, 170), tuple(rng.choices(range(120, 230), k=3)))
    for _ in range(12):
        center, color = (rng.randrange(320), rng.randrange(170)), rng.choices(range(256), k=3)
        ImageDraw.Draw(image).circle(center, rng.randrange(10, 50), tuple(color))
    stored = io.BytesIO()
    image.save(stored, "PNG")
    return stored.getvalue()
