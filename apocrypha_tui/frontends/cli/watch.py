"""`watch`: the players' screen."""

from argparse import Namespace

from apocrypha_tui.frontends.cli.play import run_app
from apocrypha_tui.tui.players.watch import Watch


def watch(options: Namespace) -> int:
    return run_app(options, lambda lobby: Watch(lobby.library.find(options.campaign)))
