"""Retracting, replacing and rewording entries, and what everyone is shown afterwards."""

import shutil

import pytest

from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.grammar.words import split_line
from apocrypha_tui.features.history.views.summaries import Query, summaries_of
from apocrypha_tui.features.story.views.recap import recap_text
from apocrypha_tui.features.table.rules.public import public_log, public_table
from apocrypha_tui.storage.campaign import Campaign
from tests.games.play import TOLLKEEPER
from tests.support import ROOT, cli

FROZEN = ROOT / "tests" / "fixtures" / "0.1.0" / "campaigns"


def number(game, line):
    return game.campaign.send(line).n


def players_see(game):
    journals = [*game.folder.journals([])]
    return repr(
        [
            [[*public_log(journal)] for journal in (*journals, game.bus.journal)],
            [public_table(game.bus.game, journal.table, game.bus.rules) for journal in journals],
            [recap_text(game.folder, game.table, n) for n in game.folder.sessions()],
        ]
    )


def test_a_retracted_roll_takes_its_fear_with_it_and_later_rolls_stand(apocrypha):
    n = number(apocrypha, "roll Mira dice 2 9")
    apocrypha.do("roll Ode dice 3 9")
    assert apocrypha.do(f"retract {n}").endswith("Fear 3→2")
    assert apocrypha.state["last_roll"]["dice"] == [3, 9]
    assert apocrypha.do("undo") and apocrypha.state["fear"] == 3


def test_a_change_that_a_later_entry_depends_on_is_refused_by_that_entrys_number(apocrypha):
    earned = number(apocrypha, "roll Mira dice 2 9")
    spent = number(apocrypha, "stress Ode Bell deep")
    reason = apocrypha.refused(f"retract {earned}")
    assert f"entry {spent} (Brother Ode takes deep stress)" in reason and "costs 2 Fear" in reason


def test_a_later_roll_keeps_the_modifier_and_outcome_that_the_table_heard(apocrypha):
    n = number(apocrypha, "stress Mira Smuggler light free")
    apocrypha.do("roll Mira Smuggler vs 14 dice 7 5", f"retract {n}")
    assert apocrypha.state["last_roll"] == {"dice": [7, 5], "total": 13, "outcome": "failure_hope"}
    assert apocrypha.pc("Mira")["keywords"][0]["effective"] == 2


def test_a_roll_given_to_another_character_keeps_its_faces_and_stakes(apocrypha):
    n = number(apocrypha, "roll Mira dice 11 4 -- The rope.")
    apocrypha.do("note -- Later", f"replace {n} with roll Ode Bell")
    assert [c["hope"] for c in apocrypha.state["characters"]] == [1, 2]
    told = next(e for e in public_log(apocrypha.bus.journal) if e.n == n)
    assert told.line.startswith("Brother Ode rolls Hope 11 Fear 4 +2") and told.text == "The rope."


def test_a_replacement_names_things_as_they_were_then(apocrypha):
    n = number(apocrypha, "pc bench Ode")
    apocrypha.do("pc rename Mira Wren", f"replace {n} with pc bench Mira")
    assert [c["status"] for c in apocrypha.state["characters"]] == ["benched", "active"]
    expected = apocrypha.bus.expected_after(split_line(f"replace {n} with pc bench"))
    assert "Mira Voss" in [word.text for word in expected]


def test_later_entries_still_find_what_was_added_after_a_retracted_addition(apocrypha):
    n = number(apocrypha, 'pc add Wren "A +2" "B +1" "C +1"')
    apocrypha.do(TOLLKEEPER, "foe stress Tollkeeper 2", f"retract {n}")
    assert apocrypha.foe("Tollkeeper")["stress"] == 2
    assert len(apocrypha.state["characters"]) == 2


def test_a_summoning_is_played_again_though_the_bestiary_has_lost_the_entry(apocrypha):
    apocrypha.do(TOLLKEEPER.replace("Tollkeeper", "Clerk"), "bestiary save Clerk")
    n = number(apocrypha, "roll Mira dice 2 9")
    apocrypha.do("foe summon Clerk", "bestiary remove Clerk", f"retract {n}")
    assert [foe["name"] for foe in apocrypha.state["foes"]] == ["Clerk", "Clerk 2"]


def test_a_late_amendment_is_not_lost_when_the_story_is_corrected_again(apocrypha):
    first = number(apocrypha, "complicate")
    apocrypha.do(
        "roll Mira dice 2 9", "roll Ode dice 3 9", "reroll Mira hope 12", f"retract {first}"
    )
    assert (apocrypha.state["fear"], apocrypha.pc("Mira")["hope"]) == (2, 1)


