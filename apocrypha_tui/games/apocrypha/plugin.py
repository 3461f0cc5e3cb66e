"""Apocrypha: all that it declares. Each part is in `rules/` or `menus/`, under its own name."""

from typing import TYPE_CHECKING

from apocrypha_tui.application.plugin import GamePlugin
from apocrypha_tui.features.table.files import GameFiles
from apocrypha_tui.features.table.menus.game_choices import GameChoices
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.games.apocrypha.menus import keys
from apocrypha_tui.games.apocrypha.rules import (
    hope_and_fear,
    progression,
    stress,
)
from apocrypha_tui.games.apocrypha.rules.pack import ApocryphaRules
from apocrypha_tui.games.apocrypha.rules.rolls import ROLLS
from apocrypha_tui.games.apocrypha.rules.sheet import describe_sheet
from apocrypha_tui.games.apocrypha.rules.state import Adversary, ApocryphaTable, Hero
from apocrypha_tui.games.apocrypha.views import ApocryphaViews
from apocrypha_tui.ui.on_first_use import OnFirstUse

if TYPE_CHECKING:
    from apocrypha_tui.exchange.game_exchange import GameExchange
    from apocrypha_tui.games.apocrypha.menus import adversaries as adversary_menus
    from apocrypha_tui.games.apocrypha.menus import characters as character_menus
    from apocrypha_tui.games.apocrypha.menus import hope_and_fear as hope_menus
    from apocrypha_tui.games.apocrypha.menus import level_up
    from apocrypha_tui.games.apocrypha.rules import books, characters
else:
    books = OnFirstUse("games.apocrypha.rules.books")
    characters = OnFirstUse("games.apocrypha.rules.characters")
    hope_menus = OnFirstUse("games.apocrypha.menus.hope_and_fear")
    adversary_menus = OnFirstUse("games.apocrypha.menus.adversaries")
    character_menus = OnFirstUse("games.apocrypha.menus.characters")
    level_up = OnFirstUse("games.apocrypha.menus.level_up")


class Apocrypha(Game[ApocryphaTable, ApocryphaRules, Hero, Adversary]):
    id = "apocrypha"
    title = "Apocrypha"
    table_type = ApocryphaTable
    rules_type = ApocryphaRules
    character_type = Hero
    foe_type = Adversary

    define_tracks = staticmethod(hope_and_fear.define_tracks)
    rolls = ROLLS
    advancement = progression.ADVANCEMENT
    sheet = staticmethod(describe_sheet)
    own_books = staticmethod(books.own_books)

    own_states = staticmethod(stress.crisis)
    complete_sheet = staticmethod(characters.complete_sheet)
    own_caps = staticmethod(stress.stress_caps)
    fit_to_rules = staticmethod(stress.keep_stress)
    not_tracks = {
        "stress": "Apocrypha's stress is on keywords, not on a track, so a move cannot name it. "
        "Say it in the move's text."
    }
    captions = {
        "crisis": "in CRISIS",
        "light": "light stress",
        "deep": "deep stress",
        "effective": "rolls at",
    }


class ApocryphaChoices(GameChoices[ApocryphaTable, ApocryphaRules, Hero, Adversary]):
    gm_actions = keys.GM_ACTIONS
    seat_actions = keys.SEAT_ACTIONS
    opportunities = staticmethod(hope_menus.opportunities)
    foe_form = staticmethod(adversary_menus.AdversaryForm)
    character_questions = staticmethod(character_menus.questions)
    sheet_choices = staticmethod(character_menus.sheet_choices)
    growth = staticmethod(level_up.form)


def _exchange() -> "GameExchange[ApocryphaTable, ApocryphaRules, Hero, Adversary]":
    from apocrypha_tui.games.apocrypha.exchange import ApocryphaExchange

    return ApocryphaExchange()


PLUGIN = GamePlugin(
    game=Apocrypha(),
    files=GameFiles.shipped_for(Apocrypha.id),
    views=ApocryphaViews(),
    choices=ApocryphaChoices(),
    exchange=_exchange,
)
