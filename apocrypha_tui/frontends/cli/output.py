"""Printing results and notices."""

import json
import sys


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False))


def warn(notices: list[str]) -> None:
    """Print notices to standard error, and take them off the list."""
    while notices:
        print(notices.pop(0), file=sys.stderr)


def status_after(unreadable: list[str]) -> int:
    """Say why each of those sessions was left out. Returns the exit status."""
    warn([*unreadable])
    return int(bool(unreadable))
