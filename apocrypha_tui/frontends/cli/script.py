"""`run`: table commands from a file or standard input."""

import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from apocrypha_tui.core.grammar.words import LINE_LIMIT, is_blank
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.files import refusing
from apocrypha_tui.frontends.cli.handler import Games
from apocrypha_tui.frontends.cli.output import print_json, warn
from apocrypha_tui.frontends.programs.channel.link import Link
from apocrypha_tui.frontends.programs.channel.reading import TableReader
from apocrypha_tui.storage.campaign_library import CampaignLibrary

_UNDECODED = re.compile("[\udc80-\udcff]")


def _lines(file: TextIO) -> Iterator[str]:
    """Line by line as they arrive, so that another program can converse with `run`."""
    while line := file.readline(LINE_LIMIT + 1):
        yield line
        # The rest of a line that was too long must not be taken for a command.
        while line and not line.endswith("\n"):
            line = file.readline(LINE_LIMIT)


def _is_command(line: str) -> bool:
    """False for a blank line or a comment."""
    if len(line) <= LINE_LIMIT and is_blank(line):
        return False
    if _UNDECODED.search(line):
        raise Refusal("This is not UTF-8 text: save the script as UTF-8.")
    return True


def run(options: Namespace, games: Games) -> int:
    library = CampaignLibrary(games, options.data_dir)
    folder, piped = library.find(options.campaign), options.script in (None, "-")
    with refusing("read", Path("standard input" if piped else options.script)):
        source = 0 if piped else options.script
        file = open(source, encoding="utf-8-sig", errors="surrogateescape")  # noqa: PTH123, SIM115
    status = 0
    with file, Link(folder, library, name=options.by, seed=options.seed).open() as link:
        warn(link.notices)
        for number, line in enumerate(_lines(file), 1):
            try:
                if not _is_command(line):
                    continue
                sent = link.send(line, with_state=options.json)
                ok, text, state = True, sent.text, sent.state
            except Refusal as refusal:
                ok, text, state, status = False, str(refusal), None, 1
                link.notices.append(f"line {number}: {refusal}")
            warn(link.notices)
            if options.json:
                print_json({"ok": ok, "text": text, "state": state or TableReader(link).state()})
            elif ok:
                print(text)
            sys.stdout.flush()
            if not ok and not options.keep_going:
                break
    return status
