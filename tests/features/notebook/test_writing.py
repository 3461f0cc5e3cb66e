import re
import sys

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import as_name, clean
from apocrypha_tui.features.notebook.files.notebook import CardNotebook
from apocrypha_tui.storage.checking.check import examine, rescue
from apocrypha_tui.storage.players.whispers import Whispers
from apocrypha_tui.wiring import GAMES
from tests.features.notebook.cards import add, in_vault, names, on_disk, one, reopened, write
from tests.support import EVENING

STORY = "## Known\nShe rings the bell at dusk.\n\n## Secrets\nShe cut the rope.\n"


@pytest.mark.parametrize(
    "stored",
    [
        b"\xef\xbb\xbf---\r\ncss: {a: 1} # mine\r\n---\r\nOne\r\n\tTwo\r\n",
        b"Mixed\r\nOne\nTwo \x1b\x0c\rThree",
    ],
)
def test_a_save_changes_only_the_lines_that_were_edited(notebook, vault, stored):
    in_vault(notebook, {"Ann.md": stored, "Bo.md": "[[Ann]]"})
    draft = notebook.draft(one(notebook, "Ann").id)
    assert not re.search("[\r\x1b\ufeff]", draft.text)
    saved = notebook.save(draft, draft.text.replace("One", "Uno"))
    assert on_disk(vault) == {"Ann.md": stored.replace(b"One", b"Uno"), "Bo.md": b"[[Ann]]"}
    assert notebook.save(saved.draft, "Again").conflict is None


@pytest.mark.parametrize("meanwhile", ["Theirs", None])
def test_a_change_made_meanwhile_stays_and_so_does_ours(notebook, vault, meanwhile):
    in_vault(notebook, {"Ann.md": "Before"})
    draft = notebook.draft(one(notebook, "Ann").id)
    (vault / "Ann.md").unlink()
    write(vault, left := {"Ann.md": meanwhile.encode()} if meanwhile else {})
    saved = notebook.save(draft, "Ours")
    assert (on_disk(vault), saved.conflict.text) == (left, "Ours")
    assert "Ann (my version)" in saved.message


def test_a_change_made_while_ours_is_being_written_stays(notebook, vault, monkeypatch):
    in_vault(notebook, {"Ann.md": "Before"})
    draft = notebook.draft(one(notebook, "Ann").id)
    monkeypatch.setattr("os.fsync", lambda _: write(vault, {"Ann.md": "Theirs"}))
    assert notebook.save(draft, "Ours").conflict.text == "Ours"
    assert on_disk(vault) == {"Ann.md": b"Theirs"}


def test_a_card_that_is_too_large_or_read_only_is_not_saved(notebook, vault):
    in_vault(notebook, {"Ann.md": "Before"})
    draft = notebook.draft(one(notebook, "Ann").id)
    with pytest.raises(Refusal, match="1 MB"):
        notebook.save(draft, "x" * 1_000_001)
    (vault / "Ann.md").chmod(0o444)
    with pytest.raises(Refusal, match="read-only"):
        notebook.save(draft, "After")
    with pytest.raises(Refusal, match="read-only"):
        notebook.rename(draft.card.id, "Ann?!")
    assert on_disk(vault) == {"Ann.md": b"Before"}
    assert notebook.get(draft.card.id).name == "Ann"


@pytest.mark.skipif(sys.platform == "win32", reason="needs permissions")
def test_a_private_file_stays_private(notebook, vault):
    in_vault(notebook, {"Ann.md": "Before"})
    (vault / "Ann.md").chmod(0o600)
    notebook.save(notebook.draft(one(notebook, "Ann").id), "After")
    assert (vault / "Ann.md").stat().st_mode & 0o777 == 0o600


AWKWARD = ["CON", "nul.txt", "../up", "a/b", ".dot", "end.", "Who: me?", "no", "龍" * 200, "%% [[x"]


@pytest.mark.long
@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=30))
def test_any_name_makes_a_file_that_every_system_can_hold(tmp_path_factory, typed):
    assume(clean(typed).strip())
    notebook, name = CardNotebook(tmp_path_factory.mktemp("campaign")), as_name(typed)
    card = add(notebook, name)
    (file,) = notebook.folder.glob("*.md")
    assert not re.search(r'(?i)[<>:"/\\|?*]|^\.|[. ]\.md$|^(con|nul)\.', file.name)
    assert [(each.id, each.name) for each in reopened(notebook).cards()] == [(card.id, name)]
    notebook.rename(card.id, "Plain name")
    notebook.rename(card.id, name)
    assert names(reopened(notebook).cards()) == [name]


