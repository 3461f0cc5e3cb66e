"""APRPG: all that it declares. Each part is in `rules/` or `menus/`, under its own name."""

from typing import TYPE_CHECKING

from apocrypha_tui.application.plugin import GamePlugin
from apocrypha_tui.features.table.files import GameFiles
from apocrypha_tui.features.table.menus.game_choices import GameChoices
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.games.aprpg.menus import keys
from apocrypha_tui.games.aprpg.rules import (
    experience,
    resolution,
    skills,
    tracks,
)
from apocrypha_tui.games.aprpg.rules.pack import USUAL_SKILLS, AprpgRules
from apocrypha_tui.games.aprpg.rules.rolls import ROLLS
from apocrypha_tui.games.aprpg.rules.sheet import describe_sheet, table_fields
from apocrypha_tui.games.aprpg.rules.state import Adventurer, AprpgTable, Enemy
from apocrypha_tui.games.aprpg.views import AprpgViews
from apocrypha_tui.ui.on_first_use import OnFirstUse

if TYPE_CHECKING:
    from apocrypha_tui.exchange.game_exchange import GameExchange
    from apocrypha_tui.games.aprpg.menus import amendments as amendment_menus
    from apocrypha_tui.games.aprpg.menus import characters, fights
    from apocrypha_tui.games.aprpg.menus import experience as experience_menus
    from apocrypha_tui.games.aprpg.rules import books, combat, new_character
else:
    books = OnFirstUse("games.aprpg.rules.books")
    combat = OnFirstUse("games.aprpg.rules.combat")
    new_character = OnFirstUse("games.aprpg.rules.new_character")
    amendment_menus = OnFirstUse("games.aprpg.menus.amendments")
    characters = OnFirstUse("games.aprpg.menus.characters")
    experience_menus = OnFirstUse("games.aprpg.menus.experience")
    fights = OnFirstUse("games.aprpg.menus.fights")


class Aprpg(Game[AprpgTable, AprpgRules, Adventurer, Enemy]):
    id = "aprpg"
    title = "APRPG"
    table_type = AprpgTable
    rules_type = AprpgRules
    character_type = Adventurer
    foe_type = Enemy

    define_tracks = staticmethod(tracks.define_tracks)
    rolls = ROLLS
    advancement = experience.ADVANCEMENT
    sheet = staticmethod(describe_sheet)
    own_books = staticmethod(books.own_books)

    own_states = staticmethod(tracks.unstable)
    complete_sheet = staticmethod(new_character.complete_sheet)
    sheet_faults = staticmethod(new_character.sheet_faults)
    add_to_track = staticmethod(resolution.add_to_track)
    fit_to_rules = staticmethod(skills.take_up_skills)
    own_table_fields = staticmethod(table_fields)
    own_table_lines = staticmethod(combat.fight_lines)
    public_fields = ("strange", "house_skills", "wounds", "combat")
    captions = {
        **{skill.id: skill.name for skill in USUAL_SKILLS},
        "unstable": "Unstable",
        "next_attack": "bonus for the next attack",
        "next_roll": "bonus for the next roll",
        "combat": "fight",
    }


class AprpgChoices(GameChoices[AprpgTable, AprpgRules, Adventurer, Enemy]):
    gm_actions = keys.GM_ACTIONS
    seat_actions = keys.SEAT_ACTIONS
    opportunities = staticmethod(amendment_menus.opportunities)
    character_questions = staticmethod(characters.questions)
    sheet_choices = staticmethod(characters.sheet_choices)
    growth = staticmethod(experience_menus.between_level_ups)
    scene_leftovers = staticmethod(fights.scene_leftovers)
    end_session = staticmethod(experience_menus.end_session)


def _exchange() -> "GameExchange[AprpgTable, AprpgRules, Adventurer, Enemy]":
    from apocrypha_tui.games.aprpg.exchange import AprpgExchange

    return AprpgExchange()


PLUGIN = GamePlugin(
    game=Aprpg(),
    files=GameFiles.shipped_for(Aprpg.id),
    views=AprpgViews(),
    choices=AprpgChoices(),
    exchange=_exchange,
)
