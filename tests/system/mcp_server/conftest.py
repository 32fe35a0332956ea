import contextlib
import os
import sys

import pytest
from mcp import Client, StdioServerParameters


class Agent:
    """The SDK's client, talking to a real server process over stdio."""

    def __init__(self, client):
        self.client = client

    async def call(self, tool, **arguments):
        return await self.client.call_tool(tool, arguments)

    async def say(self, tool, **arguments):
        """The text of a call that must not be an error."""
        reply = await self.call(tool, **arguments)
        assert not reply.is_error, reply.content[0].text
        return reply.content[0].text

    async def refusal(self, tool, **arguments):
        reply = await self.call(tool, **arguments)
        assert reply.is_error, reply.content[0].text
        return reply.content[0].text

    async def verdict(self, tool="finish", **arguments):
        reply = await self.call(tool, **arguments)
        assert not reply.is_error, reply.content[0].text
        assert reply.content[0].text.startswith(reply.structured_content["verdict"].upper())
        return reply.structured_content


@pytest.fixture
def serve(tmp_path):
    @contextlib.asynccontextmanager
    async def start(*flags, env=None):
        parameters = StdioServerParameters(
            command=sys.executable,
            args=["-m", "surefoot", "mcp", *flags],
            cwd=tmp_path,
            env={**os.environ, **(env or {})},
        )
        async with Client(parameters, read_timeout_seconds=120) as client:
            yield Agent(client)

    return start
