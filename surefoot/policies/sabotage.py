"""Which of a run's writes are worth sabotaging, and what the page gets in their place."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from surefoot.core.interception import Fulfill, PageRequest, cors_headers
from surefoot.core.urls import path_pattern

_SIGN_IN = re.compile(r"(?:^|/)(?:log[-_]?in|sign[-_]?in)(?:\.\w+)?/?$", re.IGNORECASE)
_TOKEN = re.compile(r"[\w.~+/=-]{16,}")
_FIELD = re.compile(rb'(?:^|&)([\w%.\[\]-]+)=|; name="([^"]*)"|"([\w.-]+)"\s*:')
_STAMP = re.compile(rb"[\d.]{9,}")
_FILE_PART = re.compile(rb'; filename="[^"]')


@dataclass(slots=True)
class SeenWrite:
    request: PageRequest
    step: int | None
    """That of the last input before it. None if the page sent it before any."""
    occurrence: int
    """How many like it came before."""
    follows_password: bool = False
    """It is from the first step to write since one password, and no more, was typed."""
    reply: Fulfill | None = None

    @property
    def kind(self) -> tuple[str, str]:
        return kind_of(self.request)

    def __str__(self) -> str:
        return f"{self.request.method} {urlsplit(self.request.url).path or '/'}"


def kind_of(request: PageRequest) -> tuple[str, str]:
    """The same in another run, where ids differ."""
    return request.method, path_pattern(request.url)


def repeats(request: PageRequest, step: int | None, earlier: SeenWrite) -> bool:
    """Whether it is that write once more, as when an app tries again. Time stamps may differ."""
    first = earlier.request
    is_same = (request.method, request.url) == (first.method, first.url) and (
        _STAMP.sub(b"", request.body) == _STAMP.sub(b"", first.body)
    )
    return is_same and (step == earlier.step or (request.method == "PUT" and bool(earlier.step)))


def why_left_alone(
    write: SeenWrite, later: Sequence[SeenWrite], authorizations: Sequence[str]
) -> str | None:
    """`authorizations` are the headers of that name which the run sent."""
    status = write.reply.status if write.reply else None
    if write.step is None:
        return "the page sent it by itself, before any input"
    if _signs_in(write, authorizations):
        return "it signs in"
    if status and status >= 400:
        return f"the server refused it anyway, with {status}"
    if any(_replaces(it, write) for it in later):
        return "a later PUT of the same fields replaced it"
    if write.request.navigation and status == 200 and any(_corrects(it, write) for it in later):
        return "the server sent the form back, and took it only later"
    return "the server only passed it on" if status in (307, 308) else None


def _corrects(later: SeenWrite, write: SeenWrite) -> bool:
    is_redirected = later.reply is not None and later.reply.status in (302, 303)
    return is_redirected and later.request.url == write.request.url and _same_fields(later, write)


def _replaces(later: SeenWrite, write: SeenWrite) -> bool:
    is_put = later.request.method == write.request.method == "PUT"
    return is_put and later.request.url == write.request.url and _same_fields(later, write)


def _same_fields(one: SeenWrite, other: SeenWrite) -> bool:
    """A page that asks for a confirmation gets other fields the second time."""
    first, second = (set(_FIELD.findall(it.request.body)) for it in (one, other))
    return first == second


def can_be_doubled(write: SeenWrite) -> bool:
    """The browser does not hand over the files of a form."""
    return not _FILE_PART.search(write.request.body)


def _signs_in(write: SeenWrite, authorizations: Sequence[str]) -> bool:
    if _SIGN_IN.search(urlsplit(write.request.url).path):
        return True
    if not (write.follows_password and write.reply):
        return False
    body = write.reply.body.decode(errors="replace")
    tokens = (token for header in authorizations for token in _TOKEN.findall(header))
    return "set-cookie" in write.reply.headers or any(token in body for token in tokens)


def reply_if_lost(write: SeenWrite, request: PageRequest, run_ids: tuple[str, str]) -> Fulfill:
    """The recorded reply, with the first run's id replaced by this one's.

    A cookie that the browser has already is not set, since it may be the first run's session.
    """
    if write.reply is None:
        return Fulfill(204, cors_headers(request))
    headers = {name: value.replace(*run_ids) for name, value in write.reply.headers.items()}
    own = {pair.partition("=")[0].strip() for pair in request.headers.get("cookie", "").split(";")}
    cookies = headers.pop("set-cookie", "").splitlines()
    if new := [cookie for cookie in cookies if cookie.partition("=")[0] not in own]:
        headers["set-cookie"] = "\n".join(new)
    body = write.reply.body.replace(run_ids[0].encode(), run_ids[1].encode())
    return replace(write.reply, headers=headers, body=body)


def reply_if_refused(request: PageRequest) -> Fulfill:
    headers = {"content-type": "text/plain", **cors_headers(request)}
    return Fulfill(500, headers, b"Internal Server Error")
