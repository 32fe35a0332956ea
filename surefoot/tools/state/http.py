"""One request, for a check or a setup.

It uses a bare transport, which follows no redirect and keeps no cookie. Each read has its own
connection: an idle one would block a single-threaded server that the browser needs.
"""

import base64
import os
import ssl
from collections.abc import Mapping
from functools import cache
from urllib.request import getproxies, proxy_bypass

import anyio
import httpx2

from surefoot.core.browser_settings import ACCEPT_CERTIFICATE, BrowserSettings
from surefoot.core.evidence import MAX_EVIDENCE, HttpReply, Unreadable
from surefoot.core.scenario import Scenario
from surefoot.core.text import decode_text, encoding_of, excerpt
from surefoot.core.urls import is_loopback, origin_of


async def warm_up(url: str) -> None:
    """Load the network code, which is imported on first use. Nothing is sent."""
    await httpx2.AsyncHTTPTransport(verify=_tls(secure=url.lower().startswith("https"))).aclose()
    await anyio.lowlevel.checkpoint()


async def fetch(
    address: str, headers: Mapping[str, str], scenario: Scenario, cookie: str, *, body: bool
) -> HttpReply | Unreadable:
    url = httpx2.URL(address)
    if url.fragment:  # "/orders/#1042" would read the list of orders, which is always there.
        return Unreadable("the server never sees what follows a # in the URL. Write it as %23")
    request = httpx2.Request("GET", url, headers=headers_for(address, headers, scenario, cookie))
    answer = await exchange(request, scenario, body=body)
    return answer if isinstance(answer, Unreadable) else answer[0]


async def exchange(
    request: httpx2.Request, scenario: Scenario, *, body: bool
) -> tuple[HttpReply, httpx2.Headers] | Unreadable:
    url = request.url
    if url.scheme == "http" and url.host.endswith(".localhost"):
        request.url = url.copy_with(host="localhost")  # As browsers do, whatever the resolver says.
    try:
        async with _transport(url, scenario.browser_settings) as transport:
            reply = await transport.handle_async_request(request)
            try:
                read = await _read(reply, whole=body)
                return read if isinstance(read, Unreadable) else (read, reply.headers)
            finally:
                await reply.aclose()
    except (httpx2.HTTPError, ImportError) as error:  # A SOCKS proxy needs a package.
        return Unreadable(f"{origin_of(str(url))} gave no answer: {_cause(error)}")


async def _read(reply: httpx2.Response, *, whole: bool) -> HttpReply | Unreadable:
    body = bytearray()
    if whole:
        async for chunk in reply.aiter_bytes():
            body += chunk
            if len(body) > MAX_EVIDENCE:
                return Unreadable(f"the reply is larger than {MAX_EVIDENCE // 1024**2} MiB")
    return HttpReply(reply.status_code, _text(bytes(body), reply.headers))


def _text(body: bytes, headers: httpx2.Headers) -> str:
    """By the charset that the reply declares. JSON declares UTF-8 by its type."""
    kind = headers.get("Content-Type", "")
    is_json = kind.partition(";")[0].strip().lower().endswith(("/json", "+json"))
    whole = httpx2.Response(200, content=body, default_encoding="utf-8" if is_json else encoding_of)
    whole.headers = httpx2.Headers({"Content-Type": kind}, encoding="utf-8")
    return decode_text(body, whole.encoding).removeprefix("\ufeff")


def headers_for(
    address: str, given: Mapping[str, str], scenario: Scenario, cookie: str
) -> httpx2.Headers:
    headers = httpx2.Headers(
        {
            "Accept": "*/*",
            "Accept-Encoding": "identity",
            "Cache-Control": "no-cache",
            "Pragma": "no-cache",
            "Connection": "close",
            "User-Agent": "Surefoot",
        },
        encoding="utf-8",
    )
    if cookie:
        headers["Cookie"] = cookie
    if (url := httpx2.URL(address)).userinfo:
        headers["Authorization"] = _basic(url.username, url.password)
    elif scenario.auth and scenario.url and origin_of(scenario.url) == origin_of(address):
        headers["Authorization"] = _basic(scenario.auth.user, scenario.auth.password)
    for name, value in {**scenario.headers_for(address), **given}.items():
        headers[name] = value.strip()
    return headers


def _basic(user: str, password: str) -> str:
    return f"Basic {base64.b64encode(f'{user}:{password}'.encode()).decode()}"


def _transport(url: httpx2.URL, settings: BrowserSettings) -> httpx2.AsyncHTTPTransport:
    verify = not settings.ignore_https_errors and _tls(secure=url.scheme == "https")
    if not (own := settings.proxy):
        return httpx2.AsyncHTTPTransport(verify=verify, proxy=_proxy(url))
    proxy = httpx2.Proxy(own.server, auth=(own.user, own.password or "") if own.user else None)
    return httpx2.AsyncHTTPTransport(verify=verify, proxy=proxy if own.serves(url.host) else None)


@cache
def _tls(*, secure: bool) -> ssl.SSLContext:
    """Loading the trusted roots is slow, so it is done once, and only for https."""
    return httpx2.create_ssl_context() if secure else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def _proxy(url: httpx2.URL) -> str | None:
    if is_loopback(url.host) or proxy_bypass(url.netloc.decode()):
        return None
    proxies = getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    return proxy if not proxy or "://" in proxy else f"http://{proxy}"


def _cause(error: BaseException) -> str:
    """The deepest cause, since the outer ones say only that every attempt failed."""
    while True:
        group = error.exceptions[0] if isinstance(error, BaseExceptionGroup) else None
        if not (inner := group or error.__cause__ or error.__context__):
            break
        error = inner
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"its certificate is not trusted ({error.verify_message}). {ACCEPT_CERTIFICATE}"
    if isinstance(error, ConnectionError) and error.errno:
        return os.strerror(error.errno).lower()
    return excerpt(str(error) or type(error).__name__, 200)
