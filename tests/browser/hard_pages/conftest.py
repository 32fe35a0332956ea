import base64
import hashlib
import re
import socketserver
import threading
from types import SimpleNamespace

import pytest

from tests.support.finding import misjudged  # noqa: F401 - a fixture of this folder

_HANDSHAKE_SALT = b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11"  # Fixed by RFC 6455.


@pytest.fixture
def socket_server():
    """A WebSocket server that keeps short text messages and never answers."""
    messages = []

    class Handler(socketserver.StreamRequestHandler):
        def handle(self):
            request = b"".join(iter(self.rfile.readline, b"\r\n"))
            key = re.search(rb"Sec-WebSocket-Key: (\S+)", request)[1]
            accept = base64.b64encode(hashlib.sha1(key + _HANDSHAKE_SALT).digest())
            self.wfile.write(
                b"HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n"
                b"Connection: Upgrade\r\nSec-WebSocket-Accept: " + accept + b"\r\n\r\n"
            )
            while (head := self.rfile.read(6))[:1] == b"\x81":
                masked = self.rfile.read(head[1] & 0x7F)
                messages.append(bytes(b ^ head[2 + at % 4] for at, b in enumerate(masked)).decode())

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield SimpleNamespace(url=f"ws://127.0.0.1:{server.server_address[1]}", messages=messages)
        server.shutdown()
