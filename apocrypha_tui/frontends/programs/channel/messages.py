"""What passes between a program and the app: one line of JSON for each request and each reply."""

from typing import Annotated, Literal

from pydantic import Field

from apocrypha_tui.core.command import SavedCommand
from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.model import CardId, CharacterId, Json, Model
from apocrypha_tui.core.text import Line, Text
from apocrypha_tui.features.requests.rules.assistant_rights import Standing

REQUEST_LIMIT = 8_000_000
"""Bytes, which is room for the largest card."""
Position = tuple[int, int]
"""A session, and the number of one of its entries."""
DiceState = tuple[int, ...]
"""Where the dice of a program with a seed have got to."""


class Sender(Model):
    standing: Standing = "script"
    name: Line = ""
    ticket: Annotated[str, Field(pattern=r"^[0-9a-f-]{0,40}$")] = ""
    seat: Seat | None = None
    """For a player's terminal, which has only that player's powers."""
    seen: int | None = None
    """The last entry that this player has had in front of them."""
    folder: str = ""
    """The program's working folder, from which it gives a picture's path."""


class Send(Model):
    do: Literal["send"] = "send"
    line: str | SavedCommand
    sender: Sender = Sender()
    dice: DiceState | None = None
    with_state: bool = False


class EditCard(Model):
    do: Literal["edit card"] = "edit card"
    card: CardId
    text: Text = ""
    """For the GM's part of the card, or in place of `replacing`."""
    known: Text = ""
    replacing: Text = ""
    sender: Sender = Sender()


class Whisper(Model):
    do: Literal["whisper"] = "whisper"
    who: CharacterId
    from_gm: bool
    text: Text = ""
    """With none, what the other side has said is marked as read."""


class Sent(Model):
    text: str
    """The log line, as it is without the app."""
    at: Position
    command: Json | None = None
    """As the entry has it, with the faces thrown."""
    state: Json | None = None
    dice: DiceState | None = None

    @classmethod
    def of(cls, session: int, entry: Entry) -> "Sent":
        return cls(text=entry.line_for_sender, at=(session, entry.n), command=entry.command)


class GetState(Model):
    do: Literal["state"] = "state"


class GetSeated(Model):
    do: Literal["seated"] = "seated"


class Seated(Model):
    characters: tuple[CharacterId, ...] = ()
    is_hosted: bool = False
    """Phones or SSH can join, so there may be players who have no character yet."""


class GetNews(Model):
    do: Literal["news"] = "news"
    after: Position | None
    """With none, the reply gives only where the log ends."""
    own: str = ""
    """How this program's tickets begin. It hears its own lines without its name."""


class News(Model):
    lines: tuple[tuple[Position, str], ...] = ()
    end: Position
    more: bool = False


class Wait(Model):
    """Answered once the log no longer ends there."""

    do: Literal["wait"] = "wait"
    after: Position


Request = Send | EditCard | Whisper | GetState | GetSeated | GetNews | Wait


class Call(Model):
    request: Annotated[Request, Field(discriminator="do")]


class Reply(Model):
    result: Json = {}
    refusal: str | None = None
    notices: tuple[str, ...] = ()
    """What happened to the campaign's files meanwhile."""
