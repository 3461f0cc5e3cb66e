"""APRPG with a few more definitions, and no other change: each track shows and works everywhere."""

import dataclasses
import json

import pytest

from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.exchange.sheet_toml import apply_sheet
from apocrypha_tui.features.story.views.recap import recap_text
from apocrypha_tui.features.table.rules.public import public_table
from apocrypha_tui.features.tracks.rules.all_tracks import Tracks
from apocrypha_tui.features.tracks.state import State, Tally, Track
from apocrypha_tui.games.aprpg.plugin import PLUGIN, Aprpg
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.storage.checking.check import examine
from tests.exchange.files import exchange_of, text_of
from tests.frontends.seats.hosting.serving import Served
from tests.frontends.tui.pilot import Screen, table_with
from tests.support import APRPG_PARTY, Game


class InSpace(Aprpg):
    def define_tracks(self, rules):
        gasping = State("Gasping", at_most=1)
        return [
            *super().define_tracks(rules),
            # Their sizes follow house rules that APRPG has already.
            Track("oxygen", "Oxygen", rules.luck.points - 2, rules.luck.points - 2, (gasping,)),
            Track("credits", "Credits", spent=Tally("credits", "spent")),
            Track("fuel", "Fuel", 10, 4, (State("Dry", at_most=0),), scope="gm"),
            Track("taint", "Taint", 9, states=(State("Turned", at_least=3),), hidden=True),
            Track("pursuit", "Pursuit", scope="gm", hidden=True),
        ]


@pytest.fixture
def library(tmp_path):
    return CampaignLibrary(
        {"aprpg": dataclasses.replace(PLUGIN, game=InSpace())}, tmp_path / "data"
    )


@pytest.fixture
def game(library):
    with Game(library, "aprpg", "Night", APRPG_PARTY) as game:
        yield game


def as_a_move(game, effect):
    """Run `effect(context, Dell's id)` as an entry of its own, and give its receipt."""

    def decide(context):
        context.say("A move")
        effect(context, game.table.characters[0].id)

    return game.campaign.perform("note", decide).lines[1:]


def values(owner):
    return {track["name"]: track["value"] for track in owner["tracks"]}


def test_the_json_lists_them_and_keeps_the_games_own_fields(game):
    game.do("correct Dell oxygen -2 credits 1500 harm 1", "correct fuel +3")
    game.reopen()
    dell = game.state["characters"][0]
    assert dell["tracks"][:2] == [
        {"name": "Oxygen", "value": 4, "max": 6},
        {"name": "Credits", "value": 1500, "max": None},
    ]
    assert dell["harm"] == 1
    assert values(game.state["gm"]) == {"Fuel": 7, "Pursuit": 0}


def test_a_typed_correction_keeps_to_the_range_and_is_undone(game):
    assert game.do("correct Dell oxygen 1") == "Dell's sheet is corrected · Oxygen 6→1"
    assert "Dell's Oxygen 7: keep it from 0 to 6" in game.refused("correct Dell oxygen 7")
    assert "the Fuel -1: keep it from 0 to 10" in game.refused("correct fuel -5")
    assert "Credits 0→999,999,999" in game.do("correct Dell credits 999999999")
    assert "keep it from 0 to 999999999" in game.refused("correct Dell credits +1")
    game.do("undo", "undo")
    assert values(game.state["characters"][0])["Oxygen"] == 6


def test_the_terminal_shows_them_and_the_form_corrects_them(library):
    script = [*APRPG_PARTY, "correct Dell oxygen 1 credits 1500"]
    with Screen(table_with(library, "aprpg", script)) as gm:
        for shown in ("Hm St Lk XP Ox", "GASPING  0  0  8  0  1", "Kit", "1/6", "1,500", "4/10"):
            assert shown in gm.screen
        gm.press("p=<tab><tab><tab><tab>+3<tab>20<tab><tab><tab><tab><tab>9<ctrl+s>")
        assert gm.last == "Dell's sheet is corrected · Oxygen 1→4 · Credits 1,500→20 · Fuel 4→9"


def test_adding_stops_at_both_ends_and_tells_of_states(game):
    def add(track, amount):
        return as_a_move(game, lambda context, who: context.add(track, amount, who))

    assert add("oxygen", -9) == ("Oxygen 6→0", "Dell is GASPING")
    assert add("oxygen", 8) == (
        "Oxygen 0→6",
        "Oxygen is full at 6: 2 lost",
        "Dell is no longer Gasping",
    )
    assert add("credits", 20_000) == ("Credits 0→20,000",)
    with pytest.raises(Refusal, match="Dell's Credits is 20,000, so 20,001 cannot be taken"):
        add("credits", -20_001)
    assert add("fuel", -4) == ("Fuel 4→0", "Fuel is DRY")


def test_paying_more_than_is_held_is_refused(game):
    def pay(track, price):
        return as_a_move(game, lambda context, who: context.pay(track, price, "A jump", who))

    assert pay("fuel", 3) == ("Fuel 4→1",)
    with pytest.raises(Refusal, match="A jump costs 2 Fuel and the pool holds 1"):
        pay("fuel", 2)
    with pytest.raises(Refusal, match="A jump costs 1 × Credits and Dell has 0"):
        pay("credits", 1)
    with pytest.raises(Refusal, match="does not have that track"):
        pay("hope", 1)


