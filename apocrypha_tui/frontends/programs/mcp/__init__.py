"""The table, for an assistant: an MCP server on standard input and output."""
