"""Forks whose other side takes something out of the players' sight.

A sync tool can lose the play that hid a card, which puts the card back in sight. Until the GM has
chosen a side, nothing new is opened or written for the players.
"""

from collections.abc import Iterable
from contextlib import suppress

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.notebook.rules.hidden_again import Withheld
from apocrypha_tui.features.notebook.rules.players_copies import as_read, copies_in_sight
from apocrypha_tui.features.pictures.rules.players_pictures import players_pictures
from apocrypha_tui.features.table.rules.public import public_log
from apocrypha_tui.features.table.state import Journal, Table
from apocrypha_tui.features.tracks.rules.definitions import in_sight
from apocrypha_tui.features.tracks.state import Withdrawn
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.sync.forks import Fork, Keep, OtherEnding, OtherPlay, find_forks

HIDES = "The saves have two sides, and one takes something out of the players' sight"


def hiding_fork(folder: Folder, forks: Iterable[Fork]) -> Fork | None:
    """The first of those forks in which one side hides what the players would be shown now."""
    return next((fork for fork in forks if _hides(folder, fork)), None)


def require_no_hiding_fork(folder: Folder, forks: Iterable[Fork] | None = None) -> None:
    """Give `forks` if they are known already. A player may read the refusal: it quotes no play."""
    fork = hiding_fork(folder, find_forks(folder).open if forks is None else forks)
    if fork is None:
        return
    from apocrypha_tui.storage.sync.fork_report import options

    hiding: tuple[Keep, ...] = ("both", "other")
    if isinstance(fork, OtherEnding) and fork.followed:
        hiding = ("table",)
    ways = (each for each in options(folder, fork) if each.keep in hiding and not each.why_not)
    check = folder.check_command
    advice = f"Choose a side first, in the app or with: {check}"
    if way := next(ways, None):
        advice = (
            f'To keep it out of sight, choose "{way.label}" in the app, or run: '
            f'{check} --keep {way.keep} (without "--keep", that shows every choice).'
        )
    raise Refusal(f"{HIDES}. {advice}")


def _hides(folder: Folder, fork: Fork) -> bool:
    if isinstance(fork, OtherPlay):
        return _other_play_hides(folder, fork)
    if not isinstance(fork, OtherEnding):
        return False
    found, today = fork.found.journal, folder.journal().table
    if fork.followed:
        # The players' log is read from the file, which is behind the table.
        return bool(_log(found, today) - _log(fork.followed.journal, today))
    # Where the two endings part is unknown, so only what the file has plainly hidden counts.
    start = fork.following.journal.opening
    hidden = {card.id for card in found.table.cards if card.shown_as and not card.revealed}
    in_sight = copies_in_sight(start).keys() & copies_in_sight(today).keys()
    shown = {picture for entry in found.entries for picture in entry.pictures}
    withdrawn = (shown | _pictures(found.opening)) - _pictures(found.table)
    if withdrawn & _pictures(start) & _pictures(today):
        return True
    return bool(hidden & in_sight) or _hides_a_track(folder, start, found.table, today)


def _other_play_hides(folder: Folder, fork: OtherPlay) -> bool:
    """Something was in sight where the sides part, still is at the table, and is not there."""
    theirs = fork.theirs.journal
    shared = Journal(theirs.opening, theirs.entries[: fork.shared])
    start, other = shared.table, fork.side[-1].version.journal.table
    today = folder.journal().table
    if (_cards(start) - _cards(other)) & _cards(today) or _hides_a_track(
        folder, start, other, today
    ):
        return True
    if (_pictures(start) - _pictures(other)) & _pictures(today):
        return True
    if taken_back := _log(shared, start) - _log(theirs, other):
        with suppress(Refusal):
            if taken_back & _log(folder.journal(fork.session), today):
                return True
    # A later session corrects an earlier one without writing to its file.
    for reworded in {*other.rewordings} - {*start.rewordings, *today.rewordings}:
        with suppress(Refusal):
            log = _log(folder.journal(reworded.session), today)
            is_shared = (reworded.session, reworded.n) <= (fork.session, fork.shared)
            if is_shared and any(n == reworded.n for n, _ in log):
                return True
    return False


def _cards(table: Table) -> set[tuple[str, str]]:
    """Each revealed card, with its name and each line, since a new copy may leave some out."""
    seen = {(str(card.id), "") for card in table.cards if card.revealed}
    for card, copy in copies_in_sight(table).items():
        lines = as_read(copy.words, {}).splitlines()
        seen.update((card, line) for line in (copy.name, *lines))
    return seen


def _pictures(table: Table) -> set[str]:
    return {*players_pictures(table).by_id()}


def _hides_a_track(folder: Folder, start: Table, other: Table, today: Table) -> bool:
    """A clock is one too."""

    def hidden(table: Table) -> set[Withdrawn]:
        return {*Withheld.at(table).clocks, *table.withheld}

    def seen(table: Table) -> set[str]:
        tracks = folder.game.tracks(folder.rules(table), table)
        return {clock.id for clock in table.clocks if not clock.hidden} | in_sight(tracks, table)

    since = {each.clock or each.track for each in hidden(other) - hidden(start)}
    return bool(since and since & seen(start) & seen(today))


def _log(journal: Journal, today: Table) -> set[tuple[int, tuple[str, ...]]]:
    """The words that players read in each entry of a session."""
    return {(entry.n, (*entry.lines, entry.text)) for entry in public_log(journal, today)}