def test_names_that_would_share_a_file_get_one_each(notebook):
    cards = [add(notebook, name) for name in ("Who?", "who*", "WHO")]
    assert [notebook.get(card.id).name for card in cards] == ["Who?", "who*", "WHO"]
    assert len({path.name.lower() for path in notebook.folder.glob("*.md")}) == 3
    with pytest.raises(Refusal, match="already a card called WHO"):
        notebook.new_id("who")


def test_renaming_rewrites_the_links_in_the_campaigns_own_cards(notebook):
    ann = add(notebook, "Ann")
    links = "[[ann]] [[Ann#Known|her]] ![[Ann]] [Ann](Ann.md) `[[Ann]]` [[Anna]]"
    bo = add(notebook, "Bo", text=links)
    notebook.rename(ann.id, "Ann Lee")
    assert notebook.body(bo.id).endswith(
        "[[Ann Lee]] [[Ann Lee#Known|her]] ![[Ann Lee]] [Ann Lee](Ann%20Lee.md) `[[Ann]]` [[Anna]]"
    )
    assert reopened(notebook).get(ann.id).aliases == ()


def test_renaming_in_a_vault_leaves_other_files_alone_and_adds_an_alias(notebook, vault):
    files = {"npcs/Ann.md": b"---\r\nage: 9 # guess\r\n---\r\nHi", "Bo.md": b"[[npcs/Ann|her]]"}
    in_vault(notebook, files)
    ann = one(notebook, "Ann").id
    notebook.rename(ann, "Cat")
    assert on_disk(vault) == {
        "npcs/Cat.md": b"---\r\nage: 9 # guess\r\naliases: [Ann]\r\n---\r\nHi",
        "Bo.md": files["Bo.md"],
    }
    assert names(reopened(notebook).backlinks(ann)) == ["Bo"]
    notebook.rename(ann, "Ann")
    assert on_disk(vault) == files


def test_the_vaults_links_are_rewritten_when_the_gm_asks(notebook, vault):
    ann = "---\ntitle: Ann Lee\naliases: [Ringer]\n---\n"
    links = {"Bo.md": b"[[npcs/ann-lee|her]] [[Ringer]]\r\n", "Di.md": b"[[Ann Lee]]"}
    in_vault(notebook, {"npcs/ann-lee.md": ann, "Ed.md": "[[Ringer]]", **links})
    notebook.rename(card := one(notebook, "Ann Lee").id, "Bea")
    assert names(notebook.linking_from_vault(card)) == ["Bo", "Di"]
    notebook.rename(card, "Cat", everywhere=True)
    assert (vault / "Bo.md").read_bytes() == b"[[npcs/Cat|her]] [[Ringer]]\r\n"
    assert (vault / "Di.md").read_bytes() == b"[[Cat]]"
    assert names(reopened(notebook).backlinks(card)) == ["Bo", "Di", "Ed"]


def test_broken_front_matter_is_left_as_it_is_by_a_renaming(notebook, vault):
    in_vault(notebook, {"Ann.md": "---\na: [\n---\nHi", "Bo.md": "[[Ann]]"})
    notebook.rename(ann := one(notebook, "Ann").id, "Cat")
    assert on_disk(vault)["Cat.md"] == b"---\na: [\n---\nHi"
    assert names(notebook.backlinks(ann)) == ["Bo"]


def test_a_kind_is_set_without_touching_other_fields(notebook, vault):
    in_vault(notebook, {"Ann.md": "---\nKind:\n  - clue\nb:   'x'\n---\nHi"})
    notebook.set_kind(one(notebook, "Ann").id, "person")
    assert on_disk(vault) == {"Ann.md": b"---\nkind: person\nb:   'x'\n---\nHi"}


@pytest.mark.parametrize("while_open", [True, False])
def test_an_id_follows_a_card_that_is_renamed_and_edited_outside(notebook, vault, while_open):
    in_vault(notebook, {"Ann.md": STORY, "Bo.md": "[[Ann]]"})
    notebook.keep(ann := one(notebook, "Ann").id)
    (vault / "Ann.md").unlink()
    write(vault, {"dead/Cat.md": STORY.replace("cut", "frayed")})
    notebook = notebook if while_open else reopened(notebook)
    assert notebook.get(ann).name == "Cat"
    assert names(reopened(notebook).backlinks(ann)) == ["Bo"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"Twin.md": STORY}, {}),
        ({}, {"One.md": STORY, "Two.md": STORY}),
        ({}, {"Plot.md": STORY + "The whole conspiracy. " * 20}),
    ],
)
def test_an_id_goes_to_no_card_that_only_resembles_its_own(notebook, vault, before, after):
    in_vault(notebook, {"Ann.md": STORY, **before})
    notebook.keep(ann := one(notebook, "Ann").id)
    (vault / "Ann.md").unlink()
    write(vault, after)
    assert (notebook.get(ann), reopened(notebook).get(ann)) == (None, None)


