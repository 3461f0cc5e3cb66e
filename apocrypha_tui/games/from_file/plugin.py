"""The plug-in that plays any game's file. The file itself is a campaign's house rules."""

from functools import cache
from typing import TYPE_CHECKING

from apocrypha_tui.application.action_lists import CAST, PLAYING
from apocrypha_tui.application.plugin import GamePlugin
from apocrypha_tui.features.table.files import GameFiles
from apocrypha_tui.features.table.menus.game_choices import GameChoices
from apocrypha_tui.files import shipped
from apocrypha_tui.games.from_file.actor import FileAction
from apocrypha_tui.games.from_file.rules.file import GameFile
from apocrypha_tui.games.from_file.rules.game import FileGame
from apocrypha_tui.games.from_file.rules.state import Adversary, FileTable, Hero
from apocrypha_tui.games.from_file.views import FileViews
from apocrypha_tui.ui.actions import Action
from apocrypha_tui.ui.on_first_use import OnFirstUse

if TYPE_CHECKING:
    from apocrypha_tui.exchange.game_exchange import GameExchange
    from apocrypha_tui.games.from_file.menus import characters, fields
else:
    characters = OnFirstUse("games.from_file.menus.characters")
    fields = OnFirstUse("games.from_file.menus.fields")


class FileChoices(GameChoices[FileTable, GameFile, Hero, Adversary]):
    # fmt: off
    gm_actions = (
        Action(FileAction.FIELDS, "f", "details",
               "Fill in the character's details, or roll their dice",
               fields.own_fields, CAST, "if_room"),
    )
    seat_actions = (
        Action(FileAction.FIELDS, "f", "details", "Fill in your details, or roll their dice",
               fields.own_fields, PLAYING, "if_room"),
    )
    # fmt: on
    character_questions = staticmethod(characters.questions)
    sheet_choices = staticmethod(characters.sheet_choices)


def _exchange() -> "GameExchange[FileTable, GameFile, Hero, Adversary]":
    from apocrypha_tui.games.from_file.exchange import FileExchange

    return FileExchange()


@cache
def plugin_for(system: str, title: str) -> GamePlugin:
    """`title` serves until the game is put under its rules."""
    files = GameFiles(shipped("rules", "from_file.toml"))
    plugin = GamePlugin(FileGame(system, title), files, FileViews(), FileChoices(), _exchange)
    return plugin.as_any_game()
