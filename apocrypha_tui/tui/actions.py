"""The actions that both games share. Each game adds its own in `games/<id>/actions.py`."""

from importlib import import_module
from pathlib import Path

from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.games import SYSTEMS
from apocrypha_tui.storage.config import Config, read_config
from apocrypha_tui.tui.keymap import Action, Keymap, group

# fmt: off
_ROLLING = group(
    "Rolling", "tui.flows.rolling",
    ("roll", "r", "*roll", "Roll what is set up"),
    ("real_dice", "d", "*real dice", "Type in the faces of real dice"),
    ("next_row", "down j", "down", "Next keyword or skill"),
    ("previous_row", "up k", "up", "Previous keyword or skill"),
    ("next_character", "]", "next", "Next character (1 to 9 choose one directly)"),
    ("previous_character", "[", "previous", "Previous character"),
    ("target", "t", "^target", "Choose the adversary that rolls are aimed at"),
    ("stakes", ";", "stakes", "Name the stakes of the next roll"),
    ("overrule", "O", "overrule", "Overrule the open roll's outcome"),
    ("loose_dice", "b", "loose dice", "Roll loose dice, such as 2d6+1"),
)
_REST = [
    *group(
        "The log", "tui.flows.logging",
        ("undo", "u", "*undo", "Undo the last action"),
        ("redo", "U", "redo", "Redo what was undone"),
        ("note", "n", "^note", "Write a note"),
        ("secret", "N", "secret", "Write a secret note"),
        ("scroll_back", "pageup", "back", "Scroll the log pane back"),
        ("scroll_on", "pagedown", "on", "Scroll the log pane on"),
    ),
    *group(
        "The log", "tui.screens.log",
        ("search", "/", "search", "Search the log of every session"),
        ("full_log", "L", "^log", "Open the full log"),
    ),
    *group(
        "The log", "tui.screens.statistics",
        ("statistics", "T", "statistics", "Show statistics"),
    ),
    *group(
        "Characters and adversaries", "tui.flows.party",
        ("new_character", "P", "new character", "Make a character"),
        ("party", "p", "^party", "Party menu: edit, rename, bench, bring back, death, remove"),
        ("sheet", "i", "sheet", "Open the character's sheet"),
        ("level_up", "g", "level up", "Level up"),
    ),
    *group(
        "Characters and adversaries", "tui.flows.foes",
        ("adversaries", "a", "^foes", "Adversary menu: add, prepare, bring in, edit, defeat"),
        ("bestiary", "B", "bestiary", "Open the bestiary"),
    ),
    *group(
        "Story", "tui.flows.story",
        ("story", "o", "^story", "Story menu: start or end a scene, session or act"),
        ("recap", "y", "recap", "Read or amend the recap"),
    ),
    *group(
        "Story", "tui.flows.clocks",
        ("clocks", "w", "clocks", "Clocks: tick, add, reveal, remove"),
    ),
    *group(
        "Story", "tui.flows.cues",
        ("follow_cue", "enter", "go on", "Do what the table is waiting for"),
    ),
    *group(
        "The app", "tui.flows.general",
        ("prompt", ":", "*command", "Type a table command"),
        ("palette", "ctrl+p", "palette", "Search every action and command"),
    ),
    *group(
        "The app", "tui.screens.manual",
        ("show_help", "? f1", "*help", "List the keys and commands"),
        ("reference", "R", "rules", "Search the rules"),
    ),
    *group(
        "The app", "tui.flows.general",
        ("next_pane", "tab", "pane", "Next pane, on a screen below 80x24"),
        ("next_theme", "ctrl+t", "theme", "Switch between the dark, light and terminal themes"),
        ("lock_rolling", "", "lock", "Lock or unlock rolling from the players' seats"),
        ("leave", "q ctrl+c", "^quit", "Quit: everything is already saved"),
    ),
    *group(
        "The app", "seats.screen",
        ("open_seats", "@", "seats", "Seats: let players join over SSH"),
    ),
    *group(
        "The app", "tui.flows.files",
        ("campaigns", "m", "campaigns", "Campaigns: switch, new, rename, delete"),
        ("house_rules", "", "house rules", "Edit this campaign's house rules"),
    ),
    *group(
        "The app", "tui.flows.exchange",
        ("import_files", "", "import", "Import Markdown or TOML files"),
        ("export_files", "", "export", "Export the campaign as Markdown"),
        ("adventure_notes", "", "adventure", "Read the adventure's imported notes"),
    ),
]
# fmt: on


def catalogue(system: str) -> list[Action]:
    own: list[Action] = import_module(f"apocrypha_tui.tui.games.{system}.actions").ACTIONS
    return [*_ROLLING, *own, *_REST]


def load_config(path: Path) -> Config:
    """Read the settings, and check their keys against both games before any screen is up."""
    if not path.exists():
        return Config()
    catalogues = [catalogue(system) for system in SYSTEMS]
    config = read_config(path, {action.name for actions in catalogues for action in actions})
    for actions in catalogues:
        try:
            Keymap(actions, config.keys)
        except Refusal as refusal:
            raise Refusal(f"{path}: {refusal}") from None
    return config