@pytest.mark.parametrize("leaves", ["trash", "rename", "outside"])
def test_an_id_is_never_given_to_a_later_card_of_the_same_name(notebook, leaves):
    first = add(notebook, "Ann", "The first.")
    if leaves == "outside":
        notebook.get(first.id).path.unlink()
        notebook.refresh()
    else:
        notebook.trash(first.id) if leaves == "trash" else notebook.rename(first.id, "Cat")
    second = add(notebook, "Ann", "A secret one.")
    assert one(reopened(notebook), "Ann").id == second.id != first.id


def test_the_trash_gives_a_card_back_whole_with_its_id(notebook, vault):
    in_vault(notebook, {"npcs/Ann.md": b"\xef\xbb\xbfHi\r\n"})
    notebook.trash(ann := one(notebook, "Ann").id)
    assert (on_disk(vault), names(reopened(notebook).trashed())) == ({}, ["Ann"])
    with pytest.raises(Refusal, match="trash"):
        notebook.body(ann)
    in_vault(notebook, {"npcs/Ann.md": "Another"})
    notebook.restore(ann)
    assert on_disk(vault) == {"npcs/Ann.md": b"Another", "npcs/Ann (2).md": b"\xef\xbb\xbfHi\r\n"}
    assert (notebook.get(ann).text, notebook.trashed()) == ("Hi", [])


def test_an_added_card_is_taken_back_only_if_it_was_not_edited(notebook):
    ann, bo = add(notebook, "Ann", "a", "b"), add(notebook, "Bo", "a", "b")
    notebook.save(notebook.draft(bo.id), "Edited")
    assert [notebook.take_back(card, "a", "b") for card in (ann, bo)] == [True, False]
    notebook.add(ann, "a", "b")
    assert [card.id for card in notebook.cards()] == [ann.id, bo.id]


def test_another_card_added_under_a_trashed_cards_id_leaves_that_in_the_trash(notebook):
    misspelt = add(notebook, "Orsola", text="First")
    notebook.trash(misspelt.id)
    notebook.add(replace(misspelt, name="Orsolya"), "", "Second")
    assert notebook.get(misspelt.id).name == "Orsolya"
    (trashed,) = reopened(notebook).trashed()
    notebook.restore(trashed.id)
    assert [card.text.split()[-1] for card in notebook.cards()] == ["First", "Second"]


def test_a_save_clears_away_what_a_killed_save_left(notebook, vault):
    in_vault(notebook, {"Ann [1].md": "Before", ".Ann [1].md.123.partial": "Aft", ".keep": ""})
    notebook.save(notebook.draft(one(notebook, "Ann [1]").id), "After")
    assert on_disk(vault) == {"Ann [1].md": b"After", ".keep": b""}


def test_a_renamed_campaign_keeps_its_notebook(apocrypha):
    card = add(apocrypha.campaign.notebook, "Ann")
    apocrypha.campaign.close()
    assert apocrypha.library.rename(apocrypha.folder, "Other").notebook().get(card.id).name == "Ann"


def test_a_rescued_campaign_has_the_notebook_and_a_deleted_one_leaves_the_vault(apocrypha, vault):
    library, notebook = apocrypha.library, apocrypha.campaign.notebook
    notebook.link(vault)
    in_vault(notebook, {"Bo.md": "Hi"})
    add(notebook, "Ann")
    ids = [card.id for card in notebook.cards()]
    who = apocrypha.table.characters[0].id
    Whispers(apocrypha.folder, apocrypha.folder.journal).send(who, "Psst", from_gm=True, at=EVENING)
    apocrypha.campaign.close()
    copy = rescue(library, examine(apocrypha.folder, GAMES))
    assert [said.text for said in Whispers(copy, copy.journal).conversation(who)] == ["Psst"]
    assert [card.id for card in copy.notebook().cards()] == ids
    assert (library.delete(copy) / "notebook" / "Ann.md").exists()
    assert on_disk(vault) == {"Bo.md": b"Hi"}
