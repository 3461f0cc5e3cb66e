"""Keeping the notebook's files in step with the table.

A rule never writes a file. It lists a `CardEdit` on the table, and the bus makes or takes back
whichever edits have come or gone. So undo, redo and corrections need no code for cards.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext

from apocrypha_tui.core.model import CardId
from apocrypha_tui.core.receipt import ReceiptWriter
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.notebook.rules.interface import AwaitedEntry, Notebook
from apocrypha_tui.features.notebook.state import CardEdit, CardRef
from apocrypha_tui.features.table.state import Table


@contextmanager
def files_in_step(
    notebook: Notebook, before: Table, after: Table, receipt: ReceiptWriter
) -> Iterator[None]:
    """Save the entry inside this. If that fails or is killed, the files go back as they were."""
    same_session = before.session == after.session
    edited = same_session and before.card_edits != after.card_edits
    with notebook.all_or_nothing() if edited else nullcontext():
        changed = _follow_edits(notebook, before, after, receipt) if edited else ()
        if _referring(before) != _referring(after):
            for card in sorted(_ids(after) - _ids(before)):
                notebook.keep(card)
        if changed:
            counts = tuple((edit, after.card_edits.count(edit)) for edit in changed)
            notebook.await_entry(AwaitedEntry(session=after.session, edits=counts))
        yield
    if not same_session and any(edit.what == "rename" for edit in before.card_edits):
        notebook.forget_renames()


def _follow_edits(
    notebook: Notebook, before: Table, after: Table, receipt: ReceiptWriter
) -> list[CardEdit]:
    """Take back the edits that have gone, and make those that have come. Returns them all."""
    gone = _only_in(before.card_edits, after.card_edits)
    come = _only_in(after.card_edits, before.card_edits)
    edited_since: set[CardId] = set()
    for edit in reversed(gone):
        # Undo must get past a file that the GM has since changed or deleted.
        if why_not := _take_back(notebook, edit, receipt):
            receipt.warn(why_not)
            edited_since.add(edit.card.id)
    for edit in come:
        _make(
            notebook, _renaming(notebook, edit) if edit.card.id in edited_since else edit, receipt
        )
    return [*gone, *come]


def _only_in(edits: Sequence[CardEdit], others: Sequence[CardEdit]) -> list[CardEdit]:
    unmatched, found = Counter(others), []
    for edit in edits:
        unmatched[edit] -= 1
        if unmatched[edit] < 0:
            found.append(edit)
    return found


def _referring(table: Table) -> tuple[object, ...]:
    return table.cards, table.scene_cards, table.allies, table.gallery


def _ids(table: Table) -> set[CardId]:
    others = (*(ally.card for ally in table.allies), *(shown.card for shown in table.gallery))
    return {*(card.id for card in (*table.cards, *table.scene_cards)), *filter(None, others)}


def _renaming(notebook: Notebook, edit: CardEdit) -> CardEdit:
    """A card that is added in the place of one whose file stays gives that file its name."""
    stays = notebook.get(edit.card.id)
    if edit.what != "add" or stays is None or stays.name == edit.card.name:
        return edit
    return CardEdit(what="rename", card=CardRef.of(stays), new_name=edit.card.name)


def _make(notebook: Notebook, edit: CardEdit, receipt: ReceiptWriter) -> None:
    if edit.what == "add":
        notebook.add(edit.card, edit.known, edit.text)
    elif edit.what == "import":
        notebook.import_cards(edit.card.id)
    elif notebook.get(edit.card.id):
        notebook.keep(edit.card.id)
        if edit.what == "rename":
            for warning in notebook.rename(edit.card.id, edit.new_name, everywhere=edit.everywhere):
                receipt.warn(warning)
        else:
            notebook.trash(edit.card.id)


def _take_back(notebook: Notebook, edit: CardEdit, receipt: ReceiptWriter) -> str:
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
            for warning in notebook.take_back_rename(
                card.id, card.name, edit.new_name, everywhere=edit.everywhere
            ):
                receipt.warn(warning)
        elif not notebook.take_back(card, edit.known, edit.text):
            return f"{card.name} has been edited since, so it stays in the notebook"
    except Refusal as refusal:
        return f"the file of {card.name} stays as it is. {refusal}"
    return ""
