"""The interface through which a game gives its own actions, menus and forms."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Generic, NamedTuple, Protocol

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.model import Json
from apocrypha_tui.core.text import capital
from apocrypha_tui.features.story.rules.scenes import EndSession
from apocrypha_tui.features.table.files import GameFiles
from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.features.table.rules.descriptions import C, F, R, T
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.table.views.game_views import GameViews
from apocrypha_tui.ui.action_names import ActionName, Common
from apocrypha_tui.ui.actions import Action, Opportunity
from apocrypha_tui.ui.dialogs import Choice, Form, Menu
from apocrypha_tui.ui.fields import Answers, Field
from apocrypha_tui.ui.on_first_use import OnFirstUse

if TYPE_CHECKING:
    from apocrypha_tui.features.adversaries.menus import sheet_form
    from apocrypha_tui.features.party.rules.party import NewCharacter
    from apocrypha_tui.features.table.menus import offers
    from apocrypha_tui.features.tracks.menus import corrections
else:
    corrections = OnFirstUse("features.tracks.menus.corrections")
    offers = OnFirstUse("features.table.menus.offers")
    sheet_form = OnFirstUse("features.adversaries.menus.sheet_form")


class CorrectionForm(NamedTuple):
    """The form in which an entry is corrected."""

    fields: Sequence[Field]
    build: Callable[[Answers], Command]
    """The command that is to take the entry's place."""


class Questions(NamedTuple):
    """What a game asks about a new character, after their name and concept."""

    fields: Sequence[Field]
    build: Callable[[Answers, str], "NewCharacter"]
    """It is given the name."""
    filled: Callable[[Json], Mapping[Field, str]] | None = None
    """The answers that a playbook's part of a sheet gives, for editing that playbook."""
    as_sheet: Callable[[Answers], Json] | None = None
    """The reverse, with unanswered parts left out. By default, the fields of `build`'s command."""


class GameChoices(Generic[T, R, C, F]):
    gm_actions: Sequence[Action[Actor[T, R, C, F]]] = ()
    seat_actions: Sequence[Action[Actor[T, R, C, F]]] = ()

    def lacking(self, game: Game[T, R, C, F], /) -> frozenset[ActionName]:
        """The actions that have no use under the rules in force, and so are not offered."""
        return frozenset()

    def opportunities(self, player: Actor[T, R, C, F], /) -> list[Opportunity]:
        """What the game's own rules let a player do now. It is asked after every change.

        By default, those of the `seat_actions` that are always in a terminal's footer.
        """
        lacking = {*self.lacking(player.state.game), Common.ROLL_OPTIONS}
        return [
            Opportunity(capital(action.label), partial(action.run, player), action=action.name)
            for action in self.seat_actions
            if action.footer == "always" and action.name not in lacking
        ]

    def foe_choices(self, actor: Actor[T, R, C, F], foe: F, /) -> list[Choice]:
        """The game's own, for an adversary's menu."""
        return []

    def foe_form(
        self, actor: Actor[T, R, C, F], foe: F | None, /, *, waiting: bool = False
    ) -> "sheet_form.FoeForm[T, R, C, F]":
        """Of a subclass, if its adversaries' sheets hold more than figures."""
        return sheet_form.FoeForm(actor, foe, waiting=waiting)

    def scene_leftovers(self, actor: Actor[T, R, C, F], /) -> list[Choice]:
        """Ways to end what would go on after its scene, such as a fight: one for each such thing.

        Each has a `command`, and a letter for its key other than `d`, `k` and `w`.
        """
        return []

    def character_questions(self, actor: Actor[T, R, C, F], ready: Json, /) -> Questions | None:
        """Those that a playbook's fields leave open: all of them, if `ready` is empty.

        Without these, a new character is asked for the fields of the game's `pc add`.
        """
        return None

    def sheet_choices(self, actor: Actor[T, R, C, F], who: C, /) -> list[Choice]:
        """The game's own ways to change a character's sheet."""
        return corrections.track_choices(actor, who)

    def growth(self, actor: Actor[T, R, C, F], who: C, /) -> Menu | Form | None:
        """The game's own dialog for a character who grows at the GM's word, and not by a track."""
        return None

    def end_session(self, actor: Actor[T, R, C, F], label: str, key: str, /) -> Choice:
        """The story menu's way to end the evening."""
        return offers.offer(actor, label, EndSession(), key)


class GameParts(Protocol):
    """What the features need of a game. The application's `GamePlugin` provides this."""

    @property
    def game(self) -> Game: ...

    @property
    def files(self) -> GameFiles: ...

    @property
    def views(self) -> GameViews: ...

    @property
    def choices(self) -> GameChoices: ...
