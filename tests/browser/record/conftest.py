import asyncio
import contextlib
from types import SimpleNamespace

import pytest

import surefoot
from surefoot.runner.record import ScenarioRecorder
from surefoot.scenarios.loader import load
from surefoot.scenarios.yaml_syntax import parse_yaml
from surefoot.tools.browser.cdp.launcher import Chromium
from tests.support.drafts import confirmed


@pytest.fixture
def record(tmp_path):
    """Record what the block does to `take.page`, with real input events.

    Afterwards `take.text` is the draft, and `take.steps` and `take.check` are its data.
    """

    @contextlib.asynccontextmanager
    async def start(url):
        scenario = load({"url": url, "verify": [{"page": {"url": "/"}}]}, steps_optional=True)
        take, ready = SimpleNamespace(file=tmp_path / "recording.yaml"), asyncio.Event()
        async with Chromium() as chromium:
            recorder = ScenarioRecorder(scenario, chromium, take.file)
            listening = asyncio.create_task(recorder.listen(ready.set))
            await asyncio.wait_for(ready.wait(), 60)
            [take.page] = (await chromium.browser()).contexts[0].pages
            await take.page.wait_for_load_state()
            try:
                yield take
            finally:
                listening.cancel()
                await asyncio.wait([listening])
        take.text = recorder.draft().text
        take.file.write_text(confirmed(take.text))
        data = parse_yaml(take.file.read_text())
        take.steps, [take.check] = data["steps"], data["verify"] or [None]
        take.replay = lambda **vars: surefoot.arun(take.file, vars=vars, out=tmp_path / "out")

    return start
