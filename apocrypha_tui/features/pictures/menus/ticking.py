"""The pictures in the preview of a reveal."""

from collections.abc import Callable, Iterator

from apocrypha_tui.core.text import counted, shorten
from apocrypha_tui.features.notebook.files.card import Card
from apocrypha_tui.features.notebook.rules.players_copies import copies_in_sight
from apocrypha_tui.features.pictures.menus.showing import card_choice
from apocrypha_tui.features.pictures.state import PictureSource
from apocrypha_tui.features.table.menus.controller import Gm
from apocrypha_tui.ui.dialogs import Choice, Menu, nothing
from apocrypha_tui.ui.pictures import PictureView


class TickedPictures:
    """It starts from those that players have, or else from those in Known that are not secret."""

    def __init__(self, gm: Gm, card: Card, changed: Callable[[], None]) -> None:
        self._gm, self._card, self._changed = gm, card.id, changed
        written = gm.campaign.pictures.of_card(card.id)
        # Of a picture that is written twice, the place that passes counts.
        by_file = {each.file: each for each in written}
        by_file |= {each.file: each for each in written if not each.withheld}
        self._written = {PictureSource(file=f, card=card.id): each for f, each in by_file.items()}
        copy = copies_in_sight(gm.table).get(card.id)
        self._had = [
            PictureSource(file=f"picture {number} as before", published=picture)
            for number, picture in enumerate(copy.pictures if copy else (), 1)
        ]
        usual = (s for s, w in self._written.items() if w.known and not (w.withheld or w.is_remote))
        self._ticked = set(self._had if copy else usual)

    @property
    def any_to_tick(self) -> bool:
        return bool(self._had or self._written)

    @property
    def chosen(self) -> tuple[PictureSource, ...]:
        return tuple(each for each in (*self._had, *self._written) if each in self._ticked)

    @property
    def differ(self) -> bool:
        """Whether they are not those that players have."""
        return self._ticked != set(self._had)

    def previews(self) -> list[PictureView]:
        return [self._gm.campaign.pictures.preview(source) for source in self.chosen]

    def left_out(self) -> Iterator[str]:
        """A line for each that players will not get."""
        for source in self._had:
            if source not in self._ticked:
                yield f"{source.file} (players will lose it)"
        for source, written in self._written.items():
            if source not in self._ticked and not self._had:
                why = "on the web" if written.is_remote else written.withheld or "p ticks it"
                yield f"the picture {shorten(source.file)} ({why})"

    def tick(self) -> Menu | None:
        """A card's only picture needs no list, unless it is secret or cannot be had."""
        written = [*self._written.items()]
        if self._had or written[1:] or written[0][1].withheld or written[0][1].is_remote:
            return self._checklist()
        self._toggle(written[0][0])
        return None

    def _toggle(self, source: PictureSource) -> None:
        self._ticked ^= {source}
        self._changed()

    def _box(self, source: PictureSource) -> str:
        return "[x] " if source in self._ticked else "[ ] "

    def _had_choice(self, source: PictureSource) -> Choice:
        view = self._gm.campaign.pictures.preview(source)
        return Choice(self._box(source) + source.file, lambda: self._toggle(source), picture=view)

    def _checklist(self) -> Menu:
        choices = [
            *map(self._had_choice, self._had),
            *(
                card_choice(self._gm, self._card, written, self._toggle, self._box(source))
                for source, written in self._written.items()
            ),
            Choice("Back to the preview", nothing, "d", closes=True),
        ]
        caption = f"{counted(len(self._ticked), 'picture')} ticked"
        return Menu("Which pictures do the players get?", choices, caption, refresh=self._checklist)
