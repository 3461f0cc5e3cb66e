"""Added tracks, gear, moves and groups, going out and coming back in."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from apocrypha_tui.application.chronicle import make_chronicle
from apocrypha_tui.core.holders import AddedTrack, GearItem, StateRange
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.exchange.sheet_toml import apply_sheet, sheet_text
from apocrypha_tui.features.party.state import Group
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.wiring import GAMES
from tests.exchange.files import contents, exchange_of, export, import_into, refused, saved, tried
from tests.exchange.test_round_trip import named, names, texts
from tests.holdings import DRONE, FIRST, PARTY, SECRETS, set_sail
from tests.support import SOAK, Game


@pytest.fixture(params=PARTY)
def ship(request, library):
    with Game(library, request.param, "Far Reach", PARTY[request.param]) as game:
        yield set_sail(game)


@pytest.fixture
def other(ship, library):
    with Game(library, ship.folder.system, "Other") as game:
        yield game


def held(game):
    """Each holder's tracks with their definitions and values, items, moves and notes."""
    tracks = game.bus.game.tracks(game.bus.rules, game.table)
    return {
        vars(holder).get("name", ""): (
            [(track, track.value(holder)) for track in tracks.added_to(holder)],
            holder.items,
            vars(holder).get("moves"),
            vars(holder).get("notes"),
        )
        for _, holder in game.table.holders()
    }


def test_every_holders_things_and_the_setting_come_back(ship, other, out):
    who = f'"{FIRST[ship.folder.system]}"'
    ship.do(
        "track add Morale for everyone max 5 start 3",
        f"track set Morale of {who} 1",
        f"track hide Credits of {who}",
        'track set "Ship\'s fund" -500',
        "group add Outpost -- Cold.",
        "item pass Skiff from Kestrel to Outpost",
        "group edit Kestrel name Merlin",
    )
    export(ship.folder, out)
    report = import_into(other, [out])
    assert held(other) == held(ship)
    assert other.table.house == ship.table.house
    assert not [line for line in report if "warning" in line or "shared.md" in line]
    for game in (ship, other):
        assert "nothing new" in refused(game, out)


def test_a_group_that_play_removed_does_not_come_back_with_the_setting(ship, other, out):
    ship.do("group remove Kestrel")
    export(ship.folder, out)
    import_into(other, [out])
    assert other.table.groups == ()


def test_things_that_play_has_changed_since_are_replaced_only_when_asked(ship, out):
    export(ship.folder, out)
    then = held(ship)
    ship.do("item pass Medkit from party to Kestrel", "track set Fuel 2", "item add Map to party")
    assert "the party's things and Kestrel" in refused(ship, out)
    assert "nothing new" in refused(ship, out, keep=True)
    import_into(ship, [out], replace=True)
    assert held(ship) == then


def test_the_players_export_and_chronicle_have_what_is_open_and_nothing_hidden(ship, out):
    export(ship.folder, out, players=True)
    make_chronicle(ship.folder, GAMES[ship.folder.system], out / "chronicle.html")
    files = contents(out)
    for name, text in files.items():
        assert not [secret for secret in SECRETS if secret.lower() in text.lower()], name
    for name in ("shared.md", "chronicle.html"):
        assert all(word in files[name] for word in ("Kestrel", "Skiff", "Medkit", "Loyalty"))
    sheets = "".join(text for name, text in files.items() if name.startswith("characters/"))
    assert all(word in sheets for word in ("Oxygen", "| Rope | 2 | Twenty metres. |", "Vent the"))


@pytest.mark.parametrize("system", PARTY)
def test_a_table_with_none_of_it_exports_no_word_of_it(library, system, out):
    with Game(library, system, "Plain", PARTY[system]) as game:
        export(game.folder, out)
    files = contents(out)
    assert not [name for name in files if name.startswith("shared")]
    assert not [
        w for w in ("items", "added_tracks", "moves", "Gear") if w in "".join(files.values())
    ]


SHEET = """# Wren
## Keywords
### Bell Ringer (+2)
## Tracks
| track | value |
|---|---|
| OXYGEN | 9 of 6 |
| Debt | 1,200 hidden |
## Inventory
| Item | Qty | Weight |
|---|---|---|
| Rope | 2 | heavy |
| rope | | |

A coat with deep pockets.
## What she carries unawares
| Item | Count |
|---|---|
| Tracker | 1 |
"""


