"""A file says only when a level-up comes and what it can give. All the rest follows from that."""

import pytest

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.seats.controller import SeatService
from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.advancement.menus import growth, level_up
from apocrypha_tui.features.history.menus.correction_forms import correction_form
from apocrypha_tui.ui.dialogs import Form, Refreshed
from apocrypha_tui.ui.form_state import FormState
from tests.games.from_file.files import KIT, NIGHT_SHIFT

KITS, ODES = 1, 2
MISS = "roll Kit wits dice 1 1"
DUE = MISS, MISS
MOVES = '[moves.bluff]\ntext = "They believe it."\n[playbooks.liar]\nmoves = ["bluff"]\n'


@pytest.fixture
def table(start):
    """A campaign in which 2 Xp earn a level, unless `advance` says otherwise."""

    def table(*script, advance='[advance]\nat = { xp = 2 }\nchoices = ["stat", "move"]\n'):
        text = NIGHT_SHIFT.partition("[advance]")[0] + MOVES + advance
        game = start(text, KIT, "pc add Ode nerve 0 wits 1", *script)
        return game, GmController(game.plugin, game.campaign)

    return table


def seat(gm, who):
    return SeatService(gm).join(Seat(who))


def choose(menu, label):
    return next(choice for choice in menu.choices if choice.label == label).run()


def test_enough_of_the_track_earns_a_level_and_only_that_much_is_spent(table):
    game, _ = table(MISS)
    assert "Kit has 1 Xp: a level-up comes at 2" in game.refused("advance Kit stat wits")
    assert game.do(MISS).endswith("Xp 1→2 · Kit has a LEVEL UP to choose")
    assert game.pc("Kit")["level_up_pending"]
    receipt = game.do(MISS, "advance Kit stat wits")
    assert receipt == "Kit levels up: level 1→2 · Wits +1→+2 · Xp 3→1"
    assert "reached level 2" in game.recap


def test_a_move_is_learned_from_any_playbook_and_only_once(table):
    game, _ = table(*DUE, *DUE)
    assert "Bluff" in game.refused("move Kit bluff")
    assert "Kit learns Bluff" in game.do("advance Kit move bluff")
    assert "They believe it." in game.do("move Kit bluff")
    assert game.offered("advance Kit move") == set()


def test_a_stat_is_not_raised_past_its_most(table):
    game, _ = table("correct Kit nerve 3", *DUE)
    assert "Nerve is +3 already" in game.refused("advance Kit stat nerve")
    assert game.offered("advance Kit") == {"stat", "move"}


def test_play_goes_on_and_nobody_is_told_that_it_waits(table):
    game, gm = table(*DUE)
    assert gm.cue().words == "A level-up is still to be chosen: Kit"
    assert seat(gm, KITS).cue().words == "You have levelled up!"
    assert "waits" not in seat(gm, ODES).cue().words
    game.do("call Ode with wits")
    assert "called to roll" in seat(gm, ODES).cue().words
    game.do("roll Ode wits")


def test_the_gm_has_the_gains_in_groups_and_a_player_has_one_list(table):
    game, gm = table(*DUE)
    gm.select_character(ODES)
    menu = level_up(gm)
    assert menu.title == "Kit levels up"
    assert [(c.key, c.label) for c in menu.choices] == [
        ("s", "Raise a stat by 1"),
        ("m", "Learn a move"),
    ]
    own = level_up(seat(gm, KITS))
    labels = [choice.label for choice in own.choices]
    assert labels == ["Raise Nerve", "Raise Wits", "Raise Charm", "Learn Bluff"]
    choose(own, "Raise Wits")
    assert game.pc("Kit")["stats"] == {"nerve": 2, "wits": 2, "charm": 0}
    with pytest.raises(Refusal, match="comes at 2"):
        level_up(seat(gm, ODES))


def test_a_move_to_learn_says_what_it_is(table):
    _, gm = table(*DUE)
    assert level_up(seat(gm, KITS)).choices[-1].preview == "They believe it."


