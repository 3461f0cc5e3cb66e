"""What a session's file holds, and how it is parsed."""
