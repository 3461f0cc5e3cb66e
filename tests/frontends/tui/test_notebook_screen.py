"""Finding and reading cards."""

import pytest
from rich.cells import cell_len

from tests.frontends.tui.notebooks import card, log_read, write_card
from tests.frontends.tui.pilot import Screen, demo_of
from tests.support import APP
from tests.terminal import Terminal


def shown(gm):
    """The name of the card that is in view."""
    return gm.app.screen.query_one("CardPane").view.row.name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("samph", "Mother Samphire"),
        ("old cap", "Captain Dunnock"),
        ("dunock", "Captain Dunnock"),
        ("whitebait", "Ansey Quay"),
    ],
)
def test_typing_finds_a_card_by_name_alias_or_text_despite_a_slip(salt_road, typed, name):
    assert shown(salt_road.press(f"G{typed}")) == name
    assert f"─ {name} ─" in salt_road.lines[3]


def test_the_scenes_cards_come_first(salt_road):
    assert "The Last Toll" in salt_road.press("G").lines[4]
    assert "The Tollkeeper" in salt_road.lines[5]


def test_two_keys_list_what_was_promised_and_is_still_open(salt_road):
    listed = "\n".join(line[:30] for line in salt_road.press("G<tab>").lines)
    assert "□ Ring for the Two" in listed
    assert "Mend Samphire" not in listed and "Tollkeeper" not in listed


def test_clues_are_filtered_by_whether_they_are_found(salt_road):
    listed = "\n".join(line[:30] for line in salt_road.press("G<tab><tab>").lines)
    assert "Forty Spades" in listed and "Cut Rope" not in listed
    salt_road.press("<escape>G" + "<shift+tab>" * 3)
    listed = "\n".join(line[:30] for line in salt_road.lines)
    assert "✓ The Cut Rope" in listed and "Forty Spades" not in listed


def test_a_card_shows_its_state_its_backlinks_and_its_moments_from_every_session(salt_road):
    screen = log_read(salt_road.resize(120, 60).press("Gledger<enter>")).screen
    assert "revealed · Tam has it · in this scene" in screen
    assert "[[" not in screen and "##" not in screen
    assert "Captain Dunnock" in screen.partition("Linked from")[2]
    assert "keeps the other half of Tam's" in screen.partition("In the log")[2]


def test_a_link_is_followed_and_the_way_back_is_as_it_was_left(salt_road):
    assert shown(salt_road.press("Gsamph<enter><tab><tab><enter>")) == "Captain Dunnock"
    assert shown(salt_road.press("<left>")) == "Mother Samphire"
    assert shown(salt_road.press("<enter>")) == "Captain Dunnock"
    assert salt_road.press("<escape><escape>").at_table


def test_a_click_follows_a_link(salt_road):
    assert shown(salt_road.press("Gsamph<enter>").click("Heron Stilts")) == "Heron Stilts"


def test_a_moment_opens_the_log_at_that_entry(salt_road):
    log_read(salt_road.press("Gwick<enter>")).press("<shift+tab><enter>")
    assert "A boy on the quay" in next(line for line in log_read(salt_road).lines if "▸" in line)
    assert shown(salt_road.press("<escape>")) == "Wick"


def test_an_edit_made_outside_appears_by_itself(salt_road):
    path = card(salt_road.press("Gwick<enter>"), "Wick").path
    path.write_text("He has found a better hat.", "utf-8")
    salt_road.wait_for("a better hat")
    path.unlink()
    salt_road.wait_until(lambda: "a better hat" not in salt_road.screen)
    assert salt_road.settle().app.focused is not None


def test_problems_are_counted_and_lead_to_their_card(salt_road):
    write_card(salt_road, "Torn", "---\nkind: [\n---\nStill here.")
    assert "1 problem" in salt_road.press("G").lines[0]
    assert "front matter is passed over" in salt_road.press("<ctrl+p>P<enter>").screen
    assert shown(salt_road) == "Torn" and "Still here." in salt_road.screen


def test_the_count_of_problems_is_the_length_of_their_list(salt_road):
    write_card(salt_road, "Torn", "---\nkind: [\n---\n")
    write_card(salt_road, "Loose", "[[Nowhere]]")
    assert "1 problem" in salt_road.press("G").lines[0]
    listed = salt_road.press("<ctrl+p>P").screen
    assert "1 problem in the notebook" in listed and "Loose.md" not in listed
    assert "Loose.md" in salt_road.press("<escape><ctrl+p>D").screen


