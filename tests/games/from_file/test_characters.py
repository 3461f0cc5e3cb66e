"""Making characters in a game from a file, their fields, and their sheets in and out."""

import pytest

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.core.context import Seat
from apocrypha_tui.exchange.exporting.exporter import export_campaign
from apocrypha_tui.exchange.importing.importer import import_paths
from apocrypha_tui.exchange.sheet_toml import apply_sheet, sheet_text
from apocrypha_tui.features.history.menus.correcting import ways_to_correct
from apocrypha_tui.features.party.menus.sheets import new_character
from apocrypha_tui.features.table.rules.public import public_table
from apocrypha_tui.games.from_file.menus.fields import own_fields
from apocrypha_tui.ui.form_state import FormState
from apocrypha_tui.ui.phrases import plain_text
from tests.games.from_file.files import KIT, NIGHT_SHIFT, game_file, passing

UNDER = f'dice = "1d20"\nunder = true\n{passing(0)}'
FIELDS = """
[fields.look]
[fields.angry]
kind = "flag"
modifier = -2
[fields.shift]
kind = "one_of"
options = ["Early", "Late"]
[fields.gear]
kind = "any_of"
options = ["Old mop", "Keys", { name = "Torch", modifier = 1 }]
[fields.blade]
name = "Weapon"
kind = "dice"
start = "d4"
[playbooks.guard]
stats = { Nerve = 2 }
fields = { Gear = ["keys"] }
"""
KITS = Seat(1)


@pytest.fixture
def game(start):
    return start(NIGHT_SHIFT + FIELDS, KIT)


def controller(game):
    return GmController(game.plugin, game.campaign)


def choose(menu, label):
    return next(choice for choice in menu.choices if label in choice.label).run()


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("nerve 2 wits 2 charm 0", "The stats share +2, +1 and +0, each once: +2 does not fit."),
        ("nerve 2", "Give Wits and Charm a value"),
        ("nerve 4 wits 1 charm 0", "4 is out of range: Nerve is from -1 to 3."),
        ("nerve 2 nerve 1", "Nerve is given twice"),
        ("nerve 2 grit 1", "grit"),
        ("from guard", "Give Wits and Charm a value: the stats share +1 and +0."),
        ("from guard nerve 1 wits 0", "has Nerve +2: leave it out"),
    ],
)
def test_the_starting_values_are_each_used_once(game, words, reason):
    assert reason in game.refused(f"pc add Ode {words}")


def test_stats_come_in_any_order_and_case_and_the_last_takes_what_is_left(game):
    game.do('pc add Ode CHARM +2 concept "A cleaner." Nerve 0', "pc add Rue from guard charm 1")
    assert game.pc("Ode")["stats"] == {"nerve": 0, "wits": 1, "charm": 2}
    assert game.pc("Rue")["stats"] == {"nerve": 2, "wits": 0, "charm": 1}
    assert game.pc("Rue")["fields"]["gear"] == ["Keys"]


def test_without_starting_values_a_stat_is_any_in_its_range(start):
    game = start(game_file(UNDER, stats="min = 3\nmax = 18"))
    assert game.do("pc add Kit nerve 18 wits 18") == "Kit joins the party · Nerve 18, Wits 18"
    assert "Give Wits a value, from 3 to 18" in game.refused("pc add Ode nerve 3")
    assert game.do("correct Kit nerve -2 wits 5").endswith("Nerve 18→16 · Wits 18→5")
    assert "from 3 to 18" in game.refused("correct Kit wits -3")


def test_where_stats_are_added_a_correction_with_a_sign_sets_one(game):
    assert game.do("correct Kit nerve -1 xp +2").endswith("Xp 0→2 · Nerve +2→-1")


def test_the_form_asks_for_the_stats_and_for_who_they_are(game):
    form = FormState(new_character(controller(game)))
    fields = {field.label: field for field in form.shown}
    assert [*fields] == ["Name", "Concept", "Nerve", "Wits", "Charm", "Look", "Shift"]
    for label, answer in {"Name": "Ode", "Nerve": "+0", "Shift": "Late"}.items():
        form.set(fields[label], answer)
    form.submit()
    assert sorted(game.pc("Ode")["stats"].values()) == [0, 1, 2]
    assert (game.pc("Ode")["stats"]["nerve"], game.pc("Ode")["fields"]["shift"]) == (0, "Late")


