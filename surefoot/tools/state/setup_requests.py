"""Sending the requests of `setup` and `teardown`. Each is sent once."""

import asyncio
import json
import time
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import urlencode

import httpx2

from surefoot.core.clock import spell_duration
from surefoot.core.credentials import Credentials
from surefoot.core.errors import SetupError
from surefoot.core.evidence import HttpReply, Unreadable
from surefoot.core.numbers import written_number
from surefoot.core.scenario import Scenario
from surefoot.core.setup import ReplyPart, SetupRequest
from surefoot.core.urls import is_loopback
from surefoot.tools.state.http import exchange, headers_for


class SetupClient:
    """It has cookies of its own, so that signing in here does not sign the page in."""

    def __init__(self) -> None:
        self._jar = httpx2.Cookies()

    async def send(self, wanted: SetupRequest, scenario: Scenario, cookie: str) -> dict[str, str]:
        """The values that it reads. Replies' cookies replace those of `cookie`.

        Raises SetupError, whose text goes on from the request's name.
        """
        try:
            url = httpx2.URL(wanted.url)
            if url.fragment or url.scheme not in ("http", "https"):
                raise SetupError("was not sent: its URL has a #, or is no web URL")
            kind, body = _content(wanted)
            cookie = "; ".join(map("=".join, self._cookies(url, cookie).items()))
            headers = headers_for(wanted.url, {**kind, **wanted.headers}, scenario, cookie)
            request = httpx2.Request(wanted.method, url, headers=headers, content=body)
            async with asyncio.timeout(wanted.within):
                answer = await exchange(request, scenario, body=True)
        except TimeoutError:
            raise SetupError(f"had no answer within {spell_duration(wanted.within)}") from None
        except (httpx2.InvalidURL, ValueError):
            raise SetupError("was not sent: a variable made its URL or a header invalid") from None
        if isinstance(answer, Unreadable):
            raise SetupError(f"failed: {answer.cause}")
        reply, got = answer
        set_cookies = [pair for pair in got.multi_items() if pair[0] == "set-cookie"]
        self._jar.extract_cookies(
            httpx2.Response(200, headers=set_cookies, request=_as_the_jar_sees(url))
        )
        if reply.status not in (wanted.status or range(200, 300)):
            raise SetupError(_refusal(wanted, reply, got, headers, scenario))
        named = {"header": got, "cookie": self._cookies(url, cookie)}
        return {name: _value(part, reply, named) for name, part in wanted.read.items()}

    def _cookies(self, url: httpx2.URL, given: str) -> dict[str, str]:
        self._jar.set_cookie_header(request := _as_the_jar_sees(url))
        pairs = f"{given}; {request.headers.get('Cookie', '')}".split("; ")
        return dict(pair.partition("=")[::2] for pair in pairs if pair)


def cookie_header(cookies: Sequence[Mapping[str, Any]], address: str) -> str:
    """Those of a saved sign-in that a browser would send there."""
    url = _as_the_jar_sees(httpx2.URL(address)).url

    def fits(cookie: Mapping[str, Any]) -> bool:
        domain = cookie.get("domain") or httpx2.URL(cookie["url"]).host
        expires = cookie.get("expires")
        return (
            (f".{url.host}".endswith(domain) if domain.startswith(".") else url.host == domain)
            and f"{url.path}/".startswith(cookie.get("path", "/").rstrip("/") + "/")
            and (url.scheme == "https" or not cookie.get("secure"))
            and not (isinstance(expires, int | float) and 0 < expires < time.time())
        )

    return "; ".join(f"{it['name']}={it['value']}" for it in cookies if fits(it))


def _as_the_jar_sees(url: httpx2.URL) -> httpx2.Request:
    """To a browser this machine is as safe as https."""
    return httpx2.Request("GET", url.copy_with(scheme="https") if is_loopback(url.host) else url)


def _content(wanted: SetupRequest) -> tuple[dict[str, str], bytes]:
    if wanted.json:
        kind, text = "application/json", json.dumps(wanted.json[0], ensure_ascii=False)
    elif wanted.form is not None:
        kind, text = "application/x-www-form-urlencoded", urlencode(wanted.form, doseq=True)
    else:
        kind, text = "text/plain; charset=utf-8", wanted.body
    return {"Content-Type": kind} if text else {}, text.encode()


def _refusal(
    wanted: SetupRequest,
    reply: HttpReply,
    got: httpx2.Headers,
    sent: httpx2.Headers,
    scenario: Scenario,
) -> str:
    credentials = Credentials(scenario.secrets)
    credentials.add_headers(dict(sent))
    if "location" in got:
        to = credentials.hide(got["location"], 200)
        return f"was redirected to {to}. If that is success, add `status: {reply.status}`"
    is_page = "html" in got.get("content-type", "") and reply.body.lstrip().startswith("<")
    said = "" if is_page else " ".join(credentials.hide(reply.body, 300).split())
    instead = f", not {' or '.join(map(str, wanted.status))}" if wanted.status else ""
    return f"was answered {reply.status}{instead}" + (said and f": {said}")


def _value(part: ReplyPart, reply: HttpReply, named: Mapping[str, Mapping[str, str]]) -> str:
    if part.kind != "json":
        if part.name not in named[part.kind]:
            raise SetupError(f'got no {part.kind} "{part.name}"')
        return named[part.kind][part.name]
    try:
        value = json.loads(reply.body, parse_float=written_number)
    except (ValueError, RecursionError):
        raise SetupError(f'got a reply that is not JSON, so it has no "{part.name}"') from None
    is_key = isinstance(value, dict) and part.name in value
    for key in [part.name] if is_key else filter(None, part.name.split(".")):
        items = {str(at): it for at, it in enumerate(value)} if isinstance(value, list) else value
        if not isinstance(items, dict) or items.get(key) is None:
            keys = ", ".join(list(items)[:12])[:200] if isinstance(items, dict) else ""
            there = keys and f". The keys there are {keys}"
            raise SetupError(f'got a reply with no value at "{part.name}"{there}')
        value = items[key]
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
