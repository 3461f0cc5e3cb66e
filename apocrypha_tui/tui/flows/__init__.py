"""What each shared key does. A flow gathers answers and sends a command; it holds no rule."""
