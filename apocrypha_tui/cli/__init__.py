"""The command line. Each command's module is imported only when that command is run."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from apocrypha_tui.cli.parser import build_parser


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    options = build_parser().parse_args(argv)
    # Imports make many objects and no garbage, and no pydantic plugin is of use here.
    gc.disable()
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    from apocrypha_tui.engine.refusal import Refusal

    module, function = options.run.split(":")
    try:
        run = getattr(import_module(f"{__name__}.{module}"), function)
        gc.freeze()
        gc.enable()
        status: int = run(options) or 0
        sys.stdout.flush()
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return 1
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Keep the last flush from complaining.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
    return status
