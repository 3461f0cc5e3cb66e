"""The real program, with Lanterns as one more game: `python -m tests.third_game`."""

from apocrypha_tui.frontends.cli import main
from apocrypha_tui.wiring import GAMES
from tests.third_game.plugin import PLUGIN

raise SystemExit(main(None, {**GAMES, "lanterns": PLUGIN.as_any_game()}))
