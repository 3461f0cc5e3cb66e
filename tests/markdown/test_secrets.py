"""What players may read of a note."""

import random

import pytest

from apocrypha_tui.markdown.labels import is_secret_label
from apocrypha_tui.markdown.links import links_in
from apocrypha_tui.markdown.secrets import (
    Passage,
    known_part,
    passages,
    public_part,
)
from tests.markdown.notes import MIXED_BLOCKS, SECRET_BLOCKS, SECRET_WORDS, section_body
from tests.support import SOAK


def between(secret):
    return known_part(f"## Known\n\nBefore.\n\n{secret}\n\nAfter.\n\n## GM\n\nZZ")


@pytest.mark.parametrize(
    "opening",
    [
        *("> [!warning]- GM only", "> [!faq]- Who is she?", "> [!note] Secret", "> [!gm_only]"),
        *(">[!SECRET]", "> [!private]", "> [!note|dm]", "> [!tip] For the GM's eyes"),
    ],
)
def test_a_callout_that_is_folded_or_says_secret_is_withheld_with_its_body(opening):
    assert between(f"{opening}\n> ZZ\n>\n> - ZZ\nZZ") == "Before.\n\nAfter."


def test_a_secret_callout_in_a_list_is_withheld_and_the_other_items_pass():
    shown = between("- One\n- > [!secret]\n  > ZZ\n- Two")
    assert shown == "Before.\n\n- One\n- Two\n\nAfter."


@pytest.mark.parametrize("label", ["GM: what happened:", "**Secret:** the truth", "G.M. note: ZZ"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_label_is_withheld_with_the_bullets_under_it(label, gap):
    assert between(f"{label}{gap}- ZZ\n  - ZZ\n* ZZ") == "Before.\n\nAfter."


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("1. One\n2. Secret: ZZ\n3. Two", "1. One\n3. Two"),
        ("- [x] One\n- [ ] Secret: ZZ", "- [x] One"),
        ("- One\n- GM: ZZ\n - ZZ\n\t- ZZ\n- Two", "- One\n- Two"),
        ("- One\n- What the GM knows:\n- ZZ", "- One"),
        ("One\n**Secret Identity:** ZZ\n**Name:** ZZ", "One"),
        ("One\n2. Secret: ZZ", "One"),
        ("One (GM: ZZ (ZZ)) two", "One two"),
        ("One (GM: 1) ZZ, 2) ZZ) two (three)", "One two (three)"),
        ("One ||ZZ|| two", "One two"),
        ("One^[ZZ [[ZZ]]] two[^1]", "One two"),
        ("One ^[[[ZZ]] ZZ].", "One."),
        ("One. **Secret:** ZZ", "One."),
        ("**Age:** 4\n**Motive (secret):** ZZ", "**Age:** 4"),
        ("One\nsecret:: ZZ", "One"),
        ("One\n\x1b[31mGM:\x1b[0m ZZ", "One"),
        ("-\xa0One\n-\xa0Secret\xa0identity:\xa0ZZ", "-\xa0One"),
        ("One G%% a %%M: ZZ", ""),
    ],
)
def test_a_secret_inside_a_paragraph_or_a_list_is_cut_out(written, shown):
    assert between(written) == "\n\n".join(filter(None, ("Before.", shown, "After.")))


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ("<!-- gm-only -->", "<!-- /gm-only -->"),
        ("<!--DM only start-->", "<!--DM only end-->"),
        (":::secret", ":::"),
        ("::: details More", ":::"),
    ],
)
def test_all_between_two_marks_is_withheld_and_without_the_second_all_the_rest(opening, closing):
    assert between(f"{opening}\nZZ\n\n- ZZ\n{closing}") == "Before.\n\nAfter."
    assert public_part(f"Before.\n\n{opening}\nZZ\n\n## Known\nZZ") == "Before."


@pytest.mark.parametrize(
    "above", ["# GM Notes", "# Secrets", "# Ann\n# Secret identity", "# Ann (DM only)\n## Past"]
)
def test_a_known_heading_under_a_secret_one_is_not_the_known_section(above):
    assert known_part(f"{above}\n\n## Known\nZZ") == ""
    assert known_part(f"{above}\n\n## Known\nZZ\n\n# Ann\n## Known\nShown") == "Shown"


@pytest.mark.parametrize("opening", ["(GM: ZZ", "||ZZ", "^[ZZ", "\n**Secret identity**", "\nGM:"])
def test_a_title_or_a_mark_that_its_paragraph_leaves_open_runs_to_the_next_heading(opening):
    assert public_part(f"One {opening}\n\nZZ\n\nZZ\n### Two") == "One\n\n### Two"


@pytest.mark.parametrize("mark", ["> ", "- ", "> 1. > "])
def test_a_secret_heading_in_a_quote_or_a_list_takes_what_follows(mark):
    assert public_part(f"One\n\n{mark}## GM notes\n{mark}ZZ\n\nZZ\n## Two") == "One\n\n## Two"


def test_a_note_may_have_secret_in_its_name():
    assert known_part("# The Secret Garden\n## Known\nWalled.") == "Walled."


