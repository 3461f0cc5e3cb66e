"""What a front end drives: one person's place at the table, with its game's views and choices."""

from abc import abstractmethod
from collections.abc import Sequence
from contextlib import suppress

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.grammar.names import starts_a_word
from apocrypha_tui.core.grammar.words import (
    TEXT_MARKS,
    TOKEN,
    TypedLine,
    is_blank,
    quote,
    split_line,
)
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import CharacterId, FoeId, PartId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.rolls.views.banner import latest_news
from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.features.table.menus.game_choices import GameParts
from apocrypha_tui.features.table.rules.bus import Bus
from apocrypha_tui.features.table.views.campaign import GmCampaign
from apocrypha_tui.features.table.views.table_view import TableView, table_view
from apocrypha_tui.ui.action_names import ActionName, Common
from apocrypha_tui.ui.dialogs import Step
from apocrypha_tui.ui.phrases import Hint, NotYet
from apocrypha_tui.ui.views import Cue, Receipt


class Controller(Actor):
    def __init__(self, plugin: GameParts, bus: Bus, seat: Seat | None) -> None:
        super().__init__(bus, seat)
        self.plugin = plugin
        self.history: list[str] = []
        """The lines typed at the prompt, oldest first."""

    # Seeing

    @property
    @abstractmethod
    def status(self) -> str: ...

    @abstractmethod
    def cue(self) -> Cue | None: ...

    @abstractmethod
    def receipts(self) -> Sequence[Receipt]:
        """The open session's log, oldest first."""

    @abstractmethod
    def mark_seen(self) -> None:
        """Note that the table, as it stands, is in front of this person.

        Undo and amendments refuse to touch what someone else has done since.
        """

    @property
    def lacking(self) -> frozenset[ActionName]:
        """The actions that have no use under the rules in force."""
        return self.plugin.choices.lacking(self._bus.game)

    def view(self) -> TableView:
        return table_view(self.state, self.plugin.views, self.status, self.cue())

    # Selecting. A player's own character is always the selected one.

    def select_character(self, who: CharacterId) -> None:
        if self.is_gm:
            self.selection.who = who
            self.selection.chosen_after = latest_news(self.table)[0]

    def select_place(self, place: int) -> None:
        """Select a character by their digit in the roster."""
        state = self.state
        who = next(
            (c for c in state.characters if state.digits.of_character(c.id) == str(place)), None
        )
        if who is None:
            raise NotYet(f"There is no character {place}", Hint(Common.NEW_CHARACTER, "makes one"))
        if who.status != "active":
            raise NotYet(f"{who.name} is {who.status}", Hint(Common.PARTY, "brings them back"))
        self.select_character(who.id)

    def select_row(self, row: int) -> None:
        self.selection.rows[self.who.id] = row

    def require_own_target(self) -> None:
        if self.state.target_is_settled:
            raise Refusal("The GM's call says whether this roll is an attack, and on whom.")

    def aim_at(self, foe: FoeId | None, part: PartId | None = None) -> None:
        self.require_own_target()
        self.state.depart_from_call()
        self.selection.aim_at(foe, part)

    def toggle_target(self, foe: FoeId) -> None:
        if self.is_gm or self.state.game.rolls.attacks:
            self.aim_at(None if self.selection.target == foe else foe)

    def _drop_target_after(self, entry: Entry | None) -> None:
        """A target lasts no longer than its scene, or the next scene's first roll would hit it."""
        if entry and entry.has(Trait.ENDS_SCENE) and self.selection.target is not None:
            name = self.state.foes_in_play.get(self.selection.target)
            self.selection.aim_at(None)
            if name:
                self.notify(f"Rolls are no longer aimed at {name}.")

    # Acting

    @abstractmethod
    def _send(self, command: Command | TypedLine) -> Step: ...

    def send(self, command: Command) -> Step:
        return self._send(command)

    def send_line(self, line: str) -> Step:
        """Send what was typed at the prompt. Even a refused line is kept in the history."""
        if line and self.history[-1:] != [line]:
            self.history.append(line)
        return None if is_blank(line) else self._send(split_line(line))

    def completions(self, typed: str) -> tuple[str, list[str]]:
        """What stands before the last word of `typed`, and what that word could become."""
        tokens = [*TOKEN.finditer(typed)]
        if any(token["bare"] in TEXT_MARKS for token in tokens):
            return typed, []
        head, begun = typed, ""
        if tokens and (last := tokens[-1]).end() == len(typed):
            head, begun = typed[: last.start()], last["bare"] or last["quoted"]
        try:
            expected = self._bus.expected_after(split_line(head), self.seat)
        except Refusal:
            return head, []
        fitting = (word for word in expected if not begun or starts_a_word(begun, word.text))
        return head, [quote(word.text) if word.quoted else word.text for word in fitting]

    def usage(self, typed: str) -> str:
        """The usage of the command that is being typed, if this person may send it."""
        verb = " ".join(typed.split()[:2]).split('"')[0]
        with suppress(Refusal):
            rule = self._bus.game.rulebook.get(split_line(verb).words)
            if rule and (self.is_gm or rule.seats):
                return rule.usage
        return ""

    @abstractmethod
    def close(self) -> None: ...


class Gm(Controller):
    campaign: GmCampaign
    bus: Bus
    long_break: bool
    """The last play is so old that a new session is offered."""
    scene_left_open: bool
    """A scene has just ended, and the GM has yet to say what became of all that was in it."""

    @abstractmethod
    def edit_sheet_outside(self, who: CharacterId) -> Step:
        """Hand a character's whole sheet to the GM's own editor."""
