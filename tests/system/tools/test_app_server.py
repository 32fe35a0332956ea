import pickle
import socket
import subprocess
import sys
import time

import pytest

from surefoot.core.errors import SetupError
from surefoot.scenarios.loader import load
from surefoot.tools.app_server import serving

# The listener is a child that ignores SIGTERM, as behind a careless launcher.
SERVER = """
import os, signal, socket, sys, time
open("starts", "a").write("x")
if os.fork():
    time.sleep(600)
signal.signal(signal.SIGTERM, signal.SIG_IGN)
time.sleep(0.2)
listener = socket.create_server(("127.0.0.1", int(sys.argv[1])))
while True:
    listener.accept()
"""


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@pytest.fixture
def scenario(port, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def served_by(code, **options):
        serve = {"command": [sys.executable, "-c", code, port], **options}
        data = {"url": f"localhost:{port}", "serve": serve, "secrets": ["PW"]}
        return load({**data, "steps": [], "verify": [{"http": "/"}]}, {"PW": "hunter2"})

    return served_by


def is_open(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


async def test_one_server_is_shared_and_stopped_with_its_children(scenario, port, tmp_path):
    async def fail_inside():
        async with serving([scenario(SERVER), scenario(SERVER, within=90)]):
            assert is_open(port)
            raise KeyError

    with pytest.raises(KeyError):
        await fail_inside()
    assert not is_open(port)
    assert (tmp_path / "starts").read_text() == "x"


OWNER = """
import asyncio, pickle, sys
from surefoot.tools.app_server import serving

async def main():
    async with serving([pickle.load(sys.stdin.buffer)]):
        print("up", flush=True)
        await asyncio.sleep(600)

asyncio.run(main())
"""


def test_a_server_ends_with_a_surefoot_that_was_killed(scenario, port):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", OWNER], **pipes) as owner:
        owner.stdin.write(pickle.dumps(scenario(SERVER)))
        owner.stdin.close()
        assert owner.stdout.readline() == b"up\n"
        owner.kill()
    for _ in range(300):
        if not is_open(port):
            break
        time.sleep(0.05)
    assert not is_open(port)


@pytest.mark.parametrize(
    ("code", "within", "cause"),
    [
        ("exit('bad hunter2')", 60, r"exited with 1 .* printed:\n  bad \[secret PW\]$"),
        ("import time; time.sleep(600)", 0.2, r"did not open port \d+ within 200ms"),
    ],
)
async def test_a_server_that_does_not_come_up_says_why(scenario, code, within, cause):
    with pytest.raises(SetupError, match=cause):
        await serving([scenario(code, within=within)]).__aenter__()


async def test_a_program_already_on_the_port_is_used_only_when_asked(scenario, port, tmp_path):
    with socket.create_server(("127.0.0.1", port)):
        with pytest.raises(SetupError, match="is in use"):
            await serving([scenario(SERVER)]).__aenter__()
        async with serving([scenario(SERVER, reuse=True)]):
            pass
        assert is_open(port)
    assert not (tmp_path / "starts").exists()
