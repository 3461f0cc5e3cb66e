"""Level-ups: when one is due, what it can give, and whether play waits for it."""
