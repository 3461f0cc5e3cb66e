"""The links in Obsidian's canvases, which a rename reports but does not rewrite."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.notebook.files.folders import markdown_files
from apocrypha_tui.files import read_text
from apocrypha_tui.markdown.links import SUFFIX, links_in

_CANVAS = re.compile(r"(?i)\.canvas$")


def canvas_targets(vault: Path) -> Iterator[tuple[str, str]]:
    """Each canvas's path, with each target in it. One that cannot be read is passed over."""
    for where, _ in markdown_files(vault, [], suffix=_CANVAS):
        with suppress(Refusal, ValueError, RecursionError, KeyError, TypeError, AttributeError):
            for node in json.loads(read_text(vault / where))["nodes"]:
                if SUFFIX.search(file := node.get("file", "")):
                    yield where, SUFFIX.sub("", file)
                yield from ((where, link.target) for link in links_in(node.get("text", "")))
