from pathlib import Path

import cv2
import numpy as np

from surefoot.core.clock import Deadline, SystemClock
from surefoot.core.inputs import EnterText, Input
from surefoot.core.observation import ClickPoint, Query
from surefoot.core.secrets import Secrets
from surefoot.core.targets import ElementQuery, Purpose, Target
from surefoot.tools.browser.cdp.launcher import Chromium
from surefoot.tools.pixels.browser_screen import BrowserScreen
from surefoot.tools.pixels.masking import scrubbed
from surefoot.tools.pixels.ocr import shared_ocr
from surefoot.tools.pixels.reader import read_screen
from surefoot.tools.pixels.surface import PixelSurface

KEY = "walrus-Tango-58"
PAGE = """<body style="font: 16px sans-serif">
<p>Key <input style="font: inherit; padding: 6px" oninput="echo.textContent = 'Bad: ' + value">
<p id="echo"></p><p>Earlier you tried walrus-Tengo-58</p><p>Need help?</p>"""


def text_in(picture):
    image = cv2.imdecode(np.frombuffer(picture.data, np.uint8), cv2.IMREAD_COLOR)
    return " ".join(line.text for line in read_screen(shared_ocr(), image).lines)


async def test_a_secret_typed_or_shown_is_in_no_picture_and_no_name():
    clock, frames = SystemClock(), []
    soon = Deadline.after(clock, 60)
    async with Chromium() as chromium:
        page = await (await chromium.browser()).new_page(viewport={"width": 400, "height": 240})
        await page.set_content(PAGE)
        screen, secrets = BrowserScreen(chromium.wrap(page)), Secrets({"KEY": KEY})
        surface = PixelSurface(screen, shared_ocr(), clock, secrets, on_frame=frames.append)
        query = Query(ElementQuery(Target.named("Key"), Purpose.TYPE))

        actionability = (await surface.look(query, soon)).actionability
        await surface.send(
            Input(EnterText(ClickPoint(actionability.matches.only, actionability.point), KEY)), soon
        )
        frames.append(await surface.screenshot(soon))
        offers = secrets.redact(repr(await surface.list_elements(soon)))

        assert await page.input_value("input") == KEY
        assert (await surface.look(query, soon)).actionability.matches.only.value == KEY
    assert len(frames) >= 3
    for seen in (offers, *map(text_in, frames)):
        assert "Need help?" in seen
        assert "walrus" not in seen


def test_a_misread_secret_is_removed_beside_one_that_was_read_well():
    secrets = Secrets({"KEY": KEY, "WORD": "secret"})

    assert "walrus" not in secrets.redact(scrubbed(f"{KEY} is not walrus-Tengo-58", secrets))
    assert secrets.redact(scrubbed(f"Key: {KEY}", secrets)) == "Key: [secret KEY]"


def test_a_password_is_confirmed_by_its_dots_and_stored_nowhere(site, see):
    site.page("""<p>User <input>
    <p>Password <input type="password" onchange="post('/api/in', {key: value})">""")

    result = see(
        [
            {"type": {"into": "User", "text": "walrus"}},
            {"type": {"into": "Password", "text": "${KEY}"}},
            {"press": "Enter"},
        ],
        {"key": "${KEY}"},
        vars={"KEY": KEY},
        secrets=["KEY"],
    )

    assert result.passed, result.reason
    files = [path for path in Path(result.trace).parent.rglob("*") if path.is_file()]
    assert files
    assert not [path for path in files if KEY.encode() in path.read_bytes()]