@pytest.mark.parametrize("title", ["Secrets of Vex", "Vex Secrets", "Vex's secret", "Secret past"])
def test_known_is_withheld_under_a_title_that_is_about_secrets(title):
    assert known_part(f"# {title}\n## Known\nZZ") == ""
    assert passages(f"# {title}\n## Known\nZZ")[-1].withheld == "under a title for the GM"
    assert known_part(f"# {title} (public)\n## Known\nShown") == "Shown"
    assert known_part(f"# {title}\n## Known\nShown", name=title) == "Shown"


@pytest.mark.parametrize("title", ["Keeper of Secrets", "Secret Cove", "The Secretary"])
def test_known_passes_under_a_title_that_is_a_name(title):
    assert known_part(f"# {title}\n## Known\nShown") == "Shown"


@pytest.mark.parametrize(
    "notice", ["Spoilers ahead!", "*Warning: major spoilers below*", "Secrets follow."]
)
def test_a_warning_of_spoilers_takes_all_up_to_the_next_heading(notice):
    assert public_part(f"One\n\n{notice}\n\nZZ\n\nZZ\n## Two").endswith("\n\n## Two")
    assert "ZZ" not in public_part(f"One\n\n{notice}\n\nZZ\n\nZZ\n## Two")


@pytest.mark.parametrize(
    "border",
    ["GM only below this line", "**GM ONLY BELOW THIS LINE**", "--- Spoilers from here on ---"],
)
def test_a_line_that_marks_the_rest_of_a_note_takes_its_later_sections(border):
    assert public_part(f"One\n\n{border}\n\nZZ\n## Known\nZZ") == "One"


@pytest.mark.parametrize("block", SECRET_BLOCKS + MIXED_BLOCKS + SECRET_WORDS)
def test_each_way_of_marking_a_secret_withholds_it_and_no_more(block):
    shown = between(block.replace("{s}", "ZZ").replace("{p}", "PP"))
    assert ("ZZ" in shown, shown.count("PP")) == (False, block.count("{p}"))
    assert shown.startswith("Before.") and shown.endswith("After.")


@pytest.mark.parametrize(
    "label",
    [
        *("**Secret Identity:**", "The Secret Heir:", "The Secret Council Plan:"),
        *("Secret Society:", "The Secret Police (GM only):", "List of Secrets:"),
        *("[[Vex Secrets]]:", "[[Secret Identity]]:", "[[Tom|Secret Lover]]:"),
    ],
)
def test_words_that_could_be_a_name_or_a_label_are_withheld(label):
    assert between(f"{label} ZZ") == "Before.\n\nAfter."


def test_a_rumour_passes_without_the_word_on_whether_it_is_true():
    rumours = "- The mill burned (true)\n- Ann did it *(False)*\n- So did Bob (partly true)"
    assert public_part(rumours).split("\n") == ["- The mill burned", "- Ann did it", "- So did Bob"]


def test_an_html_table_with_merged_cells_is_withheld_whole_if_a_cell_is_a_label():
    table = '<table><tr><th colspan="2">A</th><th>GM</th></tr><tr><td>a<td>b<td>ZZ</table>'
    assert between(table) == "Before.\n\nAfter."


@pytest.mark.parametrize(
    ("written", "target"),
    [
        ("[The Sexton][s]\n\n[s]: The%20Sexton.md", "The Sexton"),
        ('[The Sexton][]\n\n## GM\n[the  SEXTON]: <People/Sexton.md> "Title"', "People/Sexton"),
        ("[The Sexton] digs.\n\n[The Sexton]:\n  Sexton (old).md", "Sexton (old)"),
        ("[The Sexton][never defined]", ""),
    ],
)
def test_a_reference_link_passes_as_an_ordinary_link(written, target):
    (link,) = links_in(known_part(f"## Known\n{written}"))
    assert (link.shown, link.target) == ("The Sexton", target)


def test_a_secret_section_runs_to_the_next_heading_of_its_rank():
    note = "## Looks\nTall\n## Her secrets\nZZ\n\nZZ\n---\nZZ\n### More\nZZ\n## Home\nThe mill"
    assert public_part(note) == "## Looks\n\nTall\n\n## Home\n\nThe mill"


@pytest.mark.parametrize(
    "prose",
    [
        "It is no secret that she drinks.",
        "It is no secret: the mill burned.",
        "**Secret doors** line the hall, and a secret stair leads down.",
        "They meet in secret at 10:30 (or so the secretary says).",
        "- A secret passage\n- Hidden by ivy\n- Ask the GM for a map",
        "> Three can keep a secret, if two are dead.",
        "She works at [[Secrets/The Mill|the mill]]: ask there.",
        "| d6 | Find |\n|---|---|\n| 1 | A secret door |\n| 2 || ",
        "- [[The Secret Ledger]]: a book\n- **The Secret Council:** five judges",
        "**Keeper of Secrets**\n\nShe tends the archive.",
        "| d6 | Answer |\n|---|---|\n| 1 | Yes |",
        "A secret door → the crypt. A secret lies below. Hidden. Nobody goes there [sic].",
        "The truth is that she drinks (true to form).",
        "Either this || that, and 2^10 < 5000.",
    ],
)
def test_prose_that_only_mentions_a_secret_passes(prose):
    assert between(prose) == f"Before.\n\n{prose.strip()}\n\nAfter."


