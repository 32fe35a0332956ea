"""Seeded settings pages in several designs, each of which knows the truth about itself."""

import random
from dataclasses import dataclass
from html import escape

WORDS = [
    "Display name",
    "Email address",
    "Billing city",
    "Company",
    "Job title",
    "Phone",
    "Postal code",
    "Website",
    "Nickname",
    "Dark mode",
    "Notifications",
    "Weekly digest",
    "Two-factor login",
    "Show in menus",
    "Autosave",
    "Staff status",
    "Public profile",
    "Allow invitations",
    "Compact rows",
    "Fill in forms",
    "Level 2 alerts",
    "Offline access",
]
BUTTONS = [
    "Save",
    "Cancel",
    "Apply",
    "Save and publish",
    "OK",
    "Delete all",
    "Sign out",
    "Export",
    "Import",
    "Edit",
    "Next",
]
VALUES = [
    "Calm R",
    "ada@example.org",
    "Lisbon",
    "555 0142",
    "Zoë Müller",
    "Illinois",
    "10.50",
    "hello world",
    "",
]
FONTS = ("Liberation Sans", "DejaVu Sans", "Liberation Serif", "Nimbus Sans", "DejaVu Sans Mono")

_THEMES = {
    "light": "--page:#f4f5f7;--card:#fff;--ink:#1f2328;--line:#ced4da;--off:#d1d5db;--fill:#eef0f3",
    "dark": "--page:#111318;--card:#1e2128;--ink:#e6e8eb;--line:#4b5260;--off:#4b5260;"
    "--fill:#2e333d;color-scheme:dark",
}
_SWITCH = """
.switch{appearance:none;width:40px;height:22px;border-radius:11px;background:var(--off);
position:relative;margin:0}
.switch:checked{background:#2563eb}
.switch:after{content:"";position:absolute;inset:2px auto 2px 2px;width:18px;border-radius:50%;
background:#fff}
.switch:checked:after{left:20px}
"""
_PADDED = """
.field,select{font:inherit;color:inherit;padding:7px 10px;width:200px}
button{font:inherit;padding:8px 16px;margin-right:8px}
"""
DESIGNS = {
    "unstyled": "",
    "outlined": _PADDED
    + """section{background:var(--card);border:1px solid var(--line);border-radius:8px}
.field,select,button{border:1px solid var(--line);border-radius:6px;background:var(--card);
color:inherit} button:first-child{background:#2563eb;border-color:#2563eb;color:#fff}
.field:focus{outline:0;box-shadow:0 0 0 4px #2563eb40} [type=checkbox]:not(.switch),[type=radio]
{width:16px;height:16px;margin-right:8px;vertical-align:-3px}""",
    "filled": _PADDED
    + """section{background:var(--card);border-radius:14px;box-shadow:0 2px 10px #0003}
.field,select{border:0;border-radius:8px;background:var(--fill)}
button{border:0;border-radius:20px;background:#0f766e;color:#fff;font-weight:bold}""",
    "underlined": _PADDED
    + """section{background:var(--card)}
.field,select{border:0;border-bottom:1px solid #8a8f98;background:none;padding:6px 0}
button{border:0;background:none;color:#3b82f6;text-transform:uppercase}""",
}


@dataclass(frozen=True)
class Sample:
    design: str
    theme: str
    scale: int
    html: str


def sample(seed: int) -> Sample:
    """Designs, themes and scales come in turn, so that 16 seeds hold each mix once."""
    rng = random.Random(seed)
    design = list(DESIGNS)[seed % 4]
    theme, scale = list(_THEMES)[seed // 4 % 2], 1 + seed // 8 % 2
    names = iter(rng.sample(WORDS, 10))
    stacked = rng.random() < 0.5
    fields = [_field(next(names), rng.choice(VALUES), stacked=stacked) for _ in range(3)]
    fields.append(_list(next(names), rng.choice(VALUES[:5]), stacked=stacked))
    toggles = [_toggle(next(names), kind, rng) for kind in ("checkbox", "radio", "switch") * 2]
    buttons = "".join(
        f'<button data-use="click" data-name="{name}">{name}</button> '
        for name in rng.sample(BUTTONS, 3)
    )
    html = f"""<!doctype html><meta charset="utf-8"><style>:root{{{_THEMES[theme]}}}
body{{font:{rng.randint(12, 17)}px "{rng.choice(FONTS)}";background:var(--page);color:var(--ink)}}
section{{float:left;margin:{rng.uniform(8, 30):.1f}px;padding:18px;width:420px}}
.row{{display:flex;justify-content:space-between;align-items:center}}
{_SWITCH}{DESIGNS[design]}</style>
<section><h2>Profile</h2>{"".join(fields)}<p>{buttons}</section>
<section><h2>Options</h2>{"".join(toggles)}</section>
<script>document.querySelectorAll(".field")[{rng.randrange(3)}].focus()</script>"""
    return Sample(design, theme, scale, html)


def _captioned(name: str, control: str, *, stacked: bool) -> str:
    if stacked:
        return f'<p><span style="display:block;margin-bottom:5px">{name}</span>{control}'
    return f'<p><span style="display:inline-block;width:190px">{name}:</span>{control}'


def _field(name: str, value: str, *, stacked: bool) -> str:
    control = f'<input class="field" data-use="type" data-name="{name}" value="{escape(value)}">'
    return _captioned(name, control, stacked=stacked)


def _list(name: str, value: str, *, stacked: bool) -> str:
    control = f'<select data-use="select" data-name="{name}"><option>{value}</select>'
    return _captioned(name, control, stacked=stacked)


def _toggle(name: str, kind: str, rng: random.Random) -> str:
    facts = f'data-use="toggle" data-name="{name}" {rng.choice(("checked", ""))}'
    if kind == "switch":
        return f'<p class="row">{name}<input type="checkbox" class="switch" {facts}>'
    return f'<p><label><input type="{kind}" {facts}>{name}</label>'
