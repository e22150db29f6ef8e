"""The MCP server. Each tool parses, calls one service, and formats. It acts as the operator, but cannot approve."""
