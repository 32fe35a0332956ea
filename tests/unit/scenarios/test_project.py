import pytest

from surefoot.core.geometry import Size
from surefoot.core.scenario import AppServer
from surefoot.scenarios.loader import load
from surefoot.scenarios.project import RunDefaults, run_defaults

PROJECT = """\
[project]
name = "shop"

[tool.surefoot]
viewport = "800x600"
within = "9s"
popups = ["Later"]
ignore-requests = ["*/stats"]
secrets = ["PW"]
serve = { command = ["./app", "${PORT}"], port = "${PORT}" }
out = "build/traces"
workers = 4

[tool.surefoot.vars]
PORT = 8123
SHOP = "http://localhost:${PORT}"
PW = "project-pw"
"""


@pytest.fixture
def scenario(files):
    files.write("pyproject.toml", PROJECT)
    files.write("e2e/pyproject.toml", "[broken")
    text = "url: ${SHOP}/\nsteps: [click: A]\nverify: [file: f]\n"
    return lambda head="", **vars: load(files.write("e2e/s.yaml", text + head), vars)


def test_a_scenario_takes_its_projects_defaults(files, scenario):
    plain = scenario()
    assert (plain.url, plain.viewport) == ("http://localhost:8123/", Size(800, 600))
    assert (plain.steps[0].within, plain.verify[0].within) == (9, 9)
    assert (plain.ignore_requests, plain.secrets.values) == (("*/stats",), {"PW": "project-pw"})
    assert plain.serve == AppServer(("./app", "8123"), files.folder, 8123)
    assert run_defaults(files.folder / "e2e") == RunDefaults(
        files.folder / "build/traces", workers=4
    )


def test_a_scenario_overrides_values_and_adds_to_lists(scenario):
    own = scenario("viewport: 10x20\nwithin: 0\npopups: [Skip]\nvars: {SHOP: '${SHOP}/x'}")
    assert (own.viewport, own.steps[0].within, own.popups) == (Size(10, 20), 0, ("Skip", "Later"))
    assert own.url == "http://localhost:8123/x/"


def test_a_scenario_aimed_elsewhere_does_not_start_the_projects_server(scenario, monkeypatch):
    assert scenario(PORT="9").serve.port == 9
    monkeypatch.setenv("SHOP", "https://staging.test")
    assert (scenario().url, scenario().serve) == ("https://staging.test/", None)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("wokers = 2", 'unknown key "wokers". Did you mean "workers"?'),
        ("workers = 0", "workers: expected a whole number"),
        ('serve = ["app"]', "serve: say which port"),
        ("workers = = 2", "this is not TOML"),
    ],
)
def test_a_broken_table_is_refused_with_its_line(files, line, cause):
    files.write("pyproject.toml", f"workers = 1\n[tool.surefoot]\nwithin = 3\n{line}\n")
    assert f"pyproject.toml:4: {cause}" in files.refusal()
