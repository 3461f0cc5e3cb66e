"""The sessions of a chronicle, from the players' part of the log."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, pairwise

from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.rolls import Roll
from apocrypha_tui.core.text import one_line
from apocrypha_tui.exchange.chronicle.contents import Moment, Session
from apocrypha_tui.features.notebook.rules.hidden_again import Withheld
from apocrypha_tui.features.notebook.rules.revealing import RevealCard
from apocrypha_tui.features.story.rules.prep import day_played
from apocrypha_tui.features.story.rules.scenes import EndScene, StartScene
from apocrypha_tui.features.story.rules.statements import Statement, sentences
from apocrypha_tui.features.story.views.recap import recap_heading, recap_of, recap_text
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.table.rules.public import public_entry
from apocrypha_tui.features.table.state import Journal, Table
from apocrypha_tui.storage.folder import Folder

_STRIKING = ("triumph", "disaster")
_ROLLS_TO_COMPARE = 4
"""With fewer, the highest and the lowest are no news."""


def every_session(folder: Folder, today: Table, skipped: list[str]) -> Iterator[Session]:
    """Oldest first, each read once. The reason for each that cannot be read joins `skipped`."""
    for journal, after in pairwise(chain(folder.journals(skipped), [None])):
        if journal:
            recap = recap_of(folder, today, journal, after)
            yield _session(folder.game.under(folder.rules(journal.table)), journal, today, recap)


def one_session(folder: Folder, today: Table, journal: Journal) -> Session:
    recap = recap_text(folder, today, journal.opening.session)
    session = _session(folder.game.under(folder.rules(journal.table)), journal, today, recap)
    return session._replace(log=[*_public(journal, today, journal.standing()).values()])


def _public(journal: Journal, today: Table, entries: Iterator[Entry]) -> dict[int, Entry]:
    session, withheld = journal.opening.session, Withheld.at(today)
    parts = (public_entry(entry, session, withheld) for entry in entries)
    return {part.n: part for part in parts if part}


def _session(game: Game, journal: Journal, today: Table, recap: str) -> Session:
    standing = _public(journal, today, journal.standing())
    settled = [standing[entry.n] for entry in journal.settled() if entry.n in standing]
    questions = [journal.opening.story.scene_question]
    questions += (entry.text for entry in settled if entry.is_a(StartScene))
    return Session(
        journal.opening.session,
        day_played([*journal.settled()]) if settled else None,
        recap.removeprefix(recap_heading(journal)).strip(),
        [one_line(question).strip() for question in questions if question],
        [*_moments(game, settled, standing)],
        Counter((entry.roll.who, entry.roll.outcome) for entry in settled if entry.roll),
        log=_conversation(settled),
    )


def _conversation(settled: Sequence[Entry]) -> list[Entry]:
    """All that was said, among the scenes and the rolls. It is empty if nobody spoke."""
    if not any(entry.speaker for entry in settled):
        return []
    return [e for e in settled if e.speaker or e.roll or e.is_a(StartScene, EndScene)]


def _moments(game: Game, settled: Sequence[Entry], standing: dict[int, Entry]) -> Iterator[Moment]:
    records = _records([entry.roll for entry in settled if entry.roll])
    # The cards have a part of their own.
    entries = (entry for entry in settled if not entry.is_a(RevealCard))
    for are_rolls, run in groupby(entries, lambda entry: entry.roll is not None):
        if not are_rolls:
            yield from map(Moment, _told(run))
            continue
        for entry in run:
            assert entry.roll
            words = " ".join(_told([entry])) or records.get(entry.roll.entry, "")
            if words or game.rolls.outcome_of(entry.roll).tone in _STRIKING:
                thrown = standing.get(entry.amends or entry.n, entry)
                yield Moment(words, entry.roll, one_line(thrown.text))


def _told(entries: Iterable[Entry]) -> list[str]:
    """What several did alike, such as reaching a level, is one sentence."""
    highlights = (each for entry in entries for each in entry.highlights)
    return sentences(Statement.of(each) for each in highlights if not each.vague)


def _records(rolls: Sequence[Roll]) -> dict[int, str]:
    """By the entry in which the dice were thrown."""
    if len(rolls) < _ROLLS_TO_COMPARE:
        return {}
    ranked = sorted(rolls, key=lambda roll: roll.total)
    return {
        ranked[0].entry: "The lowest roll of the session.",
        ranked[-1].entry: "The highest roll of the session.",
    }
