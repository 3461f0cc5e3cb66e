"""What a rule works on: the core's context and services, with what each feature adds to them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import cast

from apocrypha_tui.core.model import CardId, CharacterId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.services import BaseServices
from apocrypha_tui.features.adversaries.rules.context import AdversariesContext
from apocrypha_tui.features.adversaries.rules.services import Bestiary
from apocrypha_tui.features.notebook.rules.interface import NoNotebook, Notebook
from apocrypha_tui.features.pictures.rules.interface import NoPictures, PictureAccess, Pictures
from apocrypha_tui.features.rolls.rules.context import RollsContext
from apocrypha_tui.features.table.state import C_co, F_co, Journal, R_co, T_co
from apocrypha_tui.features.tracks.rules.context import TracksContext


def _no_improvising() -> Mapping[str, object]:
    raise Refusal("The tables of names and sparks cannot be read from here.")


def _no_earlier_sessions(session: int) -> Journal:
    raise Refusal(f"Session {session} cannot be read from here.")


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Services(BaseServices):
    """Adds what the features need from outside the table."""

    bestiary: Bestiary
    damage: dict[CharacterId, int] = field(default_factory=dict)
    """What the GM has set each character's attacks to deal, which holds for their seat too."""
    notebook: Notebook = field(default_factory=NoNotebook)
    pictures: Pictures = field(default_factory=NoPictures)
    picture_access: PictureAccess = field(default_factory=PictureAccess)
    earlier_session: Callable[[int], Journal] = _no_earlier_sessions
    """By its number, as later sessions have corrected it. It may refuse."""
    improvising: Callable[[], Mapping[str, object]] = _no_improvising
    """The tables of names and sparks, and the oracle's odds."""


class RuleContext(
    TracksContext[T_co, R_co, C_co],
    AdversariesContext[T_co, R_co, C_co, F_co],
    RollsContext[T_co, R_co, C_co],
):
    @property
    def services(self) -> Services:
        return cast("Services", self.engine.services)

    @property
    def spare_card(self) -> CardId:
        """While an entry that added a card is replaced, that card's id."""
        old = self.replay.old
        if old and any(edit.get("what") == "add" for edit in old.added_to("card_edits")):
            return old.card
        return CardId("")
