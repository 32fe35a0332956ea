"""One MCP session for a working folder, kept in a process of its own between commands."""