def test_a_typed_sheets_tables_give_tracks_and_gear(empty):
    empty.house_rules("[tracks.oxygen]\nmax = 6")
    table, report = tried(empty, "character.md", SHEET)
    wren = table.characters[0]
    assert wren.tracks == {"oxygen": 6, "debt": 1200}
    assert wren.added_tracks == (AddedTrack(id="debt", name="Debt", hidden=True),)
    assert wren.items == (GearItem(name="Rope", count=3, about="Weight: heavy"),)
    assert "deep pockets" in wren.notes and "Tracker" not in wren.notes
    assert "Oxygen 9 is past the cap, and comes in as 6" in report


@pytest.mark.parametrize("title", ["## GM Notes", "## Secrets"])
def test_tracks_and_gear_under_a_secret_title_stay_with_the_gm(empty, title):
    nested = SHEET.replace("## Tracks", f"{title}\n### Tracks").replace("## Inv", "### Inv")
    table, _ = tried(empty, "character.md", nested)
    assert not [word for word in ("Debt", "Rope") if word in str(table.characters[0])]


@pytest.mark.parametrize(
    ("typed", "wrong", "reason"),
    [("9 of 6", "lots", "line 7: write a track's value"), ("| 2 |", "| 0 |", "line 12: count")],
)
def test_a_faulty_row_is_refused_with_its_line(empty, typed, wrong, reason):
    assert reason in refused(empty, saved(empty, "character.md", SHEET.replace(typed, wrong)))


def edited(game, old, new):
    who, exchange = game.table.characters[0], exchange_of(game.folder)
    text = sheet_text(exchange, who, game.bus.game.tracks(game.bus.rules, game.table))
    assert old in text
    return apply_sheet(game.campaign, exchange, who.id, text.replace(old, new))


def test_the_sheet_editor_changes_gear_and_tracks_and_tells_players_nothing_hidden(ship):
    with pytest.raises(Refusal, match="is as it was"):
        edited(ship, "Rope", "Rope")
    assert "Rope" in edited(ship, "count = 2", "count = 5").line
    assert ship.table.characters[0].items[0].count == 5
    for old, new in (("curse = 2", "curse = 3"), ("max = 4", "max = 8")):
        entry = edited(ship, old, new)
        assert "Curse" in entry.line and not entry.public_lines[1:]
    with pytest.raises(Refusal, match="at most 8"):
        edited(ship, "curse = 3", "curse = 9")
    with pytest.raises(Refusal, match="no such move"):
        edited(ship, '"vent"', '"fly"')


items = named(st.builds(GearItem, name=names, count=st.integers(1, 999_999_999), about=texts))
states = st.dictionaries(names, st.builds(StateRange, at_least=st.integers(0, 3)), max_size=1)
definitions = named(
    st.builds(
        AddedTrack,
        **{"id": st.just(""), "name": names, "hidden": st.booleans(), "states": states},
        max=st.none() | st.integers(3, 999_999_999),
    ),
    2,
)


@pytest.mark.long
@pytest.mark.parametrize("system", PARTY)
@settings(max_examples=1_000 if SOAK else 25, suppress_health_check=[*HealthCheck])
@given(data=st.data())
def test_awkward_tracks_and_items_come_back_the_same(system, data):
    def given_things(holder, scope=None):
        own = [replace(t, id=f"t{n}", scope=scope) for n, t in enumerate(data.draw(definitions))]
        values = {track.id: data.draw(st.integers(0, 3)) for track in own}
        return replace(holder, added_tracks=own, tracks=values, items=data.draw(items))

    def set_table(context):
        table = given_things(context.table, "party")
        context.say("Set")
        context.table = replace(
            table,
            characters=[*map(given_things, table.characters)],
            foes=[*map(given_things, table.foes)],
            groups=[given_things(Group(name="Outpost", notes=data.draw(texts)))],
        )

    with TemporaryDirectory() as scratch:
        library, out = CampaignLibrary(GAMES, Path(scratch, "data")), Path(scratch, "out")
        script = [PARTY[system][0], DRONE[system]]
        with Game(library, system, "One", script) as game, Game(library, system, "Two") as other:
            game.campaign.perform("import", set_table)
            export(game.folder, out)
            import_into(other, [out])
            assert held(other) == held(game)


def test_a_track_hidden_for_one_character_is_written_in_plain_words(ship, out):
    ship.do(f'track hide Credits of "{FIRST[ship.folder.system]}"')
    export(ship.folder, out)
    assert not [path for path in out.rglob("*.md") if "&#" in path.read_text("utf-8")]
