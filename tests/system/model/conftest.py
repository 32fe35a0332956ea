import itertools
import json

import pytest

import surefoot
from tests.support.messages_api import MessagesApi, serving_messages
from tests.support.site import Site


@pytest.fixture
def api(monkeypatch, request):
    """The Messages server, or the kind that a test asks for."""
    monkeypatch.delenv("SUREFOOT_MODEL", raising=False)
    with serving_messages(monkeypatch, getattr(request, "param", MessagesApi)) as served:
        yield served


@pytest.fixture
def no_key(monkeypatch, tmp_path):
    """Call it to take every source of credentials away."""

    def remove():
        for name in ("API_KEY", "AUTH_TOKEN", "PROFILE", "FEDERATION_RULE_ID"):
            monkeypatch.delenv(f"ANTHROPIC_{name}", raising=False)
        monkeypatch.setenv("ANTHROPIC_CONFIG_DIR", str(tmp_path / "no-profiles"))

    return remove


@pytest.fixture
def elsewhere():
    """A second origin. It records every request under /api/."""
    served = Site()
    yield served
    served.close()


@pytest.fixture
def do(drive, api):
    """One goal, which is reached when "Saved" shows."""

    def run(stored=None, *, goal="Save it", expect=None, within=1, settings=None, **keys):
        step = {"do": goal, "expect": expect or {"visible": "Saved"}, "within": within}
        return drive([step], stored, settings=settings, **{"within": 2, **keys})

    return run


@pytest.fixture
def from_file(site, tmp_path):
    """Run steps, given as YAML text, from a scenario file that stays between runs."""
    numbers = itertools.count(1)

    def run(steps, stored, head="", **settings):
        check = json.dumps({**site.stored(**stored), "within": 0.5})
        path = tmp_path / "task.yaml"
        path.write_text(f"url: {site.url}/\nwithin: 2s\n{head}steps:\n{steps}verify: [{check}]\n")
        site.state.clear()
        return surefoot.run(path, out=tmp_path / f"run-{next(numbers)}", **settings)

    return run