def test_a_menu_for_a_level_that_has_been_taken_only_refreshes(table):
    game, gm = table(*DUE)
    stale = level_up(seat(gm, KITS))
    game.do("advance Kit stat wits", *DUE)
    before = game.table
    assert isinstance(choose(stale, "Raise Charm"), Refreshed)
    assert game.table == before


def test_without_a_track_it_comes_at_the_gms_word_and_a_player_asks(table):
    game, gm = table(*DUE, advance="[advance]")
    assert "level_up_pending" not in game.pc("Kit")
    choose(level_up(seat(gm, KITS)), "Raise Charm")
    assert game.table.characters[0].level == 1
    assert "accept a level-up" in gm.cue().words
    game.do("approve")
    assert game.table.characters[0].level == 2
    party = growth(gm, "Who has grown?")
    choose(choose(choose(party, "Ode"), "Raise a stat by 1"), "Raise Nerve")
    assert [choice.price for choice in party.refresh().choices[:2]] == ["", "✓ grown"]


def test_a_file_that_has_no_level_ups_gives_none(table):
    game, gm = table(advance="")
    assert "advance" in game.refused("advance Kit stat wits")
    assert "level" not in game.pc("Kit")
    with pytest.raises(Refusal, match="Night Shift has no level-ups"):
        level_up(gm)


def test_a_level_up_is_corrected_to_another_gain(table):
    game, _ = table(*DUE, "advance Kit move bluff")
    old = game.bus.command_of(game.bus.journal.entries[-1])
    correction = correction_form(game.bus.before_entry(game.last), old)
    form = FormState(Form("", correction.fields, correction.build))
    assert form.submit() == old
    form.set(form.shown[0], "Raise Wits")
    assert (form.submit().gain, form.submit().part) == ("stat", "wits")


@pytest.mark.parametrize("line", ["track set Xp 2", "track set Xp +1", "correct Kit xp 2"])
def test_a_player_asks_before_marking_the_track_that_earns_a_level(table, line):
    game, _ = table()
    assert "asks the GM" in game.do(line, seat=Seat(KITS))
    assert game.pc("Kit")["tracks"][0]["value"] == 0
    game.do("approve")
    assert game.pc("Kit")["tracks"][0]["value"] > 0


def test_the_track_that_earns_a_level_is_not_money_and_is_never_passed(start):
    game = start(NIGHT_SHIFT.replace("max = 5\n", ""), KIT, "pc add Ode nerve 0 wits 1", *DUE)
    game.do("track add Xp start 4", "item add Rope to Kit", "item loot Kit to Ode")
    for line in (
        "track pass Xp 1 from Kit to Ode",
        "track pass Xp 1 from party to Ode",
        "track share Xp 2 from Kit",
        "track share Xp 2",
    ):
        assert "earns a level" in game.refused(line)
    assert [game.pc(name)["tracks"][0]["value"] for name in ("Kit", "Ode")] == [2, 0]


def test_a_hidden_track_that_earns_a_level_is_in_no_receipt_or_refusal(table):
    game, _ = table(*DUE, "advance Kit stat wits", "track hide Xp of Kit")
    answers = {game.refused("advance Kit stat charm", seat=Seat(KITS))}
    game.do(*DUE)
    answers.add(game.refused("advance Kit stat charm", seat=Seat(KITS)))
    assert answers == {"The GM says when a level-up comes: ask them."}
    assert "Xp 2→0" in game.do("advance Kit stat charm")
    assert "levels up" in game.players_log and "Xp" not in game.players_log


def test_a_level_up_needs_the_track_that_earns_it(table):
    game, _ = table(*DUE, "track remove Xp of Kit")
    assert "no track that earns a level" in game.refused("advance Kit stat wits")
    game.do("track add Xp for Kit max 5 start 2", "advance Kit stat wits")
    assert game.pc("Kit")["level"] == 2
