import pytest

from surefoot.core.errors import InputError
from surefoot.runner.sweep.crawl import sweep as blocking_sweep
from surefoot.runner.sweep.options import SweepOptions


@pytest.mark.parametrize(
    ("url", "options", "cause"),
    [
        ("ftp://localhost", {}, "needs http"),
        ("http://", {}, "a host"),
        ("http://local host/", {}, "a host"),
        (
            "http://ann:hunter22@localhost:port",
            {},
            '"http://localhost:port" is not a URL: its port',
        ),
        ("http://localhost", {"viewports": ["wide"]}, "WIDTHxHEIGHT"),
        ("http://localhost", {"max_routes": 0}, "--max-routes is 0"),
        ("http://localhost", {"diff_threshold": float("nan")}, "from 0 to 1"),
        ("http://localhost", {"diff_mode": "fuzzy"}, "full or 64x64"),
        ("http://localhost", {"update_baseline": True}, "needs --baseline"),
        ("http://localhost", {"baseline": f"{__file__}/looks"}, "test_sweep_options.py is a file"),
        ("http://localhost", {"allow": ["*"]}, "hide every fault"),
        ("http://localhost", {"exclude": ["/"]}, "no route"),
        ("http://localhost", {"sign_in_from": "absent.json"}, "no such file"),
    ],
)
def test_bad_options_are_refused_with_their_cause(url, options, cause):
    with pytest.raises(InputError, match=cause):
        blocking_sweep(url, SweepOptions(**options))
