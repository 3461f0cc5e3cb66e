import pytest

from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.exchange.sheet_toml import apply_sheet
from tests.exchange.files import exchange_of, text_of


def edit(game, old, new):
    who = game.table.characters[0]
    text = text_of(game, who)
    assert old in text
    return apply_sheet(game.campaign, exchange_of(game.folder), who.id, text.replace(old, new, 1))


def test_an_edited_sheet_is_one_logged_correction_that_undo_takes_back(apocrypha):
    before = apocrypha.table.characters
    entry = edit(apocrypha, "hope = 1", "hope = 4")
    assert entry.lines == ("Mira Voss's sheet is corrected", "hope 1→4")
    apocrypha.reopen()
    assert apocrypha.pc("Mira")["hope"] == 4
    apocrypha.do("undo")
    assert apocrypha.table.characters == before


def test_what_was_played_while_the_sheet_was_in_the_editor_is_kept(apocrypha):
    apocrypha.do("hope Mira 3", "stress Mira Smuggler light free")
    who = apocrypha.table.characters[0]
    text = text_of(apocrypha, who).replace("Smuggler", "Pilot")
    apocrypha.do("soothe Mira Smuggler")
    apply_sheet(apocrypha.campaign, exchange_of(apocrypha.folder), who.id, text, since=who)
    mira = apocrypha.table.characters[0]
    assert (mira.hope, mira.keywords[0].name, mira.keywords[0].light) == (2, "Pilot", 0)


@pytest.mark.parametrize("system", ["apocrypha", "aprpg"])
def test_an_untouched_sheet_changes_nothing(system, request):
    game = request.getfixturevalue(system)
    who = game.table.characters[0]
    notes = 'Two "lines"\n\'\'\' and """ a \\'
    game.campaign.perform(
        "pc_edit", lambda context: context.say(context.put(replace(who, notes=notes)).name)
    )
    with pytest.raises(Refusal, match="is as it was"):
        edit(game, "name", "name")


def test_a_table_can_be_added_where_the_sheet_had_none(aprpg):
    who = aprpg.table.characters[0]
    text = text_of(aprpg, who) + '[[conditions]]\nName = "Limp"\nkind = "Physical"\n'
    apply_sheet(
        aprpg.campaign, exchange_of(aprpg.folder), who.id, "\ufeff" + text.replace("\n", "\r\n")
    )
    assert aprpg.pc("Dell")["conditions"] == [{"name": "Limp", "kind": "physical", "severity": 1}]


def test_a_sheet_that_bends_the_rules_is_taken_with_a_warning(apocrypha):
    entry = edit(apocrypha, "modifier = 2", "modifier = 5")
    assert "warning: Smuggler +5 is outside +1 to +3" in entry.lines


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("hope = 1", "hope = 7", "hope: it holds at most 6"),
        ("hope = 1", "hope = true", "hope: this should be a whole number"),
        ("hope = 1", "hpoe = 1", 'there is no key "hpoe". Did you mean "hope"'),
        ("modifier = 2", 'modifier = "big"', "keywords 1, modifier: this should be a whole number"),
        ('"Owes the Tollkeeper"', '""', "keywords 3, name: a name cannot be empty"),
    ],
)
def test_a_bad_value_is_refused_with_its_line(apocrypha, old, new, cause):
    text = text_of(apocrypha, apocrypha.table.characters[0])
    line = text[: text.index(old)].count("\n") + 1
    with pytest.raises(Refusal, match=f"line {line}: {cause}"):
        edit(apocrypha, old, new)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("hope = 1", "hope = ", "line 13: this is not valid TOML"),
        ('"Mira Voss"', '"brother ode"', "already a character"),
        ('"Owes the Tollkeeper"', '"SMUGGLER"', "two keywords are called"),
    ],
)
def test_a_refused_sheet_changes_nothing(apocrypha, old, new, cause):
    before = apocrypha.table
    with pytest.raises(Refusal, match=cause):
        edit(apocrypha, old, new)
    assert apocrypha.table == before
