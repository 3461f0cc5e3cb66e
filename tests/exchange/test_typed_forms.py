"""A file as people save or type it imports the same as a clean one."""

import re

import pytest

from apocrypha_tui.core.model import replace
from tests.exchange.files import sample, sheets, tried

FILES = ("adventure.md", "world.md", "history.md", "mira.md", "ode.md")
LABELS = r"(?m)^#+ (Keywords|Tokens|Level|Progression Log|Notes|Fear Abilities|GM Notes)$"
LABELS += r"|\*\*(Origin|Applies When|Does NOT Apply|Difficulty|\w+ Level|Max \w+)\*\*|^Hope"
LABELS += r"|\[Stress.*\]|\((Standard|Minor|Cost.*|Current.*)\)|^\| Level.*|^(name|system.*|fear)"


def swap(pattern, to):
    return lambda text: re.sub(f"(?m){pattern}", to, text)


def body(change):
    """A change to what follows the front matter."""

    def changed(text):
        matter = re.match(r"(?s)(---\n.*?---\n)?", text)[0]
        return matter + change(text.removeprefix(matter))

    return changed


SAVED = {
    "a byte order mark": lambda text: f"\ufeff{text}",
    "CRLF": swap("\n", "\r\n"),
    "CR": swap("\n", "\r"),
    "no last newline": str.rstrip,
    "blank lines first": lambda text: f"\n\n{text}",
    "trailing spaces": swap("$", "  "),
    "upper case": lambda text: re.sub(LABELS, lambda m: m[0].upper(), text),
    "lower case": lambda text: re.sub(LABELS, lambda m: m[0].lower(), text),
    "no space after a heading's marks": swap("^(##+) ", r"\1"),
    "non-breaking spaces after marks": swap("^(#+|-) ", "\\1\xa0"),
    "closed headings": swap("^(#+) (.*)$", r"\1 \2 \1"),
    "stars for bullets": swap("^- ", "* "),
    "pluses for bullets": swap("^- ", "+ "),
    "dots for bullets": swap("^- ", "• "),
    "a comment under each heading": swap("^(#+ .*)$", "\\1\n<!-- Hope: 6\n## Orc (Minor) -->"),
    "a comment after each label": swap(r"^(\*\*(?!Stress T).*|Hope.*)$", r"\1 <!-- check -->"),
    "a rule before each heading": swap("^(##+ )", "\n---\n\n\\1"),
    "a rule straight before each heading": swap("^(##+ )", "---\n\\1"),
    "colons inside the bold": swap(r"^\*\*(?!Stress T)(.*?)\*\*:", r"**\1:**"),
    "no bold": swap(r"^\*\*(?!Stress T)(.*?)\*\*:", r"\1:"),
    "underscores for emphasis": swap(r"^\*([^*].*)\*$", r"_\1_"),
    "no space after colons": swap(r"(Stress|Cost|Current|Hope|fear|Difficulty\*\*): ", r"\1:"),
    "spaces inside brackets": swap(r"\((\+\d|Standard|Minor)\)", r"( \1 )"),
    "no brackets round modifiers": swap(r"\((\+\d)\)", r"\1"),
    "a space before colons": swap(r"(Stress|Cost|Current|Hope|Origin\*\*|Level\*\*):", r"\1 :"),
}
# These change the prose that is kept, which stays as it was typed.
REWORDED = {
    "a blank line after every line": body(swap(r"^([^|\n].*)$", "\\1\n")),
    "no blank lines": swap("\n\n+", "\n"),
    "an indent": body(swap("^(?=.)", "  ")),
    "a tab for an indent": swap("^- ", "\t- "),
    "four spaces for an indent": swap("^- ", "    - "),
    "doubled spaces": body(swap(r"(?<=[:#)\-]) ", "  ")),
    "deeper headings": swap("^#", "##"),
    "labels as bullets": swap(r"^(\*\*|Hope)", r"- \1"),
    "numbered lists": swap("^- ", "1. "),
    "bold titles for sections": swap("^### (Keywords|Fear Abilities|GM Notes)$", r"**\1**"),
    "an extra section": lambda text: f"{text}\n## Inventory\n- Rope\n",
}


def bare(table):
    return [replace(sheet, notes="") for sheet in sheets(table)], table.fear


@pytest.mark.parametrize("form", SAVED)
def test_a_typed_form_gives_the_same_table(empty, form):
    texts = {name: sample(name) for name in FILES}
    assert any(SAVED[form](text) != text for text in texts.values())
    for name, text in texts.items():
        assert tried(empty, name, SAVED[form](text))[0] == tried(empty, name, text)[0], name


@pytest.mark.parametrize("form", REWORDED)
def test_another_layout_gives_the_same_sheets_and_fear(empty, form):
    for name in FILES:
        clean, typed = (
            tried(empty, name, t)[0] for t in (sample(name), REWORDED[form](sample(name)))
        )
        assert bare(typed) == bare(clean), name


def hero(game, text, name="character.md"):
    return tried(game, name, text)[0].characters[0]


def foe(game, text):
    head = "## Orc (Standard)\n**Difficulty**: 15\n**Stress Threshold**: 5\n"
    return tried(game, "world.md", head + text)[0].foes[0]


def test_missing_sections_take_a_new_characters_values(empty):
    who = hero(empty, "# Tam\n## Keywords\n### Runaway (+2)\n### Why (+1)\n### Fast (+1)")
    assert (who.level, who.hope, who.progression, who.notes) == (1, 1, (), "")


