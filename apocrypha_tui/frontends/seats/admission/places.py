"""What a code can open, and why someone is sent away from it."""

from typing import Final, Literal, NamedTuple

from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.model import CharacterId
from apocrypha_tui.core.refusal import Refusal

Place = Seat | Literal["newcomer", "tv"]
"""A character's seat holds one player. The other places hold any number."""
SPECTATOR: Final = Seat(None)
NEWCOMER: Final = "newcomer"
TV: Final = "tv"
SHARED_PLACES: dict[Place, str] = {NEWCOMER: "Newcomers", SPECTATOR: "Spectators", TV: "TV"}


def character_of(place: Place) -> CharacterId | None:
    return place.character if isinstance(place, Seat) else None


Why = Literal[
    "closed", "removed", "stranger", "replaced", "code",
    "full", "wait", "invalid", "flood", "crashed",
]  # fmt: skip
"""An ending in one word, for a page's script."""


class Ending(NamedTuple):
    """Why a connection is ended, or is given no seat."""

    why: Why
    text: str
    retry: bool = False
    """A browser may try again without its player doing anything."""
    heading: str = ""
    """For a page, which otherwise keeps its welcome."""


class TurnedAway(Refusal):
    def __init__(self, ending: Ending) -> None:
        super().__init__(ending.text)
        self.ending = ending


_CLOSED = "The table is closed"
CLOSED = Ending("closed", "The GM has closed the table.", retry=True, heading=_CLOSED)
STOPPED = Ending("removed", "The GM has closed the table.", heading=_CLOSED)
REMOVED = Ending(
    "removed", "The GM has removed this seat: ask for a new code.", heading="Your seat was removed"
)
TAKEN = Ending(
    "removed",
    "Your character has been joined from another terminal or phone.",
    heading="Your seat was taken",
)
CHARACTER_GONE = Ending(
    "removed",
    "Your character has left the campaign: ask the GM for another code.",
    heading="Your character is gone",
)