def test_a_cards_text_is_never_markup_and_cannot_drive_the_terminal(salt_road):
    write_card(salt_road, "Orc [boss]", "[/] [b]bold[/b] \x1b[31m &#27;[2J <b>x</b> 影の子")
    screen = salt_road.press("Gboss").screen
    assert "Orc [boss]" in screen and "[/] [b]bold[/b]" in screen and "\x1b" not in screen


def test_the_log_search_finds_cards_too_and_opens_them(salt_road):
    assert "Eel-wife and headwoman" in salt_road.press("/samphire").screen
    assert shown(salt_road.press("<down><enter>")) == "Mother Samphire"
    assert "Log ·" in salt_road.press("<escape>").lines[0]


def test_enter_opens_a_card_when_the_log_has_no_hit(salt_road):
    salt_road.press("/whitebait<enter>").wait_for("Notebook ·")
    assert shown(salt_road) == "Ansey Quay"


@pytest.mark.parametrize("system", ["apocrypha", "aprpg"])
def test_a_large_screen_keeps_the_scenes_cards_beside_the_table(library, system):
    with Screen(demo_of(library, system), (120, 40)) as gm:
        side = "\n".join(line[:40] for line in gm.lines)
        names = [pinned.name for pinned in gm.controller.table.scene_cards]
        assert all(name in side.partition("In this scene")[2] for name in names)
        assert shown(gm.click(names[0])) == names[0]


def test_a_vault_is_linked_from_the_palette(salt_road, tmp_path):
    (vault := tmp_path / "vault" / "npcs").mkdir(parents=True)
    (vault / "Orsolya.md").write_text("Keeps the weir.", "utf-8")
    salt_road.press(f"<ctrl+p>vault<enter>{vault.parent}<enter>")
    assert "holds 1 card" in salt_road.said
    assert "1 file: 1 person" in salt_road.screen
    assert "1 file: search only" in salt_road.press("npcs<enter>s").screen
    assert "Keeps the weir." in salt_road.press("<escape>Gors").screen
    assert "1 file: left out" in salt_road.press("<ctrl+p>Lfnpcs<enter>l").screen
    assert "Keeps the weir." not in salt_road.press("<escape>").screen


@pytest.mark.long
@pytest.mark.parametrize("keys", ["Gtoll", "Gtoll<enter><tab>", "Gtoll<enter>e", "/toll"])
def test_the_notebook_fills_any_size(salt_road, keys):
    salt_road.press(keys)
    for size in ((1, 1), (9, 3), (40, 12), (70, 24), (200, 60)):
        assert [*map(cell_len, salt_road.resize(*size).lines)] == [size[0]] * size[1]


def test_with_the_ascii_setting_the_notebook_draws_only_ascii(library):
    with Screen(demo_of(library, "aprpg"), (120, 40), ascii=True) as gm:
        for keys in ("Gsam", "<enter>", "/trains", "<escape>/sam"):
            assert {c for c in gm.press(keys).screen if not c.isascii()} == set()


def test_a_burst_before_the_cards_have_been_read_lands_in_order():
    with Terminal([*APP, "demo"]) as terminal:
        terminal.wait_for("Next roll")
        terminal.send("Gwick\rpe and [[samph\r.\x13qndone\r")
        terminal.wait_for("Note — done")
        assert "Wick is pinned" in terminal.text
        terminal.send("Gwick")
        terminal.wait_for("and Mother Samphire.")


@pytest.mark.parametrize("keys", ["Gquince", "Gquince<enter>", "/quince<enter>"])
def test_a_long_card_opens_at_the_match(salt_road, keys):
    lines = [f"Line {n}. {'And so on. ' * 20}" for n in range(1, 300)]
    lines[249] = "Line 250 has a quince."
    write_card(salt_road, "Orchard", "\n\n".join(lines))
    salt_road.press(keys).wait_for("Line 251.")
    assert "Line 250 has a quince." in salt_road.screen


def test_a_card_shows_its_title_tags_and_properties_and_players_get_only_the_title(salt_road):
    head = "---\ntags: [npc/ally]\nstatus: missing\n---\n# Holya - Townmaster\n"
    write_card(salt_road, "holya-townmaster", f"{head}## Known\nTall. #liar")
    salt_road.press(":card reveal holya-townmaster<enter>G#npc/ally<enter>")
    assert shown(salt_road) == "Holya - Townmaster"
    assert "#npc/ally #liar · status: missing" in salt_road.screen
    copy = salt_road.controller.table.copies[-1]
    assert (copy.name, copy.words) == ("Holya - Townmaster", ("Tall.",))
