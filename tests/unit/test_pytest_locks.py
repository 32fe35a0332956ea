import sys
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack

from surefoot.pytest_plugin.locks import Locks


def test_one_caller_makes_the_text_whatever_the_platform_is_called(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    locks, both_inside = Locks(tmp_path), threading.Barrier(2, timeout=0.2)

    def make():
        try:
            return str(both_inside.wait())
        except threading.BrokenBarrierError:
            return "alone"

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(lambda _: locks.once("key", make), range(2))) == ["alone", "alone"]


def test_an_owner_waits_for_the_last_user_and_keeps_no_new_one_out(tmp_path):
    locks = Locks(tmp_path)

    def stop():
        with locks.unshared("server"):
            pass

    with ThreadPoolExecutor(2) as pool:
        with ExitStack() as users:
            users.enter_context(locks.shared("server"))
            stopping = pool.submit(stop)
            assert not wait([stopping], timeout=0.1).done
            # An async test takes its share in another thread than the one that gives it up.
            pool.submit(users.enter_context, locks.shared("server")).result(timeout=10)
        stopping.result(timeout=10)
