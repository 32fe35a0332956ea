import socket
from types import SimpleNamespace

import pytest

from surefoot.core.clock import Deadline, SystemClock
from surefoot.core.scenario import Scenario
from surefoot.runner.state_checks import load_libraries
from surefoot.runner.state_reader import ReadRequest, RunStateReader


async def no_cookies(url):
    return ""


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.fixture
def read(tmp_path):
    async def once(check, seconds=20.0, cookies=None, **settings):
        scenario = Scenario(name="s", steps=(), verify=(check,), folder=tmp_path, **settings)
        app = SimpleNamespace(cookies=cookies or no_cookies)
        await load_libraries(check)
        request = ReadRequest(check, Deadline.after(SystemClock(), seconds))
        return (await RunStateReader(request, scenario, app).read_check()).evidence

    return once
