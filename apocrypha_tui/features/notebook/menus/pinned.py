"""The cards of the scene, for a table that must not wait for the notebook."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from apocrypha_tui.features.notebook.views.rows import CardRow, card_row
from apocrypha_tui.features.table.menus.controller import Gm

if TYPE_CHECKING:
    from apocrypha_tui.features.notebook.files.notebook import CardNotebook


class PinnedCards:
    """Until `follow` is called they have only their names, and no card has been read."""

    def __init__(self, gm: Gm) -> None:
        self._gm = gm
        self._notebook: CardNotebook | None = None
        self._made_from: object = None
        self._rows: tuple[CardRow, ...] = ()

    def follow(self, on_change: Callable[[], object]) -> None:
        """Have the notebook read and watched. `on_change` may be called from another thread."""
        self._notebook = self._gm.campaign.notebook
        self._notebook.start(on_change)

    def stand_back(self) -> None:
        """The GM is at the keys, so reading must wait."""
        if self._notebook:
            self._notebook.defer()

    def rows(self) -> tuple[CardRow, ...]:
        table, notebook = self._gm.table, self._notebook
        if notebook and not notebook.ready:
            notebook = None
        made_from = table.scene_cards, table.cards, notebook and notebook.version
        if made_from != self._made_from:
            found = ((ref, notebook.get(ref.id) if notebook else None) for ref in table.scene_cards)
            self._rows = tuple(
                card_row(table, card, card.text) if card else card_row(table, ref, "")
                for ref, card in found
            )
            self._made_from = made_from
        return self._rows
