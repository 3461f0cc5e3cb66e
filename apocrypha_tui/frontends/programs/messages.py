"""What passes between a program and the app: one line of JSON for each request and each reply."""

from typing import Annotated, Literal

from pydantic import Field

from apocrypha_tui.engine.model import Json, Model
from apocrypha_tui.engine.programs import Standing
from apocrypha_tui.engine.text import Line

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


class Send(Model):
    do: Literal["send"] = "send"
    line: str
    sender: Sender = Sender()
    dice: DiceState | None = None
    with_state: bool = False


class Sent(Model):
    text: str
    """The log line, as it is without the app."""
    at: Position
    command: Json | None = None
    """As the entry has it, with the faces thrown."""
    state: Json | None = None
    dice: DiceState | None = None


class GetState(Model):
    do: Literal["state"] = "state"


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


Request = Send | GetState | GetNews | Wait


class Call(Model):
    request: Annotated[Request, Field(discriminator="do")]


class Reply(Model):
    result: Json = {}
    refusal: str | None = None
    notices: tuple[str, ...] = ()
    """What happened to the campaign's files meanwhile."""
