"""Keeping the notebook's files in step with the table.

A rule never writes a file. It lists a `CardEdit` on the table, and the bus makes or takes back
whichever edits have come or gone. So undo, redo and going back need no code of their own for cards.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress

from apocrypha_tui.engine.cards import CardEdit, CardId, CardRef, Notebook
from apocrypha_tui.engine.receipt import ReceiptWriter
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.table import Table


@contextmanager
def files_in_step(
    notebook: Notebook, before: Table, after: Table, receipt: ReceiptWriter
) -> Iterator[None]:
    """Save the entry inside this. If that fails, the files are put back as they were."""
    with ExitStack() as on_failure:
        if before.session == after.session and before.card_edits != after.card_edits:
            edited_since: set[CardId] = set()
            for edit in reversed(_only_in(before.card_edits, after.card_edits)):
                # Undo must get past a file that the GM has since changed or deleted.
                if why_not := _take_back(notebook, edit):
                    receipt.warn(why_not)
                    edited_since.add(edit.card.id)
                else:
                    on_failure.callback(_make_if_possible, notebook, edit)
            for edit in _only_in(after.card_edits, before.card_edits):
                made = _renaming(notebook, edit) if edit.card.id in edited_since else edit
                _make(notebook, made)
                on_failure.callback(_take_back, notebook, made)
        if _referring(before) != _referring(after):
            for card in sorted(_ids(after) - _ids(before)):
                notebook.keep(card)
        yield
        on_failure.pop_all()


def _only_in(edits: Sequence[CardEdit], others: Sequence[CardEdit]) -> list[CardEdit]:
    unmatched, found = Counter(others), []
    for edit in edits:
        unmatched[edit] -= 1
        if unmatched[edit] < 0:
            found.append(edit)
    return found


def _referring(table: Table) -> tuple[object, ...]:
    return table.cards, table.scene_cards, table.allies


def _ids(table: Table) -> set[CardId]:
    of_allies = (ally.card for ally in table.allies if ally.card)
    return {*(card.id for card in (*table.cards, *table.scene_cards)), *of_allies}


def _renaming(notebook: Notebook, edit: CardEdit) -> CardEdit:
    """A card that is added in the place of one whose file stays gives that file its name."""
    stays = notebook.get(edit.card.id)
    if edit.what != "add" or stays is None or stays.name == edit.card.name:
        return edit
    return CardEdit(what="rename", card=CardRef.of(stays), new_name=edit.card.name)


def _make(notebook: Notebook, edit: CardEdit) -> None:
    if edit.what == "add":
        notebook.add(edit.card, edit.known, edit.text)
    elif edit.what == "import":
        notebook.import_cards(edit.card.id)
    elif notebook.get(edit.card.id):
        notebook.keep(edit.card.id)
        if edit.what == "rename":
            notebook.rename(edit.card.id, edit.new_name, everywhere=edit.everywhere)
        else:
            notebook.trash(edit.card.id)


def _make_if_possible(notebook: Notebook, edit: CardEdit) -> None:
    with suppress(Refusal):
        _make(notebook, edit)


def _take_back(notebook: Notebook, edit: CardEdit) -> str:
    """Returns why the file stays as it is, if it does."""
    card = edit.card
    try:
        if edit.what == "import":
            return notebook.take_back_import(card.id)
        if edit.what == "remove":
            notebook.restore(card.id)
        elif notebook.get(card.id) is None:
            return ""
        elif edit.what == "rename":
            notebook.rename(card.id, card.name, everywhere=edit.everywhere)
        elif not notebook.take_back(card, edit.known, edit.text):
            return f"{card.name} has been edited since, so it stays in the notebook"
    except Refusal as refusal:
        return f"the file of {card.name} stays as it is. {refusal}"
    return ""
