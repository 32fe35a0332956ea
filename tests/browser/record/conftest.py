import asyncio
import contextlib

import pytest

import surefoot
from surefoot.runner.record import ScenarioRecorder
from surefoot.scenarios.loader import load
from surefoot.scenarios.yaml_syntax import parse_yaml
from tests.support.drafts import confirmed


@pytest.fixture
def record(chromium, tmp_path):
    """Record what the block does to `take.page`, with real input events.

    Afterwards `take.text` is the draft, and `take.steps` and `take.check` are its data.
    """

    @contextlib.asynccontextmanager
    async def start(url):
        scenario = load({"url": url, "verify": [{"page": {"url": "/"}}]}, steps_optional=True)
        file, ready = tmp_path / "recording.yaml", asyncio.Event()
        recorder = ScenarioRecorder(scenario, chromium, file)
        listening = asyncio.create_task(recorder.listen(ready.set))
        try:
            await asyncio.wait_for(ready.wait(), 60)
            [page] = (await chromium.browser()).contexts[-1].pages
            await page.wait_for_load_state()
            yield (take := Take(recorder, page, file))
        finally:
            listening.cancel()
            await asyncio.wait([listening])
        take.text = recorder.draft().text
        file.write_text(confirmed(take.text))
        data = parse_yaml(file.read_text())
        take.steps, [take.check] = data["steps"], data["verify"] or [None]

    return start


class Take:
    def __init__(self, recorder, page, file):
        self._recorder, self.page, self.file = recorder, page, file

    async def seen(self, text):
        """Wait until the recorder has this text, and so has its script in that document."""
        async with asyncio.timeout(30):
            while text not in repr(self._recorder._recording.page_text):  # noqa: ASYNC110
                await asyncio.sleep(0.02)

    async def replay(self, **variables):
        out = self.file.parent / "out"
        return await asyncio.to_thread(surefoot.run, self.file, vars=variables, out=out)

    async def replay_steps(self, **variables):
        """Whether each step succeeds. The draft's check must load, and is not waited for."""
        load(self.file, variables)
        steps = self.text.rpartition("\nverify:\n")[0]
        self.file.write_text(f"{steps}\nverify: [file: {self.file.name}]\n")
        result = await self.replay(**variables)
        return len(result.steps) == len(self.steps) and all(s.succeeded for s in result.steps)
