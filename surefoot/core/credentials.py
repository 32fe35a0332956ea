"""Hiding credentials that no scenario declared: cookies, tokens and typed passwords."""

import base64
import html
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from urllib.parse import quote, unquote

from surefoot.core.secrets import Secrets

HIDDEN = "[hidden]"
_SHORTEST_VALUE = 8
"""A shorter cookie, such as "dark", is hidden only after its name."""
_MOST_FORMS = 2000
_NAME = (
    "pass(?:word|wd|code|phrase)|pwd|secret|token|api.?key|authorization|cookie|session"
    "|[cx]srf|credential|signature"
)
_CREDENTIAL_HEADER = re.compile(_NAME, re.IGNORECASE)
_NAMED_VALUE = re.compile(
    rf"""(?:(?:{_NAME})[\w\]%-]{{0,30}}|(?<=[?&\#])(?:key|sig|code))
    (?:\\?["']?\ ?[:=]\ ?|"\r\n\r\n)  # As in JSON, a query or a multipart form.
    (?:"((?:[^"\\]|\\.)*+)|\\?["']([^"'\\]*+)|(?![\[{{])((?:Bearer\ |Basic\ )?[^\s&,;}}"]++))""",
    re.IGNORECASE | re.VERBOSE,
)
_TOKEN_LIKE = re.compile(r"(?:Bearer |Basic )\S+|(?=\S*\d)\S{6,}|\S{20,}")
_JWT_OR_URL_PASSWORD = re.compile(r"\beyJ[\w-]{8,}+\.[\w.…-]*+|(?<=://)[^\s/@:]*+:[^\s/@]*+(?=@)")


class Credentials:
    def __init__(self, secrets: Secrets) -> None:
        self._declared = secrets
        self._passwords: list[str] = []
        self._secrets: Secrets | None = secrets
        self._forms: dict[str, None] = {}

    def add_password(self, typed: str) -> None:
        if typed not in (*self._passwords, *self._declared.values.values()):
            self._passwords.append(typed)
            self._secrets = None  # Its pattern takes a while to build, and a step is running.

    def add_cookie(self, name: str, value: str) -> None:
        if value:
            self._add(value if len(value) >= _SHORTEST_VALUE else f"{name}={value}")

    def add_headers(self, headers: Mapping[str, str]) -> None:
        """Those of a request, with names in lower case."""
        for name, value in headers.items():
            if name == "cookie":
                for pair in value.split("; "):
                    self.add_cookie(*pair.partition("=")[::2])
            elif _CREDENTIAL_HEADER.search(name) and len(value) >= _SHORTEST_VALUE:
                scheme, _, token = value.partition(" ")
                self._add(token if len(token) >= _SHORTEST_VALUE else value)
                if scheme == "Basic":
                    with suppress(ValueError):
                        self.add_password(base64.b64decode(token).decode().partition(":")[2])

    def hide(self, text: str, most: int, *, sent: bool = False) -> str:
        """The text without them, cut after about `most` characters.

        In what the page `sent`, any value under a name such as "token" is hidden. Elsewhere it
        must look like one, since a server says under "password" what is wrong with it.
        """
        for form in sorted(filter(text.__contains__, self._forms), key=len, reverse=True):
            text = text.replace(form, HIDDEN)
        if self._secrets is None:
            typed = {f"password {at}": value for at, value in enumerate(self._passwords, 1)}
            self._secrets = Secrets({**typed, **self._declared.values})
        text = self._secrets.redact(text if len(text) <= most else text[: most - 1] + "…")

        def without_value(found: re.Match[str]) -> str:
            value = found[found.lastindex or 0]
            if (
                not value
                or value.startswith("[secret ")
                or not (sent or _TOKEN_LIKE.fullmatch(value))
            ):
                return found[0]
            return found[0].removesuffix(value) + HIDDEN + "…" * value.endswith("…")

        return _JWT_OR_URL_PASSWORD.sub(HIDDEN, _NAMED_VALUE.sub(without_value, text))

    def _add(self, value: str) -> None:
        if value not in self._forms:
            self._forms.update(dict.fromkeys(filter(None, _forms_of(value))))
            while len(self._forms) > _MOST_FORMS:
                del self._forms[next(iter(self._forms))]


def _forms_of(value: str) -> Iterator[str]:
    """Plain replacement, since a cookie may change with each request and patterns are slow."""
    for plain in (value, unquote(value).strip('"')):
        yield from (plain, quote(plain, safe="", errors="replace"), html.escape(plain))
        yield from (quote(plain, errors="replace"), plain.replace("/", "\\/"))
        yield plain.replace('"', '\\"')
    raw = value.encode(errors="replace")
    for shift in range(3) if len(raw) >= _SHORTEST_VALUE else ():
        end = (shift + len(raw)) * 8 // 6
        yield base64.b64encode(bytes(shift) + raw).decode()[(0, 2, 3)[shift] : end]
