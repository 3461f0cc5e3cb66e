"""A program that runs the app up to its first frame, and reports on the rules imported by then.

Its arguments are a file with every kind of entry, into which the report goes, and the app's own.
"""

import inspect
import json
import os
import sys
from pathlib import Path

from apocrypha_tui.cli import main
from apocrypha_tui.core import kinds
from apocrypha_tui.frontends.tui.screens.gm_table import GmTableScreen


def modules_with_rules():
    ours = (module for name, module in [*sys.modules.items()] if name.startswith("apocrypha_tui."))
    sources = ((each.__name__, Path(inspect.getfile(each)).read_text("utf-8")) for each in ours)
    return sorted(name for name, source in sources if "book.rule(" in source)


def with_trait(every_kind, traits):
    return {t.name: [kind for kind in every_kind if kinds.kind_has(kind, t)] for t in traits}


def made_by(every_kind, commands):
    return {repr(c): [kind for kind in every_kind if kinds.kind_is(kind, c)] for c in commands}


def report(_):
    path = Path(sys.argv[1])
    every_kind, commands = json.loads(path.read_text("utf-8")), [*kinds._KINDS]
    early = made_by(every_kind, commands), with_trait(every_kind, kinds.KNOWN_AT_LAUNCH)
    found = {"modules": modules_with_rules(), "early": early}
    found["traits"] = with_trait(every_kind, kinds.Trait)
    found["late"] = made_by(every_kind, commands), with_trait(every_kind, kinds.KNOWN_AT_LAUNCH)
    path.write_text(json.dumps(found), "utf-8")
    os._exit(0)


if __name__ == "__main__":
    GmTableScreen._warm_up = report
    main(sys.argv[2:])
