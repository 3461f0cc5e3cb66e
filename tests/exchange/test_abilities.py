"""Adversaries as the game's author words them."""

import pytest

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.games.apocrypha.markdown.read_effect import read_effect
from apocrypha_tui.games.apocrypha.menus.hope_and_fear import fear
from apocrypha_tui.games.apocrypha.rules.state import EVERYONE
from apocrypha_tui.wiring import GAMES
from tests.exchange.files import export, import_into, saved, sheets, tried

HAG = """
## Mere Hag (Standard)
**Stress Threshold**: ５
### Keywords
- Cold Hands (＋２)
### Fear Abilities
- **Undertow**: The mere rises. Inflict deep stress on one keyword. (Cost: 2 Fear)
- **Spray**: Two characters each take light stress. (Cost: １ Fear)
- **Whistle**: Three Bog Wolves arrive. (Cost: 3 Fear)
- **Feed**: Inflict light stress, then heal 2 stress. (Cost: 2 Fear)
## Bog Wolf (Minor)
**Stress Threshold**: 2
"""
READ = {
    "The mere rises. Inflict deep stress on one keyword.": ("deep", 1),
    "A target must yield or suffer light stress to a social keyword": ("light", 1),
    "Strikes with a hook and inflicts deep stress.": ("deep", 1),
    "On a failure, the target takes 1 light stress.": ("light", 1),
    "Inflict light stress on two different keywords.": ("light", 2),
    "Inflict 2 levels of light stress on one keyword.": ("light", 2),
    "Light stress on up to three PCs' keywords": ("light", 3),
    "All nearby characters take light stress.": ("light", EVERYONE),
    "It drinks the dark. Clear 2 stress from itself.": ("heal", 2),
    "The troll regenerates, healing 1 stress.": ("heal", 1),
    "Recover three stress.": ("heal", 3),
    "Heals 2.": ("heal", 2),
    "Removes 1 light stress from its own keywords.": ("heal", 1),
    "She howls. Summon two Bog Wolves.": ("summon", 2, "Bog Wolf"),
    "Add 2 minor adversaries (Bog Wolves) to the scene.": ("summon", 2, "Bog Wolf"),
    "Calls in a guard from the gate.": ("summon", 1, "Guard"),
    "She raises 2 minor bog lights.": ("summon", 2, "Bog Light"),
    "She raises two walls of reeds.": ("story", 1),
    "Three eels (threshold: 2) slide out.": ("summon", 3, "Eel"),
    "A hag raises 2 lights from the mere (threshold 2).": ("summon", 2, "Light"),
    "Summon 2 Minor adversaries (threshold 2)": ("summon", 2, "Minion"),
    "She cannot raise 2 bog lights (threshold 2).": ("story", 1),
    "Inflict light stress. Its shell hardens (threshold 9).": ("light", 1),
    "It is immune to light stress until it moves.": ("story", 1),
    "Anyone who already has deep stress must flee.": ("story", 1),
    "This does not inflict deep stress.": ("story", 1),
    "Clear 2 stress from an ally.": ("story", 1),
    "The Bog Wolf's eyes rise from the water.": ("story", 1),
    "A deep bell rings, and the light fails.": ("story", 1),
}


@pytest.mark.parametrize("words", READ)
def test_an_effect_is_read_in_any_sentence(words):
    assert read_effect(words, ["Bog Wolf"])[:3] == (*READ[words], "")[:3]


@pytest.mark.parametrize(
    "words", ["Summon reinforcements.", "Inflict stress.", "Summon 1d4 Bog Wolves", "Heal an ally."]
)
def test_what_cannot_be_read_for_sure_is_pointed_out(words):
    assert read_effect(words, ["Bog Wolf"]).doubt


def test_the_report_says_how_each_ability_was_read(empty):
    _, report = tried(empty, "world.md", HAG)
    for said in (
        "line 7: Undertow, for 2 Fear, deals deep stress on 1 keyword",
        "line 8: Spray, for 1 Fear, deals light stress on 2 keywords",
        "line 9: Whistle, for 3 Fear, summons 3 × Bog Wolf",
        "warning: line 10: Feed, for 2 Fear, deals light stress on 1 keyword: "
        "its words also say that it heals 2 stress",
    ):
        assert said in report


