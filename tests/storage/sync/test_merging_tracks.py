"""Two computers that have both added, passed and spent."""

from apocrypha_tui.core.context import Seat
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


RENAMES = ["item edit Rope of Dell name Cord", "item edit Cord name Line"]
USES = ["item use Rope", "item pass Rope count 2 from Dell to Kit", "item use Rope of Kit"]


def items(state):
    return [{item["name"]: item["count"] for item in who["items"]} for who in state["characters"]]


def test_an_item_that_was_renamed_here_is_still_the_one_that_the_other_side_used(library, aprpg):
    aprpg.do("item add Rope to Dell count 5")
    assert items(merged(library, aprpg, RENAMES, USES)) == [{"Line": 2}, {"Line": 1}]


def test_an_item_that_was_used_here_takes_the_other_sides_new_name(library, aprpg):
    aprpg.do("item add Rope to Dell count 5")
    assert items(merged(library, aprpg, USES[:1], RENAMES)) == [{"Line": 4}, {}]


def test_an_item_that_both_sides_have_renamed_alike_is_renamed_once(library, aprpg):
    aprpg.do("item add Rope to Dell count 5")
    both = [RENAMES[0], "item use Cord"]
    assert items(merged(library, aprpg, both, both)) == [{"Cord": 3}, {}]


def test_a_new_name_that_a_player_asked_for_is_followed_too(library, aprpg):
    aprpg.do("item add Rope to Dell count 5")
    aprpg.do(RENAMES[0], seat=Seat(1))
    assert items(merged(library, aprpg, ["approve"], USES[:1])) == [{"Cord": 4}, {}]
