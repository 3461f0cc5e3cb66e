"""The interface through which a game gives its own actions, menus and forms."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, NamedTuple

from apocrypha_tui.application.actions import Action
from apocrypha_tui.application.actor import Actor
from apocrypha_tui.application.dialogs import Choice, Step
from apocrypha_tui.application.offers import offer
from apocrypha_tui.engine.command import RollCommand
from apocrypha_tui.engine.commands.story import EndSession
from apocrypha_tui.engine.game import C, F, R, T
from apocrypha_tui.engine.ids import PartId
from apocrypha_tui.engine.refusal import Refusal


class Aim(NamedTuple):
    """A part of an adversary that a roll can be aimed at."""

    id: PartId
    name: str
    figures: str


class GameChoices(ABC, Generic[T, R, C, F]):
    gm_actions: Sequence[Action[Actor[T, R, C, F]]] = ()
    seat_actions: Sequence[Action[Actor[T, R, C, F]]] = ()
    seats_choose_target = False
    """Whether a player picks the adversary that they roll at. Otherwise the GM declares it."""

    @abstractmethod
    def roll(self, actor: Actor[T, R, C, F], who: C) -> RollCommand:
        """The roll that this person has set up for a character."""

    @abstractmethod
    def new_character(self, actor: Actor[T, R, C, F]) -> Step: ...

    def sheet_choices(self, actor: Actor[T, R, C, F], who: C) -> list[Choice]:
        """The game's own ways to change a character's sheet."""
        return []

    def level_up(self, actor: Actor[T, R, C, F], who: C) -> Step:
        raise Refusal(f"{actor.state.game.title} has no level-ups.")

    def aims(self, actor: Actor[T, R, C, F], foe: F) -> list[Aim]:
        return []

    def foe_form(self, actor: Actor[T, R, C, F], foe: F | None, waiting: bool) -> Step:
        """Edit an adversary, or write up a new one (None), perhaps to wait out of sight."""
        raise Refusal(f"{actor.state.game.title} has no adversaries.")

    def foe_choices(self, actor: Actor[T, R, C, F], foe: F) -> list[Choice]:
        """The ways to hurt or heal an adversary by hand."""
        return []

    def end_session(self, actor: Actor[T, R, C, F], label: str, key: str) -> Choice:
        """The story menu's way to end the evening."""
        return offer(actor, label, EndSession(), key)
