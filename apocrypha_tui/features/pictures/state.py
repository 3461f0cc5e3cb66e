"""The pictures that have been published. Their bytes are in the campaign's folder, by id."""

from typing import Annotated, Literal

from pydantic import Field

from apocrypha_tui.core.model import CardId, CharacterId, Model, Positive
from apocrypha_tui.core.table import BaseTable
from apocrypha_tui.core.text import Line, Text

PICTURE_ID = r"^[0-9a-f]{32}\.(jpg|png)$"


class Picture(Model):
    """A published copy. It says nothing of the file that it was made from."""

    id: Annotated[str, Field(pattern=PICTURE_ID)]
    """A hash of the copy's bytes, and their format. It is also the name of the copy's file."""
    width: Positive
    height: Positive

    @property
    def media_type(self) -> Literal["image/png", "image/jpeg"]:
        return "image/png" if self.id.endswith(".png") else "image/jpeg"


class PictureSource(Model):
    """A picture as a command names it. Its rule fills in the copy, so a replay needs no file."""

    file: Line
    """As it was typed, or written in the card. With a copy, it is only for the GM's receipt."""
    card: CardId = CardId("")
    """The card that it is written in."""
    published: Picture | None = None


class ShownPicture(Model):
    """A picture that was shown by itself, and so is in the players' gallery."""

    picture: Picture
    caption: Text = ""
    card: CardId = CardId("")
    """The card that it came from. Hiding or removing that withdraws it."""
    since_session: int = 0
    since_entry: int = 0
    """The entry that put it in the gallery. Earlier entries about it stay withheld."""


class Portrait(Model):
    who: CharacterId
    picture: Picture


class PicturesTable(BaseTable):
    gallery: tuple[ShownPicture, ...] = ()
    """In the order in which they were first shown."""
    on_screens: Line = ""
    """The id of the one in the gallery that is on the players' screens now."""
    portraits: tuple[Portrait, ...] = ()
