"""A campaign's `house-rules.toml`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from apocrypha_tui.core.model import Json
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import as_id
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.files import read_text, stamp, write_whole
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.game_files import pack_text

if TYPE_CHECKING:
    from apocrypha_tui.storage.settings.rules_file import CheckedFile

FILE = "house-rules.toml"
_INTRODUCTION = """\
# House rules for this campaign. Every value below is the game's own, commented out.
# To change one, remove the # before it and edit the value. The change is logged at the
# table's next action, and never alters what has already been played.
"""

_OWN_PAGES = """\
## Pages of your own for the rules reference, which the players can read too. Give each in this way:
# [[reference]]
# title = "Our world"
# text = "Markdown. For several lines, use triple quotes."
"""


def check_house_rules(text: str, folder: Folder, table: Table | None = None) -> "CheckedFile":
    """What the text would mean as this campaign's file. See `check_file` for `table`."""
    from apocrypha_tui.storage.settings.rules_file import CheckedFile, RulesToml, check_file

    toml = RulesToml(text)
    if as_id(str(toml.values.get("extends", folder.system))) != as_id(folder.system):
        cause = f'this campaign plays {folder.game.title}, whose id is "{folder.system}"'
        toml.blame(("extends",), f"{cause}. For another game, start a campaign from the file")
        return CheckedFile(toml.faults[-1:])
    return check_file(toml, folder.games[folder.system], table=table)


def house_rules_in(text: str, path: Path, folder: Folder, table: Table | None = None) -> Json:
    """The values that differ from the pack, by dotted key. A `FaultyFile` has every fault."""
    return check_house_rules(text, folder, table).sound(path).house


def read_house_rules(folder: Folder, table: Table | None = None) -> Json:
    path = folder.path / FILE
    return house_rules_in(read_text(path), path, folder, table) if stamp(path) else {}


def write_starting_file(folder: Folder) -> Path:
    """Write a commented file, unless there is one already."""
    path = folder.path / FILE
    if not folder.path.is_dir():
        raise Refusal(f"{folder.path} has been renamed or moved: open the campaign again.")
    if not path.exists():
        write_whole(path, starting_text(folder))
    return path


def starting_text(folder: Folder) -> str:
    """Every value of the game, commented out."""
    _credit, _, numbers = pack_text(folder.files)[0].partition("\n\n")
    commented = re.sub(r"(?m)^(?=[^#\[\n])", "# ", re.sub(r"(?m)^# ", "## ", numbers))
    return f"{_INTRODUCTION}\n{commented.rstrip()}\n\n{_OWN_PAGES}"