@pytest.mark.parametrize("header", ["GM notes", "**DM**", "Secret?", "Spoilers", "gm_only"])
def test_a_table_loses_a_column_for_the_gm(header):
    rows = (
        "| [[Ann|her]] | ZZ | 1 |\n| a | b | ZZ | 2 |\n%% ZZ %%\n| Bob | ZZ | 3 |\n\n| c | ZZ | 4 |"
    )
    table, stray = passages(f"| Who | {header} | Age |\n|---|---|---|\n{rows}")
    assert table.text == "| Who | Age |\n| --- | --- |\n| [[Ann|her]] | 1 |\n| Bob | 3 |"
    assert f"{header}: ZZ; ZZ" in table.left_out
    assert stray.withheld == "a column for the GM"


def test_a_table_too_loose_to_read_is_withheld_if_a_column_is_the_gms():
    assert between("| Who | GM notes |\n|---|\n| Ann | ZZ |") == "Before.\n\nAfter."


def test_only_words_that_say_so_are_a_secret_label():
    assert all(map(is_secret_label, ["GM", "DM's notes", "The secret", "SPOILERS!", "Hidden"]))
    assert not any(map(is_secret_label, ["", "Secretary", "Dogma", "Hidden Vale", "Admin", "Plan"]))


def test_each_passage_says_whether_it_passes_and_what_was_left_out():
    note = (
        "# Ann\n%% Ask Jo %%\n\n## Known\nShe rings ||badly|| at [[Mill]]. ![[ann.png]]\n\n"
        "> [!faq]- Who is she?\n> A spy.\n\n---\n## GM\n- Cut the rope"
    )
    assert passages(note) == [
        Passage("# Ann", heading=True),
        Passage("Ask Jo", "a comment"),
        Passage("## Known", heading=True),
        Passage("She rings at [[Mill]].", left_out=("badly", "![[ann.png]]"), known=True),
        Passage("> Who is she?\n> A spy.", "a folded callout", known=True),
        Passage("## GM", "a title for the GM", heading=True),
        Passage("- Cut the rope", "under a title for the GM"),
    ]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("> [!quote]\n> Words ^37066f\n\n^list", "> Words"),
        ("> [!info]+ Title\n> Words", "> Title\n> Words"),
        ('<a href="ZZ.md">her</a><br>and [him][ZZ]\n\n[ZZ]: ZZ.md', "her and [him](ZZ.md)"),
        ("At [[ZZ\nZZ]] or [there](ZZ((1)).md)", "At (…) or (…)"),
        ("[<b>[ZZ]</b>] <<b>i>", "(…) \\<i>"),
    ],
)
def test_no_marker_or_broken_link_gets_through(written, shown):
    assert public_part(written) == shown


def test_a_link_in_code_can_be_found_in_what_passes():
    assert [link.target for link in links_in(public_part("See `[[Ann]]`."))] == ["Ann"]


@pytest.mark.parametrize("seed", range(200 if SOAK else 10))
def test_a_marker_in_any_secret_place_never_passes_and_the_words_around_it_do(seed):
    chance = random.Random(seed)
    for _ in range(30):
        body = section_body(chance, "ZZ", "PP")
        note = f"# Ann\n\n## Known\n\n{body}\n\n## GM\n\nZZ"
        for shown in (public_part(note), known_part(note.replace("\n", "\r\n"))):
            assert ("ZZ" in shown, shown.count("PP")) == (False, body.count("PP")), body


@pytest.mark.parametrize("mark", ["> ", "- ", "> 1. "])
def test_nesting_too_deep_to_read_is_withheld_and_the_rest_passes(mark):
    assert between(f"{mark * 5_000}GM: ZZ\nZZ") == "Before.\n\nAfter."


@pytest.mark.parametrize(
    "tangle",
    ["> # a\nZZ\n" * 20_000, ("|a" * 300 + "\n" + "|-" * 300 + "\nZZ" * 200 + "\n\n") * 50],
    ids=["quotes", "tables"],
)
def test_what_would_take_too_long_to_parse_is_withheld(tangle):
    first, *_, last = passages(f"Before.\n\n{tangle}\nZZ")
    assert (first, last.withheld) == (Passage("Before."), "too tangled to read")


@pytest.mark.parametrize("marks", ["- ", "1. ", "> 1. ", "- > "])
def test_a_gm_column_under_an_empty_header_is_withheld_in_a_list_too(marks):
    indent = "".join(sign if sign == ">" else " " for sign in marks)
    rows = ("|---|---|", "| Name | GM notes |", "| Ann | ZZ |")
    shown = public_part("\n".join([f"{marks}| | |", *(indent + row for row in rows)]))
    assert "Ann" in shown and "ZZ" not in shown


def test_a_folded_admonition_is_withheld_in_a_quote_in_a_list():
    assert public_part("- > ??? note\n  >     ZZ\n  >\n  >     ZZ\n\nOpen") == "Open"
