"""What travels with an export besides sheets and cards."""

import pytest

from apocrypha_tui.core.model import replace
from apocrypha_tui.storage.settings.house_rules import write_starting_file
from tests.exchange.files import contents, export, import_into, refused, saved, sheets
from tests.features.notebook.cards import write
from tests.support import APOCRYPHA_PARTY, APRPG_PARTY, Game

PAGE = '[[reference]]\ntitle = "Our world"\ntext = "It rains."\n'
RULES = {
    "apocrypha": f"# MARK: a hint for later\n[hope]\nmax = 9\n{PAGE}",
    "aprpg": f'# MARK: a hint for later\n[[skills.added]]\nname = "Sly"\n{PAGE}',
}
PLAY = {
    "apocrypha": [
        *APOCRYPHA_PARTY,
        "hope Mira 8",
        'foe add Crab minor vs 9 threshold 2 "Fin +1"',
    ],
    "aprpg": [*APRPG_PARTY, "foe add Crab takes 3 deals 1"],
}


@pytest.fixture(params=RULES)
def played(request, library):
    with Game(library, system := request.param, "Played") as game:
        game.house_rules(RULES[system])
        twins = {"a/MARK Ilka.md": "The wrong one.", "b/MARK Ilka.md": "MARK: a spy."}
        write(game.campaign.notebook.folder, twins)
        game.do(
            *PLAY[system],
            'ally join "b/MARK Ilka" as "The Net Mender" role Guide boxes 4',
            "ally harm Net 2",
            "foe withdraw Crab",
            'encounter add "MARK Ambush" Crab',
            f"pc secret {'Dell' if system == 'aprpg' else 'Mira'} -- MARK: owes the guild.",
        )
        yield game


@pytest.fixture
def fresh(played, library, out):
    """An empty campaign of the same game, and the GM's export of the other."""
    export(played.folder, out)
    with Game(library, played.folder.system, "Fresh") as game:
        yield game


def rules_file(game):
    path = game.folder.path / "house-rules.toml"
    return path.read_bytes() if path.exists() else None


def test_house_rules_rules_pages_and_allies_travel_with_an_export(played, fresh, out):
    report = import_into(fresh, [out])
    assert "1 ally, 1 encounter, your notes on 1 character and house rules" in report[0]
    fresh.reopen()
    table = fresh.table
    assert (len(fresh.bus.journal.entries), rules_file(fresh)) == (1, rules_file(played))
    assert (fresh.bus.rules, sheets(table)) == (played.bus.rules, sheets(played.table))
    assert [page.title for page in fresh.bus.rules.reference if page.text == "It rains."]
    (ally,) = table.allies
    assert replace(ally, card="") == replace(played.table.allies[0], card="")
    assert fresh.campaign.notebook.body(ally.card) == "MARK: a spy."
    assert fresh.state["encounters"] == played.state["encounters"] != []
    assert table.gm_notes_on(table.characters[0].id) == "MARK: owes the guild."
    assert "nothing new" in refused(fresh, out)


def test_they_are_undone_and_redone_with_the_rest_of_the_import(fresh, out):
    before = fresh.table
    import_into(fresh, [out])
    after = fresh.table, rules_file(fresh)
    for line, state in (("undo", (before, None)), ("redo", after)):
        fresh.do(line)
        fresh.reopen()
        assert (fresh.table, rules_file(fresh)) == state


def test_a_campaigns_own_house_rules_are_replaced_only_when_asked(played, fresh, out):
    own = b"\xef\xbb\xbf" + PAGE.replace("Our", "My").replace("\n", "\r\n").encode()
    (fresh.folder.path / "house-rules.toml").write_bytes(own)
    fresh.reopen()
    assert "already has house rules" in refused(fresh, out)
    assert rules_file(fresh) == own
    import_into(fresh, [out], replace=True)
    assert fresh.table.house == played.table.house
    fresh.do("undo")
    assert rules_file(fresh) == own
    report = import_into(fresh, [out / "house-rules.toml", out / "allies.toml"], keep=True)
    assert (rules_file(fresh), "keeps its own house rules" in "".join(report)) == (own, True)


def test_the_starting_file_is_no_house_rule_but_a_broken_file_may_be(fresh, out):
    path = write_starting_file(fresh.folder)
    starting = path.read_bytes()
    import_into(fresh, [out])
    fresh.do("undo")
    assert path.read_bytes() == starting
    path.write_text("half = [")
    assert "already has house rules" in refused(fresh, out)


def test_undo_leaves_house_rules_that_were_edited_since(fresh, out):
    import_into(fresh, [out])
    fresh.house_rules(edited := f"# Mine\n{RULES[fresh.folder.system]}")
    assert "left as it is: house-rules.toml" in fresh.do("undo")
    assert (fresh.folder.path / "house-rules.toml").read_text() == edited


def test_an_export_has_the_rules_in_force_whatever_the_file_says(played, fresh, out):
    played.house_rules("half = [")
    export(played.folder, out)
    import_into(fresh, [out])
    assert fresh.table.house == played.table.house


def test_nothing_secret_of_them_is_in_the_players_export(played, out):
    export(played.folder, out)
    export(played.folder, out, players=True)
    assert "MARK" not in str(contents(out))


def test_an_ally_that_differs_is_replaced_only_when_asked(played, fresh, out):
    import_into(fresh, [out])
    fresh.do("ally heal Net")
    assert "The Net Mender" in refused(fresh, out)
    import_into(fresh, [out], replace=True)
    assert [ally.harm for ally in fresh.table.allies] == [2]


def test_a_typed_ally_without_a_card_gets_one(empty):
    import_into(
        empty, [saved(empty, "crew.toml", '\ufeff[[Ally]]\r\nName = "Bo?"\r\nHarm = 7\r\n')]
    )
    (ally,) = empty.table.allies
    card = empty.campaign.notebook.get(ally.card)
    assert (card.name, card.kind, ally.harm) == ("Bo?", "person", 3)


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("house-rules.toml", "[hope]\nmax = 'many'", "hope.max"),
        ("allies.toml", "[[ally]]\nname = 'Bo'\nboxes = 0", "line 3"),
    ],
)
def test_a_wrong_value_is_refused_with_its_place(empty, file, text, cause):
    assert cause in refused(empty, saved(empty, file, text))


@pytest.mark.parametrize("choice", ["strange rename Tinker", "strange drop"])
def test_what_became_of_the_fifth_skill_travels(aprpg, empty_aprpg, out, choice):
    aprpg.do(choice)
    export(aprpg.folder, out)
    empty_aprpg.do("strange rename Lore")
    assert "the fifth skill" in refused(empty_aprpg, out)
    empty_aprpg.do("undo")
    import_into(empty_aprpg, [out])
    assert empty_aprpg.table.strange == aprpg.table.strange
