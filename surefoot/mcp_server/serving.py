"""Serving on stdin and stdout, and leaving nothing behind."""

import asyncio
import os
from contextlib import suppress
from importlib.metadata import version

from mcp.server.mcpserver import MCPServer

from surefoot.mcp_server.state import ServerState
from surefoot.mcp_server.tools import INSTRUCTIONS, McpTools

_CLOSE_SECONDS = 8.0
_INTERRUPTED = 130


async def serve(host: ServerState) -> None:
    """Until the client closes stdin, or this is cancelled. The SDK keeps stdout to itself."""
    server = MCPServer(
        "surefoot", instructions=INSTRUCTIONS, version=version("surefoot"), log_level="WARNING"
    )
    McpTools(host).add_to(server)
    serving = asyncio.create_task(server.run_stdio_async())
    try:
        await asyncio.shield(serving)
    finally:
        with suppress(TimeoutError):
            await asyncio.wait_for(host.close(), _CLOSE_SECONDS)
        if not serving.done():
            os._exit(_INTERRUPTED)  # The thread that reads stdin cannot be stopped.