@pytest.mark.parametrize(
    ("name", "text"), [("world.md", HAG), ("hag.toml", 'name="H"\ntier="Standard"\nthreshold=5')]
)
def test_with_no_difficulty_an_adversary_takes_its_tiers_usual(empty, name, text):
    table, report = tried(empty, name, text)
    assert (table.foes[0].difficulty, table.foes[0].threshold) == (14, 5)
    assert "has no difficulty, so it takes" in report


def test_what_was_read_survives_an_export(apocrypha, empty, tmp_path):
    import_into(apocrypha, [saved(apocrypha, "world.md", HAG)])
    export(apocrypha.folder, tmp_path / "out")
    import_into(empty, [tmp_path / "out"])
    assert sheets(empty.table) == sheets(apocrypha.table)


@pytest.fixture
def fight(apocrypha):
    import_into(apocrypha, [saved(apocrypha, "world.md", HAG)])
    apocrypha.do("foe enter Hag", "fear 3")
    return apocrypha


def stress(game):
    return [who.keywords[0].light for who in game.table.characters], game.table.fear


def test_several_stresses_are_dealt_for_one_cost(fight):
    fight.refused("ability Hag Spray Mira Smuggler Ode Bell Mira Smuggler")
    fight.do("ability Hag Spray Mira Smuggler Ode Bell")
    assert stress(fight) == ([1, 1], 2)
    assert "could have dealt 1 more" in fight.do("ability Hag Spray Mira Smuggler")


def test_the_menu_asks_where_each_lands(fight):
    step = fear(GmController(GAMES["apocrypha"], fight.campaign))
    for label in ("Spray", "Smuggler", "Bell Priest"):
        step = next(choice for choice in step.choices if label in choice.label).run()
    step.answer("")
    assert stress(fight) == ([1, 1], 2)


def hag_who(*abilities, name="Mere Hag"):
    listed = "".join(
        f"- **Call {n}**: {words} (Cost: 1 Fear)\n" for n, words in enumerate(abilities)
    )
    return f"## {name} (Standard)\n**Stress Threshold**: 5\n### Fear Abilities\n{listed}"


LIGHTS = "She raises 2 minor bog lights (threshold 2, keywords: Cold +1, Dim +1)"


def numbers(foe):
    return foe.tier, foe.threshold, [(k.name, k.modifier) for k in foe.keywords]


@pytest.mark.parametrize(
    "words",
    [
        LIGHTS,
        "It stirs. Summon two bog lights [Minor; Stress Threshold: 2; Cold (+1) and Dim (+1)].",
        "Two Bog Lights (each with Cold +1, Dim +1. Threshold of ２) drift in.",
    ],
)
def test_an_ability_summons_the_minions_that_its_words_describe(apocrypha, words):
    import_into(apocrypha, [saved(apocrypha, "world.md", hag_who(words))])
    assert {foe.status for foe in apocrypha.table.foes} == {"waiting"}
    apocrypha.do("foe enter Hag", "fear 3")
    for count in (2, 4):
        apocrypha.do("ability Hag Call")
        _, *lights = apocrypha.table.foes
        assert all(foe.name.startswith("Bog Light") and foe.status == "in_play" for foe in lights)
        assert [*map(numbers, lights)] == [("minor", 2, [("Cold", 1), ("Dim", 1)])] * count


def test_minions_of_one_name_are_one_kind_unless_their_numbers_differ(empty):
    other = hag_who("Raise a bog light (threshold 3, difficulty 12, Hot +2)", name="Fen King")
    table, _ = tried(empty, "world.md", hag_who(LIGHTS, LIGHTS, "Add three bog lights.") + other)
    hag, king, light, his = table.foes
    assert [ability.minion for ability in hag.abilities] == [light.name] * 3
    assert (king.abilities[0].minion, his.name) == ("Fen King's Bog Light",) * 2
    assert (his.difficulty, *numbers(his)) == (12, "minor", 3, [("Hot", 2)])


def test_a_described_minion_survives_an_export_once(apocrypha, empty, tmp_path):
    import_into(apocrypha, [saved(apocrypha, "world.md", hag_who(LIGHTS))])
    export(apocrypha.folder, tmp_path / "out")
    import_into(empty, [tmp_path / "out"])
    assert sheets(empty.table) == sheets(apocrypha.table)
