"""ctrl+z: back to the shell, until `fg`."""

import os
import signal
import sys

from textual.app import App, SuspendNotSupported

from apocrypha_tui.core.refusal import Refusal

_NO_SHELL = "There is no shell to go back to, so the app cannot be suspended."


def require_shell() -> None:
    # A shell with job control gives each job a process group of its own.
    if sys.platform == "win32" or os.getpgrp() == os.getsid(0):
        raise Refusal(_NO_SHELL)


def suspend_to_shell(app: App[None]) -> None:
    """Returns when the shell resumes the app. A seat's driver cannot suspend, so it is refused.

    Textual's `suspend_process` stops this process even where nothing could resume it, as under
    `ssh -t HOST apocrypha-tui`, and leaves a parent such as `make` holding the terminal.
    """
    require_shell()
    try:
        with app.suspend():
            if sys.platform != "win32":
                os.killpg(os.getpgrp(), signal.SIGTSTP)
    except SuspendNotSupported:
        raise Refusal(_NO_SHELL) from None
