"""What each side of a fork holds and what the GM can do about it, in the game's words."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.replay.playing_again import Impossible
from apocrypha_tui.core.text import counted, one_line, shorten
from apocrypha_tui.features.history.rules.net_changes import say_net_changes
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.features.tracks.rules.receipt import TrackReceipt
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.sync.forks import (
    Fork,
    Keep,
    MissingFile,
    OtherEnding,
    OtherPlay,
    Repeated,
    UnreadableCopy,
)
from apocrypha_tui.storage.sync.settings_copies import OtherSettings
from apocrypha_tui.storage.sync.settling import (
    Settlement,
    later_sessions,
    lies_beyond_a_gap,
    own_play,
    plan,
)


class Section(NamedTuple):
    title: str
    lines: list[str]


class Option(NamedTuple):
    keep: Keep
    label: str
    outcome: str = ""
    why_not: str = ""


def headline(fork: Fork) -> str:
    if isinstance(fork, UnreadableCopy):
        return one_line(f"{fork.copy.label} is a copy of a session, and cannot be read")
    if isinstance(fork, OtherSettings):
        return one_line(f"There are two versions of {fork.path.name}: see {fork.theirs.label}")
    if isinstance(fork, MissingFile):
        where = fork.followed.copy.label
        state = "damaged" if fork.damaged else "missing"
        return one_line(f"The file of session {fork.session} is {state}, and {where} holds it")
    if isinstance(fork, Repeated):
        actions = counted(len(fork.entries), "action")
        return f"Session {fork.session} repeats {actions} of session {fork.earlier}"
    gap = f"Session {fork.session + 1} does not start where session {fork.session} ended"
    if isinstance(fork, OtherEnding):
        return gap
    actions, theirs = counted(len(fork.entries), "action"), fork.theirs.copy
    if fork.ours and fork.ours.copy.label == theirs.label:
        return f"{gap}: the table lacks {actions}"
    if theirs.is_spare:
        last = fork.side[-1].version.journal.opening.session
        which = f"session {last}" if last == fork.session else f"sessions {fork.session} to {last}"
        return f"The saves have lost {actions} of {which}, kept in {theirs.label}"
    return one_line(
        f"{theirs.label} holds {actions} of session {fork.session} that the table lacks"
    )


def sections(folder: Folder, fork: Fork) -> list[Section]:
    if isinstance(fork, UnreadableCopy):
        return [Section("The cause", [fork.cause])]
    if isinstance(fork, OtherSettings):
        pairs = [*_innermost(fork.differences)]
        return [
            Section(title, [shorten(one_line(f"{key} = {pair[side]}"), 200) for key, pair in pairs])
            for side, title in enumerate(("In force at the table", "The other side"))
        ]
    if isinstance(fork, MissingFile):
        return [Section(f"Session {fork.session}", _receipts(fork.followed.journal.entries))]
    if isinstance(fork, Repeated):
        return [*_repeated(folder, fork)]
    if isinstance(fork, OtherEnding):
        return [*_ending(folder, fork)]
    return [*_play(folder, fork)]


def _ending(folder: Folder, fork: OtherEnding) -> Iterator[Section]:
    name, ended = fork.found.copy.label, fork.found.journal
    if fork.followed:
        where = f"The ending that it follows is in {fork.followed.copy.label}."
    else:
        where = "The ending that it follows is in no file here. If a sync is under way, wait."
    yield Section(f"{name} has {counted(len(ended.entries), 'action')}", [one_line(where)])
    if changes := _differences(folder, ended.table, fork.following.journal.opening):
        yield Section(f"From its end to the start of session {fork.session + 1}", changes)
    yield from _played_since(folder, fork.session)


def _repeated(folder: Folder, fork: Repeated) -> Iterator[Section]:
    yield Section(f"In session {fork.earlier} too", _receipts(fork.entries))
    yield from _played_since(folder, fork.session - 1)


def _played_since(folder: Folder, session: int) -> Iterator[Section]:
    for version in later_sessions(folder, session):
        title = f"Played since, in session {version.journal.opening.session}"
        yield Section(title, _receipts(version.journal.entries))


def _play(folder: Folder, fork: OtherPlay) -> Iterator[Section]:
    if fork.after_a_gap:
        yield Section(_gap(folder, fork), ["Look in a backup, or on the other computer."])
    where = "Lost from the saves" if fork.theirs.copy.is_spare else "Only on the other side"
    for version, entries in fork.side:
        if entries:
            yield Section(
                f"{where}, in session {version.journal.table.session}", _receipts(entries)
            )
    table = None
    for version, entries in own_play(folder, fork):
        table = version.journal.table
        if entries:
            yield Section(f"Only at the table, in session {table.session}", _receipts(entries))
    other = fork.side[-1].version.journal.table
    if changes := _differences(folder, table or folder.journal().table, other):
        yield Section("From the table to the other side", changes)


def _innermost(
    differences: Mapping[str, tuple[object, object]],
) -> Iterator[tuple[str, tuple[object, object]]]:
    """Of a definition that both sides have, only the values that differ."""
    for key, (ours, theirs) in differences.items():
        if isinstance(ours, dict) and isinstance(theirs, dict):
            inner = {f"{key}.{k}": (ours.get(k), theirs.get(k)) for k in ours | theirs}
            yield from _innermost(inner)
        elif ours != theirs:
            yield key, (_in_brief(ours), _in_brief(theirs))


def _in_brief(value: object) -> object:
    return "(given)" if isinstance(value, dict) else "(not given)" if value is None else value


def _gap(folder: Folder, fork: OtherPlay) -> str:
    first, last = folder.latest() + 1, fork.session - 1
    if first < last:
        return f"Sessions {first} to {last} are in no file here"
    if first == last:
        return f"Session {last} is in no file here"
    return f"Some of the play before session {fork.session} is in no file here"


def _receipts(entries: Sequence[Entry]) -> list[str]:
    return [f"{entry.n}. {entry.at:%d %b %H:%M} {shorten(entry.line, 200)}" for entry in entries]


def _differences(folder: Folder, before: Table, after: Table) -> list[str]:
    receipt = TrackReceipt()
    say_net_changes(receipt, folder.game, folder.rules(after), before, after)
    return receipt.lines


def options(folder: Folder, fork: Fork) -> list[Option]:
    """Each is rehearsed. Keeping both comes first, where there is play on both sides."""
    labels: dict[Keep, str] = {"table": "Keep the table as it is"}
    if isinstance(fork, OtherPlay):
        labels = {"both": "Keep both", **labels, "other": "Take the other side"}
        if fork.theirs.copy.is_spare and not any(p.entries for p in own_play(folder, fork)):
            labels = {"both": "Take the lost play back", "table": "Go on without it"}
    elif isinstance(fork, Repeated):
        labels = {"both": "Count each once", "other": "Go back to before the repeat"}
    elif isinstance(fork, OtherEnding):
        labels["other"] = f"Go back to the end of session {fork.session}"
    elif isinstance(fork, MissingFile):
        labels = {"both": "Put it back", "table": "Go on without it"}
    elif isinstance(fork, OtherSettings):
        labels["other"] = "Take the other side"
    found = []
    for keep, label in labels.items():
        try:
            found.append(Option(keep, label, outcome(folder, fork, plan(folder, fork, keep))))
        except Refusal as refusal:
            found.append(Option(keep, label, why_not=reason(refusal)))
    return found


def reason(refusal: Refusal) -> str:
    if isinstance(refusal, Impossible):
        return f"{refusal.what} cannot be played on top of the other side. {refusal.cause}"
    return str(refusal)


def outcome(folder: Folder, fork: Fork, settlement: Settlement) -> str:
    if isinstance(fork, OtherSettings | UnreadableCopy):
        return "The version that is not in force is kept."
    if isinstance(fork, MissingFile) and settlement.files:
        return "The log has that session again."
    if isinstance(fork, Repeated) and settlement.on_top:
        return "The later play is played again, without the repeats."
    if settlement.table is None:
        return "Nothing changes at the table. The other side is kept."
    what = {
        "table": "The table's play is carried over, on top of the other side's.",
        "other": "The other side's play is carried over, on top of the table's.",
        "": "What only the table has is set aside, and kept.",
    }[settlement.on_top]
    if not isinstance(fork, OtherPlay):
        return what
    ours = [*own_play(folder, fork)]
    if not any(play.entries for play in ours):
        what = "That play counts again."
    if lies_beyond_a_gap(folder, fork):
        what += f" {_gap(folder, fork)}, so the log has a gap. The table counts that play."
    elif fork.after_a_gap and settlement.on_top:
        what += f" {_gap(folder, fork)}, so the table may lack what that play did."
    tables = [play.version.journal.table for play in ours]
    changes = _differences(folder, (tables or [folder.journal().table])[-1], settlement.table)
    return shorten(f"{what} {' · '.join(changes)}".strip(), 400)
