"""What a page may send. Anything else is turned down before it reaches a seat."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from apocrypha_tui.core.model import Model

_Index = Annotated[int, Field(ge=0, le=100_000, strict=True)]
_Short = Annotated[str, Field(max_length=1_000)]
_Length = Annotated[int, Field(ge=1, le=2_000, strict=True)]
_Values = Annotated[
    dict[Annotated[int, Field(ge=0)], str],
    Field(max_length=1_000),
]
"""What stands in a form's fields, by their places in it."""


class Join(Model):
    """The first message on a socket."""

    type: Literal["join"]
    page: Literal["phone", "tv"] = "phone"
    code: _Short = ""
    tokens: dict[str, _Short] = {}
    """The browser's token for each campaign that it has joined at this address."""


class Ping(Model):
    """Asks whether the line is still there."""

    type: Literal["ping"]


class Tap(Model):
    """A message that may change the table, and so must be carried out at most once."""

    ticket: _Short
    """The one that the page was last given. Each is good for one tap."""
    seen: _Index
    """The number of the last update that the page had drawn."""


class Act(Tap):
    do: Literal["act"]
    action: _Short


class Choose(Tap):
    do: Literal["choose"]
    dialog: _Index
    choice: _Index


class Submit(Tap):
    """A question's answer is its only value."""

    do: Literal["submit"]
    dialog: _Index
    values: _Values


class Back(Tap):
    """Keep what is typed in this step of a form, and go to the one before."""

    do: Literal["back"]
    dialog: _Index
    values: _Values


class Take(Tap):
    """Use the shortcut that has this label."""

    do: Literal["take"]
    label: _Short


class CatchUp(Model):
    """Show what has happened since this bookmark. With none, put that away."""

    do: Literal["catch_up"]
    since: _Short = ""


class Select(Tap):
    """Set up a roll with this row of the grid."""

    do: Literal["select"]
    row: _Index
    label: _Short


class Fill(Model):
    """Review a form as it stands, or search a page for its only value."""

    do: Literal["fill"]
    dialog: _Index
    values: _Values


class Close(Model):
    do: Literal["close"]
    dialog: _Index


class Reopen(Tap):
    """Open again the form that the page holds a draft of, after the GM's app has restarted."""

    do: Literal["reopen"]
    path: Annotated[list[_Short], Field(min_length=1, max_length=10)]


class ReadList(Model):
    """Show this many of the latest entries, cards or pictures, or of those that hold some words."""

    do: Literal["log", "cards", "pictures"]
    length: _Length = 20
    words: _Short = ""
    session: _Index = 0
    """An earlier session, for the log to keep to."""


class ReadCard(Tap):
    """Open what is known of a revealed card."""

    do: Literal["card"]
    name: _Short
    kind: _Short


class Speak(Tap):
    """Say this in character."""

    do: Literal["say"]
    text: str


class Pick(Tap):
    """Take this option of the choice that a move has left."""

    do: Literal["pick"]
    choice: _Index
    label: str


class AskFor(Tap):
    """Ask the GM for money or gear."""

    do: Literal["ask"]


class OnHolding(Tap):
    """A tap on a row of the Gear tab."""

    holder: _Index
    whose: _Short
    """The holder's name, as the page showed it."""
    name: _Short


class OpenHolding(OnHolding):
    do: Literal["track", "item", "held_card"]


class StepTrack(OnHolding):
    do: Literal["step"]
    by: Literal[-1, 1]


AnyTap = (
    Act
    | Take
    | Choose
    | Submit
    | Back
    | Select
    | Reopen
    | ReadCard
    | Speak
    | Pick
    | AskFor
    | OpenHolding
    | StepTrack
)
FromPhone = AnyTap | Fill | Close | ReadList | CatchUp
FROM_PHONE: TypeAdapter[FromPhone] = TypeAdapter(Annotated[FromPhone, Field(discriminator="do")])
