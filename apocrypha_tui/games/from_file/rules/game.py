"""A game from a file: all that a game declares, made from the rules in force."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, Self, cast

from apocrypha_tui.core.model import Json
from apocrypha_tui.core.refusal import Place
from apocrypha_tui.core.rolls import Numbers, Outcome
from apocrypha_tui.core.rulebook import Rulebook
from apocrypha_tui.core.rules import BaseRules
from apocrypha_tui.features.rolls.rules.scoring import require_few_dice
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.tracks.state import Track
from apocrypha_tui.games.from_file.rules.advancement import advancement_of
from apocrypha_tui.games.from_file.rules.file import (
    AdvanceRules,
    FieldRules,
    GameFile,
    StatRules,
)
from apocrypha_tui.games.from_file.rules.roll_rules import OutcomeRules, RollRules
from apocrypha_tui.games.from_file.rules.rolls import FileRolls
from apocrypha_tui.games.from_file.rules.sheet import describe_sheet
from apocrypha_tui.games.from_file.rules.state import Adversary, Context, FileTable, Hero

if TYPE_CHECKING:
    from apocrypha_tui.features.party.rules.party import NewCharacter

_MOST_REMEMBERED = 8


@cache
def _stand_in() -> GameFile:
    """For a game whose rules are not known yet. It has every command that a file can give."""
    outcomes = (OutcomeRules.model_construct(id="any"),)
    return GameFile.model_construct(
        name="",
        stats=StatRules.model_construct(names=()),
        roll=RollRules.model_construct(dice="2d6", difficulty=0, outcomes=outcomes),
        fields={
            "a": FieldRules.model_construct(kind="flag", modifier=1),
            "b": FieldRules.model_construct(scope="adversaries"),
        },
        advance=AdvanceRules.model_construct(at={"any": 1}),
    )


class FileGame(Game[FileTable, GameFile, Hero, Adversary]):
    """One that was given no rules can read saves. `under` gives the one that plays."""

    table_type = FileTable
    rules_type = GameFile
    character_type = Hero
    foe_type = Adversary
    rolls: FileRolls

    sheet = staticmethod(describe_sheet)

    def __init__(self, system: str, title: str, rules: GameFile | None = None) -> None:
        self.id, self.title, self.rules = system, title, rules or _stand_in()
        self.rolls = FileRolls(self.rules)
        self.advancement = advancement_of(self.rules)
        self._recent: list[Self] = []
        """The latest that `under` made, which all of them share."""

    def under(self, rules: BaseRules) -> Self:
        """Cached, and safe to call from any thread."""
        for known in (self, *self._recent):
            if known.rules is rules:
                return known
        made = type(self)(self.id, cast("GameFile", rules).name, cast("GameFile", rules))
        made._recent = self._recent
        self._recent[:] = [made, *self._recent[: _MOST_REMEMBERED - 1]]
        return made

    def own_books(self) -> list[Rulebook]:
        from apocrypha_tui.features.moves.rules.commands import move_book
        from apocrypha_tui.features.rolls.rules.grammar import RollGrammar, roll_book
        from apocrypha_tui.games.from_file.rules import characters
        from apocrypha_tui.games.from_file.rules.adversaries import adversary_book
        from apocrypha_tui.games.from_file.rules.setting_fields import fields_book

        grammar = RollGrammar(self.rolls)
        makers = characters.character_book, fields_book, adversary_book
        return [roll_book(grammar), move_book(grammar), *(make(self.rules) for make in makers)]

    def complete_sheet(self, context: Context, ready: Json, rest: "NewCharacter | None", /) -> Json:
        from apocrypha_tui.games.from_file.rules.characters import complete_sheet

        return complete_sheet(context, ready, rest)

    @property
    def outcomes(self) -> Mapping[str, Outcome]:
        return self.rolls.every_outcome

    def define_tracks(self, rules: GameFile) -> Iterable[Track]:
        """All of them are the file's."""
        return ()

    def track_in_game(self, track: Track, rules: GameFile) -> Track:
        return Game.track_in_game(self.under(rules), track, rules)

    def odds(
        self, rules: GameFile, modifier: int, difficulty: int | None
    ) -> Mapping[str, Fraction]:
        way = self.under(rules).rolls.way
        if way.shape.pool:
            require_few_dice(way.pool_size(Numbers(modifier)))
        return Game.odds(self.under(rules), rules, modifier, difficulty)

    def faults_in(self, rules: GameFile) -> Iterable[tuple[Place, str]]:
        from apocrypha_tui.games.from_file.rules.faults import faults

        return faults(rules, self.tracks(rules))

    def warnings_in(self, rules: GameFile) -> Iterable[tuple[Place, str]]:
        from apocrypha_tui.games.from_file.rules.faults import warnings

        return warnings(rules)

    def usual_foe(self, rules: GameFile) -> Json:
        return {"health": rules.foes.health}

    def foe_faults(self, foe: Adversary, rules: GameFile) -> Iterable[tuple[Place, str]]:
        from apocrypha_tui.games.from_file.rules.faults import foe_faults

        return foe_faults(foe, rules)

    def sheet_faults(self, fields: Json, rules: GameFile, /) -> Iterable[tuple[Place, str]]:
        from apocrypha_tui.games.from_file.rules.faults import sheet_faults

        return sheet_faults(fields, rules)