def test_paying_harm_is_a_wound_that_luck_can_cancel(game):
    assert as_a_move(game, lambda c, who: c.pay("harm", 2, "A jump", who)) == ("Harm 0→2",)
    game.do("luck Dell wound")
    assert game.state["characters"][0]["harm"] == 0


def test_an_amendment_takes_back_what_its_wound_added_to_the_tables_track(game):
    as_a_move(game, lambda c, who: (c.add("harm", 1, who), c.add("fuel", 2)))
    game.do("correct fuel 9", "luck Dell wound")
    # The correction now moves it by the step that it made.
    assert values(game.state["gm"])["Fuel"] == 4 + 3


def test_correcting_an_entry_names_the_tracks_that_change(game):
    game.do("correct Dell oxygen 1 fuel 5")
    receipt = game.do(f"retract {len(game.bus.journal.entries)}")
    assert "Fuel 5→4 · Dell: Oxygen 1→6, no longer Gasping" in receipt


def test_new_house_rules_cap_a_track_but_do_not_move_it_with_its_start(game):
    game.house_rules("[luck]\npoints = 6")
    assert "Dell's Oxygen 6→4: 2 lost to the new cap" in game.bus.journal.entries[-1].lines
    game.do(APRPG_PARTY[0].replace("Dell", "Ash"))
    game.house_rules("[luck]\npoints = 9")
    assert [values(who)["Oxygen"] for who in game.state["characters"]] == [4, 4, 4]


def test_check_finds_a_value_that_was_edited_past_its_cap(library):
    with Game(library, "aprpg", "Night", [*APRPG_PARTY, "correct Dell oxygen 3"]) as game:
        (save,) = game.folder.path.rglob("session*.toml")
    assert examine(game.folder, library.games).faults == []
    save.write_text(save.read_text("utf-8").replace("after = 3", "after = 8"), "utf-8")
    (fault,) = examine(game.folder, library.games).faults
    assert "Dell's Oxygen is 8/6, which is past its cap" in str(fault)


def test_the_sheet_in_an_editor_lists_them_and_keeps_what_play_changed_meanwhile(game):
    dell, exchange = game.table.characters[0], exchange_of(game.folder)
    text = text_of(game, dell)

    def edit(old, new):
        return apply_sheet(game.campaign, exchange, dell.id, text.replace(old, new), since=dell)

    game.do("correct Dell credits 40")
    assert edit("oxygen = 6", "oxygen = 2").lines[1:] == ("Oxygen 6→2",)
    assert game.table.characters[0].tracks == {"credits": 40, "oxygen": 2}
    with pytest.raises(Refusal, match="at most 6"):
        edit("oxygen = 6", "oxygen = 7")
    with pytest.raises(Refusal, match="no such track"):
        edit("oxygen = 6", "oxigen = 6")


def test_the_recap_ends_with_their_states(game):
    game.do("correct Dell oxygen 0 taint 3 fuel 0", "session end")
    recap = recap_text(game.folder, game.table)
    assert "Dell is gasping" in recap and "Fuel is dry" in recap and "turned" not in recap


def test_a_hidden_track_reaches_no_player(game):
    game.do("correct Dell taint 2", "correct pursuit 7", "correct Dell taint 1 oxygen 5")
    as_a_move(game, lambda context, who: context.add("taint", 9, who))
    game.do(f"retract {len(game.bus.journal.entries) - 1}")
    game.do("correct Dell taint 0")
    as_a_move(game, lambda c, who: (c.add("harm", 1, who), c.add("taint", 3, who)))
    game.do("luck Dell wound")
    rules, kind = game.bus.rules, game.bus.game
    table = public_table(kind, game.table, rules)
    seen = [
        table.model_dump(),
        kind.table_lines(table, rules),
        [kind.character_lines(who, table, rules) for who in table.characters],
        [entry.public_lines for entry in game.bus.journal.entries],
        game.refused("correct Dell", seat=Seat(table.characters[0].id)),
    ]
    words = json.dumps(seen, default=str).lower()
    assert "oxygen" in words
    assert [secret for secret in ("taint", "turned", "pursuit") if secret in words] == []


def test_a_phone_is_sent_the_open_ones(library):
    script = [*APRPG_PARTY, "correct Dell oxygen 1 credits 1500 taint 4"]
    with Served(library, "aprpg", script) as table:
        phone, tv = table.browse("Dell"), table.browse("tv")
        me = phone.parts["me"]
        shown = [(meter["label"], meter.get("value"), meter.get("most")) for meter in me["meters"]]
        assert shown[4:] == [("Oxygen", 1, 6), ("Credits", 1500, None)]
        assert me["states"] == ["GASPING"]
        assert "Fuel" in phone.text and "Fuel" in tv.text
        assert not any(word in phone.text + tv.text for word in ("Taint", "TURNED", "Pursuit"))


def test_a_definition_that_cannot_work_is_caught():
    with pytest.raises(ValueError, match="two tracks have the id fuel"):
        Tracks([Track("fuel", "Fuel"), Track("fuel", "Petrol")])
    with pytest.raises(ValueError, match="players are given every field"):
        Tracks([Track("harm", "Harm", 7, field="harm", hidden=True)])
