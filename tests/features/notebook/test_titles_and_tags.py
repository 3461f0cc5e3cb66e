"""Cards that are titled by their headings, their properties and tags, and phrases in a search."""

import pytest

from apocrypha_tui.features.notebook.files.text.properties import properties_of
from apocrypha_tui.features.notebook.menus.editing import link_completion
from apocrypha_tui.markdown.secrets import known_part
from tests.features.notebook.cards import in_vault, names, on_disk, one

HOLYA = "---\ntags: [npc/ally]\nstatus: alive\n---\n# **Holya** - Townmaster\nRuns the town.\n"


def found(notebook, typed):
    return names(hit.card for hit in notebook.search(typed))


@pytest.mark.parametrize(
    ("stem", "heading", "name"),
    [
        ("holya-townmaster", "# Holya - Townmaster", "Holya - Townmaster"),
        ("03_old_mill", "#place\n\n# The Old Mill", "The Old Mill"),
        ("ZoesInn", "# Zoë's Inn 💀", "Zoë's Inn"),
        ("holya", "# Holya, the traitor", "holya"),
        ("holya", "# Holya %%dead%%", "holya"),
        ("holya", "## Known\n# Holya", "holya"),
        ("Old Mill", "# OLD MILL!", "Old Mill"),
    ],
)
def test_a_heading_titles_a_slug_unless_it_says_more(notebook, stem, heading, name):
    in_vault(notebook, {f"{stem}.md": heading})
    assert one(notebook, stem).name == one(notebook, name).name == name
    assert found(notebook, stem) == [name]


def test_a_titled_card_is_linked_and_renamed_by_its_files_name(notebook):
    in_vault(notebook, {"holya-townmaster.md": HOLYA, "Town.md": "[[holya-townmaster]]"})
    card, before = one(notebook, "holya-townmaster"), on_disk(notebook.vault)
    assert names(notebook.backlinks(card.id)) == ["Town"]
    assert link_completion(notebook, "[[hol").names == ("holya-townmaster",)
    notebook.rename(card.id, "Holya", everywhere=True)
    assert (notebook.get(card.id).text, one(notebook, "Town").text) == (
        "# Holya\nRuns the town.",
        "[[Holya]]",
    )
    notebook.take_back_rename(card.id, card.name, "Holya", everywhere=True)
    assert on_disk(notebook.vault) == before


def test_a_new_name_holds_even_if_the_heading_would_respell_it(notebook):
    in_vault(notebook, {"Inn.md": "# The Old Mill"})
    notebook.rename(card := one(notebook, "Inn").id, "old mill")
    assert notebook.get(card).name == "old mill"


def test_a_tag_finds_the_cards_that_have_it_or_one_below_it(notebook):
    others = {"Vex.md": "#NPC/foe of the town", "List.md": "#npcs", "Talk.md": "An npc/ally, #3."}
    in_vault(notebook, {"Holya.md": HOLYA, **others})
    assert found(notebook, "#npc/ally") == found(notebook, "#npc runs") == ["Holya"]
    assert found(notebook, "#Npc") == ["Holya", "Vex"]
    assert found(notebook, "#np") == ["Holya", "List", "Vex"]
    assert found(notebook, "#3") == ["Talk"]


def test_properties_are_given_in_words_however_they_nest(notebook):
    fields = "kind: person\nhome: '[[Weir]]'\nstats: {hp: 3}\nempty:\nknows: [a, b]"
    in_vault(notebook, {"Vex.md": f"---\n{fields}\n---\n"})
    assert dict(properties_of(one(notebook, "Vex"))) == {
        "home": "Weir",
        "stats": "hp 3",
        "knows": "a, b",
    }


def test_tags_in_known_do_not_reach_players():
    text = "## Known\nShe is #1 at the weir. #npc/ally #liar\n\n- Tall\n- #dead"
    assert known_part(text, "Holya") == "She is #1 at the weir.\n\n- Tall"


def test_those_with_the_phrase_come_first_and_show_it(notebook):
    apart = {"A.md": "A branch is sacred.", "Branch Most Sacred.md": ""}
    in_vault(notebook, {**apart, "Z.md": "Sacred fire.\nThe **Sacred** Branch grows."})
    assert found(notebook, "Sacred Branch") == ["Z", "Branch Most Sacred", "A"]
    assert notebook.search("Sacred Branch")[0].excerpt == "The Sacred Branch grows."
