"""The files are looked at as a kill would leave them, around each step of a change."""

import os
import shutil

import pytest

from apocrypha_tui.features.notebook.files.notebook import CardNotebook
from tests.features.notebook.cards import add, names

CHANGES = {
    "save": lambda notebook, card: notebook.save(notebook.draft(card), "She has gone."),
    "rename": lambda notebook, card: notebook.rename(card, "Cat?"),
    "set a kind": lambda notebook, card: notebook.set_kind(card, "thing"),
    "trash and restore": lambda notebook, card: (notebook.trash(card), notebook.restore(card)),
}


def states_during(change, campaign, monkeypatch):
    """A copy of the campaign from just before each step that reaches the disk."""
    copies = []

    def after_a_copy(step):
        def copy_first(*args, **options):
            copies.append(shutil.copytree(campaign, campaign.with_name(f"cut-{len(copies)}")))
            return step(*args, **options)

        return copy_first

    with monkeypatch.context() as patch:
        for name in ("fsync", "replace", "rename", "unlink"):
            patch.setattr(os, name, after_a_copy(getattr(os, name)))
        change()
    return copies


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("known", ["She rings the bell at dusk.", ""])
def test_a_card_is_whole_and_keeps_its_id_and_links(tmp_path, monkeypatch, change, known):
    notebook = CardNotebook(campaign := tmp_path / "campaign")
    card = add(notebook, "Ann", known).id
    add(notebook, "Bo", text="He owes [[Ann]].")
    before = notebook.body(card)
    states = states_during(lambda: CHANGES[change](notebook, card), campaign, monkeypatch)
    assert len(states) > 2
    for state in map(CardNotebook, states):
        if state.trashed():
            state.restore(card)
        assert state.body(card) in (before, notebook.body(card))
        assert (names(state.backlinks(card)), len(state.cards())) == (["Bo"], 2)
        assert state.problems() == []
