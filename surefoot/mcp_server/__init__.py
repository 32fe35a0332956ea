"""The MCP server: a thin shell on the runner, for coding agents."""
