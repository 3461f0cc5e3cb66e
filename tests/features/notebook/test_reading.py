import os
import queue
import sys

import pytest

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.history.views.summaries import summaries_of
from tests.benchmarks.notebooks import write_notebook
from tests.features.notebook.cards import (
    add,
    in_vault,
    messages,
    names,
    on_disk,
    one,
    reopened,
    write,
)

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs symlinks and pipes")
CLEAN = "---\nkind: person\naliases: [The Ringer]\n---\n## Known\nShe rings at [[The Belfry]].\n"


@pytest.mark.parametrize(
    ("file", "text", "kind"),
    [
        ("a.md", "---\nkind: clue\n---\n", "clue"),
        ("places/a.md", "---\nType: NPC\n---\n", "person"),
        ("a.md", "---\ntags: [campaign, '#location']\n---\n", "place"),
        ("a.md", "---\ntags:\n  - type/faction\n---\n", "faction"),
        ("a.md", "---\ntags: lore item\n---\n", "thing"),
        ("a.md", "A debt. #promise", "thread"),
        ("npcs/a.md", "She offers a #quest", "person"),
        ("03-WORLD/npcs/a.md", "", "person"),
        ("Locations/Harbour/NPCs/minor/a.md", "", "person"),
        ("02_Faction NPCs/a.md", "", "person"),
        ("npcs/a.md", "---\nkind: note\n---\n", "note"),
        ("rulebook/a.md", "# Scenes", "note"),
    ],
)
def test_a_kind_comes_from_front_matter_a_tag_or_a_folder(notebook, file, text, kind):
    in_vault(notebook, {file: text})
    assert one(notebook, "a").kind == kind


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\n" + CLEAN.replace("---\n", "--- \n"),
        CLEAN.replace("kind: person", "Kind:   Person"),
        CLEAN.replace("kind: person", "kind:person"),
        CLEAN.replace("kind: person", "kind:\u00a0person"),
        CLEAN.replace("aliases: [The Ringer]", "alias: The Ringer"),
        CLEAN.replace("[The Ringer]", "\n\t- The Ringer"),
        CLEAN.replace("She", "\x1bShe"),
    ],
)
def test_a_card_reads_the_same_however_it_was_saved(notebook, typed):
    in_vault(notebook, {"a.md": CLEAN, "b.MD": typed})
    clean, other = ((c.kind, c.aliases, c.text, c.targets, c.fault) for c in notebook.cards())
    assert other == clean


def test_a_title_is_the_name_only_if_it_spells_the_files_name(notebook):
    titled = "---\ntitle: {}\n---\n".format
    in_vault(notebook, {"old-mill.md": titled("Old Mill"), "Mask.md": titled("The Duke Himself")})
    assert names(notebook.cards()) == ["Mask", "Old Mill"]
    assert one(notebook, "the duke himself").name == "Mask"


@pytest.mark.parametrize(
    "link",
    [
        "[[Old Mill]]",
        "[[old  mill|there]]",
        "[[places/Old Mill|there]]",
        "[[Old Mill#Known]]",
        "[[Old Mill#^block]]",
        "[[Old Mill.md]]",
        "| [[Old Mill\\|there]] |",
        "![[Old Mill]]",
        "[[The Wheel]]",
        "[there](../places/Old%20Mill.md)",
        '[there](<../places/Old Mill.md#top> "title")',
        '---\nhome: "[[Old Mill]]"\n---\n',
    ],
)
def test_each_form_of_link_leads_to_its_card_and_back(notebook, link):
    in_vault(notebook, {"npcs/Ann.md": link, "places/Old Mill.md": "---\nalias: The Wheel\n---\n"})
    assert names(notebook.links(one(notebook, "Ann").id)) == ["Old Mill"]
    assert names(notebook.backlinks(one(notebook, "Old Mill").id)) == ["Ann"]
    assert notebook.problems() == []


def test_code_images_and_the_web_are_not_links(notebook):
    text = "`[[A]]`\n```\n[[B]]\n```\n![[map.png]] [c](https://example.org/C.md) [[#top]] [[D]]"
    in_vault(notebook, {"Ann.md": text})
    assert [*one(notebook, "Ann").targets] == ["D"]


def test_links_are_given_to_a_screen_as_markdown(notebook):
    in_vault(
        notebook, {"Ann.md": "[[Bo|him]], [[New One]], [web](https://example.org)", "Bo.md": ""}
    )
    assert notebook.linked_markdown(one(notebook, "Ann").id) == (
        f"[him](card:{one(notebook, 'Bo').id}), [New One](new:New%20One), "
        "[web](https://example.org)"
    )


