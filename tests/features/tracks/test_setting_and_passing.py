import pytest

from apocrypha_tui.core.context import Seat
from tests.features.tracks.looking import MIRA, ODE, held
from tests.frontends.programs.test_assistant_rights import refused, sends

MOST = 999_999_999
LOOT = """
[moves.loot]
on.full_success = { add = { credits = 50 } }
on.mixed_success = { text = "Nothing." }
on.failure = { add = { credits = -60 } }
[moves.bribe]
pay = { credits = 30 }
"""


def test_boxes_stop_at_both_ends_and_the_log_says_what_was_lost(crew):
    assert crew.do("track set Hull -12").endswith(
        "10→0 · Kestrel's Hull stops at 0: 2 more not taken"
    )
    assert crew.do("track set Hull +13").endswith("0→10 · Kestrel's Hull is full at 10: 3 lost")
    assert crew.do("track set Hull +1") == "Kestrel's Hull is full at 10: 1 lost"


def test_a_signed_track_goes_below_zero_and_only_what_is_above_zero_is_passed(game):
    game.house_rules('[tracks.standing]\nfor = "party"\nmin = -3\nmax = 3')
    game.do("track set Standing -5")
    game.reopen()
    assert held(game, "Standing") == {"party": -3}
    game.do("track set Standing 1")
    assert "2 cannot be passed" in game.refused("track pass Standing 2 to Mira")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("track set Credits -101", "is 100, so 101 cannot be taken"),
        (f"track set Credits +{MOST}", "at most 999,999,999"),
        ("track set Credits 100", "Nothing would change"),
        ("track set Hull 11", "keep it from 0 to 10"),
        ("track set Oxygen -1", 'say whose, with "of" Mira or Ode'),
        ("track set Hull of Mira 1", "Mira has no track called Hull"),
        ("track set harm 1", "say whose"),
        ("track pass Credits 101 from party to Mira", "101 cannot be passed"),
        ("track pass Credits 0 from party to Mira", "out of range"),
        ("track pass Credits -5 from party to Mira", "out of range"),
        ("track pass Credits 5 from party to party", "pass it to someone else"),
        ("track pass Credits 5 from party to gm", "cannot each have"),
        ("track pass Credits 5 from party to everyone", "track share"),
        ("track pass Oxygen 1 from Mira to Ode", "Ode's Oxygen has room for 0"),
        ("track pass Luck 1 from Mira to Ode", "game's own tracks: it cannot be passed"),
        ("track share harm 2 from Mira", "game's own tracks: it cannot be shared"),
        ("track pass Dawn 1 from party to Ode", "is a clock"),
        ("track share Credits 101", "101 cannot be passed"),
        ("track share Credits 1", "too little to share among 2"),
        ("track share Credits -4", "out of range"),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_cause(crew, line, why):
    crew.do("clock add Dawn 4")
    assert why in crew.refused(line)


def test_money_can_be_typed_with_commas_between_its_thousands(crew):
    crew.do("track set Credits +1,000,000", "track pass Credits 2,500 to Mira")
    assert held(crew, "Credits") == {"party": 997_600, "Mira": 2_500}
    assert "whole number" in crew.refused("track set Credits of party 1,5")


def test_of_everyone_reaches_each_character_in_play(crew):
    crew.do("track set Oxygen of everyone -2", "pc bench Ode", "track set Oxygen of all 1")
    assert held(crew, "Oxygen") == {"Mira": 1, "Ode": 4}


def test_the_games_own_tracks_are_set_as_corrections(apocrypha, aprpg):
    apocrypha.do("track set Hope of Mira 4", "track set fear 7")
    assert (apocrypha.pc("Mira")["hope"], apocrypha.state["fear"]) == (4, 7)
    assert "asks the GM" in apocrypha.do("track set Hope +1", seat=MIRA)
    assert "Only the GM" in apocrypha.refused("track set Fear 0", seat=MIRA)
    assert "--trust" in refused(apocrypha, "track set Fear 0")
    aprpg.do("track set harm of Dell 5")
    assert (aprpg.pc("Dell")["harm"], aprpg.pc("Dell")["unstable"]) == (5, False)


@pytest.mark.parametrize("receiver", ["Mira", "Ilka", "Ghoul", "Kestrel"])
def test_a_receiver_who_lacks_the_track_gets_only_what_is_passed(crew, receiver):
    crew.do(f"track pass Credits 30 from party to {receiver}")
    assert held(crew, "Credits") == {"party": 70, receiver: 30}


def test_from_can_be_left_out_where_only_one_other_has_the_track(crew):
    crew.do("track pass Credits 5 to Mira", "track pass Credits 5 to Mira")
    crew.do("track pass Credits 5 to Mira", seat=MIRA)
    assert held(crew, "Credits") == {"party": 85, "Mira": 15}
    assert '"from" Mira or party' in crew.refused("track pass Credits 5 to Ode")


def test_a_receiver_gets_boxes_of_the_same_size_and_keeps_their_own_start(crew):
    crew.do("track pass Oxygen 2 from Mira to Ilka", "track add Coins for everyone start 10")
    crew.do("track pass Coins 4 from Mira to Ode")
    assert crew.state["allies"][0]["tracks"] == [{"name": "Oxygen", "value": 2, "max": 6}]
    assert held(crew, "Coins") == {"Mira": 6, "Ode": 14}


