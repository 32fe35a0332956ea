"""Claude's tools and the MCP server on a desktop, as they are."""

import os
import sys

from mcp import Client, StdioServerParameters

import surefoot
from tests.support.desktop_programs import mousepad
from tests.support.messages_api import calls, computer, serving_messages, tool


def test_claude_works_a_program_by_points_keys_and_names(tmp_path, monkeypatch):
    (note := tmp_path / "note.txt").write_text("Dear ")
    with serving_messages(monkeypatch) as api:
        api.script(
            calls(
                computer("screenshot"),
                computer("key", text="ctrl+End"),
                computer("type", text="Zoë,\nthanks"),
                computer("scroll", coordinate=[300, 250], scroll_direction="up", scroll_amount=2),
            ),
            computer("right_click", coordinate=[300, 150]),
            computer("key", text="Escape"),
            tool("act", click="File", expect={"visible": "Save As"}),
            tool("act", click="Save", expect={"gone": "Save As"}),
            tool("act", click="Help"),
        )

        result = surefoot.run(
            {
                "app": mousepad(tmp_path, note),
                "viewport": "640x560",
                "steps": [{"do": "Finish the note and save it", "expect": {"visible": "About"}}],
                "verify": [{"file": str(note), "contains": "Dear Zoë,\nthanks"}],
            },
            out=tmp_path / "out",
        )

    assert [error for request in api.requests for error in request.errors] == []
    assert api.requests[1].images[-1].size == (640, 560)
    assert result.passed, result.reason


async def test_an_mcp_client_works_a_program(tmp_path):
    (note := tmp_path / "note.txt").write_text("old words")
    arguments = ["-m", "surefoot", "mcp", "--allow", "commands,files"]
    server = StdioServerParameters(
        command=sys.executable, args=arguments, cwd=tmp_path, env=dict(os.environ)
    )
    session = {
        "options": {"app": mousepad(tmp_path, note), "viewport": "640x400"},
        "verify": [{"file": str(note), "contains": "new words"}],
    }

    async with Client(server, read_timeout_seconds=120) as client:
        opened = await client.call_tool("open", session)
        for step in ({"type": {"text": "new words"}}, {"press": "Control+s"}):
            await client.call_tool("act", {"step": step})
        finished = await client.call_tool("finish", {})

    assert "Document" in opened.content[0].text
    assert finished.structured_content["verdict"] == "passed"
