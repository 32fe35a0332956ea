"""Switches of many makes, drawn by Chromium. Some may be unreadable, but none may be misread."""

import random
from collections import Counter

import cv2
import numpy as np

from surefoot.tools.browser.cdp.launcher import Chromium
from surefoot.tools.pixels.shapes import trace
from surefoot.tools.pixels.toggles import marks_of

COLUMNS, ROWS, CELL = 12, 25, (100, 60)


def switch(rng, on):
    height = rng.randint(14, 34)
    knob = max(9, height + rng.choice((-10, -8, -6, -4, -4, -4, -2, 0, 6)))
    width = round(max(height * rng.uniform(1.6, 2.2), knob * 1.7))
    inset, radius = (height - knob) / 2, rng.choice((99, 99, 99, 99, 3))
    lit = rng.choice(("#2563eb", "#34c759", "#111", "#8cbae8", "#6750a4"))
    track = lit if on else rng.choice(("#ccc", "#e9e9ea", "#888", "#4b5260"))
    face = rng.choice(("#fff", "#fff", "#fff", "#fafafa", "#1976d2" if on else "#79747e"))
    shadow = rng.choice(("none", "none", "0 1px 3px #0006", "0 3px 8px #0003"))
    return f"""<div style="position: absolute; left: {rng.uniform(12, 13):.2f}px; top: 12px;
      width: {width}px; height: {height}px; border-radius: {radius}px; background: {track}">
      <div style="position: absolute; top: {inset}px; {"right" if on else "left"}: {inset}px;
      width: {knob}px; height: {knob}px; border-radius: {radius}px; background: {face};
      box-shadow: {shadow}"></div></div>"""


async def test_no_switch_is_misread_and_most_are_read():
    rng = random.Random(3)
    truths = {(x, y): rng.random() < 0.5 for x in range(COLUMNS) for y in range(ROWS)}
    cells = "".join(
        f"""<div style="position: absolute; left: {x * CELL[0]}px; top: {y * CELL[1]}px">
        {switch(rng, on)}</div>"""
        for (x, y), on in truths.items()
    )
    outcomes = Counter()
    async with Chromium() as chromium:
        size = {"width": COLUMNS * CELL[0], "height": ROWS * CELL[1]}
        page = await (await chromium.browser()).new_page(viewport=size)
        for background in ("#fff", "#f4f5f7", "#1e2128"):
            await page.set_content(f'<body style="background: {background}">{cells}')
            image = cv2.imdecode(np.frombuffer(await page.screenshot(), np.uint8), cv2.IMREAD_COLOR)
            for mark in marks_of(image, trace(image)):
                if mark.on is not None:
                    outcomes[mark.on == truths[cell_of(mark.rect.center)]] += 1

    assert outcomes[False] == 0
    assert outcomes[True] > 0.75 * 3 * len(truths)


def cell_of(point):
    return int(point.x // CELL[0]), int(point.y // CELL[1])
