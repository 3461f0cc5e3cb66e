"""HTTP, the WebSocket, and who is let in."""
