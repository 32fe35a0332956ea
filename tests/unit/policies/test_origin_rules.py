import pytest

from surefoot.policies.origins import Origins


@pytest.mark.parametrize(
    ("url", "allowed"),
    [
        ("HTTPS://App.example:443/a?b", True),
        ("blob:https://app.example/1", True),
        ("file:///site/sub/b.html", True),
        ("http://app.example/", False),
        ("https://app.example:8443/", False),
        ("https://app.example.evil.example/", False),
        ("https://app.example@evil.example/", False),
        ("https://evil.example\\@app.example/", False),
        ("https://app.example:port/", False),
        ("file:///site/%2e%2e/private", False),
        ("file:///site-two/a.html", False),
        ("javascript:alert(1)", False),
    ],
)
def test_an_origin_is_its_scheme_host_and_port(url, allowed):
    assert Origins(["https://app.example/start", "file:///site/a.html"]).allows(url) is allowed
