"""Stand-ins for the GM's own editor."""

import sys
from pathlib import Path

from apocrypha_tui.frontends.tui.dialogs.external_editor import EditorScreen

SCRIPT = """
import pathlib, sys
path = pathlib.Path(sys.argv[-1])
path.write_text(path.read_text("utf-8").replace({old!r}, {new!r}), "utf-8")
sys.exit({status})
"""


def use_editor(monkeypatch, old, new, status=0):
    """An editor that replaces some text. Its path has a space, and it is returned."""
    script = Path.home() / "My Programs" / "editor.py"
    script.parent.mkdir(parents=True, exist_ok=True)
    script.write_text(SCRIPT.format(old=old, new=new, status=status), "utf-8")
    monkeypatch.setenv("VISUAL", f'"{sys.executable}" "{script}"')
    return script


def edited(gm, keys):
    gm.press(keys).wait_until(lambda: not isinstance(gm.app.screen, EditorScreen))
    return gm.settle()