def test_a_pass_that_would_take_a_count_past_the_largest_is_refused(crew):
    crew.do(f"track add Credits for Mira start {MOST - 1}")
    assert "room for 1" in crew.refused("track pass Credits 2 from party to Mira")
    assert "room for 1" in crew.refused("track share Credits 10")


def test_a_share_is_even_among_those_in_play_and_the_remainder_stays(crew):
    assert "12 each, and 1 left over" in crew.do("track share Credits 25")
    assert held(crew, "Credits") == {"party": 76, "Mira": 12, "Ode": 12}
    crew.do("track share Credits 11 from Mira")
    assert held(crew, "Credits") == {"party": 76, "Mira": 7, "Ode": 17}
    crew.do("pc bench Ode", "track share Credits 6", "track share Credits 17 from Ode")
    assert held(crew, "Credits") == {"party": 70, "Mira": 30, "Ode": 0}


def test_an_owner_with_anothers_name_can_still_be_named(crew):
    crew.do(f"foe add Mira {crew.foe_numbers}", "track pass Credits 1 to Mira")
    crew.do('track pass Credits 2 from party to "Mira (adversary)"')
    assert (crew.pc("Mira")["tracks"][-1]["value"], crew.foe("Mira")["tracks"][0]["value"]) == (
        1,
        2,
    )


def test_a_price_comes_from_the_payer_and_then_from_the_party(crew):
    crew.house_rules(LOOT)
    crew.do("track pass Credits 20 to Mira", "move Mira bribe", "move Ode bribe")
    assert held(crew, "Credits") == {"party": 40, "Mira": 0}
    crew.do("track pass Credits 5 from party to Mira", "track set Credits of party 24")
    assert "costs 30 Credits, Mira has 5 and the party has 24" in crew.refused("move Mira bribe")


# Players


def test_a_player_changes_their_own_boxes_and_spends_passes_and_draws_on_counts(crew):
    crew.do("track add Fuel for Kestrel start 9")
    lines = ["track set Oxygen -3", "track set Oxygen +1", "track pass Credits 20 to Mira"]
    lines += ["track set Credits -5", "track pass Credits 5 to Ode", "track set Fuel -2"]
    crew.do(*lines, "track set Credits of party -10", "track share Credits 10", seat=MIRA)
    assert held(crew, "Credits") == {"party": 60, "Mira": 15, "Ode": 10}
    assert (held(crew, "Oxygen")["Mira"], held(crew, "Fuel")) == (4, {"Kestrel": 7})
    assert crew.table.requests == ()


@pytest.mark.parametrize(
    ("line", "track", "after"),
    [
        ("track set Credits +5", "Credits", {"party": 90, "Mira": 15}),
        ("track set Credits 11", "Credits", {"party": 90, "Mira": 11}),
        ("track set Credits of party +5", "Credits", {"party": 95, "Mira": 10}),
        ("correct Mira credits +5", "Credits", {"party": 90, "Mira": 15}),
        ("track set Hull -1", "Hull", {"Kestrel": 9}),
    ],
)
def test_a_player_asks_to_raise_a_count_or_to_change_shared_boxes(crew, line, track, after):
    crew.do("track pass Credits 10 to Mira")
    before = held(crew, track)
    assert "asks the GM" in crew.do(line, seat=MIRA)
    assert held(crew, track) == before
    crew.do("approve")
    assert held(crew, track) == after


@pytest.mark.parametrize(
    "line",
    [
        *("track set Oxygen of Ode -1", "track set Oxygen of everyone -1", "track set Doom -1"),
        *("track set Credits of Ghoul -1", "track set Credits of Ilka -1"),
        *("track pass Credits 1 from Ode to Mira", "track pass Credits 1 from Ghoul to Mira"),
        *("track pass Credits 1 from party to Ghoul", "track pass Doom 1 from gm to Mira"),
        *("track share Credits 2 from Ode", "track pass Oxygen 1 to Ilka", "track share Hull 2"),
        *("track add Gold", "track hide Credits", "track edit Oxygen max 9", "group add Base"),
    ],
)
def test_a_player_is_refused_what_is_not_theirs_and_cannot_pass_boxes(crew, line):
    crew.do(*(f"track pass Credits 9 from party to {who}" for who in ("Ode", "Ghoul", "Ilka")))
    crew.do("track add Doom for gm start 3")
    assert any(why in crew.refused(line, seat=MIRA) for why in ("the GM", "only a plain count"))


def test_a_spectator_spends_nothing(crew):
    assert "no character" in crew.refused("track set Credits -1", seat=Seat(None))


def test_an_assistant_gives_freely_and_asks_a_seated_player_before_taking_their_money(crew):
    lines = ["track add Fuel", "track share Credits 20", "track set Oxygen of Mira -1"]
    sends(crew, *lines, "track set Credits of Ode -1", seated=["Mira"])
    assert crew.table.requests == ()
    sends(crew, "track pass Credits 4 from Mira to Ghoul", seated=["Mira"])
    assert held(crew, "Credits") == {"party": 80, "Mira": 10, "Ode": 9}
    crew.do("approve", seat=MIRA)
    assert held(crew, "Credits") == {"party": 80, "Mira": 6, "Ode": 9, "Ghoul": 4}