def test_twins_are_reported_and_told_apart_by_their_folders(notebook):
    add(notebook, "Guard")
    in_vault(
        notebook,
        {"Guard.md": "", "a/Guard.md": "", "b/Guard.md": "", "b/Gate.md": "[[Guard]] [[a/Guard]]"},
    )
    twins = notebook.find("guard")
    labels = [notebook.label(card.id) for card in twins]
    assert labels == ["notebook/Guard", "My Vault/Guard", "a/Guard", "b/Guard"]
    assert [one(notebook, label) for label in labels] == twins
    assert notebook.links(one(notebook, "Gate").id) == [twins[1], twins[2]]
    assert "4 cards are called Guard" in messages(notebook, "twins")[0]


def test_dot_folders_and_other_files_are_no_cards(notebook):
    in_vault(notebook, {".obsidian/a.md": "", ".trash/b.md": "", "map.png": "", "c.md": ""})
    assert (names(notebook.cards()), notebook.problems()) == (["c"], [])


def test_a_template_is_no_one_and_its_placeholders_are_no_problem(notebook):
    text = "---\ntitle: {{title}}\n---\n#npc [[<% link %>]]"
    in_vault(notebook, {"99_Templates/Guard.md": text, "npcs/Guard.md": ""})
    assert [card.kind for card in notebook.cards()] == ["note", "person"]
    assert ([c.kind for c in notebook.named_in("A guard")], notebook.problems()) == (["person"], [])


def test_what_is_wrong_is_reported_and_stops_nothing(notebook):
    in_vault(
        notebook,
        {
            "Broken.md": "---\nkind: [person\n---\nStill here. [[Nobody]]",
            "Open.md": "---\nkind: person\nStill here.",
            "Deep.md": "---\na: " + "[" * 40_000 + "\n---\n",
            "Big.md": "x" * 1_000_001,
            "Latin.md": "café".encode("cp1252"),
            "Open.sync-conflict-20250101-101010-ABCDEFG.md": "",
            "Open (Ann's conflicted copy 2025-01-01).md": "",
        },
    )
    kinds = [problem.kind for problem in notebook.problems()]
    assert sorted(kinds) == [*["conflict"] * 2, *["file"] * 2, *["front matter"] * 3, "link"]
    assert len(notebook.cards()) == 5
    assert one(notebook, "Broken").text == "Still here. [[Nobody]]"
    assert "1 MB" in messages(notebook, "file")[0]


def test_cards_past_the_limit_are_left_out_and_no_more_can_be_added(notebook, monkeypatch):
    for module in ("watching.scanner", "writer"):
        monkeypatch.setattr(f"apocrypha_tui.features.notebook.files.{module}.CARD_LIMIT", 2)
    in_vault(notebook, dict.fromkeys(("a.md", "b.md", "c.md"), ""))
    assert (len(notebook.cards()), "at most 2" in messages(notebook, "folder")[0]) == (2, True)
    with pytest.raises(Refusal, match="at most 2"):
        notebook.new_id("d")


@posix
def test_neither_a_link_nor_a_symlink_leads_outside(notebook, vault, tmp_path):
    write(tmp_path, {"outside/Diary.md": "private", "Diary.md": "private"})
    (vault / "Diary.md").symlink_to(tmp_path / "Diary.md")
    (vault / "more").symlink_to(tmp_path / "outside")
    (vault / "again").symlink_to(vault)
    os.mkfifo(vault / "Pipe.md")
    in_vault(notebook, {"Ann.md": f"[a](../Diary.md) [[../outside/Diary]] [[{tmp_path}/Diary]]"})
    assert names(notebook.cards()) == ["Ann"]
    assert notebook.links(one(notebook, "Ann").id) == []
    assert len(messages(notebook, "file")) == 2


@posix
def test_a_card_that_becomes_a_symlink_is_neither_read_nor_written(notebook, vault, tmp_path):
    in_vault(notebook, {"Ann.md": "private"})
    draft = notebook.draft(one(notebook, "Ann").id)
    (vault / "Ann.md").rename(tmp_path / "Diary.md")
    (vault / "Ann.md").symlink_to(tmp_path / "Diary.md")
    (tmp_path / "Diary.md").write_text("more private")
    assert notebook.get(draft.card.id) is None
    assert notebook.save(draft, "mine").conflict
    assert (tmp_path / "Diary.md").read_text() == "more private"


def test_a_vault_that_has_gone_is_reported_and_keeps_its_ids_when_linked_again(notebook, vault):
    add(notebook, "Own")
    in_vault(notebook, {"Ann.md": ""})
    ann = one(notebook, "Ann")
    moved = vault.rename(vault.with_name("Moved"))
    assert names(reopened(notebook).cards()) == ["Own"]
    assert "has gone" in messages(reopened(notebook), "folder")[0]
    notebook.link(moved)
    assert notebook.get(ann.id).path == moved.resolve() / "Ann.md"


def test_another_vault_does_not_inherit_the_ids_of_the_first(notebook, tmp_path):
    in_vault(notebook, {"Ann.md": "One Ann."})
    notebook.keep(ann := one(notebook, "Ann").id)
    write(tmp_path, {"other/Ann.md": "Quite another."})
    notebook.link(tmp_path / "other")
    assert notebook.get(ann) is None


