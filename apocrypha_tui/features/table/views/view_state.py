"""What one person may see of the table, and what they have selected on it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile
from typing import TYPE_CHECKING, Generic, Self, cast

from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.model import CharacterId, FoeId, PartId
from apocrypha_tui.core.rolls import Advantage, Roll
from apocrypha_tui.features.rolls.state import Call, leaves_target_open, next_to_roll
from apocrypha_tui.features.table.rules.bus import Bus
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.table.state import C_co, F_co, R_co, T_co
from apocrypha_tui.features.table.views.digits import Digits
from apocrypha_tui.features.tracks.rules.all_tracks import Tracks

if TYPE_CHECKING:
    from apocrypha_tui.features.table.rules.public import SeenFoe


@dataclass
class Selection:
    """The next roll as it is set up. None of this is saved."""

    who: CharacterId | None = None
    rows: dict[CharacterId, int] = field(default_factory=dict)
    """The row of the grid that was last selected for each character."""
    move_options: dict[CharacterId, PartId] = field(default_factory=dict)
    """What each character last chose to roll a move with. Empty is with nothing."""
    difficulty: int | None = None
    """None is the default, or the target's own."""
    damage: dict[CharacterId, int] = field(default_factory=dict)
    """What each character's attacks are set to deal, in a game where that is chosen."""
    target: FoeId | None = None
    aim: PartId = field(default=PartId(""))
    """The part of the target that is aimed at."""
    stakes: str = ""
    bonus: int = 0
    """The GM's modifier for the next roll alone."""
    reason: str = ""
    tokenless: bool = False
    """The next roll moves no tokens, in a game that has them."""
    hold_bonus: bool = False
    """The next roll leaves a bonus that waits for the character to a later one."""
    advantage: Advantage = 0
    extras: frozenset[tuple[CharacterId, PartId]] = frozenset()
    """Those that are chosen for a character's next roll."""
    own_terms: CharacterId | None = None
    """The character whose next roll has this difficulty and target in place of a call's."""
    answers_call: bool = False
    """The GM rolls in a player's stead, on the terms of a call that is for whoever rolls."""
    chosen_after: int = 0
    """The latest entry that had thrown or amended a roll when the character was selected."""

    def spend(self) -> None:
        """Forget what was set up for one roll alone."""
        self.stakes, self.bonus, self.reason = "", 0, ""
        self.tokenless = self.hold_bonus = False
        self.own_terms, self.advantage, self.extras = None, 0, frozenset()

    def aim_at(self, target: FoeId | None, part: PartId | None = None) -> None:
        """A new target brings its own difficulty."""
        if target != self.target:
            self.difficulty = None
        self.target, self.aim = target, part or PartId("")


@dataclass(frozen=True, eq=False, repr=False)
class ViewState(Generic[T_co, R_co, C_co, F_co]):
    """For a player, the table and the entries are the public ones, with no adversaries in them."""

    game: Game[T_co, R_co, C_co, F_co]
    campaign_name: str
    table: T_co
    rules: R_co
    latest_entries: Callable[[], Iterable[Entry]]
    """The session's entries that were not undone, newest first."""
    selection: Selection
    digits: Digits
    """The keys of characters and adversaries, for every menu that lists them."""
    seen_foes: "Sequence[SeenFoe] | None" = None
    """The adversaries as a player knows them. None for the GM."""

    @staticmethod
    def of_gm(bus: Bus, name: str, selection: Selection, digits: Digits) -> "ViewState":
        """All of the table, secrets included."""
        journal = bus.journal

        def latest() -> Iterable[Entry]:
            return (step.entry for step in reversed(journal.story))

        return ViewState(bus.game, name, journal.table, bus.rules, latest, selection, digits)

    @property
    def is_gm(self) -> bool:
        return self.seen_foes is None

    @property
    def characters(self) -> tuple[C_co, ...]:
        return cast("tuple[C_co, ...]", self.table.characters)

    @property
    def foes(self) -> tuple[F_co, ...]:
        return cast("tuple[F_co, ...]", self.table.foes)

    @cached_property
    def party(self) -> list[C_co]:
        return cast("list[C_co]", self.table.party)

    @property
    def tracks(self) -> Tracks:
        """Those that this person may see."""
        return self.game.tracks(self.rules, self.table)

    @property
    def who(self) -> C_co | None:
        """The selected character. The GM's is the first by default, and a player's is their own."""
        party = self.party
        for character in party:
            if character.id == self.selection.who:
                return character
        return party[0] if party and self.is_gm else None

    @property
    def next_roller(self) -> C_co | None:
        """The selected character or, if they have just answered a call, the next who has yet to.

        The first stays selected so that their roll can be amended. Selected again, they roll again.
        """
        call, who = self.table.call, self.who
        if not (self.is_gm and call and who and who.id in call.who):
            return who
        answered = any(
            r.who == who.id and r.roll > self.selection.chosen_after for r in call.results
        )
        following = next_to_roll(self.table, who.id) if answered else None
        return cast("C_co | None", following) or who

    def selecting(self, who: CharacterId) -> Self:
        """This state as it would be with that character selected."""
        if who == self.selection.who:
            return self
        return replace(self, selection=replace(self.selection, who=who))

    def entries_since(self, n: int) -> Iterable[Entry]:
        """Those that came after entry `n`, newest first."""
        return takewhile(lambda entry: entry.n != n, self.latest_entries())

    def how_to_select(self, who: CharacterId) -> str:
        digit = self.digits.of_character(who).strip()
        return f"{digit} selects them" if digit else "select them first"

    @property
    def open_roll(self) -> Roll | None:
        """The selected character's latest roll, while it can be amended."""
        return self.table.roll_of(who.id) if (who := self.who) else None

    @property
    def call(self) -> Call | None:
        """The call whose terms the selected character's next roll takes.

        The GM's own rolls take only those of a call that names the character.
        """
        call = self.table.call
        if call is None or (who := self.who) is None or not call.awaits(who.id):
            return None
        as_player = self.selection.answers_call or not self.is_gm
        return call if call.who or as_player else None

    @property
    def target_is_settled(self) -> bool:
        """Whether a call says what this player's next roll is aimed at, which may be nothing."""
        call = self.call
        return bool(call and not self.is_gm and not leaves_target_open(call, self.foes_in_play))

    def depart_from_call(self) -> None:
        """Start from the call's terms, to change them for the selected character's next roll."""
        selection, call, who = self.selection, self.call, self.who
        if call and who and selection.own_terms != who.id:
            selection.aim_at(
                call.target, selection.aim if selection.target == call.target else None
            )
            selection.difficulty, selection.own_terms = call.difficulty, who.id

    @property
    def foes_in_play(self) -> dict[FoeId, str]:
        """Their names, which the GM and the players both know."""
        if self.seen_foes is None:
            return {foe.id: foe.name for foe in self.foes if foe.status == "in_play"}
        return {foe.id: foe.name for foe in self.seen_foes if not foe.defeated}

    @property
    def target_id(self) -> FoeId | None:
        """The adversary aimed at, while it is in play."""
        target = self.selection.target
        return target if target in self.foes_in_play else None

    @property
    def target(self) -> F_co | None:
        """The sheet of that adversary, which only the GM has."""
        wanted = self.selection.target
        return next((f for f in self.foes if f.id == wanted and f.status == "in_play"), None)
