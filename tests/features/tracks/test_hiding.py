import random
from contextlib import suppress

import pytest

from apocrypha_tui.core.grammar.words import split_line
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.table.rules.public import public_foes
from tests.features.tracks.looking import MIRA, all_that_players_get, held, players_table, seen

PLACES = ["party", "gm", "everyone", "adversaries", "Mira", "Ilka", "Ghoul", "Kestrel"]


@pytest.mark.parametrize("place", PLACES)
def test_hiding_a_track_withdraws_all_that_was_said_of_it_and_revealing_gives_it_back(crew, place):
    crew.do(f'track add Xyzzy for {place} start 40 states "Plugh at most 35"')
    crew.do(f"track set Xyzzy of {place} -9 -- Plover", "session start")
    before, values = all_that_players_get(crew), seen(crew, "Xyzzy")
    assert "plugh" in before and "plover" in before
    crew.do("track hide Xyzzy", f"track set Xyzzy of {place} +4242", "undo")
    assert not [w for w in ("xyzzy", "plugh", "plover") if w in all_that_players_get(crew)]
    assert "Xyzzy" not in crew.recap
    crew.do("track reveal Xyzzy")
    assert "plover" in all_that_players_get(crew) and seen(crew, "Xyzzy") == values


def test_an_entry_that_moved_several_tracks_loses_only_the_lines_of_the_hidden_one(crew):
    crew.house_rules("[moves.vent]\nadd = { oxygen = -5, hull = -1 }")
    crew.do("move Mira vent")
    assert "Oxygen 6→1 · Mira is GASPING · Kestrel's Hull 10→9" in crew.players_log
    crew.do("track hide Oxygen")
    assert crew.players_log.endswith("Vent · Kestrel's Hull 10→9")


def test_hiding_one_holders_track_leaves_the_others_in_sight(crew):
    crew.do("track set Oxygen of Mira 2", "track set Oxygen of Ode 3", "track hide Oxygen of Ode")
    assert seen(crew, "Oxygen") == {"Mira": 2}
    assert "6→2" in crew.players_log and "6→3" not in crew.players_log
    crew.do("track hide Oxygen", "track reveal Oxygen of Ode", "track set Oxygen of Ode 4")
    assert seen(crew, "Oxygen") == {"Ode": 4}
    assert "6→3" in crew.players_log and "6→2" not in crew.players_log
    crew.do("track hide Oxygen")
    assert "oxygen" not in all_that_players_get(crew)


@pytest.mark.parametrize(
    "then",
    [
        ["track remove Hull"],
        ["group remove Kestrel"],
        ["track remove Hull", "track add Hull for Kestrel"],
        ["track edit Hull name Walls", "track reveal Walls"],
    ],
)
def test_what_was_withdrawn_stays_so_when_a_hidden_track_is_renamed_or_removed(crew, then):
    crew.do("track set Hull 7", "track hide Hull", *then)
    assert "10→7" not in crew.players_log and "10/10" not in crew.players_log


def test_an_edited_recap_loses_the_apps_sentences_on_a_track_that_is_hidden_later(crew):
    crew.do('track add Fuel max 4 start 4 states "Dry at most 0"', "track set Fuel 0")
    crew.do("track add Credits for Mira", "track set Credits of Mira +7", "session start")
    copy = crew.recap
    assert "lost 4 Fuel" in copy and "Fuel is dry" in copy
    crew.do(f"recap -- {copy}\n\nWe met.", "track add Credits for Ghoul hidden", "track hide Fuel")
    told = players_table(crew).story.recap
    assert "Fuel" not in told and "gained 7 Credits" in told and told.endswith("We met.")


def test_a_request_that_names_a_track_is_withdrawn_with_it(crew):
    crew.do("track set Credits +5", "track set Credits +6", "correct Mira oxygen 2", seat=MIRA)
    crew.do("deny", "track hide Credits", "track hide Oxygen")
    assert not [word for word in ("credits", "oxygen") if word in all_that_players_get(crew)]
    assert len(crew.table.requests) == 2


def test_a_late_amendment_says_nothing_of_a_track_that_was_hidden_after_the_roll(crew):
    crew.house_rules("[moves.vent]\non.failure = { add = { hull = -3 } }")
    crew.do("move Mira vent with strong dice 1 1", "track hide Hull")
    assert "Hull 7→10" in crew.do("luck Mira roll", seat=MIRA)
    assert "hull" not in all_that_players_get(crew)


def test_correcting_a_track_to_have_been_hidden_takes_it_out_of_the_later_entries(game):
    game.do("track add Xyzzy start 9")
    added = game.last
    game.do("track share Xyzzy 4", "track set Xyzzy of party -1", f"retract {game.last + 2}")
    game.do(f"replace {added} with track add Xyzzy start 9 hidden")
    assert "xyzzy" not in all_that_players_get(game)


def test_a_player_is_answered_about_a_hidden_track_as_about_one_that_is_not_there(crew):
    lines = ["track set Xy -1", "track pass Xy 1 to Ode", "track share Xy 4", "correct Mira xy 1"]

    def answers():
        begun = ["track set", "track pass", "track share", "correct Mira"]
        offered = [crew.bus.expected_after(split_line(line), MIRA) for line in begun]
        return offered, [crew.refused(line, seat=MIRA) for line in lines]

    before = answers()
    crew.do("track add Xy for everyone start 9 hidden", "track add Xy start 9 hidden")
    assert answers() == before


