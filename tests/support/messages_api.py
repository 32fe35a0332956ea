"""A Messages server on loopback: scripted replies, to requests that the real API would accept."""

import itertools
import json
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from tests.support import messages_rules as rules


@dataclass
class Reply:
    blocks: list = field(default_factory=list)
    stop_reason: str = "end_turn"
    status: int = 200
    headers: dict = field(default_factory=dict)
    delay: float = 0
    tokens: int = 100
    more: dict = field(default_factory=dict)
    """Other fields of the message."""


def say(text, **more):
    return Reply([{"type": "text", "text": text}], **more)


def calls(*blocks, stop_reason="tool_use", **more):
    return Reply(list(blocks), stop_reason, **more)


def fail(status, **headers):
    return Reply(status=status, headers={k.replace("_", "-"): str(v) for k, v in headers.items()})


def tool(name, /, **given):
    return {"type": "tool_use", "name": name, "input": given}


def computer(member, /, **given):
    """Sent in the older tool's shape when that is what the request offers."""
    return {**tool(member, **given), "toolset_name": "computer"}


def browser(member, /, **given):
    return {**tool(member, **given), "toolset_name": "browser"}


@dataclass
class Request:
    body: dict
    headers: dict

    @property
    def results(self):
        """The tool results of the last message."""
        last = rules.blocks_of(self.body["messages"][-1])
        return [block for block in last if block["type"] == "tool_result"]

    @property
    def errors(self):
        failed = [result for result in self.results if result.get("is_error")]
        return [block["text"] for result in failed for block in rules.blocks_of(result)]

    @property
    def images(self):
        return [rules.open_image(b) for b in rules.all_blocks(self.body) if b["type"] == "image"]

    @property
    def text(self):
        """All that the model can read, but for pictures."""
        texts = [block["text"] for block in rules.all_blocks(self.body) if block["type"] == "text"]
        return "\n".join([json.dumps([self.body.get("system"), self.body.get("tools")]), *texts])


class MessagesApi:
    """A reply in a script is a Reply, one tool call, or a function from the Request to either."""

    def __init__(self):
        self.requests = []
        self.refusals = []
        self.closing = threading.Event()
        self._ids = itertools.count(1)
        self.script()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _handler_for(self))
        self._server.daemon_threads = True
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.environment = {"ANTHROPIC_BASE_URL": self.url, "ANTHROPIC_API_KEY": "loopback"}
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def script(self, *replies, then=None):
        """`then` answers every request after those."""
        self._replies = itertools.chain(replies, itertools.repeat(then or say("Done.")))

    def close(self):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def answer(self, path, headers, raw):
        """The status, headers and JSON of the response."""
        if urlsplit(path).path != "/v1/messages":
            return self._refuse(404, "not found")
        if "anthropic-version" not in headers or not {"x-api-key", "authorization"} & set(headers):
            return self._refuse(401, "a key and anthropic-version are required")
        if len(raw) > rules.MOST_BYTES:
            return self._refuse(413, "the request is too large")
        request = Request(json.loads(raw), headers)
        self.requests.append(request)
        try:
            rules.check(request.body, headers.get("anthropic-beta", "").split(","))
        except (rules.RefusedError, KeyError, TypeError) as error:
            return self._refuse(400, str(error))
        return self._reply_to(request)

    def _reply_to(self, request):
        reply = next(self._replies)
        reply = reply(request) if callable(reply) else reply
        reply = calls(reply) if isinstance(reply, dict) else reply
        self.closing.wait(reply.delay)
        if reply.status != 200:
            return reply.status, reply.headers, _error("as scripted")
        return 200, reply.headers, self._message(request.body, reply)

    def _refuse(self, status, why):
        self.refusals.append(why)
        return status, {}, _error(why)

    def _message(self, body, reply):
        signature = rules.signature(body, len(body["messages"]))
        thinking = {"type": "thinking", "thinking": "", "signature": signature}
        return {
            "id": f"msg_{next(self._ids)}",
            "type": "message",
            "role": "assistant",
            "model": body["model"],
            "content": [thinking, *(self._block(body, block) for block in reply.blocks)],
            "stop_reason": reply.stop_reason,
            "stop_sequence": None,
            "usage": {"input_tokens": reply.tokens, "output_tokens": 10},
            **reply.more,
        }

    def _block(self, body, block):
        if block["type"] != "tool_use":
            return block
        is_older = any(offered.get("name") == "computer" for offered in body.get("tools", []))
        if is_older and block.get("toolset_name"):
            block = tool("computer", action=block["name"], **block["input"])
        return {**block, "id": f"toolu_{next(self._ids)}"}


class BrowserToolsetApi(MessagesApi):
    """Makes a script's `computer` calls and its `goto` through the browser toolset."""

    def _block(self, body, block):
        given = dict(block.get("input", {}))
        if block.get("toolset_name") == "computer":
            for old, new in (("coordinate", "target"), ("start_coordinate", "from")):
                if old in given:
                    x, y = given.pop(old)
                    given[new] = {"type": "coordinate", "x": x, "y": y}
            block = browser(block["name"], **given)
        elif list(given) == ["goto"]:
            block = browser("navigate", url=given["goto"])
        return super()._block(body, block)


@contextmanager
def serving_messages(monkeypatch, kind=MessagesApi):
    """For a fixture: the SDK is pointed at a new server, which must not have to refuse anything."""
    api = kind()
    for name, value in api.environment.items():
        monkeypatch.setenv(name, value)
    try:
        yield api
    finally:
        api.close()
    assert api.refusals == []


def _error(message):
    return {"type": "error", "error": {"type": "api_error", "message": message}}


def _handler_for(api):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            raw = self.rfile.read(int(self.headers.get("Content-Length") or 0))
            headers = {name.lower(): value for name, value in self.headers.items()}
            status, more, answer = api.answer(self.path, headers, raw)
            data = json.dumps(answer).encode()
            try:
                self.send_response(status)
                for name, value in {"Content-Type": "application/json", **more}.items():
                    self.send_header(name, value)
                self.send_header("Content-Length", str(len(data)))
                self.end_headers()
                self.wfile.write(data)
            except ConnectionError:
                pass  # The client gave up waiting.

        def log_message(self, *_):
            pass

    return Handler
