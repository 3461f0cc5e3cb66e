"""A session's records as they come from its file, before anything has validated them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from apocrypha_tui.files import Toml

MALFORMED = (LookupError, ValueError, TypeError, AttributeError)
"""What a damaged record raises. An upgrade leaves it as it is, for validation to report."""


def with_versions(entries: Sequence[Toml]) -> Iterator[Toml]:
    """Each entry, and then the versions of earlier entries that it holds."""
    for entry in entries:
        yield entry
        if "revision" in entry:
            with suppress(*MALFORMED):
                yield from (v for v in entry["revision"].get("versions", ()) if isinstance(v, dict))


def change_lists(entries: Sequence[Toml]) -> Iterator[list[Toml]]:
    """Every list of changes that the entries hold."""
    for entry in with_versions(entries):
        if isinstance(changes := entry.get("changes"), list):
            yield changes
        if isinstance(revision := entry.get("revision"), dict):
            yield revision.get("changes_then", [])
