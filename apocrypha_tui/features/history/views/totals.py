"""What the log adds up to."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple, Self

from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.model import CharacterId, PartId
from apocrypha_tui.core.rolls import Numbers
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.story.rules.prep import played
from apocrypha_tui.features.story.rules.scenes import StartScene
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.table.rules.house_rules import ReloadRules
from apocrypha_tui.features.table.state import Journal, Table

RulesAt = Callable[[Table], Rules]
_STRETCHES = 8
_Part = tuple[CharacterId, PartId]
"""A keyword or skill on someone's sheet."""


class Period(NamedTuple):
    """A scene, a session or a stretch of an evening, with what the game tallied in it."""

    label: str
    tally: Counter[str]


class Share(NamedTuple):
    """A character's time in the spotlight."""

    name: str
    rolls: int
    waited: int
    """Rolls that others have made since this character's last."""


class Statistics:
    """Nothing that was undone counts. Add one to another oldest first."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.rollers: list[CharacterId] = []
        """The character of each roll, in order."""
        self.names: dict[CharacterId, str] = {}
        self.part_names: dict[_Part, str] = {}
        """The latest name of each, so that one that was renamed is still counted as one."""
        self.outcomes: Counter[str] = Counter()
        """First throws only: rerolls are chosen, so they would bend the comparison."""
        self.expected: dict[str, Fraction] = defaultdict(Fraction)
        self.used: Counter[_Part] = Counter()
        self.strained: Counter[_Part | str] = Counter()
        """By label, where the part is on no sheet that is known."""
        self.sessions: list[Period] = []

    @classmethod
    def of(
        cls, game: Game, journal: Journal, rules_at: RulesAt, span: Container[int] | None = None
    ) -> Self:
        """A session's, or those of its entries whose numbers are in `span`."""
        game = game.under(rules_at(journal.table))
        self, table = cls(game), journal.opening
        throws: Counter[Numbers] = Counter()
        named = {
            (who.id, option.id): option.name
            for known in (journal.opening, journal.table)
            for who in known.characters
            for option in game.rolls.options(known, who)
        }
        for entry in journal.standing():
            roll = entry.roll
            if roll and entry.amends is None and (span is None or entry.n in span):
                self.rollers.append(roll.who)
                self.names[roll.who] = roll.name
                self.outcomes[roll.outcome] += 1
                throws[roll.numbers] += 1
                if roll.using:
                    self.used[roll.who, roll.option] += 1
                    self.part_names[roll.who, roll.option] = roll.using
            if entry.is_a(ReloadRules):
                # Each roll is weighed by the dice that were in force when it was thrown.
                self._expect(throws, rules_at(table))
                table, throws = journal.told_after(entry.n), Counter()
        self._expect(throws, rules_at(table))
        self.names |= {who.id: who.name for who in journal.table.characters}
        settled = [e for e in journal.settled() if span is None or e.n in span]
        self.part_names |= named
        for strain in (strain for entry in settled for strain in entry.strained):
            part = strain.who, strain.part
            known = strain.who in self.names and part in self.part_names
            self.strained[part if known else strain.label] += 1
        self.sessions.append(Period(str(table.session), _tally(settled)))
        return self

    def _expect(self, throws: Counter[Numbers], rules: Rules) -> None:
        for numbers, count in throws.items():
            rolls = self.game.under(rules).rolls.for_move(numbers.move)
            for outcome, chance in rolls.odds(rolls.scoring(rules, numbers)).items():
                self.expected[outcome] += chance * count

    def __iadd__(self, later: "Statistics") -> Self:
        self.game = later.game
        self.rollers += later.rollers
        self.names |= later.names
        self.part_names |= later.part_names
        self.outcomes += later.outcomes
        for outcome, count in later.expected.items():
            self.expected[outcome] += count
        self.used += later.used
        self.strained += later.strained
        self.sessions += later.sessions
        return self

    def spotlight(self, table: Table) -> list[Share]:
        """Everyone who has rolled or is in play, most rolls first."""
        rolls = Counter({who.id: 0 for who in table.party})
        rolls.update(self.rollers)
        names = self.names | {who.id: who.name for who in table.characters}
        latest_first = self.rollers[::-1]
        return [
            Share(names[who], count, latest_first.index(who) if count else len(latest_first))
            for who, count in rolls.most_common()
        ]

    def most_used(self, count: int) -> list[tuple[str, int]]:
        """The half of a split keyword that keeps its name is listed with it, as one."""
        return Counter(map(self._label, self.used.elements())).most_common(count)

    def most_strained(self, count: int) -> list[tuple[str, int]]:
        labelled: Counter[str] = Counter()
        for part, times in self.strained.items():
            labelled[part if isinstance(part, str) else self._label(part)] += times
        return labelled.most_common(count)

    def _label(self, part: _Part) -> str:
        return f"{self.names[part[0]]}'s {self.part_names[part]}"

    def never_used(self, table: Table) -> dict[str, list[str]]:
        """For each character in play, what they have not rolled with."""
        unused = {
            c.name: [o.name for o in self.game.rolls.options(table, c) if not self.used[c.id, o.id]]
            for c in table.characters
            if c.status == "active"
        }
        return {name: options for name, options in unused.items() if options}


def _tally(entries: Iterable[Entry]) -> Counter[str]:
    total: Counter[str] = Counter()
    for entry in entries:
        total.update(entry.tally)
    return total


def course(journal: Journal) -> tuple[str, Sequence[Period]]:
    """A session scene by scene or, if it has under two, in stretches named by their time."""
    entries = played([*journal.settled()])
    starts = [place for place, entry in enumerate(entries) if entry.is_a(StartScene)]
    if starts[1:]:
        spans = zip([0, *starts[1:]], [*starts[1:], len(entries)], strict=True)
        return "scene", [Period(str(n), _tally(entries[a:b])) for n, (a, b) in enumerate(spans, 1)]
    size = max(-(-len(entries) // _STRETCHES), 1)
    runs = (entries[at : at + size] for at in range(0, len(entries), size))
    return "time", [Period(f"{run[0].at:%H:%M}", _tally(run)) for run in runs]