def test_a_vault_around_the_campaign_does_not_double_its_cards(notebook, tmp_path):
    add(notebook, "Own")
    notebook.link(tmp_path)
    assert names(notebook.cards()) == ["Own"]


def test_reading_and_keeping_write_nothing_in_the_vault(notebook, vault):
    write_notebook(vault, 30)
    before = on_disk(vault)
    notebook.refresh()
    for card in notebook.cards():
        notebook.keep(card.id)
    notebook.unlink()
    assert (on_disk(vault), notebook.cards()) == (before, ())


def test_edits_made_outside_appear_by_themselves(notebook, vault):
    seen = queue.Queue()
    write(vault, {"Ann.md": ""})
    notebook.start(lambda: seen.put(names(notebook.cards())))

    def wait_for(*cards):
        while seen.get(timeout=30) != [*cards]:
            pass
        return names(notebook.cards())

    assert wait_for("Ann") == ["Ann"]
    write(vault, {"new/Bo.md": ""})
    assert wait_for("Ann", "Bo") == ["Ann", "Bo"]
    reopened(notebook).unlink()
    assert wait_for() == []


def test_a_kept_card_is_read_without_waiting_for_the_others(notebook):
    card = add(notebook, "Ann", "Hello")
    again = reopened(notebook)
    assert ("Hello" in again.body(card.id), again.ready) == (True, False)


@pytest.fixture
def town(notebook):
    in_vault(
        notebook,
        {
            "npcs/Orsolya Kész.md": "---\naliases: [Bellringer]\n---\nShe owes the ferryman.",
            "places/The Belfry.md": "Orsolya sleeps here, under a cracked lantern.",
            "places/Belfry Stairs.md": "",
            "npcs/Al.md": "",
        },
    )
    return notebook


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("ors", [("Orsolya Kész", "name"), ("The Belfry", "text")]),
        ("KESZ ors", [("Orsolya Kész", "name")]),
        ("belfry", [("The Belfry", "name"), ("Belfry Stairs", "name")]),
        ("bellr", [("Orsolya Kész", "alias")]),
        ("orsloya", [("Orsolya Kész", "slip")]),
        ("orsl", [("Orsolya Kész", "slip")]),
        ("belringer", [("Orsolya Kész", "slip")]),
        ("ferryman", [("Orsolya Kész", "text")]),
        ("cracked lantren", [("The Belfry", "text")]),
        ('"lantern cracked"', []),
        ("zzzz (", []),
    ],
)
def test_search_finds_by_name_alias_or_text_and_forgives_a_slip(town, typed, found):
    assert [(hit.card.name, hit.how) for hit in town.search(typed)] == found


def test_a_search_sees_a_card_that_changed_since_the_last_key(town):
    assert town.search("ferryma")[0].card.name == "Orsolya Kész"
    in_vault(town, {"npcs/Orsolya Kész.md": "", "npcs/Al.md": "A ferryman."})
    assert names(hit.card for hit in town.search("ferryman")) == ["Al"]


def test_typing_key_by_key_finds_what_pasting_finds(notebook, vault):
    typed = f"{write_notebook(vault, 60)[3]} lantern"
    notebook.refresh()
    by_key = [notebook.search(typed[:length]) for length in range(len(typed) + 1)]
    for length in (2, 5, len(typed) - 8, len(typed) - 2):
        assert by_key[length] == reopened(notebook).search(typed[:length])
    assert by_key[5]


def test_a_search_can_keep_to_one_kind_and_shows_what_matched(town):
    (hit,) = town.search("orsolya", "place")
    assert hit.excerpt.startswith("Orsolya sleeps here")
    assert names(hit.card for hit in town.search("", "person")) == ["Al", "Orsolya Kész"]


def test_a_text_names_cards_by_whole_words_and_the_longest_name(town):
    text = "All met Orsolya's aunt on the Belfry Stairs"
    assert names(town.named_in(text)) == ["Orsolya Kész", "Belfry Stairs"]


def test_a_name_counts_inside_the_name_of_a_thread(town):
    in_vault(town, {"threads/We owe Orsolya a goose.md": ""})
    found = town.named_in("Now we owe Orsolya a goose")
    assert names(found) == ["We owe Orsolya a goose", "Orsolya Kész"]


def test_a_cards_moments_are_the_entries_that_stand_and_name_it(town, apocrypha):
    notes = ("The bellringer lies", "Nobody", "Orsolya flees", "Orsolya Kesz never did")
    apocrypha.do(*(f"note -- {note}" for note in notes), "undo")
    card = one(town, "Orsolya Kész").id
    town.rename(card, "The Widow")
    moments = town.moments(card, summaries_of(apocrypha.bus.journal))
    assert [moment.text for moment in moments] == ["The bellringer lies", "Orsolya flees"]
