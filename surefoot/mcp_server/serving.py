"""Serving on stdin and stdout, and leaving nothing behind."""

import asyncio
import os
from contextlib import suppress
from difflib import get_close_matches
from importlib.metadata import version
from typing import Any

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, InputRequiredResult

from surefoot.core.text import excerpt
from surefoot.mcp_server.progress import reporting
from surefoot.mcp_server.state import ServerState
from surefoot.mcp_server.tools import INSTRUCTIONS, McpTools

_CLOSE_SECONDS = 8.0
_INTERRUPTED = 130


class _CheckingServer(MCPServer[Any]):
    """The SDK drops an argument that it does not know, so a misspelt check would not be made."""

    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[Any, Any] | None = None
    ) -> CallToolResult | InputRequiredResult:
        for tool in await self.list_tools():
            known = list(tool.input_schema.get("properties", ()))
            if tool.name == name and (unknown := [it for it in arguments if it not in known]):
                given = excerpt(unknown[0], 60)
                near = "".join(
                    f' Did you mean "{it}"?' for it in get_close_matches(given, known, 1)
                )
                takes = f"It takes {', '.join(known) or 'none'}."
                raise ToolError(
                    f'`{name}` has no argument "{given}".{near} {takes} Nothing was run.'
                )
        assert context is not None
        async with reporting(context.report_progress):
            return await super().call_tool(name, arguments, context)


async def serve(host: ServerState) -> None:
    """Until the client closes stdin, or this is cancelled. The SDK keeps stdout to itself."""
    server = _CheckingServer(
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
