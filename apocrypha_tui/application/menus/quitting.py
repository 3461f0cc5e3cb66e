"""Quitting, which loses nothing of the GM's but hangs up on the players."""

from collections.abc import Callable

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.ui.dialogs import Step, confirm


def quit_or_ask(gm: GmController, quit_now: Callable[[], None]) -> Step:
    if not (gm.hosting and gm.seated.total()):
        quit_now()
        return None
    about = "Phones come back when you open it again. Players on SSH will need new codes."
    return confirm("Quit, and close the players' seats?", "Quit", quit_now, about)
