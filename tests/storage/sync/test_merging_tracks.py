"""Two computers that have both added, passed and spent."""

from apocrypha_tui.core.model import replace
from apocrypha_tui.core.replay.three_way import merged_table
from apocrypha_tui.features.table.rules.json_and_text import state_json
from tests.features.tracks.looking import held
from tests.storage.sync.laptops import two_laptops

FOE = "takes 3 deals 1"


def merged(library, game, ours, theirs):
    """The state, once both sides' play is kept."""
    game.campaign.close()
    a, b = two_laptops(library, game.folder)
    a.play(*ours)
    b.play(*theirs)
    a.receive(b, "session-001.toml", "copy.toml")
    a.keep("both")
    bus = a.open().bus
    state = state_json(bus.game, bus.table, bus.rules)
    a.close()
    return state


def test_a_pass_follows_its_receiver_who_gets_another_id(library, aprpg):
    aprpg.do("track add Gold start 50")
    ours = [f"foe add Rat {FOE}", "track pass Gold 5 from party to Rat"]
    theirs = [f"foe add Ogre {FOE}", "track pass Gold 7 from party to Ogre"]
    state = merged(library, aprpg, ours, theirs)
    assert held(None, "Gold", state) == {"party": 38, "Rat": 5, "Ogre": 7}


def test_what_both_sides_have_defined_alike_is_done_once(library, aprpg):
    aprpg.do("track add Doom", "group add Base")
    both = ["track add Gold start 50", "group add Kestrel", "track hide Doom", "group remove Base"]
    state = merged(library, aprpg, [*both, "track set Gold -5"], [*both, "track set Gold -7"])
    assert held(None, "Gold", state) == {"party": 38}
    assert [group["name"] for group in state["groups"]] == ["Kestrel"]


def test_changes_to_two_tracks_of_one_holder_are_both_kept(aprpg):
    before = replace(aprpg.table, tracks={"gold": 1, "fuel": 1, "gone": 1})
    theirs = replace(before, tracks={"gold": 2, "fuel": 1, "new": 0})
    ours = replace(before, tracks={"gold": 1, "fuel": 3, "gone": 1})
    assert merged_table(before, theirs, ours, int).tracks == {"gold": 2, "fuel": 3, "new": 0}
