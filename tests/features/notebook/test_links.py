"""Which card a link means, and what rewriting its target leaves alone."""

import pytest
import yaml

from apocrypha_tui.markdown.relinking import relinked
from tests.features.notebook.cards import add, in_vault, names, one


def leads_to(notebook, source, target):
    (card,) = (card for card in notebook.cards() if card.where == source)
    found = notebook.resolve(card.id, target)
    return found and found.where


@pytest.mark.parametrize(
    ("others", "target", "meant"),
    [
        (["Tavern", "Town/Tavern"], "Tavern", "Tavern"),
        (["Tavern", "Town/Tavern"], "town/TAVERN", "Town/Tavern"),
        (["Tavern", "Town/Tavern"], "./Tavern", "Town/Tavern"),
        (["Tavern", "Town/Tavern"], "../Tavern", "Tavern"),
        (["Tavern", "Town/Tavern"], "/Tavern", "Tavern"),
        (["Town/Tavern"], "/Tavern", None),
        (["A/Tavern", "Town/Docks/Tavern"], "Tavern", "Town/Docks/Tavern"),
        (["Far Away/Tavern", "A/B/Tavern"], "Tavern", "A/B/Tavern"),
        (["Docks/Tavern", "Town/Docks/Tavern"], "Docks/Tavern", "Docks/Tavern"),
        (["Old City/Tavern"], "City/Tavern", "Old City/Tavern"),
        (["Tavern"], "City/Tavern", None),
        (["Tavern"], "../../Tavern", None),
        (["Rose"], "Rosé", None),
        (["Rose", "Town/Rosé"], "Rose\u0301", "Town/Rosé"),
    ],
)
def test_a_link_means_the_note_that_it_means_in_obsidian(notebook, others, target, meant):
    in_vault(notebook, {f"{path}.md": "" for path in ("Town/Bob", *others)})
    assert leads_to(notebook, "Town/Bob.md", target) == (meant and f"{meant}.md")


def test_a_files_name_wins_over_a_nearer_alias(notebook):
    in_vault(notebook, {"a/Bob.md": "", "a/Inn.md": "---\nalias: Tavern\n---\n", "b/Tavern.md": ""})
    assert leads_to(notebook, "a/Bob.md", "Tavern") == "b/Tavern.md"


def test_a_link_may_name_the_folders_above_the_linked_one(notebook):
    in_vault(notebook, {"Bob.md": "", "places/Mill.md": ""})
    assert leads_to(notebook, "Bob.md", "My Vault/places/Mill") == "places/Mill.md"


def test_every_label_of_a_twin_is_a_link_to_it_from_the_campaigns_own_cards(notebook):
    source = add(notebook, "Own")
    add(notebook, "Guard")
    in_vault(notebook, dict.fromkeys(("Guard.md", "a/Guard.md", "ba/Guard.md"), ""))
    twins = notebook.find("Guard")
    assert [notebook.resolve(source.id, notebook.label(card.id)) for card in twins] == twins


@pytest.mark.parametrize("field", ["'[[O''Venn]]'", '"[[O\\u0027Venn]]"', "[[O'Venn]]"])
def test_a_link_in_front_matter_is_read_without_yamls_escapes(notebook, field):
    in_vault(notebook, {"Cult.md": f"---\nleader: {field}\n---\n", "O'Venn.md": ""})
    assert names(notebook.links(one(notebook, "Cult").id)) == ["O'Venn"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[[ Ann #Past | her ]]", "[[ Salt & O'Venn #Past | her ]]"),
        ("![[Ann.md#^b1]]", "![[Salt & O'Venn.md#^b1]]"),
        ("| [[Ann\\|her]] |", "| [[Salt & O'Venn\\|her]] |"),
        ("[[Ann|Ann]]", "[[Salt & O'Venn|Salt & O'Venn]]"),
        ("[[my npcs/Ann|Ann]]", "[[my npcs/Salt & O'Venn|Salt & O'Venn]]"),
        ("[b](<Ann.md#Dark past>)", "[b](<Salt & O'Venn.md#Dark past>)"),
        ('[a]( Ann.md "Ann" )', '[a]( Salt%20&%20O\'Venn.md "Ann" )'),
        ("[Ann](my%20npcs/Ann)", "[Salt & O'Venn](my%20npcs/Salt%20&%20O'Venn)"),
        ("`[[Ann]]`\r\n```\r\n[[Ann]]\r\n```\r\n", "`[[Ann]]`\r\n```\r\n[[Ann]]\r\n```\r\n"),
        (
            "\ufeff---\r\na: '[[Ann]]' \r\n---\r\x1b",
            "\ufeff---\r\na: '[[Salt & O''Venn]]' \r\n---\r\x1b",
        ),
        (
            "---\na:'[[Ann]]'\n---\n'[[Ann]]'",
            "---\na:'[[Salt & O''Venn]]'\n---\n'[[Salt & O'Venn]]'",
        ),
        ("---\na: [\nb: [[Ann]]\n---\n", "---\na: [\nb: [[Salt & O'Venn]]\n---\n"),
    ],
)
def test_only_the_name_in_a_link_changes(old, new):
    targets = {"Ann": "Salt & O'Venn", "my npcs/Ann": "my npcs/Salt & O'Venn"}
    assert relinked(old, targets) == new


@pytest.mark.parametrize(
    "name", ["O'Venn", "Venn, Orsolya", "@home", "{x}", "'Tis", "100%25", "A (b", "map.png", "龍"]
)
def test_a_rewritten_link_leads_to_any_name_and_leaves_valid_yaml(notebook, vault, name):
    fields = [
        "'[[Ann]]'",
        '"[[Ann|her]]"',
        "[[Ann]]",
        "see [[Ann]]",
        "|\n  '[[Ann]]'",
        "['[[Ann]]']",
    ]
    files = {f"field {n}.md": f"---\na: {field}\n---\n" for n, field in enumerate(fields)}
    in_vault(notebook, {"Ann.md": "", "bare.md": "[a](Ann)", "b.md": "[a](<Ann.md>)", **files})
    notebook.rename(card := one(notebook, "Ann").id, name, everywhere=True)
    assert [source.targets for source in notebook.backlinks(card)] == [(name,)] * 8
    for file in files:
        assert name in str(next(yaml.safe_load_all((vault / file).read_bytes()))["a"]).replace(
            "\\'", "'"
        )
