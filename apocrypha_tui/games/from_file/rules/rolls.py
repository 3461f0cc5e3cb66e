"""The roll of a game from a file, declared from its `[roll]` table."""

from collections import ChainMap
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Self

from apocrypha_tui.core.grammar.words import quote
from apocrypha_tui.core.model import PartId, given
from apocrypha_tui.core.rolls import Numbers, Outcome, Roll
from apocrypha_tui.core.table import Option
from apocrypha_tui.features.adversaries.rules.hurting import hurt_foe
from apocrypha_tui.features.moves.rules.effects import add_what_fits
from apocrypha_tui.features.rolls.rules.game_rolls import Difficulty, Examples, Extra, GameRolls
from apocrypha_tui.features.rolls.rules.scoring import Score, Scoring
from apocrypha_tui.games.from_file.rules.fields import fields_for
from apocrypha_tui.games.from_file.rules.file import GameFile
from apocrypha_tui.games.from_file.rules.roll_rules import RollShape, WayOfRolling
from apocrypha_tui.games.from_file.rules.scoring import AsRecorded
from apocrypha_tui.games.from_file.rules.state import Adversary, Context, FileTable, Hero
from apocrypha_tui.games.from_file.rules.wording import how_to_roll


class FileRolls(GameRolls[FileTable, GameFile, Hero, Adversary]):
    """It holds the rules that it was made from, and has no use for those that it is passed."""

    option = "stat"
    outcomes_can_change = True

    def __init__(
        self, rules: GameFile, own: RollShape | None = None, usual: Self | None = None
    ) -> None:
        """For a move: its `own` table, and the game's `usual` roll."""
        self.rules, self._usual = rules, usual or self
        self.way = way = WayOfRolling(own or rules.roll, rules.roll)
        self.outcomes = way.outcomes
        self.low_is_good = way.shape.against == "over"
        self.has_advantage = way.shape.dice is not None
        self.dice_count = len(way.dice) if way.shape.dice else None
        self._of_moves: dict[str, Self] = {}
        self._stats = [stat.option() for stat in rules.stats.listed]
        self.option_is_optional = not self._stats
        self.common_options = bool(self._stats)
        self._with_modifiers = [
            field
            for field in fields_for(rules, "everyone")
            if field.rules.modifier or any(option.modifier for option in field.rules.options)
        ]
        self.has_extras = bool(self._with_modifiers)
        if (against := way.shape.difficulty) is not None:
            self.difficulty = Difficulty(
                lambda _: against,
                lambda _: way.shape.difficulties,
                lambda foe: given(foe.difficulty, against),
            )
        self.has_targets = usual.has_targets if usual else can_aim(rules)
        self.summary = f"{how_to_roll(way)} The outcome is {_one_of(way)}."
        self.examples = _examples(rules)

    def for_move(self, move: str) -> Self:
        usual = self._usual
        own = known.roll if (known := self.rules.moves.get(move)) else None
        if own and move not in usual._of_moves:
            usual._of_moves[move] = type(self)(self.rules, own, usual)
        return usual._of_moves[move] if own else usual

    @cached_property
    def every_outcome(self) -> Mapping[str, Outcome]:
        own = (key for key, move in self.rules.moves.items() if move.roll and move.roll.outcomes)
        tables = [self._usual.outcomes, *(self.for_move(key).outcomes for key in own)]
        first = ChainMap(*map(dict, tables))
        return {key: first[key] for table in tables for key in table}

    def scoring(self, rules: GameFile, numbers: Numbers) -> Scoring:
        return (self.for_move(numbers.move) if numbers.move else self).way.scoring(numbers)

    def scoring_of(self, rules: GameFile, roll: Roll) -> Scoring:
        now = self.scoring(rules, roll.numbers)
        fits = len(now.dice) == len(roll.dice) and all(
            face in die.faces for die, face in zip(now.dice, roll.dice, strict=True)
        )
        if fits and now.score(roll.dice).total == roll.total:
            return now
        return AsRecorded.of(roll.dice, Score(roll.total, roll.outcome))

    def options(self, table: FileTable, who: Hero | None) -> Sequence[Option]:
        return self._stats

    def options_in(self, rules: GameFile, table: FileTable) -> Sequence[Option]:
        return [stat.option() for stat in rules.stats.listed]

    def figure(self, value: int) -> str:
        return self.rules.stat_figure(value)

    def value(self, rules: GameFile, table: FileTable, who: Hero, option: PartId) -> int:
        return who.stat(option, self.rules)

    def extras(self, who: Hero) -> Sequence[Extra]:
        return [extra for field in self._with_modifiers for extra in field.extras(who.fields)]

    def apply(self, context: Context, roll: Roll) -> None:
        outcome = self.for_move(roll.numbers.move).way.listed.get(roll.outcome)
        if outcome is None:
            return
        foe = next((f for f in context.foes if f.id == roll.foe and f.status == "in_play"), None)
        move = self.rules.moves.get(roll.numbers.move)
        dealt = outcome.deals if move is None or move.deals is None else move.deals.get(outcome.key)
        if foe and dealt:
            hurt_foe(context, foe, dealt)
        elif roll.target and self.outcome_of(roll).success:
            context.say(f"at {roll.target}", role="roll")
        for track, amount in outcome.add.items():
            add_what_fits(context, track, amount, roll.who)


def can_aim(rules: GameFile) -> bool:
    """Whether aiming at an adversary could change anything."""
    amounts = [outcome.deals for table in rules.roll_tables for outcome in table.outcomes]
    amounts += (n for move in rules.moves.values() for n in (move.deals or {}).values())
    return rules.has_difficulties or any(amounts)


def _one_of(way: WayOfRolling) -> str:
    *rest, last = way.listed
    return f"{', '.join(rest)} or {last}" if rest else last


def _examples(rules: GameFile) -> Examples:
    stat = "".join(f" {quote(stat.name)}" for stat in rules.stats.listed[:1])
    roll = f"roll {{pc}}{stat}"
    return Examples(
        roll=f"{roll} +1",
        call=f"call all{stat and ' with'}{stat} -- The floor gives way.",
        overrule=f"{roll}\noverrule {rules.roll.outcomes[0].key} -- They were ready for it.",
        adjust=f"{roll}\nadjust {{pc}} +1 -- A friend helps.",
    )
