"""The pictures that players may see now. It is all read from the table."""

from typing import NamedTuple

from apocrypha_tui.core.model import CharacterId
from apocrypha_tui.features.notebook.rules.players_copies import copies_in_sight
from apocrypha_tui.features.pictures.state import Picture
from apocrypha_tui.features.table.state import Table


class SeenPicture(NamedTuple):
    picture: Picture
    caption: str
    """Plain text, which may be empty. For a revealed card's picture, its published name."""


class PlayersPictures(NamedTuple):
    on_screens: SeenPicture | None
    gallery: tuple[SeenPicture, ...]
    """Those that were shown and those of revealed cards, each once. The latest is last."""
    portraits: dict[CharacterId, Picture]

    def by_id(self) -> dict[str, Picture]:
        """Every one of them. No other picture may reach a player."""
        pictures = (*(each.picture for each in self.gallery), *self.portraits.values())
        return {picture.id: picture for picture in pictures}


def players_pictures(table: Table) -> PlayersPictures:
    """`table` is the GM's."""
    shown = {s.picture.id: SeenPicture(s.picture, s.caption) for s in table.gallery}
    dated = [((s.since_session, s.since_entry), shown[s.picture.id]) for s in table.gallery]
    for copy in copies_in_sight(table).values():
        since = copy.since_session, copy.since_entry
        dated += ((since, SeenPicture(picture, copy.name)) for picture in copy.pictures)
    gallery: dict[str, SeenPicture] = {}
    for _, seen in sorted(dated, key=lambda each: each[0]):
        if seen.picture.id not in gallery or not gallery[seen.picture.id].caption:
            gallery[seen.picture.id] = seen
    portraits = {p.who: p.picture for p in table.portraits if table.has_character(p.who)}
    return PlayersPictures(shown.get(table.on_screens), (*gallery.values(),), portraits)
