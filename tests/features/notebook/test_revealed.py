import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apocrypha_tui.features.notebook.rules.interface import NoNotebook
from apocrypha_tui.features.notebook.rules.players_copies import (
    RevealedCard,
    as_read,
    revealed_cards,
)
from apocrypha_tui.features.notebook.rules.players_words import Publisher
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.markdown.secrets import known_part
from tests.features.notebook.cards import add, in_vault
from tests.support import SOAK

SECRET_IN_KNOWN = [
    "%% ZZ %%",
    "%%\nZZ\n\nZZ\n%%",
    "<!-- ZZ -->",
    "<!--\nZZ\n\nZZ -->",
    "%% a <!-- b %% ZZ -->",
    "![[ZZ]]",
    "![[ZZ#part|ZZ]]",
    "![ZZ](ZZ.png)",
    "![ZZ [x]](ZZ.png)",
    "[![ZZ](ZZ.png)](ZZ.md)",
    "[[ZZ]]",
    "[[ZZ/ZZ#ZZ|her]]",
    "[[ZZ\\|her]]",
    "[[#ZZ]]",
    "[[ZZ\nZZ]]",
    "[[ZZ",
    "`[[ZZ]]`",
    "[her](ZZ.md)",
    "[ZZ](ZZ.md)",
    '[her](<ZZ ZZ.md> "ZZ")',
    "[her](ZZ((1)).md)",
    "[her](\nZZ.md)",
    "[her][ZZ]\n\n[ZZ]: ZZ.md",
    "[^1]: ZZ\n    ZZ",
    '<a href="ZZ.md">her</a> <img\nsrc="ZZ.png">',
    "<details><summary>ZZ</summary>\n\nZZ</details>",
    '<span style="display: none">ZZ</span>',
    "> [!secret]- ZZ\n> ZZ",
    "**GM:** ZZ",
    "```dataview\nLIST FROM ZZ\n```",
    "### Secret\nZZ",
    "##Secret\nZZ",
    "> ## Secret\n> ZZ",
    "<h2>Secret</h2>\nZZ",
    "ZZ\n---\nZZ",
    "**Secrets**\n\nZZ",
    "```\n\n## Secret\nZZ",
]
UNPAIRED = ["%% ZZ", "<!-- ZZ", "`%%` %% ZZ %%", "%% ZZ\n\n%% ZZ %%", "100%%\n\n## GM\n%% ZZ %% ZZ"]
SECRET_BEFORE = [
    "ZZ",
    "# ZZ",
    "## Secret\nZZ",
    "## Known associates\nZZ",
    "## Not known\nZZ",
    "## Secret\n### Known\nZZ",
    "%%\n## Known\nZZ\n%%",
    "<!--\n## Known\nZZ\n-->",
    "```\n## Known\nZZ\n```",
    "> ## Known\n> ZZ",
    "    ## Known\n    ZZ",
]


def known(text):
    return as_read(Publisher(NoNotebook(), Table()).words(None, known_part(text)), {})


@pytest.mark.parametrize("secret", SECRET_IN_KNOWN + UNPAIRED)
def test_what_is_secret_inside_known_is_left_out(secret):
    shown = known(f"## Known\nShe rings.\n\n{secret}\n")
    assert shown.startswith("She rings.") and "ZZ" not in shown


@pytest.mark.parametrize("secret", SECRET_BEFORE)
def test_nothing_else_passes_for_the_known_section(secret):
    assert known(f"{secret}\n\n## Known\nShe rings.\n## GM\nZZ\n## Known\nZZ") == "She rings."


@settings(max_examples=5_000 if SOAK else 300)
@given(
    st.lists(st.sampled_from(SECRET_BEFORE), max_size=3),
    st.lists(st.sampled_from([*SECRET_IN_KNOWN, "Open words."]), max_size=5),
    st.lists(st.sampled_from(SECRET_BEFORE + SECRET_IN_KNOWN + UNPAIRED), max_size=3),
)
def test_no_mix_of_secrets_lets_a_marker_through(before, inside, after):
    assert "ZZ" not in known("\n\n".join([*before, "## Known", *inside, "## Secrets", *after]))


@pytest.mark.parametrize(
    "heading",
    ["# Known", "###  KNOWN:", "## **Known** ##", "Known\n=====", "##Known", "##\xa0Known"],
)
def test_the_heading_may_be_typed_in_any_usual_way(heading):
    text = "She is **tall** (and #1 at 50%).\n\n- Rings [daily]\n- Secretly kind, 2 < 3 > 1"
    assert known(f"Before\n\n{heading}\n{text}\n\n---\n\n## Other") == text


@pytest.mark.parametrize("text", ["", "ZZ", "Known: ZZ", "## Unknown\nZZ", "%%\n## Known\nZZ"])
def test_a_card_with_no_known_section_shows_nothing(text):
    assert known(text) == ""


def test_text_given_for_the_gm_cannot_become_the_known_section(notebook):
    card = add(notebook, "Ann", "", "# Known\nZZ")
    assert known(notebook.body(card.id)) == ""


def test_players_get_the_name_the_kind_and_known(apocrypha, tmp_path):
    text = "---\ntitle: ZZ\naliases: [ZZ2]\n---\n## Known\nAt [[ZZ/Mill#ZZ]], with [[ZZ Duke]]."
    files = {"ZZ/npcs/Ann.md": text, "ZZ/Mill.md": "ZZ", "ZZ Duke.md": "## Known\nZZ"}
    (tmp_path / "vault").mkdir()
    apocrypha.campaign.notebook.link(tmp_path / "vault")
    in_vault(apocrypha.campaign.notebook, files)
    apocrypha.do("card reveal Mill", "card reveal Ann")
    assert [*revealed_cards(apocrypha.table).values()] == [
        RevealedCard("Mill", "note", ""),
        RevealedCard("Ann", "person", "At Mill, with (…)."),
    ]
