"""`run`: table commands from a file or standard input."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from apocrypha_tui.cli.output import print_json, warn
from apocrypha_tui.engine.command import LINE_LIMIT, is_blank
from apocrypha_tui.engine.describe import state_json
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.text import TEXT_LIMIT
from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.storage.files import refusing
from apocrypha_tui.storage.shelf import Shelf


def _lines(file: BinaryIO) -> Iterator[bytes]:
    """Line by line as they arrive, so that another program can converse with `run`."""
    limit = 4 * LINE_LIMIT
    while chunk := file.readline(limit):
        if len(chunk) == limit:
            raise Refusal(f"A line is too long: a text holds at most {TEXT_LIMIT:,} characters.")
        yield from chunk.splitlines()


def _text(line: bytes) -> str:
    try:
        return line.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("This is not UTF-8 text: save the script as UTF-8.") from None


def run(options: Namespace) -> int:
    shelf = Shelf(options.data_dir)
    folder, file = shelf.find(options.campaign), sys.stdin.buffer
    if options.script not in (None, "-"):
        with refusing("read", Path(options.script)):
            file = Path(options.script).open("rb")  # noqa: SIM115
    status = 0
    with file, Campaign(folder, shelf.data_dir, seed=options.seed) as campaign:
        bus = campaign.bus
        warn(campaign.notices)
        for number, line in enumerate(_lines(file), 1):
            try:
                if is_blank(typed := _text(line)):
                    continue
                ok, text = True, campaign.send(typed).line
            except Refusal as refusal:
                ok, text, status = False, str(refusal), 1
                campaign.notices.append(f"line {number}: {refusal}")
            warn(campaign.notices)
            if options.json:
                state = state_json(bus.game, bus.table, bus.rules)
                print_json({"ok": ok, "text": text, "state": state})
            elif ok:
                print(text)
            sys.stdout.flush()
            if not ok and not options.keep_going:
                break
    return status