# Amendments and corrections


def test_an_amendment_keeps_what_was_passed_and_defined_since_the_roll(crew):
    crew.do("roll Mira strong dice 1 1", "track pass Credits 30 to Ilka", "track add Fuel start 2")
    crew.do("group add Base", "track hide Hull", "luck Mira roll")
    assert (held(crew, "Credits"), held(crew, "Fuel")) == ({"party": 70, "Ilka": 30}, {"party": 2})
    assert [group["tracks"] for group in crew.state["groups"]] == [
        [{"name": "Hull", "value": 10, "max": 10, "hidden": True}],
        [],
    ]


@pytest.mark.parametrize(
    "spending",
    ["track set Credits -120", "track pass Credits 120 to Ode", "track share Credits 120"],
)
def test_an_amendment_is_refused_once_anyone_has_spent_money_that_the_roll_gave(crew, spending):
    crew.house_rules(LOOT)
    crew.do("move Mira loot with strong dice 5 5")
    crew.do(spending, seat=ODE)
    assert (
        crew.refused("adjust Mira -4") == "The party has already spent the Credits that this gave."
    )
    crew.do("undo", spending.replace("120", "100"))
    assert "the party's Credits 50→0" in crew.do("adjust Mira -4")


def test_a_reroll_is_refused_before_its_die_if_any_face_would_take_spent_money_back(apocrypha):
    apocrypha.do("track add Credits", "hope Mira 3")
    apocrypha.house_rules("[moves.loot]\non.success_hope = { add = { credits = 50 } }")
    apocrypha.do("move Mira loot with Smuggler vs 12 dice 9 4", "track set Credits -10")
    assert "already spent the Credits" in apocrypha.refused("reroll Mira hope 11")


@pytest.mark.parametrize(
    ("later", "after"),
    [
        (["track pass Credits 90 to Ode"], {"party": 0, "Ode": 40}),
        (["track share Credits 91"], {"party": 0, "Mira": 20, "Ode": 20}),
        (["track set Credits -90"], {"party": 0}),
        (["track set Credits 110"], {"party": 50}),
        (
            ["track pass Credits 90 to Ilka", "track pass Credits 80 from Ilka to Jo"],
            {"party": 0, "Ilka": 0, "Jo": 40},
        ),
    ],
)
def test_later_entries_do_what_they_can_when_an_amendment_costs_money(crew, later, after):
    crew.house_rules(LOOT)
    crew.do("ally add Jo", "move Mira loot with strong dice 3 3", *later, "adjust Mira -4")
    assert held(crew, "Credits") == after


def test_a_correction_names_each_holders_net_change_and_is_refused_if_a_pass_needs_it(crew):
    crew.do("track pass Credits 30 to Kestrel")
    first = crew.last
    crew.do("track pass Credits 20 from Kestrel to Ghoul")
    assert "depends on it" in crew.refused(f"retract {first}")
    said = crew.do(f"replace {first + 1} with track pass Credits 5 from Kestrel to Ghoul")
    assert said.endswith("Kestrel's Credits 10→25 · Ghoul's Credits 20→5")


def test_correct_reaches_a_characters_own_track_and_the_partys(crew):
    crew.do('track add "Spare parts" for Mira', "track pass Credits 10 to Mira")
    crew.do("correct Mira spare_parts 3 credits +1", "correct credits -5")
    assert held(crew, "Spare parts") == {"Mira": 3}
    assert held(crew, "Credits") == {"party": 85, "Mira": 11}


def test_a_player_cannot_pass_on_a_harmful_count_or_clear_the_partys(crew):
    crew.house_rules(
        '[tracks.debt]\nharmful = true\n[tracks.bounty]\nharmful = true\nfor = "party"'
    )
    crew.do("track set Debt of Mira 3", "track set Bounty 3")
    assert "only the GM" in crew.refused("track pass Debt 3 to Ode", seat=MIRA)
    assert "asks the GM" in crew.do("track set Bounty -3", seat=MIRA)
    crew.do("track pass Debt 1 from Mira to Ode")
    assert (held(crew, "Debt"), held(crew, "Bounty")) == ({"Mira": 2, "Ode": 1}, {"party": 3})


@pytest.mark.parametrize(
    "line", ["track remove Credits of Mira", "track edit Credits of Mira max 2"]
)
def test_an_assistant_asks_a_seated_player_before_it_defines_their_money_away(crew, line):
    crew.do("track share Credits 20")
    sends(crew, "track edit Credits name Coins", "track edit Coins name Credits", seated=["Mira"])
    sends(crew, "track remove Oxygen", line, seated=["Mira"])
    assert (held(crew, "Credits")["Mira"], len(crew.table.requests)) == (10, 1)
    crew.do("approve", seat=MIRA)
    assert held(crew, "Credits").get("Mira", 0) < 10
