"""What the log adds up to."""

from collections import Counter, defaultdict
from fractions import Fraction

from apocrypha_tui.engine.game import AnyGame
from apocrypha_tui.engine.journal import Journal
from apocrypha_tui.engine.rules import Rules
from apocrypha_tui.engine.table import Table


class Statistics:
    def __init__(self, game: AnyGame) -> None:
        self.game = game
        self.spotlight: Counter[int] = Counter()
        """Rolls by each character's id."""
        self.outcomes: Counter[str] = Counter()
        """First throws only: rerolls are chosen, so they would bend the comparison."""
        self.used: Counter[str] = Counter()
        self.strained: Counter[str] = Counter()
        self.series: dict[str, list[int]] = {key: [] for key in game.ledger}
        """Each tally, entry by entry."""
        self.expected: dict[str, Fraction] = defaultdict(Fraction)
        self._rolled: set[tuple[int, str]] = set()

    def add(self, journal: Journal, rules: Rules, since: int = 0) -> None:
        """Count a session's entries after number `since`. Add sessions oldest first."""
        throws: Counter[tuple[int, int | None]] = Counter()
        for entry in journal.standing():
            roll = entry.roll
            if roll and entry.amends is None and entry.n > since:
                self.spotlight[roll.who] += 1
                self.outcomes[roll.outcome] += 1
                throws[roll.modifier, roll.difficulty] += 1
                if roll.using:
                    self.used[f"{roll.name}'s {roll.using}"] += 1
                    self._rolled.add((roll.who, roll.using))
        for (modifier, difficulty), count in throws.items():
            for outcome, chance in self.game.odds(rules, modifier, difficulty).items():
                self.expected[outcome] += chance * count
        for entry in journal.settled():
            if entry.n > since:
                self.strained.update(entry.strained)
                for key, values in self.series.items():
                    values.append(entry.tally.get(key, 0) if entry.tally else 0)

    def never_used(self, table: Table) -> dict[str, list[str]]:
        """For each character in play, what they have not rolled with."""
        unused = {
            c.name: [o for o in self.game.roll_options(c, table) if (c.id, o) not in self._rolled]
            for c in table.characters
            if c.status == "active"
        }
        return {name: options for name, options in unused.items() if options}