def test_a_templates_empty_rows_and_headings_bring_nothing(empty):
    who = hero(empty, sample("ode.md"))
    assert (len(who.keywords), who.progression, who.notes) == (3, (), "")


def test_a_sheet_with_no_title_is_called_after_its_file_with_a_warning(empty):
    table, report = tried(empty, "characters/old_tam.md", "## Keywords\n### Runaway (+2)")
    assert (table.characters[0].name, "called after its file" in report) == ("Old Tam", True)


@pytest.mark.parametrize("title", ["# Character Sheet: Tam", "# Character\n## Tam", "Tam\n==="])
def test_a_title_may_say_what_the_file_is(empty, title):
    assert hero(empty, f"{title}\n### Keywords\n- Runaway (+2)").name == "Tam"


def test_one_file_may_hold_the_whole_party(empty):
    table, _ = tried(empty, "party.md", sample("mira.md") + sample("ode.md"))
    assert [(c.name, c.hope) for c in table.characters] == [("Mira Voss", 3), ("Brother Ode", 1)]


@pytest.mark.parametrize(
    ("tag", "light", "deep"),
    [
        ("[Stress: ]", 0, ()),
        ("[Stress: none]", 0, ()),
        ("[Light]", 1, ()),
        ("(stress: light x2)", 2, ()),
        ("[Stress: light (-1) and deep (-2)]", 1, ("",)),
        ("[Stress: light, deep - the ghost, again]", 1, ("the ghost, again",)),
        ("[Stress: Deep (her mother's lie)]", 0, ("her mother's lie",)),
    ],
)
def test_stress_is_read_however_it_is_tagged(empty, tag, light, deep):
    (keyword,) = hero(empty, f"# Tam\n## Keywords\n### Runaway (+2) {tag}").keywords
    assert (keyword.name, keyword.light, keyword.deep) == ("Runaway", light, deep)


def test_keywords_may_be_a_table(empty):
    rows = "| Keyword | Modifier | Stress | Origin |\n|-|-|-|-|\n| Thief | +2 | light | Hunger |"
    (keyword,) = hero(empty, f"# Tam\n## Keywords\n{rows}\n| | | | |").keywords
    assert keyword.plain() == {"name": "Thief", "modifier": 2, "light": 1, "origin": "Hunger"}


@pytest.mark.parametrize(
    "typed",
    [
        "Hope: 4/6",
        "**Hope:** 4 / 6",
        "- Hope: 4 (max 6)",
        "●●●●○○",
        "Hope: ●●●●○○",
        "## Hope: ●●●●○○",
    ],
)
def test_hope_is_read_however_it_is_written(empty, typed):
    who = hero(empty, f"# Tam\n## Tokens\n{typed}")
    assert (who.hope, who.notes) == (4, "")


def test_an_adversarys_sections_may_each_be_one_line(empty):
    orc = foe(
        empty,
        "**Keywords**: Big, Bad (+2) [Stress: 1], Mean (+1)\n"
        "**Fear Abilities**: Roar: Everyone ducks. (Cost: 2 Fear)\n**GM Notes**: Misses home.",
    )
    assert [(k.name, k.stress) for k in orc.keywords] == [("Big, Bad", 1), ("Mean", 0)]
    assert ([(a.name, a.cost) for a in orc.abilities], orc.notes) == ([("Roar", 2)], "Misses home.")


@pytest.mark.parametrize(
    "prose",
    ["", "None", "*(None)*", "- none", "It has no Fear abilities.", "Orcs don't have abilities."],
)
def test_prose_may_say_that_there_are_no_abilities(empty, prose):
    orc = foe(empty, f"### Fear Abilities\n{prose}")
    assert (orc.abilities, orc.notes) == ((), "")


@pytest.mark.parametrize("item", ["Keywords\n- Big (+2)", "Fear Abilities\n- Roar (Cost: 1 Fear)"])
def test_a_list_in_the_prose_after_a_block_is_no_part_of_it(empty, item):
    orc = foe(empty, f"### {item}\n\n---\n\nThe guild has two halls:\n\n- North\n- South")
    assert (len(orc.keywords + orc.abilities), "- South" in orc.notes) == (1, True)


def test_current_stress_that_is_on_no_keyword_is_in_the_pool(empty):
    text = sample("world.md").replace("(Current: 1)", "(current stress 3, mostly pride)")
    keeper = tried(empty, "world.md", text)[0].foes[0]
    assert (keeper.hurt, keeper.pool, "mostly pride" in keeper.notes) == (3, 2, True)


def test_an_adversary_filed_among_the_characters_does_not_join_the_party(empty):
    table, _ = tried(empty, "characters/npcs.md", sample("world.md"))
    assert (table.characters, len(table.foes)) == ((), 2)


TOML = {
    **{form: SAVED[form] for form in ("a byte order mark", "CRLF", "trailing spaces")},
    "capitals": swap(r'^\w+ =|^\[.*|"(trait|minor|summon|apocrypha)"', lambda m: m[0].upper()),
    "comments": swap("$", " # checked"),
    "numbers in quotes": swap(r"= (-?\d+)$", r'= "\1"'),
    "other words for the list": swap(r"\[\[foe", "[[adversaries"),
}


@pytest.mark.parametrize("form", TOML)
def test_a_typed_form_of_toml_gives_the_same_table(empty, empty_aprpg, form):
    for game, name in ((empty, "foes.toml"), (empty_aprpg, "dell.toml")):
        assert tried(game, name, TOML[form](sample(name)))[0] == tried(game, name, sample(name))[0]
