"""The plug-in that plays any game's file. The file itself is a campaign's house rules."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING, cast

from apocrypha_tui.application.action_lists import CAST, PLAYING, ROLLING
from apocrypha_tui.application.plugin import GamePlugin
from apocrypha_tui.features.table.files import GameFiles
from apocrypha_tui.features.table.menus.game_choices import GameChoices
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.files import shipped
from apocrypha_tui.games.from_file.actor import FileAction
from apocrypha_tui.games.from_file.rules.fields import fields_for
from apocrypha_tui.games.from_file.rules.file import GameFile
from apocrypha_tui.games.from_file.rules.game import FileGame
from apocrypha_tui.games.from_file.rules.state import Adversary, FileTable, Hero
from apocrypha_tui.games.from_file.views import FileViews
from apocrypha_tui.ui.action_names import ActionName, Common
from apocrypha_tui.ui.actions import Action
from apocrypha_tui.ui.on_first_use import OnFirstUse

if TYPE_CHECKING:
    from apocrypha_tui.exchange.game_exchange import GameExchange
    from apocrypha_tui.features.rolls.menus import adjusting, calling
    from apocrypha_tui.games.from_file.menus import adversaries, characters, fields
else:
    adjusting = OnFirstUse("features.rolls.menus.adjusting")
    calling = OnFirstUse("features.rolls.menus.calling")
    adversaries = OnFirstUse("games.from_file.menus.adversaries")
    characters = OnFirstUse("games.from_file.menus.characters")
    fields = OnFirstUse("games.from_file.menus.fields")


_DIFFICULTY = Common.MORE, Common.LESS, Common.ONE_HARDER, Common.ONE_EASIER, Common.SET_DIFFICULTY
_OPTIONS = "advantage, and the modifiers on the sheet"


class FileChoices(GameChoices[FileTable, GameFile, Hero, Adversary]):
    # fmt: off
    gm_actions = (
        Action(Common.ROLL_OPTIONS, "K", "roll options", f"The next roll alone: {_OPTIONS}",
               adjusting.roll_options, ROLLING, "if_room"),
        Action(Common.CALL, "D", "declare", "Declare the next roll's terms to the players' seats",
               calling.declare, ROLLING),
        Action(FileAction.FIELDS, "f", "details", "Fill in the sheet's details, or roll their dice",
               fields.own_fields, CAST, "if_room"),
    )
    seat_actions = (
        Action(Common.ROLL_OPTIONS, "K", "roll options", f"For your next roll: {_OPTIONS}",
               adjusting.roll_options, PLAYING, "always"),
        Action(FileAction.FIELDS, "f", "details", "Fill in your details, or roll their dice",
               fields.own_fields, PLAYING, "always"),
    )
    # fmt: on
    character_questions = staticmethod(characters.questions)
    sheet_choices = staticmethod(characters.sheet_choices)
    foe_choices = staticmethod(adversaries.foe_choices)
    foe_form = staticmethod(adversaries.foe_form)

    def lacking(self, game: Game[FileTable, GameFile, Hero, Adversary], /) -> frozenset[ActionName]:
        return _lacking(cast("FileGame", game))


@lru_cache(maxsize=4)
def _lacking(game: FileGame) -> frozenset[ActionName]:
    rules = game.rules
    has_options = game.rolls.has_extras or any(table.dice for table in rules.roll_tables)
    has: dict[ActionName, object] = {
        **dict.fromkeys(_DIFFICULTY, rules.has_difficulties),
        Common.TARGET: game.rolls.has_targets,
        Common.ROLL_OPTIONS: has_options,
        Common.LEVEL_UP: rules.advance,
        FileAction.FIELDS: fields_for(rules, "everyone"),
    }
    return frozenset(name for name, exists in has.items() if not exists)


def _exchange() -> "GameExchange[FileTable, GameFile, Hero, Adversary]":
    from apocrypha_tui.games.from_file.exchange import FileExchange

    return FileExchange()


@cache
def plugin_for(system: str, title: str) -> GamePlugin:
    """`title` serves until the game is put under its rules."""
    files = GameFiles(shipped("rules", "from_file.toml"))
    game = FileGame(system, title)
    plugin = GamePlugin(game, files, FileViews(), FileChoices(), _exchange)
    return plugin.as_any_game()
