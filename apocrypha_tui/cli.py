"""The `apocrypha-tui` command."""

from collections.abc import Sequence

from apocrypha_tui.frontends import cli
from apocrypha_tui.wiring import GAMES


def main(argv: Sequence[str] | None = None) -> int:
    return cli.main(argv, GAMES)
