"""What the rules may ask of pictures' files."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.model import CardId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.pictures.state import Picture, PictureSource

if TYPE_CHECKING:
    from apocrypha_tui.markdown.picture_links import WrittenPicture

Converts = Literal["at once", "in the background", "never"]


class PictureAccess(NamedTuple):
    """Which files a command may use, and how its sender waits for a conversion."""

    converts: Converts = "at once"
    """In the background, the rule raises `Converting`. A rehearsal gets a blank."""
    anywhere: bool = True
    """False keeps it to the campaign's folder and its vault."""
    folder: str = ""
    """Where a relative path starts, if not in this process's working folder."""


class Converting(Exception):
    """A picture's copy is being made. Send the same command again when it is done."""

    def __init__(self, when_done: Callable[[Callable[[], object]], None]) -> None:
        """`when_done` takes a function to call then, from any thread, even after a failure."""
        super().__init__("The picture is being prepared.")
        self.when_done = when_done
        self.in_two: tuple[Command, Command] | None = None
        """If the command can be split: what need not wait, and what shows the picture after."""


class Pictures(Protocol):
    """Whatever fails raises `Refusal`."""

    def names(self) -> Sequence[str]:
        """The path of each picture in the campaign and its vault, from the top of its folder."""

    def is_file(self, typed: str, access: PictureAccess) -> bool:
        """Whether those words are a path, or a picture's name, and not the name of a card."""

    def of_card(self, card: CardId) -> "Sequence[WrittenPicture]":
        """Those that its front matter and its text name, in order."""

    def publish(self, source: PictureSource, access: PictureAccess) -> PictureSource:
        """Keep a copy with the campaign. The result has it, and the file's place for the GM."""


class NoPictures:
    """For a table that has no files."""

    def names(self) -> Sequence[str]:
        return ()

    def is_file(self, typed: str, access: PictureAccess) -> bool:
        return True

    def of_card(self, card: CardId) -> "Sequence[WrittenPicture]":
        return ()

    def publish(self, source: PictureSource, access: PictureAccess) -> PictureSource:
        raise Refusal("Pictures cannot be read from here.")


def blank() -> Picture:
    """What a rehearsal gets in place of a copy."""
    return Picture(id=f"{0:032}.png", width=1, height=1)
