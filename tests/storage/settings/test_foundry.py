"""Sheets in the format of Foundry's PbtA system."""

from fractions import Fraction

import pytest

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.storage.settings.house_rules import FILE
from tests.storage.settings.samples import saved
from tests.support import Game

SHEET = """\
rollFormula = "2d6"
statToggle = "Marked"
minMod = -1
maxMod = 3
[rollResults]
  [rollResults.partial]
    range = "7-9"
    label = "At a price"
\t[rollResults.failure]
\trange = "6-"
\tlabel = "Trouble..."
  [rollResults.critical]
    range = false
    label = "Never"
  [rollResults.success]
    range = "10+"
    label = "Clean!"
[character]
  [character.stats]
    salt = "Salt"
    lore = "Sea Lore"
  [character.attributesTop]
    coin = "Number"
    [character.attributesTop.harm]
      type = "Clock"
      label = "Harm"
      description = "At 4 you are sinking."
      max = 6
    [character.attributesTop.xp]
      type = "Xp"
      max = 5
    [character.attributesTop.grog]
      type = "Resource"
      max = 4
      default = 3
    [character.attributesTop.hold]
      type = "Resource"
    [character.attributesTop.fame]
      type = "Track"
      default = -1
      negative = { max = 2, steps = 3 }
      positive = { max = 3 }
  [character.attributesLeft]
    look = "LongText"
    homePort = "Text"
    [character.attributesLeft.moods]
      type = "ListMany"
      condition = true
      options = ["Seasick (-1 to Salt)|3", "Homesick", "[Text]", "[Text]|2", "homesick"]
  [character.attributes.rank]
    type = "ListOne"
    default = 2
    options = ["[Text]", "Hand", "Mate|2"]
  [character.attributes.wanted]
    type = "Checkbox"
    default = true
  [character.attributes.cutlass]
    type = "Roll"
    default = "d8"
  [character.moveTypes]
    basic = "Basic"
[npc.attributesTop]
  harm = { type = "Clock", max = 4 }
  coin = { type = "Number", default = 2 }
  look = "Text"
[ship]
  label = "The Gull"
  stats = { speed = "Speed" }
  attributesTop.hull = { type = "Resource", max = 8, default = 8 }
  attributesLeft.flag = { type = "Text", default = "Black" }
"""
ANN = 'pc add Ann salt 3 "sea lore" 0'


@pytest.fixture
def load(library):
    return lambda text=SHEET: library.shelf.load(saved(library, "salt_water.toml", text))


@pytest.fixture
def game(library, load):
    with Game(library, load(), "Ours", [ANN]) as game:
        yield game


def tracks(holder):
    return {track["name"]: (track["value"], track["max"]) for track in holder["tracks"]}


def test_a_sheet_is_named_after_its_file_and_rolls_by_its_ranges(game):
    assert (game.bus.game.title, game.state["system"]) == ("Salt Water", "salt_water")
    for dice, outcome in (
        ("1 2", "failure"),
        ("2 2", "partial"),
        ("3 3", "partial"),
        ("3 4", "success"),
    ):
        game.do(f"roll Ann salt dice {dice}")
        assert game.state["last_roll"]["outcome"] == outcome
    assert [*game.bus.game.outcomes] == ["success", "partial", "failure"]
    assert tracks(game.pc("Ann"))["Xp"] == (0, 5)


def test_a_stat_is_typed_by_its_id_or_its_label_and_its_id_is_its_json_key(library, load):
    stats = 'cool = "Cran"\nstreetSmarts = "Cool Head"\nsixth_sense = "Sixth Sense"'
    sheet = load(SHEET.replace('salt = "Salt"', stats))
    with Game(library, sheet, "Ours", ["pc add Ann cool 2 streetsmarts 1 sixth sense -1"]) as game:
        game.do("correct Ann lore 3")
        assert game.pc("Ann")["stats"] == {
            "cool": 2,
            "streetsmarts": 1,
            "sixth_sense": -1,
            "lore": 3,
        }
        for typed, total in (("cool", 4), ("cran", 4), ("cool head", 3), ("sixth_sense", 1)):
            game.do(f"roll Ann {typed} dice 1 1")
            assert game.state["last_roll"]["total"] == total


def test_a_track_is_typed_by_its_id_or_its_label(library, load):
    with Game(library, load(SHEET.replace('"Harm"', '"Blessures"')), "Ours", [ANN]) as game:
        game.do("track set harm of Ann +1", "track set blessures of Ann +1")
        assert tracks(game.pc("Ann"))["Blessures"] == (2, 6)


def test_an_npcs_harm_is_set_as_any_track_is(game):
    game.do("foe add Shark", "track set harm of Shark 3", "track set harm of Shark -1")
    assert tracks(game.foe("Shark"))["Harm"] == (2, 4)
    assert "is 2 already" in game.refused("track set harm of Shark 2")
    assert "DEFEATED" in game.do("track set harm of Shark +2")


