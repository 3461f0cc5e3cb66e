"""The command line. Each command's module is imported only when that command is run."""

import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from apocrypha_tui.frontends.cli.handler import Games, load_handler
from apocrypha_tui.frontends.cli.parser import parse_arguments

_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)


def main(argv: Sequence[str] | None, games: Games) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    options = parse_arguments(sys.argv[1:] if argv is None else argv, list(games))
    # Imports make many objects and no garbage, and no pydantic plugin is of use here.
    gc.disable()
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    from apocrypha_tui.core.refusal import Refusal, WrongUsage

    try:
        handler = load_handler(options.handler)
        gc.freeze()
        gc.enable()
        status = handler(options, games) or 0
        sys.stdout.flush()
    except WrongUsage as refusal:
        print(f"{options.usage()}{refusal}", file=sys.stderr)
        return 2
    except Refusal as refusal:
        print(*refusal.lines, sep="\n", file=sys.stderr)
        return 1
    except OSError as error:
        # If the reader, such as `head`, has had enough, there is nothing to say.
        if error.errno not in _CLOSED_PIPE or error.filename:
            cause = (error.strerror or str(error)).lower()
            where = error.filename or "standard input or output"
            print(Refusal(f"Could not use {where} ({cause}): put that right."), file=sys.stderr)
        _drop_output()
        return 1
    except KeyboardInterrupt:
        return 130
    return status


def _drop_output() -> None:
    """Keep Python's last flush from complaining of output that cannot be written."""
    with suppress(OSError):
        sys.stdout.flush()
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
