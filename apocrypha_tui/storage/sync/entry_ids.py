"""Telling by their ids which actions a session holds."""

import re

_HEAD = re.compile(rb'\[\[entry\]\]\r?\nn = [0-9]+\r?\nat = [^\n]+\nid = "([-0-9a-f]+)"')


def ids_seen_in(data: bytes) -> list[str]:
    """The ids in a file, as far as they can be seen without parsing it.

    A file that is laid out in any other way shows none.
    """
    return [*map(bytes.decode, _HEAD.findall(data))]
