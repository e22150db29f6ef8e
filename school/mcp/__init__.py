"""The MCP server. Each tool parses, calls one service, and formats. None can approve."""
