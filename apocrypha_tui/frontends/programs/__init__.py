"""The ways by which a program reaches a campaign: the local channel, and MCP."""
