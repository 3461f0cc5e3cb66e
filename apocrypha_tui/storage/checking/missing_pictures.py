"""The published pictures that players should have, and whose copies are missing or damaged."""

from collections.abc import Iterator

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import one_line, shorten
from apocrypha_tui.features.pictures.files.copies import PUBLISHED, read_copy
from apocrypha_tui.features.pictures.rules.players_pictures import players_pictures
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.storage.folder import Folder


def missing_pictures(folder: Folder, table: Table) -> Iterator[Refusal]:
    seen, names = players_pictures(table), {who.id: who.name for who in table.characters}
    called = {
        **{
            p.id: f'the picture "{shorten(one_line(c))}"' if c else "a picture"
            for p, c in seen.gallery
        },
        **{picture.id: f"the portrait of {names[who]}" for who, picture in seen.portraits.items()},
    }
    for picture, what in called.items():
        if read_copy(folder.path, picture) is None:
            path = folder.path / PUBLISHED / picture
            yield Refusal(
                f"{path} is {'damaged' if path.exists() else 'missing'}, so players cannot see "
                f"{what}: let it sync, restore it from a backup, or show its file again."
            )
