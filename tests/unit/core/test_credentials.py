import base64
from urllib.parse import quote

import pytest

from surefoot.core.credentials import Credentials
from surefoot.core.secrets import Secrets

COOKIE, TOKEN, TYPED = "s:Zk9/x+Qw==.long", "tok/en+value", 'corr"ect horse&7'


@pytest.fixture(scope="module")
def known():
    credentials = Credentials(Secrets({"KEY": "declared-key"}))
    credentials.add_cookie("sid", quote(COOKIE, safe=""))
    credentials.add_cookie("theme", "dark")
    credentials.add_headers({"authorization": f"Bearer {TOKEN}", "accept": "application/json"})
    credentials.add_password(TYPED)
    return credentials


@pytest.mark.parametrize("value", [COOKIE, TOKEN, TYPED, "declared-key"])
def test_a_known_value_is_hidden_in_its_encodings(known, value):
    for form in (value, quote(value, safe=""), value.replace("/", "\\/").replace('"', '\\"')):
        assert known.hide(f"a {form} b", 200).split("[")[0] == "a "
        assert known.hide(f"a {form} b", 200).split("]")[-1] == " b"


@pytest.mark.parametrize("before", ["", "x", "xy"])
@pytest.mark.parametrize("value", [TOKEN, TYPED])
def test_a_known_value_is_hidden_inside_base64(known, value, before):
    assert "[" in known.hide(base64.b64encode(f"{before}{value}!".encode()).decode(), 200)


def test_a_cut_leaves_no_part_of_a_value(known):
    assert known.hide(f"0123456789{TOKEN} and more", 19) == "0123456789[hidden]…"
    assert known.hide(f"0123456789{TYPED}", 20) == "0123456789[secret password 1]…"


@pytest.mark.parametrize(
    ("text", "stored"),
    [
        ('{"name":"ann","newPassword":"a b"}', '{"name":"ann","newPassword":"[hidden]"}'),
        ("user%5Bpassword%5D=abc&n=1", "user%5Bpassword%5D=[hidden]&n=1"),
        ("http://ann:pw@app/cb?code=abc&page=2", "http://[hidden]@app/cb?code=[hidden]&page=2"),
        ('name="csrf_token"\r\n\r\nabc\r\n--', 'name="csrf_token"\r\n\r\n[hidden]\r\n--'),
        ('{"q":"{\\"token\\":\\"abc\\"}"}', '{"q":"{\\"token\\":\\"[hidden]\\"}"}'),
        ('{"token":"declared-key"}', '{"token":"[secret KEY]"}'),
    ],
)
def test_what_is_sent_under_the_name_of_a_credential_is_hidden(known, text, stored):
    assert known.hide(text, 200, sent=True) == stored


def test_an_answer_loses_its_tokens_and_keeps_its_explanation(known):
    explained = '{"password": "is too short", "token": "expired", "mode": "dark", "code": "E1042"}'
    issued = '{"access_token": "9f8e7d6c", "id": "eyJhbGciOiJub25lIn0.e30.c2ln"} theme=dark'

    assert known.hide(explained, 200) == explained
    assert known.hide(issued, 200) == '{"access_token": "[hidden]", "id": "[hidden]"} [hidden]'
