"""Export, then import into an empty campaign: the same party, adversaries and Fear."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from apocrypha_tui.core.model import replace
from apocrypha_tui.core.text import clean, identity
from apocrypha_tui.features.story.state import Lore
from apocrypha_tui.games.apocrypha.rules import state as apocrypha
from apocrypha_tui.games.aprpg.rules import state as aprpg
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.wiring import GAMES
from tests.exchange.files import contents, export, import_into, sheets
from tests.support import SOAK, Game

MARKS = [*"[](){}#|*_`~\\<>&!:;-+=.,'\"/$•–—·", "../", "..", "**", "```", "---", "<!--", "-->"]
MARKS += ["<br>", "&amp;", "# ", "## ", "- ", "1. ", "> ", " ", " ", "    ", "\xa0", "\u3000"]
# Words that mean something to the readers.
WORDS = "Keywords, Notes, GM Notes, Tokens, Level, Hope: 3, None, Status: dead, Name: , Character"
WORDS += ", (+2), +1, [Stress: deep], [Stress: 1], (Minor), Difficulty: 3, Stress Threshold: 5"
WORDS += ", (Cost: 2 Fear), Does: heal, Origin: , Fear: 9, Secrets, Appearance, Concept: , README"
WORDS += ", Keywords: , Light stress, con, 0, Zoë, 影の子, Мира, ميرا, मीरा, 🐉, Mira"
pieces = st.sampled_from([*MARKS, *WORDS.split(", ")]) | st.characters()
names = (
    st.lists(pieces, min_size=1, max_size=4)
    .map(lambda parts: " ".join(clean("".join(parts)).split()))
    .filter(bool)
)
texts = st.lists(pieces | st.sampled_from(["\n", "\n\n"]), max_size=6).map("".join)
small, modifiers = st.integers(0, 3), st.integers(-2, 4)


def named(things, most=3):
    return st.lists(things, max_size=most, unique_by=lambda thing: identity(thing.name))


def characters(kind, **fields):
    status = st.sampled_from(["active", "benched", "dead"])
    return st.builds(kind, name=names, status=status, concept=texts, notes=texts, **fields)


def foes(kind, **fields):
    def settle(foe):
        defeated = foe.status == "defeated" or (foe.beaten and foe.status == "in_play")
        return replace(foe, status="defeated") if defeated else replace(foe, manner="")

    status, manner = (
        st.sampled_from(["waiting", "in_play", "defeated"]),
        st.sampled_from(["", "fled"]),
    )
    fields |= {"status": status, "manner": manner, "description": texts, "notes": texts}
    return st.builds(kind, name=names, **fields).map(settle)


keywords = st.builds(
    apocrypha.Keyword,
    **{"name": names, "modifier": modifiers, "light": small, "deep": st.lists(texts, max_size=2)},
    **dict.fromkeys(("origin", "applies", "excludes"), texts),
)
rows = st.builds(apocrypha.Milestone, level=small, milestone=texts, gained=texts, deepened=texts)
abilities = st.builds(
    apocrypha.Ability,
    **{"name": names, "cost": small, "effect": texts, "used": st.booleans()},
    does=st.sampled_from(["story", "light", "deep", "heal", "summon"]),
    amount=st.integers(1, 3),
    minion=st.just("") | names,
)
heroes = characters(
    apocrypha.Hero,
    level=st.integers(1, 9),
    hope=st.integers(0, 6),
    keywords=named(keywords),
    progression=st.lists(rows, max_size=2),
)
adversaries = foes(
    apocrypha.Adversary,
    tier=st.sampled_from(["minor", "standard", "major"]),
    difficulty=st.integers(1, 25),
    threshold=st.integers(1, 12),
    pool=small,
    keywords=named(st.builds(apocrypha.FoeKeyword, name=names, modifier=modifiers, stress=small)),
    abilities=named(abilities, 2),
)
prose = st.lists(texts.filter(lambda text: clean(text).strip()), max_size=2)
adventurers = characters(
    aprpg.Adventurer,
    skills=st.builds(aprpg.Skills, **dict.fromkeys(aprpg.FIVE_SKILLS, modifiers)),
    aspects=named(
        st.builds(aprpg.Aspect, name=names, kind=st.just("flaw"), description=texts, improved=small)
    ),
    conditions=named(st.builds(aprpg.Condition, name=names, kind=st.just("mental"))),
    **dict.fromkeys(("harm", "stress", "luck", "xp", "next_roll"), small),
)
enemies = foes(aprpg.Enemy, takes=st.integers(1, 5), deals=small, harm=small)
TABLES = {
    "apocrypha": {
        "characters": named(heroes),
        "foes": named(adversaries),
        "fear": st.integers(2, 12) | st.just(0),
        "lore": st.builds(Lore, premise=prose, world=prose, history=prose),
    },
    "aprpg": {"characters": named(adventurers).filter(bool), "foes": named(enemies)},
}
MARKDOWN = MarkdownIt("commonmark").enable("table")


@pytest.mark.long
@pytest.mark.parametrize("system", GAMES)
@settings(max_examples=3_000 if SOAK else 40, suppress_health_check=[*HealthCheck])
@given(data=st.data())
def test_awkward_names_and_notes_come_back_the_same(system, data):
    fields = data.draw(st.fixed_dictionaries(TABLES[system]))

    def set_table(context):
        context.say("Set")
        context.table = replace(context.table, **fields)

    with TemporaryDirectory() as scratch:
        library, out = CampaignLibrary(GAMES, Path(scratch, "data")), Path(scratch, "deep", "out")
        with (
            Game(library, system, data.draw(names)) as game,
            Game(library, system, "Other") as other,
        ):
            game.campaign.perform("import", set_table)
            export(game.folder, out)
            import_into(other, [out])
            assert sheets(other.table) == sheets(game.table)
            assert other.state.get("fear") == game.state.get("fear")
        assert [*out.parent.iterdir()] == [out]
        assert {path.name for path in Path(scratch).iterdir()} == {"data", "deep"}
        for name, text in contents(out).items():
            if name.startswith("characters/"):
                tags = [token.tag for token in MARKDOWN.parse(text) if token.nesting == 1]
                assert tags.count("h1") == 1
            if name.endswith(".md") and name != "adventure.md":
                assert "html_block" not in {token.type for token in MARKDOWN.parse(text)}


def aged(table):
    """The sheets, with each Condition's time counted back from that table's present."""

    def counted(c):
        return replace(
            c, session=table.session - c.session, scene=table.story.scenes_ever - c.scene
        )

    return [
        replace(s, conditions=[*map(counted, s.conditions)])
        if isinstance(s, aprpg.Adventurer)
        else s
        for s in sheets(table)
    ]


@pytest.mark.parametrize("system", GAMES)
def test_the_example_campaign_comes_back_and_exports_the_same_sheets(library, tmp_path, system):
    folder = library.install_example(system)
    export(folder, tmp_path / "first")
    with Game(library, system, "Other") as other:
        import_into(other, [tmp_path / "first"])
        assert aged(other.table) == aged(folder.journal().table)
    assert len(sheets(other.table)) == 8


@pytest.mark.parametrize(
    "concept", [*WORDS.split(", "), "Secrets: sold here", "a (GM: b) ||c|| <!-- %%"]
)
def test_a_concept_that_looks_like_a_label_comes_back(library, tmp_path, concept):
    hero = apocrypha.Hero(id=1, name="Mira", hope=1, concept=concept)

    def set_table(context):
        context.say("Set")
        context.table = replace(context.table, characters=[hero])

    with Game(library, "apocrypha", "One") as game, Game(library, "apocrypha", "Two") as other:
        game.campaign.perform("import", set_table)
        export(game.folder, tmp_path / "out")
        import_into(other, [tmp_path / "out"])
        assert sheets(other.table) == sheets(game.table)
