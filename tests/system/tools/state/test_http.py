import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from surefoot.checks.state.http import HttpCheck
from surefoot.core.evidence import HttpReply, Unreadable
from surefoot.core.scenario import BasicAuth


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        self.send_response(302 if self.path == "/moved" else 200)
        self.send_header("Location", "/")
        self.send_header("Set-Cookie", "mine=1")
        self.send_header("Content-Type", self.server.kind)
        self.end_headers()
        with suppress(OSError):
            self.wfile.write(self.server.body)
            while self.path in ("/drip", "/flood"):
                self.wfile.write(b"x" * (2**20 if self.path == "/flood" else 1))
                time.sleep(0.05 * (self.path == "/drip"))

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}"
        server.kind, server.body = "text/plain; charset=koi8-r", "да".encode("koi8-r")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def get(url, **options):
    return HttpCheck(url=url, contains=("x",), **options)


async def test_a_read_is_uncached_and_sends_only_the_browsers_cookies(read, server):
    async def cookies(url):
        return f"seen={url[-1]}"

    check = get(f"{server.url}/a", headers={"accept": "text/csv"})
    assert await read(check, cookies=cookies) == HttpReply(200, "да")
    await read(check)
    first, second = (headers for _, headers in server.requests)
    assert (first["Cookie"], first["Cache-Control"]) == ("seen=a", "no-cache")
    assert (second["Cookie"], second.get_all("Accept")) == (None, ["text/csv"])


async def test_a_redirect_is_not_followed(read, server):
    assert (await read(get(f"{server.url}/moved"))).status == 302
    assert [path for path, _ in server.requests] == ["/moved"]


async def test_a_url_that_a_hash_would_cut_short_is_not_read(read, server):
    assert "%23" in (await read(HttpCheck(url=f"{server.url}/orders/#1042"))).cause
    assert server.requests == []


async def test_the_password_goes_only_to_the_scenarios_origin(read, server, closed_port):
    for url in (f"{server.url}/start", f"http://127.0.0.1:{closed_port}/"):
        await read(get(server.url), url=url, auth=BasicAuth("ann", "pw"))
    assert [headers["Authorization"] for _, headers in server.requests] == ["Basic YW5uOnB3", None]


async def test_a_proxy_is_used_for_other_hosts_only(read, server, monkeypatch):
    monkeypatch.setenv("http_proxy", server.url)
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.delenv("NO_PROXY", raising=False)
    for url in (server.url, f"http://app.localhost:{server.server_port}", "http://shop.test"):
        await read(get(f"{url}/a"))
    assert [path for path, _ in server.requests] == ["/a", "/a", "http://shop.test/a"]
    assert server.requests[1][1]["Host"].startswith("app.localhost")


async def test_a_refused_connection_is_unreadable(read, closed_port):
    url = f"http://127.0.0.1:{closed_port}"
    assert await read(get(url)) == Unreadable(f"{url} gave no answer: connection refused")


async def test_a_reply_without_end_is_cut_off(read, server):
    assert "no answer within 1s" in (await read(get(f"{server.url}/drip"), 0)).cause
    assert "larger than 32 MiB" in (await read(get(f"{server.url}/flood"))).cause


@pytest.mark.parametrize(
    ("kind", "body"),
    [
        ("text/html; charset=utf-8", "Köln ".encode() + b"\xff"),
        ("application/json", "Köln ".encode() + b"\xff"),
        ("application/json; charset=utf-8", "Köln".encode("utf-8-sig")),
        ("application/json; charset=iso-8859-1", "Köln".encode("latin-1")),
        ("text/plain; charset=utf-16", "Köln".encode("utf-16")),
        ("text/plain; charset=utf-16", "Köln am Rhein".encode("utf-16-le")),
        ("text/plain; charset=nonsense", "Köln".encode()),
        ("text/csv", "Köln".encode("cp1252")),
    ],
)
async def test_a_reply_is_read_by_the_charset_that_it_declares(read, server, kind, body):
    server.kind, server.body = kind, body
    assert (await read(get(server.url))).body.startswith("Köln")