def test_a_players_request_to_amend_is_granted_after_others_have_rolled(aprpg):
    aprpg.do("roll Dell sharp dice 1 2")
    aprpg.do("roll Kit sharp dice 6 6")
    aprpg.do("invoke Dell Brave raise -- I dare.", seat=Seat(1))
    aprpg.do("roll Kit swift dice 6 6")
    assert "raised to a MIXED SUCCESS" in aprpg.do("approve")
    assert (aprpg.pc("Dell")["xp"], aprpg.table.requests) == (0, ())
    aprpg.do("retract 4")
    assert aprpg.pc("Dell")["xp"] == 0


def test_nothing_can_be_amended_once_its_scene_has_ended(apocrypha):
    apocrypha.do("scene start -- Who?", "roll Mira dice 2 9", "scene end -- Her.")
    assert "has not rolled in this scene" in apocrypha.refused("reroll Mira hope")


@pytest.mark.parametrize(
    "lines",
    [
        ["note -- Xyzzy"],
        ["scene start -- Xyzzy", "scene end -- Done."],
        ["scene start -- Xyzzy"],
        ["stress Mira Smuggler deep free -- Xyzzy"],
        ["stress Mira Smuggler deep free -- Xyzzy", "resolve Mira Smuggler -- Talk."],
        ["keyword retire Mira Smuggler -- Xyzzy"],
        ["roll Mira dice 12 12 -- Xyzzy"],
        ["fear 5", "interrupt -- Xyzzy"],
    ],
)
@pytest.mark.parametrize("later", [[], ["session start"], ["session start"] * 2])
def test_players_are_never_shown_reworded_words_again(apocrypha, lines, later):
    n = next(
        n for line, n in [(line, number(apocrypha, line)) for line in lines] if "Xyzzy" in line
    )
    apocrypha.do(*later)
    assert "Xyzzy" in players_see(apocrypha)
    apocrypha.do(f"reword 1.{n} -- Plugh")
    apocrypha.reopen()
    assert "Xyzzy" not in players_see(apocrypha) and "Plugh" in players_see(apocrypha)
    apocrypha.do("undo")
    assert "Xyzzy" in players_see(apocrypha) and "Plugh" not in players_see(apocrypha)


@pytest.mark.parametrize("later", [[], ["session start"]])
def test_a_retracted_note_leaves_the_recap_the_export_and_the_search(apocrypha, later, tmp_path):
    n = number(apocrypha, "note -- Xyzzy")
    apocrypha.do(*later, f"retract 1.{n}")
    assert "Xyzzy" not in players_see(apocrypha)
    assert not Query("xyzzy", undone=False).hits(summaries_of(apocrypha.folder.journal(1)))
    assert cli(apocrypha.library, "export", "Salt", tmp_path / "out").returncode == 0
    assert not any("Xyzzy" in file.read_text("utf-8") for file in (tmp_path / "out").rglob("*.md"))


def test_a_note_that_was_meant_to_be_secret_can_be_made_so(apocrypha):
    n = number(apocrypha, "note -- Xyzzy")
    apocrypha.do("roll Mira", f"replace {n} with secret -- Xyzzy")
    assert "Xyzzy" not in players_see(apocrypha)


def test_secret_dice_are_the_gms_alone(apocrypha):
    assert apocrypha.do("dice 1d20 + 1 secret -- Xyzzy?").startswith("Dice: 1d20")
    assert "Xyzzy" not in players_see(apocrypha)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("retract 99", "There is no entry 99"),
        ("retract 1.3", "Only a note can be retracted"),
        ("retract 7.1", "There is no session 7"),
        ("retract 1", "start of a session"),
        ("retract 2", "undone already"),
        ("retract 3", "an undo or a redo"),
        ("retract 5", "itself a correction, of entry 4"),
        ("retract last", "such as 12 or 3.12"),
        ("replace 1.3 with note -- x", "Only an entry of this session"),
        ("replace 4 with undo", "cannot take the place"),
        ("replace 4 with retract 4", "cannot take the place"),
        ("reword 4", "the new words"),
    ],
)
def test_what_cannot_be_corrected_says_why(apocrypha, line, reason):
    apocrypha.do("roll Mira", "session start", "note -- a", "undo", "note -- b", "reword 4 -- c")
    assert reason in apocrypha.refused(line)


def test_only_the_gm_corrects(apocrypha):
    apocrypha.do("note -- a")
    assert "Only the GM" in apocrypha.refused("retract 3", seat=Seat(1))


def test_only_undo_reaches_an_entry_saved_in_format_1(library):
    shutil.copytree(FROZEN, library.campaigns_dir)
    with Campaign(library.find("salt"), library) as campaign:
        roll = next(entry for entry in campaign.bus.journal.standing() if entry.roll)
        assert "only undo reaches it" in campaign.bus.why_not(
            campaign.bus.parse(split_line(f"retract {roll.n}"))
        )
        campaign.send(f"reword {roll.n} -- Plugh")
        assert campaign.bus.journal.as_told(roll).text == "Plugh"