@pytest.mark.parametrize(
    ("words", "receipt", "key", "value"),
    [
        ('look "Tall, [b]grey."', "Look is rewritten", "look", "Tall, [b]grey."),
        ("angry yes", "now Angry", "angry", True),
        ("shift late", "Shift none→Late", "shift", "Late"),
        ("gear torch old mop", "Gear gains Old mop and Torch", "gear", ["Old mop", "Torch"]),
        ("weapon 2d6 + 1", "Weapon d4→2d6 + 1", "blade", "2d6 + 1"),
        ("gear old_mop", "Gear gains Old mop", "gear", ["Old mop"]),
        ("blade none", "Weapon d4→none", "blade", ""),
    ],
)
def test_each_kind_of_field_is_set_and_saved(game, words, receipt, key, value):
    assert game.do(f"pc set Kit {words}") == f"Kit's sheet changes · {receipt}"
    game.reopen()
    assert game.pc("Kit")["fields"][key] == value
    assert "Nothing would change" in game.refused(f"pc set Kit {words}")


@pytest.mark.parametrize("words", ["shift noon", "angry maybe", "weapon sword", "shift early late"])
def test_a_field_holds_only_what_its_kind_can(game, words):
    assert words.split()[-1] in game.refused(f"pc set Kit {words}")


def test_a_player_fills_in_their_own_fields_and_asks_for_what_would_help_their_rolls(game):
    game.do("pc set Kit angry yes", "pc set Kit gear keys", "pc set Kit look Tall", seat=KITS)
    sheet = game.pc("Kit")
    for words in ("angry no", "gear keys torch", "weapon d12"):
        assert "asks" in game.do(f"pc set Kit {words}", seat=KITS)
    assert game.pc("Kit") == sheet
    game.do("pc add Ode nerve 2 wits 1")
    assert "you play Kit" in game.refused("pc set Ode look Short", seat=KITS)


def test_a_link_in_a_field_names_no_secret_card_to_the_players(game):
    game.do("card add Moriarty person", 'pc set Kit look "Owes [[Moriarty]]."')
    assert "Moriarty" not in repr(public_table(game.bus.game, game.table, game.bus.rules))
    assert "Moriarty" not in game.players_log


def test_fields_are_changed_and_their_dice_rolled_from_a_menu(game):
    gm = controller(game)
    choose(own_fields(gm), "Angry")
    gear = choose(own_fields(gm), "Gear")
    choose(gear, "Keys"), choose(gear.refresh(), "Torch")
    choose(own_fields(gm), "Look").answer("Tall")
    assert game.pc("Kit")["fields"] == {
        "look": "Tall", "angry": True, "shift": "", "gear": ["Keys", "Torch"], "blade": "d4",
    }  # fmt: skip
    assert [choice.label for choice in own_fields(gm).choices if choice.closes] == ["Weapon"]
    choose(choose(own_fields(gm), "Weapon"), "Roll d4")
    assert game.bus.journal.entries[-1].line.startswith("Dice: 1d4")


@pytest.mark.parametrize(("words", "other"), [("gear keys", "torch"), ('look "Tall"', "Short")])
def test_a_field_that_was_set_wrongly_is_corrected_in_a_form(game, words, other):
    game.do(f"pc set Kit {words}", "roll Kit wits")
    form = FormState(ways_to_correct(controller(game), 1, 2).choices[0].run())
    form.set(next(field for field in form.shown if field.label == "Value"), other)
    form.submit().choices[0].run()
    assert other.lower() in repr(game.pc("Kit")["fields"][words.split()[0]]).lower()


def test_a_sheet_is_in_the_roster_and_goes_out_and_in_again(game, start, tmp_path):
    game.do(
        "pc set Kit gear torch", "pc set Kit look Tall", "roll Kit charm dice 1 1", "foe add Rat"
    )
    assert plain_text(controller(game).view().roster.rows[0].digest) == "Nerve +2 Wits +1 Charm +0"
    export_campaign(game.folder, game.plugin.exchange(), tmp_path / "out")
    page = (tmp_path / "out/characters/kit.md").read_text(encoding="utf-8")
    assert "| Wits | +1 |" in page and "**Gear**: Torch (+1)" in page
    other = start(NIGHT_SHIFT + FIELDS)
    files = [tmp_path / "out/party.toml", tmp_path / "out/enemies.toml"]
    import_paths(other.campaign, game.plugin.exchange(), files)
    assert (other.pc("Kit"), other.foe("Rat")) == (game.pc("Kit"), game.foe("Rat"))


def test_a_sheet_that_is_edited_as_text_is_warned_of_what_the_game_does_not_have(game):
    exchange, tracks = game.plugin.exchange(), game.bus.game.tracks(game.bus.rules, game.table)
    text = sheet_text(exchange, game.table.characters[0], tracks)
    text = text.replace("nerve = 2", "Nerve = 3\nnrve = 1").replace('"d4"', '"d6"')
    line = apply_sheet(game.campaign, exchange, 1, text).line
    assert (game.pc("Kit")["stats"]["nerve"], game.pc("Kit")["fields"]["blade"]) == (3, "d6")
    assert 'there is no stat "nrve". Did you mean "Nerve"?' in line
