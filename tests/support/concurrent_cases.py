"""`@pytest.mark.concurrent`: the cases of a test that mostly waits are run side by side.

The first case to start runs all that were selected, and each then reports its own outcome.
Besides its parameters, such a test can take only `site` and `drive`.
"""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.support.site import Site, driver_for

_AT_ONCE = 3
_OUTCOME = pytest.StashKey[Future]()


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    if not pyfuncitem.get_closest_marker("concurrent"):
        return None
    if _OUTCOME not in pyfuncitem.stash:
        folder, function = pyfuncitem.funcargs["tmp_path"], pyfuncitem.function
        cases = [it for it in pyfuncitem.session.items if getattr(it, "function", None) is function]
        with ThreadPoolExecutor(_AT_ONCE) as pool:
            for number, case in enumerate(cases):
                case.stash[_OUTCOME] = pool.submit(_run, case, folder / f"case-{number}")
    pyfuncitem.stash[_OUTCOME].result()
    return True


def _run(case, folder):
    with closing(Site()) as site:
        case.function(site=site, drive=driver_for(site, folder), **case.callspec.params)
