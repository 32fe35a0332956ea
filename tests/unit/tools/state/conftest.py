import socket

import pytest

from surefoot.core.clock import Deadline, SystemClock
from surefoot.core.scenario import Scenario
from surefoot.tools.state.reader import StateReader


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.fixture
def read(tmp_path):
    async def once(check, seconds=20.0, cookies=None, **settings):
        scenario = Scenario(name="s", steps=(), verify=(check,), folder=tmp_path, **settings)
        reader = StateReader(scenario, cookies)
        await reader.prepare(scenario.verify)
        try:
            return await reader.read(check, Deadline.after(SystemClock(), seconds))
        finally:
            await reader.aclose()

    return once
