import asyncio
import signal
import subprocess
import sys
import threading

import pytest

import surefoot
from surefoot.runner.loop_thread import background


def test_importing_the_package_loads_nothing_heavy():
    script = (
        "import surefoot, sys; print({'playwright', 'pydantic', 'anthropic'} & set(sys.modules))"
    )

    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_every_public_name_exists():
    assert [name for name in surefoot.__all__ if not hasattr(surefoot, name)] == []


def test_attach_none_is_no_browser_to_go_on_in(tmp_path):
    with pytest.raises(surefoot.InputError, match="url"):
        surefoot.run({"steps": [], "verify": [lambda: True]}, attach=None, out=tmp_path)


def test_a_caller_that_gives_up_takes_its_work_with_it():
    """As pytest-timeout does, or a handler of SIGTERM."""
    caller, ended = threading.get_ident(), threading.Event()

    async def work():
        try:
            await asyncio.sleep(0.05)
            signal.pthread_kill(caller, signal.SIGUSR1)
            await asyncio.sleep(60)
        finally:
            ended.set()

    earlier = signal.signal(signal.SIGUSR1, lambda *_: sys.exit(1))
    try:
        with pytest.raises(SystemExit):
            background().call(work())
    finally:
        signal.signal(signal.SIGUSR1, earlier)
    assert ended.is_set()
