"""A keyword's id never leaves the campaign, and outlasts an edit or an import of its sheet."""

import pytest

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.exchange.sheet_toml import apply_sheet
from tests.exchange.files import contents, exchange_of, export, import_into, refused, text_of


def edit(game, *replacements):
    """Edit the first character's sheet as text."""
    who, exchange = game.table.characters[0], exchange_of(game.folder)
    text = text_of(game, who)
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new, 1)
    apply_sheet(game.campaign, exchange, who.id, text)


def keywords(game):
    return [(keyword.name, keyword.id) for keyword in game.table.characters[0].keywords]


def test_a_keyword_renamed_in_the_editor_keeps_its_id_through_later_edits(apocrypha):
    edit(apocrypha, ("Smuggler", "Pilot"))
    edit(apocrypha, ("hope = 1", "hope = 2"))
    assert keywords(apocrypha)[0] == ("Pilot", "Smuggler")


def test_keywords_that_change_places_in_the_editor_keep_their_own_ids(apocrypha):
    edit(apocrypha, ("Smuggler", "Pilot"))
    edit(
        apocrypha,
        ("Owes the Tollkeeper", "?"),
        ("Pilot", "Owes the Tollkeeper"),
        ('"?"', '"Pilot"'),
    )
    assert keywords(apocrypha)[::2] == [("Owes the Tollkeeper",) * 2, ("Pilot", "Smuggler")]


def test_a_new_keyword_does_not_take_the_id_of_one_that_had_its_name(apocrypha):
    edit(apocrypha, ("Smuggler", "Pilot"))
    edit(
        apocrypha,
        ("[[keywords]]\nname", '[[keywords]]\nname = "Smuggler"\nmodifier = 1\n[[keywords]]\nname'),
    )
    assert keywords(apocrypha)[:2] == [("Smuggler", "Smuggler #2"), ("Pilot", "Smuggler")]


def test_an_id_cannot_be_typed_into_a_sheet(apocrypha):
    with pytest.raises(Refusal, match='no key "stable_id"'):
        edit(apocrypha, ("modifier = 2", 'modifier = 2\nstable_id = "x"'))


@pytest.mark.parametrize(("system", "name"), [("apocrypha", "Smuggler"), ("aprpg", "Brave")])
def test_an_id_is_in_no_export_and_outlasts_an_import(request, tmp_path, system, name):
    game, out = request.getfixturevalue(system), tmp_path / "out"
    edit(game, (name, "Pilot"))
    party = game.table.characters
    export(game.folder, out)
    texts = [text_of(game, party[0]), *contents(out).values()]
    assert [text for text in texts if "stable_id" in text] == []
    assert "nothing new" in refused(game, out)
    game.do(f'pc edit "{party[0].name}" notes "Changed."')
    import_into(game, [out], replace=True)
    assert game.table.characters == party