def test_a_sheets_own_level_is_the_one_that_is_corrected(library, load):
    with Game(library, load(SHEET.replace('coin = "N', 'level = "N')), "Ours", [ANN]) as game:
        game.do("correct Ann level 3")
        assert tracks(game.pc("Ann"))["Level"] == (3, None)


def test_the_value_is_kept_within_its_bounds(game):
    for modifier, total in (("+2", 7), ("-9", 3)):
        game.do(f"roll Ann salt {modifier} dice 2 2")
        assert game.state["last_roll"]["total"] == total


@pytest.mark.parametrize(
    ("formula", "chance"), [("2d10", "16/25"), ("d8+d6", "5/16"), ("d6 + d4 + 2", "1/4")]
)
def test_any_sum_of_dice_is_rolled(library, load, formula, chance):
    sheet = load(SHEET.replace("2d6", formula))
    odds = library.games[sheet.system].game.odds(sheet.rules, 0, None)
    assert odds["success"] == Fraction(chance)


def test_numbers_resources_clocks_and_signed_tracks_are_tracks(game):
    assert tracks(game.pc("Ann")) == {
        **{"Coin": (0, None), "Harm": (0, 6), "Xp": (0, 5)},
        **{"Grog": (3, 4), "Hold": (0, None), "Fame": (-1, 3)},
    }
    game.do("track set fame of Ann -5")
    assert tracks(game.pc("Ann"))["Fame"] == (-2, 3)
    assert "At 4 you are sinking." in game.bus.rules.reference[0].text


def test_the_other_types_are_fields(load):
    fields = {key: field.plain() for key, field in load().rules.fields.items()}
    moods = [{"name": "Seasick (-1 to Salt)"}, {"name": "Homesick"}]
    ranks = [{"name": "Hand"}, {"name": "Mate"}]
    assert fields == {
        "look": {"name": "Look", "long": True},
        "homeport": {"name": "Home port"},
        "moods": {"kind": "any_of", "name": "Moods", "options": moods},
        "rank": {"kind": "one_of", "name": "Rank", "options": ranks, "start": "Mate"},
        "wanted": {"kind": "flag", "name": "Wanted", "start": True},
        "cutlass": {"kind": "dice", "name": "Cutlass", "start": "d8"},
        "npc_look": {"name": "Look", "for": "adversaries"},
    }


def test_an_npc_is_an_adversary_and_any_other_actor_a_group(game):
    game.do("foe add Shark")
    game.do("foe harm Shark 1")
    assert tracks(game.foe("Shark")) == {"Harm": (1, 4), "Coin": (2, None)}
    assert game.foe("Shark")["health"] == 4
    [ship] = game.state["groups"]
    assert (ship["name"], tracks(ship)) == ("The Gull", {"Speed": (0, None), "Hull": (8, 8)})
    assert game.table.groups[0].notes == "Flag: Black"


def test_what_was_not_used_is_named_with_its_line(load):
    assert [(each.line, each.place[-1]) for each in load().unused] == [
        *((2, "statToggle"), (41, "steps"), (48, "condition"), (49, "options"), (60, "moveTypes"))
    ]


@pytest.mark.parametrize(
    ("old", "new", "unused"),
    [
        ('statToggle = "Marked"', "statToggle = { label = 'X' }", "statToggle"),
        ('type = "Xp"', 'type = "Dial"', 'no type "Dial"'),
        ('default = "d8"', 'default = "@damage"', "cutlass.default"),
        ("default = 3", "default = 9", "grog.default"),
        ("default = 2\n", "default = 7\n", "no option 7"),
        ('coin = "Number"', "coin = 3", "attributesTop.coin"),
        ('coin = "Number"', 'coin = "Clock"', "plain count"),
        ('"10+"', '"10–12"', "any higher total"),
        ('"7-9"', '"7"', "goes up to 9"),
        ("[ship]", "[npc.stats]\nodd = 'Odd'\n[ship]", "npc.stats"),
    ],
)
def test_a_part_that_cannot_be_used_is_reported_and_never_refused(load, old, new, unused):
    sheet = load(SHEET.replace(old, new))
    assert unused in "\n".join(sheet.report("sheet")) and len(sheet.rules.groups) == 1


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"2d6"', '"3d6kh2"', "line 1: rollFormula: this should be dice"),
        ('"2d6"', '"9999d6"', "line 1: rollFormula: .* 30 dice"),
        ('"7-9"', '"middling"', "line 7: rollResults.partial.range"),
    ],
)
def test_a_roll_that_cannot_be_read_is_refused_on_the_sheets_own_line(load, old, new, fault):
    with pytest.raises(Refusal, match=fault):
        load(SHEET.replace(old, new))


def test_moves_can_be_added_to_the_campaigns_copy(game):
    copy = (game.folder.path / FILE).read_text("utf-8")
    game.house_rules(copy + '[moves.drink]\npay.grog = 1\non."Clean!".add.xp = 1')
    game.do("move Ann drink with salt dice 6 6")
    assert [tracks(game.pc("Ann"))[name][0] for name in ("Grog", "Xp")] == [2, 1]
