"""A campaign's `house-rules.toml`."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import tomli_w

from apocrypha_tui.core.changes import house_after
from apocrypha_tui.core.model import Json
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rules import overlay
from apocrypha_tui.core.text import as_id
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.table.rules.house_rules import ReloadRules
from apocrypha_tui.features.table.state import Journal, Table
from apocrypha_tui.files import read_bytes, read_text, stamp, write_whole
from apocrypha_tui.storage.folder import HOUSE_RULES, Folder
from apocrypha_tui.storage.game_files import FromFile, pack_text
from apocrypha_tui.storage.unsynced_folders import APP

if TYPE_CHECKING:
    from apocrypha_tui.storage.settings.rules_file import CheckedFile

FILE = HOUSE_RULES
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


_EXAMPLES = """\
## What any game can be given. The Setting screen writes these for you.
## A track with a max, or a plain count such as money: for everyone, party, gm or adversaries.
# [tracks.oxygen]
# name = "Oxygen"
# max = 6
# start = 6
# states = {{ Gasping = {{ at_most = 1 }} }}

# [tracks.credits]
# for = "party"
# start = 500

## A ship, a crew or a base: a sheet that the party shares.
# [groups.kestrel]
# tracks.hull = {{ max = 10, start = 10 }}
# items = ["Skiff"]

## A move. Under "on" go the outcomes: {outcomes}.
# [moves.jury_rig]
# name = "Jury-rig"
# when = "When you patch a system with what is at hand"
# pay = {{ credits = 20 }}
# on.{best} = {{ text = "It holds." }}
# on.{worst} = {{ text = "It leaks.", add = {{ oxygen = -1 }} }}

## A ready-made character. It may also give any part of a sheet.
# [playbooks.pilot]
# name = "The Pilot"
# about = "Has never lost a ship, quite."
# moves = ["jury_rig"]
# items = ["Flight jacket"]
"""


def without_examples(text: str, folder: Folder) -> str:
    """Without the comments of the starting file, or those of its headings that are still empty."""
    if _INTRODUCTION.partition("\n")[0] not in text:
        return text
    ours = {line for line in _commented_values(folder).splitlines() if line.startswith("#")}
    own = "".join(f"{line}\n" for line in text.splitlines() if line not in ours)
    headings = "|".join(map(re.escape, re.findall(r"(?m)^\[.*\]$", _commented_values(folder))))
    own = re.sub(rf"(?m)^(?:{headings})\n+(?=\[|\Z)", "", own)
    return re.sub(r"\n{3,}", "\n\n", own).lstrip("\n")


def _examples(game: Game) -> str:
    best, *_, worst = outcomes = [*game.outcomes]
    return _EXAMPLES.format(outcomes=", ".join(outcomes), best=best, worst=worst)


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


def read_house_rules(
    folder: Folder, table: Table | None = None, warnings: list[str] | None = None
) -> Json:
    """What the file warns of joins `warnings`."""
    path = folder.path / FILE
    text = read_text(path) if stamp(path) else ""
    if isinstance(folder.system, FromFile) and not re.search(r"(?m)^[ \t]*[^#\s]", text):
        raise Refusal(
            f"{path}, this campaign's copy of {folder.system.name}, is "
            f"{'empty' if stamp(path) else 'missing'}. To write it again, choose to edit the house "
            f'rules, or run: {APP} house-rules "{folder.path.name}".'
        )
    if not text:
        return {}
    file = check_house_rules(text, folder, table).sound(path)
    if warnings is not None:
        warnings += (f"warning: {each.in_file(FILE)}" for each in file.warnings[:5])
        if file.heading.cards:
            warnings.append(f"warning: {FILE} has [[cards]]. To get them, import a copy of it.")
    return file.house


def carried_adversaries(folder: Folder) -> Sequence[Foe]:
    """The `[[adversaries]]` of the campaign's file, as far as they can be read."""
    with suppress(Refusal):
        if "adversaries" in (text := read_text(folder.path / FILE)).casefold():
            return _adversaries_in(text, folder)
    return ()


@lru_cache(maxsize=1)
def _adversaries_in(text: str, folder: Folder) -> Sequence[Foe]:
    from apocrypha_tui.storage.settings.rules_file import RulesToml, check_file

    return check_file(RulesToml(text), folder.games[folder.system]).adversaries


def last_taken_up(journal: Journal) -> Mapping[str, object] | None:
    """The rules as this session last read them from the file, even if that was then undone."""
    house, last = journal.opening.house, None
    for entry in journal.entries:
        house = house_after(entry.changes, house)
        last = house if entry.is_a(ReloadRules) else last
    return last


def rules_text(house: Json, name: str | None, extends: str | None, about: str = "") -> str:
    """A file that gives these rules, without any comment."""
    heading = {"name": name, "about": about, "extends": extends}
    values = {key: str(value) for key, value in heading.items() if value} | overlay({}, house)
    return tomli_w.dumps(values, multiline_strings=True)


def text_in_force(folder: Folder, table: Table) -> str:
    """For when the campaign's own file does not give the rules in force."""
    system = folder.system
    if not isinstance(system, FromFile):
        return rules_text(table.house, None, None)
    return rules_text(table.house, system.name, system if system in folder.games else None)


def write_starting_file(folder: Folder) -> Path:
    """Write a commented file, unless there is one already."""
    path = folder.path / FILE
    if not folder.path.is_dir():
        raise Refusal(f"{folder.path} has been renamed or moved: open the campaign again.")
    if not path.exists() or (isinstance(folder.system, FromFile) and not read_bytes(path).strip()):
        write_whole(path, starting_text(folder))
    return path


def starting_text(folder: Folder) -> str:
    """Every value of the game, commented out. For a campaign from a file, the rules in force."""
    if isinstance(folder.system, FromFile):
        return text_in_force(folder, folder.latest_journal().table)
    return _commented_values(folder)


def _commented_values(folder: Folder) -> str:
    _credit, _, numbers = pack_text(folder.files)[0].partition("\n\n")
    commented = re.sub(r"(?m)^(?=[^#\[\n])", "# ", re.sub(r"(?m)^# ", "## ", numbers))
    return f"{_INTRODUCTION}\n{commented.rstrip()}\n\n{_OWN_PAGES}\n{_examples(folder.game)}"
