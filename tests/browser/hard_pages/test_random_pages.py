"""On pages built from random parts, the writes are a prefix of what one careful person would cause."""

import json
from dataclasses import dataclass, field
from random import Random

import pytest

from tests.support.sending import HELD_BACK, WAYS, sender

FULL = "position: fixed; inset: 0; background: #0006"
BOX = "position: fixed; top: 30%; left: 30%; padding: 40px; background: white"


@dataclass
class Part:
    markup: str
    steps: list = field(default_factory=list)
    writes: int = 0
    """How often a careful person makes it send."""
    holds: object = None
    """What that person leaves in `model[name]`, which Save sends."""
    may_stop: bool = False


def fields(name, write):
    """`write` is script that sends. Each part keeps its state where Save reads it."""
    typing, away = {"type": {"into": name, "text": "tea"}}, {"press": "Tab"}
    keep = f"readers.{name} = () => value"

    def text(handlers, steps, **rest):
        return Part(f'<input aria-label={name} onfocus="{keep}" {handlers}>', steps, **rest)

    return [
        text("", [typing], holds="tea"),
        text(
            f'onchange="value = value.toUpperCase(); {write}"',
            [typing, away],
            writes=1,
            holds="TEA",
        ),
        text(
            f'onblur="if (value) this.after(value), {write}; value = null"',
            [typing, away],
            writes=1,
            holds="",
        ),
        text(
            "onkeydown=\"if (event.key == 'ArrowDown') value = 'teapot'\"",
            [typing, {"press": "ArrowDown"}],
            holds="teapot",
        ),
        text(
            f"oninput=\"if (value == 'tea') value = null, {write}\"",
            [typing],
            writes=1,
            holds="",
            may_stop=True,
        ),
    ]


def controls(name, write):
    count = f"const n = (readers.{name}?.() ?? 0) + 1; readers.{name} = () => n; m.append(n)"
    click, turn_on = {"click": name}, {"turn_on": name}
    choose = {"select": {"from": name, "option": "Jam"}}
    options = "<option><option>Jam</select>"
    return [
        Part(f'<button onclick="{write}">{name}</button>', [click], 1),
        Part(
            f'<p onpointerdown="innerHTML = innerHTML; {write}"><button>{name}</button></p>',
            [click],
            1,
            may_stop=True,
        ),
        Part(
            f'<p onmousedown="innerHTML = innerHTML; {count}"><button>{name}</button></p>',
            [click],
            0,
            1,
            may_stop=True,
        ),
        Part(
            f'<p role=switch aria-checked=false onclick="{write}">{name}</p>',
            [turn_on],
            1,
            may_stop=True,
        ),
        Part(
            f'<label><input type=checkbox onchange="{write}; parentNode.remove()">{name}</label>',
            [turn_on],
            1,
        ),
        Part(
            f'<select aria-label={name} onchange="selectedIndex = 0; {write}">{options}',
            [choose],
            1,
            may_stop=True,
        ),
    ]


def covers(name, write):
    shut = f"{write}; {name}.remove()"
    spoil = f"readers.{name} = () => 'lost'; parentNode.remove()"

    def over(inner, **rest):
        return Part(
            f'<div id={name} style="{FULL}"><div role=dialog style="{BOX}">{inner}</div></div>',
            **rest,
        )

    return [
        over(
            f'We use cookies <button onclick="{shut}">Accept</button><button onclick="{shut}">Reject</button>'
        ),
        over(
            f'Claim 8 <button onclick="{shut}">Close</button><button onclick="{shut}">Escalate</button>'
        ),
        over(
            f"Draft<script>addEventListener('keydown', (e) => {{ if (e.key == 'Escape') {{ {shut} }} }})</script>"
        ),
        over(
            f'<h2>Basket</h2><div>Tea <button onclick="{spoil}">×</button></div><button onclick="{shut}">Not now</button>'
        ),
    ]


def random_page(site, seed):
    random, parts, ways = Random(seed), {}, []
    kinds = [random.choice([fields, controls]) for _ in range(random.randint(1, 3))]
    for number, kind in enumerate([*kinds, *[covers] * random.randint(0, 1)]):
        # A form that is sent to no new page still holds the page up while it is under way.
        choices = HELD_BACK if kind is covers else [way for way in WAYS if way != "form"]
        name, way = f"Part{number}", random.choice(choices)
        ways.append(way)
        parts[name] = random.choice(kind(name, f"send['{way}']('/api/{name}')"))
    model = "Object.fromEntries(Object.entries(readers).map(([name, read]) => [name, read()]))"
    site.page(f"""{sender(site, *ways)}<script>const readers = {{}}</script><p id=m></p>
        <button onclick="post('/api/save', {{model: {model}}})">Save</button>
        {"".join(f"<div>{part.markup}</div>" for part in parts.values())}""")
    return parts


@pytest.mark.concurrent
@pytest.mark.parametrize("seed", range(40))
def test_the_writes_are_a_prefix_of_a_careful_persons(site, drive, seed):
    parts = random_page(site, seed)
    steps = [
        {**step, "within": "500ms"} if part.may_stop else step
        for part in parts.values()
        for step in part.steps
    ]
    model = {name: part.holds for name, part in parts.items() if part.holds is not None}
    careful = [f"/api/{name}" for name, part in parts.items() for _ in range(part.writes)]

    result = drive([*steps, {"pause": "200ms"}, {"click": "Save"}])

    story = json.dumps([result.reason, *(part.markup for part in parts.values())], indent=1)
    # Each way takes its own time, so writes may overtake each other.
    sent = sorted(write.path for write in site.writes)
    assert sent == [*careful, "/api/save"][: len(sent)], story
    assert site.sent_to("/api/save") == [{"model": model}] * result.passed, story
    assert result.passed or any(part.may_stop for part in parts.values()), story
