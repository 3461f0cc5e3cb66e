"""The games, a folder each. `wiring.py` lists them, and nothing else imports one."""
