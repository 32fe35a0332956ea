import pytest

from surefoot.core.errors import InputError
from surefoot.scenarios.routes import load_routes
from surefoot.scenarios.storage_state import load_storage_state

URL = "http://localhost:3000/shop/"
FILE = """\
- /
- cart
- {path: /account, status: 307}
- path: http://localhost:3000/orders?page=2
  expect_text: 007
  require: ["#list", nav]
"""


def load(tmp_path, content, name="routes.yaml"):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return load_routes(tmp_path / name, URL)


@pytest.mark.parametrize(
    "content", [FILE, FILE.replace("\n", "\r\n\r\n").encode("utf-8-sig"), FILE.encode("utf-16")]
)
def test_routes_are_read_as_typed_however_the_file_was_saved(tmp_path, content):
    routes = load(tmp_path, content)

    assert [route.path for route in routes] == ["/", "/shop/cart", "/account", "/orders?page=2"]
    assert (routes[2].status, routes[3].expect_text) == (307, ("007",))
    assert routes[3].require == ("#list", "nav")


def test_json_is_read_and_an_exact_repeat_counts_once(tmp_path):
    routes = load(tmp_path, '["/a", {"path": "/a", "status": null}]', "routes.json")

    assert [(route.path, route.status) for route in routes] == [("/a", None)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", r":1: expected a list"),
        ("[]", r"but found 0"),
        ("/a\n/b\n", r"Write one a line"),
        ("- /\n- path: /a\n  expect_txt: Hi", r':3: route 2: unknown key .* "expect_text"'),
        ("- status: 200", r'"path" is required'),
        ("- {path: /a, status: moved}", r"must be an HTTP status"),
        ("- path: /a\n  require: #main", r":2: .* unquoted #"),
        ("- path: /a\n  require: [data-id=3]", r":2: .* in quotes"),
        ("- path: /a\n  expect_text: ''", r"is empty"),
        ("- //elsewhere.example/a", r"is not on http://localhost:3000"),
        ("- /a\n- {path: /a, status: 404}", r":2: route 2: /a is listed at .*:1 too"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        load(tmp_path, content)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("{\n oops", ":2: this is not valid JSON"),
        ("[]", "a mapping with the lists"),
        ('{"cookies": [{"name": "a", "value": "hunter22"}]}', 'cookie 1 needs a "domain"'),
    ],
)
def test_a_bad_signed_in_state_is_refused_without_quoting_it(tmp_path, content, cause):
    (tmp_path / "state.json").write_text(content)

    with pytest.raises(InputError, match=cause) as refusal:
        load_storage_state(tmp_path / "state.json")

    assert "hunter22" not in str(refusal.value)
