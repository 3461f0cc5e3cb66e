"""Telling the GM's preparation from play.

Prep is logged in whichever session is open, so that undo reaches it. It makes no session longer
or later, and is in no figure or recap.
"""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from itertools import dropwhile, takewhile

from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import CharacterId
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.story.rules.scenes import EndSession, StartScene
from apocrypha_tui.features.table.state import Journal


def is_prep(entry: Entry) -> bool:
    return entry.has(Trait.HOUSEKEEPING) or not (entry.public_lines or entry.roll or entry.tally)


def after_the_end(entries: Sequence[Entry]) -> list[Entry]:
    """The prep that follows a session's end, where even a reveal is for next time."""
    later = dropwhile(lambda entry: not entry.is_a(EndSession), entries)
    return [e for e in later if is_prep(e) or e.has(Trait.PREPARES)]


def played(entries: Sequence[Entry]) -> list[Entry]:
    """A session's entries, without the prep before and after its play."""
    prep = {entry.n for entry in after_the_end(entries)}
    play = [*dropwhile(is_prep, (entry for entry in entries if entry.n not in prep))]
    while play and is_prep(play[-1]):
        play.pop()
    return play


def spare_characters(journal: Journal) -> set[CharacterId]:
    """Those who were made in this session and set aside, without ever rolling or speaking."""
    before = {who.id for who in journal.opening.characters}
    benched = {who.id for who in journal.table.characters if who.status == "benched"} - before
    if not benched:
        return benched
    return benched.difference(*(e.who for e in journal.standing() if e.roll or e.speaker))


def outfitting(journal: Journal) -> list[Entry]:
    """What came before the campaign's first scene, if that is in this session."""
    entries = [*journal.standing()]
    if journal.opening.story.scenes_ever or not any(e.is_a(StartScene) for e in entries):
        return []
    return [*takewhile(lambda entry: not (entry.is_a(StartScene) or entry.roll), entries)]


def day_played(entries: Sequence[Entry]) -> date | None:
    """When a session's play began or, if it has had none, its prep."""
    return next((entry.at.date() for entry in played(entries) or entries), None)


def is_long_break(journal: Journal, rules: Rules, now: datetime) -> bool:
    """Whether the open session was last played so long ago that the next one is due."""
    since = now - timedelta(hours=rules.story.long_break_hours)
    # A roll is always play, and telling any other entry from prep would load the rules at launch.
    last_roll = next((entry for entry in journal.latest_first() if entry.roll), None)
    if last_roll and last_roll.at >= since:
        return False
    if last_roll and next(iter(journal.latest_first())).at < since:
        return True
    last = next((entry for entry in journal.latest_first() if not is_prep(entry)), None)
    return last is not None and last.at < since
