import pytest

from tests.features.tracks.looking import all_that_players_get, held, players_table


def test_a_group_is_added_renamed_removed_and_brought_back(any_game):
    any_game.do("group add Kestrel -- A freighter.", "track add Hull for Kestrel start 4")
    any_game.do(
        "group edit Kestrel name Merlin", "group add Kestrel", "group remove Merlin", "undo"
    )
    any_game.reopen()
    groups = [(group["name"], group["notes"]) for group in any_game.state["groups"]]
    assert groups == [("Merlin", "A freighter."), ("Kestrel", "")]
    assert held(any_game, "Hull") == {"Merlin": 4}


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("group add KESTREL", "already a group"),
        ("group add Mira", "already someone"),
        ("group edit Kestrel name Ode", "already someone"),
        ("group edit Kestrel", "Nothing would change"),
        ("group remove Base", "No group matches"),
    ],
)
def test_a_group_needs_a_name_of_its_own(game, line, why):
    game.do("group add Kestrel")
    assert why in game.refused(line)


def test_a_table_holds_at_most_twenty_groups(game):
    game.do(*(f"group add G{n}" for n in range(20)))
    assert "at most 20 groups" in game.refused("group add More")


def test_players_read_a_groups_notes_but_for_what_is_marked_secret(game):
    game.do("card add Plugh person", "group add Kestrel -- Owned by [[Plugh]]. %%Xyzzy%%")
    game.do("group add Base", 'group edit Base notes "Damp. %%Xyzzy%%"')
    notes = [group.notes.strip() for group in players_table(game).groups]
    assert notes == ["Owned by (…).", "Damp."]
    assert not [word for word in ("plugh", "xyzzy") if word in all_that_players_get(game)]
