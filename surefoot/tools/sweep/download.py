"""Fetching a file that a sweep needs before it starts."""

import time
from collections.abc import Callable
from contextlib import closing

import httpx2

from surefoot.core.errors import InputError, SetupError
from surefoot.core.scenario import BasicAuth
from surefoot.core.text import excerpt
from surefoot.core.urls import is_loopback, origin_of

_MOST_REDIRECTS = 5


def download(
    url: str, auth: BasicAuth | None, seconds: float, most: int, may_follow: Callable[[str], bool]
) -> bytes:
    """A little over `most` bytes if it has more. `may_follow` is asked about each redirect."""
    shown, until = excerpt(url.partition("?")[0], 200), time.monotonic() + seconds
    login = (auth.user, auth.password) if auth else None
    try:
        with httpx2.Client(timeout=seconds, trust_env=not is_loopback(httpx2.URL(url).host)) as web:
            request = web.build_request("GET", url)
            for _ in range(_MOST_REDIRECTS):
                is_same = origin_of(str(request.url)) == origin_of(url)
                with closing(
                    web.send(request, auth=login if is_same else None, stream=True)
                ) as got:
                    if got.status_code == 200:
                        return _body(got, until, most)
                    if not (got.next_request and may_follow(str(got.next_request.url))):
                        break
                    request = got.next_request
    except httpx2.InvalidURL as error:
        raise InputError(f'"{shown}" is not a URL: {error}') from None
    except httpx2.HTTPError as error:
        raise SetupError(f"{shown} could not be read: {excerpt(str(error))}.") from None
    raise InputError(f"{shown} answered {got.status_code}, and gave no file.")


def _body(reply: httpx2.Response, until: float, most: int) -> bytes:
    body = bytearray()
    for chunk in reply.iter_bytes():
        body += chunk
        if len(body) > most:
            break
        if time.monotonic() > until:
            raise httpx2.ReadTimeout("it took too long")
    return bytes(body)