def test_a_pass_from_a_secret_source_tells_only_what_the_receiver_gets(crew):
    crew.do(f"foe add Lurker {crew.foe_numbers} waiting", "track add Credits for Lurker start 873")
    crew.do("track add Credits for Ghoul start 941 hidden")
    crew.do("track pass Credits 5 from Lurker to party", "track pass Credits 6 from Ghoul to party")
    assert crew.players_log.endswith("The party gets 6 Credits · the party's Credits 105→111")
    assert not [word for word in ("lurker", "873", "941") if word in all_that_players_get(crew)]


def test_a_hidden_track_stays_hidden_with_whoever_gets_it(crew):
    crew.do("track add Xyzzy start 9 hidden", "track share Xyzzy 4")
    assert held(crew, "Xyzzy") == {"party": 5, "Mira": 2, "Ode": 2}
    assert "xyzzy" not in all_that_players_get(crew)
    assert "say whose" in crew.refused("track reveal Xyzzy")


def test_players_see_the_open_tracks_of_an_adversary_that_they_have_met(crew):
    crew.do("track add Rage for adversaries max 4 start 1", "track add Plan for Ghoul hidden")
    (ghoul,) = public_foes(crew.table, crew.bus.rules)
    assert [(track.name, value) for track, value in ghoul.tracks] == [("Rage", 1)]


LINES = """
track add {name} for {place} start 20 | track add {name} for {place} max 30 start 20 hidden
track add {name} for {place} start 20 | track set {name} of {place} -1 | track set {name} of {a} +2
track pass {name} 2 from {a} to {b} | track pass {name} 2 from {a} to {b} | track share {name} 4
track hide {name} | track hide {name} of {place} | track reveal {name} of {place}
track edit {name} of {place} max 25 | correct Mira {name} +1 | move Mira stir with strong
adjust Mira {step} | undo | redo | retract {n} | approve | deny | session start
"""
FILE = """
[tracks.plugh]
for = "{}"
start = 9
hidden = {}
[moves.stir]
on.failure = {{ add = {{ plugh = 1 }} }}
on.full_success = {{ add = {{ plugh = -1 }} }}
"""


@pytest.mark.parametrize("seed", range(4))
def test_once_a_track_is_hidden_everywhere_nothing_of_its_past_is_in_sight(crew, seed):
    chance, accepted = random.Random(seed), set()
    lines = [line.strip() for line in LINES.strip().replace("\n", "|").split("|")]
    for step in range(150):
        if step % 40 == 0:
            crew.house_rules(FILE.format(PLACES[seed % 3], chance.choice(["true", "false"])))
        a, b = chance.sample(["party", "party", "Mira", "Mira", "Ode", *PLACES[5:]], 2)
        line = chance.choice(lines).format(
            name=chance.choice(["Xyzzy", "Plugh"]),
            place=chance.choice(PLACES),
            a=a,
            b=b,
            n=chance.randint(max(crew.last - 5, 1), crew.last),
            step=chance.choice(["+6", "-6"]),
        )
        with suppress(Refusal):
            accepted.add(crew.campaign.send(line, MIRA if chance.random() < 0.2 else None).kind)
    assert {"track_add", "track_pass", "track_set", "track_hide"} <= accepted
    for name in ("Xyzzy", "Plugh"):
        crew.do(f"track add {name} for Ode" if not held(crew, name) else "note -- Enough.")
        with suppress(Refusal):
            crew.do(f"track hide {name}")
        assert name.lower() not in all_that_players_get(crew) + crew.recap.lower()


def test_an_edited_recap_loses_the_states_of_a_track_that_is_hidden_later(crew):
    told = [
        "The old man is gasping for air.",
        "- Mira is gasping.",
        "- Mira and Ode are gasping.",
        "- Ode is shaken, is gasping and has 2 Harm.",
        "- Ode is gasping and has 2 Harm.",
        "- Mira is shaken and is gasping.",
    ]
    crew.do("track set Oxygen of Mira 1", "session start")
    assert told[1] in crew.recap
    crew.do("recap -- " + "\n".join(told), "track hide Oxygen")
    assert players_table(crew).story.recap.splitlines() == [
        told[0],
        "- Ode is shaken and has 2 Harm.",
        "- Ode has 2 Harm.",
        "- Mira is shaken.",
    ]
    crew.do("track reveal Oxygen")
    assert players_table(crew).story.recap.splitlines() == told


@pytest.mark.parametrize("taking_back", ["retract {}", "replace {} with track add Fuel"])
def test_taking_back_a_track_takes_it_out_of_corrections_and_requests(crew, taking_back):
    added = crew.campaign.send("track add Xyzzy start 9").n
    crew.do("track set Xyzzy -2", f"retract {added + 1}")
    crew.do("track set Credits -2", f"retract {added + 3}")
    crew.do("track set Xyzzy +1", "track set Xyzzy +2", seat=MIRA)
    crew.do("deny")
    assert "Xyzzy 7→9" in crew.players_log
    crew.do(taking_back.format(added))
    assert "xyzzy" not in all_that_players_get(crew)
    assert "Credits 98→100" in crew.players_log


def test_a_correction_still_tells_players_of_the_files_tracks(game):
    game.house_rules("[tracks.fuel]\nstart = 5\n[groups.base]\ntracks.walls = { start = 5 }")
    for line in ("track set Fuel of Mira -1", "track set Walls -1"):
        game.do(f"retract {game.campaign.send(line).n}")
    assert "Fuel 4→5" in game.players_log and "Walls 4→5" in game.players_log
