"""Loading setup, teardown, mocks and the browser's settings."""

import pickle

import pytest

from surefoot.core.errors import InputError
from surefoot.core.geometry import Size
from surefoot.scenarios.loader import load
from surefoot.scenarios.normal_form import scenario_data

REST = "url: http://app.test/\nsteps: []\nverify: [http: /a]\n"


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("mocks: [{request: /a}]", "does nothing"),
        ("mocks: [{request: /a, abort: true, status: 500}]", "aborted has no reply"),
        ("mocks: [{request: /a, json: 1, body: a}]", "not both"),
        ("mocks: [{request: /a, status: 99}]", "from 200 to 599"),
        ("mocks: [{request: /a, status: 500, times: 0}]", "from 1 to"),
        ("mocks: [{request: /a, json: .nan}]", "NaN"),
        ("mocks: [{status: 500}]", "required"),
        ("setup: [{request: /a}]", "a method and a URL"),
        ("setup: [{request: 'GET ftp://a/'}]", "starts with http"),
        ("setup: [{request: 'DELETE /a/#1'}]", "%23"),
        ("setup: [{request: POST /a, json: 1, form: {a: b}}]", "only one of"),
        ("setup: [{request: 'GET /${a}', read: {a: id}}]", "used before"),
        ("setup: [{request: GET /a, read: {a: {header: a, cookie: b}}}]", "one of json"),
        ("teardown: [ls]", "a command is a list"),
        ("teardown: [{request: 'DELETE /${nobody}'}]", "not set"),
        ("device: Pixl 7", 'Did you mean "Pixel 7"'),
        ("locale: de_DE", "language tag"),
        ("timezone: Asia/Tokio", 'Did you mean "Asia/Tokyo"'),
        ("color_scheme: black", "light or dark"),
        ("clock: tomorrow", "expected a time"),
        ("permissions: [everything]", "clipboard-read"),
        ("geolocation: {latitude: 91, longitude: 0}", "from -90 to 90"),
        ("headers: {Host: a}", "only the browser"),
        ("proxy: ftp://proxy.test", "a proxy's address"),
    ],
)
def test_a_bad_value_is_refused_with_its_line(files, keys, cause):
    with pytest.raises(InputError, match=r"s\.yaml:4: ") as refusal:
        load(files.write("s.yaml", REST + keys))
    assert cause in str(refusal.value)


def test_a_scenario_beats_its_project_and_a_key_its_device(files):
    project = 'viewport = "900x900"\ntimezone = "Asia/Tokyo"\nheaders = {A = "1", B = "1"}'
    files.write("pyproject.toml", f"[tool.surefoot]\n{project}")

    loaded = load(files.write("s.yaml", f"{REST}device: pixel 7\nscale: 1\nheaders: {{B: 2}}"))

    assert (loaded.viewport.width, loaded.scale, loaded.headers) == (412, 1, {"A": "1", "B": "2"})
    assert loaded.browser_settings.timezone == "Asia/Tokyo"
    assert load(files.write("s.yaml", REST)).viewport == Size(900, 900)


def test_the_keys_survive_the_normal_form_and_the_way_to_a_worker(files):
    keys = """
device: Pixel 7
timezone: Asia/Tokyo
clock: 2031-03-14 09:00
geolocation: {latitude: 0, longitude: 1.5}
proxy: {server: "proxy.test:3128", user: ann, bypass: [.own.test]}
headers: {X-User: "${user}"}
mocks: [{request: "GET /users/${user}", json: null, times: 2}, {request: /chat/*, abort: true}]
setup: [{request: POST /users, form: {a: [1, 2]}, status: 302, read: {user: {header: Id}}}]
teardown: [[./forget, "${user}"], {request: "DELETE /users/${user}"}]
"""
    loaded = load(files.write("s.yaml", REST + keys))
    data = scenario_data(loaded)

    assert data["clock"] == "2031-03-14T09:00:00+09:00"
    assert data["mocks"][0] == {
        "request": "GET /users/${user}",
        "json": None,
        "status": 200,
        "times": 2,
    }
    assert scenario_data(load(data)) == data == scenario_data(pickle.loads(pickle.dumps(loaded)))


def test_blocks_users_and_the_history_are_written_back_as_they_load():
    inner = {"if": {"gone": "B"}, "steps": [{"tab": "C"}, {"go": "back", "if": {"visible": "D"}}]}
    steps = [{"if": {"visible": "A"}, "steps": [{"user": "bo"}, inner]}, {"go": "reload"}]

    scenario = load({"url": "http://a.test/", "steps": steps, "verify": [{"http": "/"}]})

    assert scenario_data(scenario)["steps"] == steps
    assert [len(step.only_if) for step in scenario.steps] == [1, 2, 3, 0]
