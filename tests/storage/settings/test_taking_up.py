"""What a change of the house rules says, and what it stores."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from apocrypha_tui.core.changes import diff, house_after, inverse
from apocrypha_tui.core.table import BaseTable
from apocrypha_tui.exchange.importing.importer import import_paths
from apocrypha_tui.storage.settings.house_rules import read_house_rules, write_starting_file
from apocrypha_tui.wiring import GAMES
from tests.storage.settings.samples import STARSHIP, saved


def test_a_change_is_told_in_plain_words(aprpg):
    aprpg.house_rules(STARSHIP)
    new = STARSHIP.replace("max = 6", "max = 8").replace('"Jury-rig"', '"Patch"')
    aprpg.house_rules(
        new.partition("[playbooks")[0] + "[moves.rest]\n[moves.eat]\n[harm]\nboxes = 6"
    )
    assert aprpg.bus.journal.entries[-1].lines[:6] == (
        "The house rules change",
        "harm.boxes 7→6",
        "Track changed: Oxygen (max 6→8)",
        "Move changed: Patch (was Jury-rig)",
        "Moves added: Rest and Eat",
        "Ready-made character taken out: The Pilot",
    )


def test_the_players_are_told_nothing_of_a_hidden_track_or_of_a_moves_mention_of_it(aprpg):
    aprpg.house_rules(STARSHIP)
    aprpg.house_rules(STARSHIP.replace("max = 4", "max = 5"))
    assert aprpg.bus.journal.entries[-1].public_lines == ()
    aprpg.house_rules(STARSHIP.replace("suspicion = 1", "suspicion = 2"))
    aprpg.house_rules("")
    entries = aprpg.bus.journal.entries
    public = " ".join(str(line) for entry in entries for line in entry.public_lines)
    assert "Jury-rig" in public and "suspicion" not in public.lower()
    assert all("Suspicion" in entry.line for entry in entries[-4:])


def test_only_the_definitions_that_changed_are_stored(aprpg):
    aprpg.house_rules(STARSHIP)
    aprpg.house_rules(STARSHIP.replace("max = 4", "max = 5"))
    stored = aprpg.folder.session_path(1).read_text("utf-8").rpartition("[[entry]]")[2]
    assert "suspicion" in stored and "jury_rig" not in stored and "oxygen" not in stored


def test_the_files_order_outlasts_undo_and_reopening(aprpg):
    aprpg.house_rules("[tracks.a]\n[tracks.c]")
    aprpg.house_rules("[tracks.a]\n[tracks.b]\n[tracks.c]")
    aprpg.house_rules("[tracks.c]\n[tracks.b]")
    aprpg.do("undo")
    aprpg.reopen()
    assert [track["name"] for track in aprpg.pc("Dell")["tracks"]] == ["A", "B", "C"]


_HOUSES = st.dictionaries(st.sampled_from([f"tracks.{key}" for key in "abcdef"]), st.integers(0, 1))


@settings(max_examples=200, derandomize=True, database=None)
@given(_HOUSES, _HOUSES.filter(bool))
def test_the_stored_changes_lead_from_any_rules_to_any_others_and_back_in_order(old, new):
    changes = [*diff(BaseTable(house=old), BaseTable(house=new))]
    assert bool(changes) == (old != new)
    if changes:
        assert [*house_after(changes, old).items()] == [*new.items()]
        assert [*house_after(inverse(changes), new).items()] == [*old.items()]


def store_the_rules_whole(game):
    """As earlier releases did."""
    path = game.folder.session_path(1)
    whole, count = re.subn(r'"house\.0"(,?\s)', r'"house"\1before = {}\1', path.read_text("utf-8"))
    assert count == 1
    path.write_text(whole, "utf-8")
    game.reopen()


def test_an_entry_that_stores_the_rules_whole_is_still_played_again(aprpg):
    aprpg.do("harm Dell 1")
    aprpg.house_rules("dice.full_success = 12")
    store_the_rules_whole(aprpg)
    aprpg.do("retract 3", "roll Dell strong dice 4 4")
    assert aprpg.pc("Dell")["harm"] == 0
    assert aprpg.state["last_roll"]["outcome"] == "mixed_success"


def test_a_move_may_name_a_track_from_play_and_outlasts_its_removal(aprpg):
    aprpg.do('track add "Jump Fuel" start 3')
    aprpg.house_rules('[moves.jump]\npay."jump fuel" = 1')
    assert "3→2" in aprpg.do("move Dell jump")
    aprpg.do('track remove "Jump Fuel"')
    aprpg.reopen()
    assert [*aprpg.bus.rules.moves] == ["jump"]


def test_the_starting_files_examples_work_once_uncommented(aprpg, apocrypha):
    for game in (aprpg, apocrypha):
        text = write_starting_file(game.folder).read_text("utf-8")
        game.house_rules(re.sub(r"(?m)^# ", "", text[text.index("# [tracks.") :]))
        assert [*read_house_rules(game.folder)] == [
            *("tracks.oxygen", "tracks.credits", "groups.kestrel"),
            *("moves.jury_rig", "playbooks.pilot"),
        ]


def test_an_import_that_stores_the_rules_whole_does_not_stop_a_correction(aprpg, library):
    aprpg.do("harm Dell 1")
    path = saved(library, "house-rules.toml", "dice.full_success = 12")
    import_paths(aprpg.campaign, GAMES["aprpg"].exchange(), [path])
    store_the_rules_whole(aprpg)
    aprpg.do("retract 3")
    assert (aprpg.pc("Dell")["harm"], aprpg.table.house) == (0, {"dice.full_success": 12})
