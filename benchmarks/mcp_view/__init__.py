"""What an agent reads and calls, with Surefoot's MCP server and with Playwright's."""
