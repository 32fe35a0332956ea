import base64
import html
import json
from urllib.parse import quote, quote_plus

import pytest

from surefoot.core.results import Result, StepResult
from surefoot.core.secrets import Secrets
from surefoot.core.text import excerpt

VALUE = 'p@ss "wörd"/<9>\\'
SECRETS = Secrets({"PASSWORD": VALUE})
HIDDEN = "[secret PASSWORD]"


@pytest.mark.parametrize(
    "spell",
    [
        *(str, str.upper, quote, quote_plus, html.escape),
        lambda value: quote(quote(value)),
        lambda value: json.dumps(value)[1:-1],
        lambda value: repr(value)[1:-1],
        lambda value: value.encode().hex(),
    ],
)
def test_a_secret_is_found_however_it_is_escaped(spell):
    assert SECRETS.redact(f"a {spell(VALUE)} z") == f"a {HIDDEN} z"


@pytest.mark.parametrize("user", ["a:", "ab:", "abc:"])
def test_a_secret_is_found_inside_longer_base64(user):
    assert HIDDEN in SECRETS.redact(base64.b64encode(f"{user}{VALUE}".encode()).decode())


def test_a_secret_that_a_message_cut_short_is_still_found():
    assert SECRETS.redact(excerpt(f"saw {VALUE}", 14)) == f"saw {HIDDEN}…"


@pytest.mark.parametrize("spell", [str, quote, json.dumps])
def test_no_cut_shows_a_part_of_an_escaped_secret(spell):
    value = 'kqz"wxj\\vyq ößhm/zzk'
    secrets, text = Secrets({"P": value}), spell(value)
    for length in range(12, len(text)):
        assert "wx" not in secrets.redact(excerpt(text, length)), length


def test_a_long_secret_that_was_cut_late_is_still_found():
    token = "".join(f"t{number}" for number in range(200))
    assert Secrets({"T": token}).redact(excerpt(f"saw {token}", 300)) == "saw [secret T]…"


@pytest.mark.parametrize("value", ["two  spaces", "line one\r\n  line two", "token-123\n", " pad "])
def test_a_secret_is_found_after_a_message_has_tidied_its_spacing(value):
    assert Secrets({"P": value}).redact(excerpt(f"bad {value}") + ".") == "bad [secret P]."


def test_a_secret_that_holds_another_leaves_no_tail():
    secrets = Secrets({"SHORT": "abc123", "LONG": "abc123xyz"})
    assert secrets.redact("abc123xyz, abc123.") == "[secret LONG], [secret SHORT]."


def test_redacting_twice_changes_nothing_even_if_the_secret_is_in_the_placeholder():
    secrets = Secrets({"PASSWORD": "secret"})
    assert secrets.redact(secrets.redact("my secret")) == f"my {HIDDEN}"


def test_an_empty_secret_hides_nothing():
    assert Secrets({"EMPTY": ""}).redact("text") == "text"


def test_a_record_is_redacted_at_every_depth_but_keeps_its_verdict():
    step = StepResult(number=1, action="type passed", status="done")
    result = Secrets({"P": "passed"}).redact_record(
        Result(name="n", verdict="passed", steps=(step,))
    )
    assert (result.verdict, result.steps[0].action) == ("passed", "type [secret P]")


def test_repr_shows_only_the_names():
    assert repr(SECRETS) == "Secrets(['PASSWORD'])"


@pytest.mark.parametrize("shown", ["4000 0566 5566 5556", "4000-0566-5566", "4000%200566%205566"])
def test_a_number_is_found_however_it_is_grouped(shown):
    assert Secrets({"CARD": "4000056655665556"}).redact(f'"{shown}"') == '"[secret CARD]"'


def test_what_a_field_made_of_a_secret_is_found_and_its_own_words_are_not():
    secrets = Secrets({"KEY": "kqzwxjvy"})
    for form in ("Licence KQZW-XJVY", "KQ", "____-____"):
        secrets.add_form("KEY", form)
    hidden = secrets.redact('"Licence" holds Licence KQZW-XJVY, "KQ" or "____-____" in KQL')
    assert hidden == '"Licence" holds [secret KEY], "[secret KEY]" or "____-____" in KQL'
