"""Reading a whole session a little at a time, so that the caller can attend to keys."""

from collections.abc import Generator, Sequence

from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.history.rules.rewording import reworded_journal
from apocrypha_tui.features.history.state import Rewording
from apocrypha_tui.features.table.state import Journal
from apocrypha_tui.files import Toml, decode, parse_toml, read_bytes
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.sessions.file_format import (
    SESSION_LIMIT,
    parse_entry,
    parse_opening,
    pieces,
    require_format,
    split_cut,
)
from apocrypha_tui.storage.upgrade.formats import upgrade

_ENTRIES_A_STEP = 100


def journal_steps(
    folder: Folder, session: int, rewordings: Sequence[Rewording] | None = None
) -> Generator[None, None, Journal]:
    """Gives what `Folder.journal` gives, and refuses what that refuses.

    Whoever has the latest table gives its `rewordings`, which saves reading that session too.
    """
    try:
        journal = yield from _read(folder, session)
        rewordings = folder.rewordings() if rewordings is None else rewordings
        if any(rewording.concerns(session) for rewording in rewordings):
            yield
        return reworded_journal(journal, rewordings)
    except (Refusal, LookupError, TypeError, ValueError, AttributeError):
        # Reading it at once names the damaged line.
        return folder.journal(session)


def _read(folder: Folder, session: int) -> Generator[None, None, Journal]:
    path, game = folder.session_path(session), folder.game
    parts: list[Toml] = []
    for piece in pieces(split_cut(read_bytes(path, SESSION_LIMIT))[0]):
        parts.append(parse_toml(decode(piece, path), path))
        yield
    listed = [fields for part in parts for fields in part.pop("entry", ())]
    head = parts[0]
    if head.keys() != {"format", "opening"} or any(parts[1:]):
        raise ValueError("it has a field that does not belong")
    upgrade(require_format(head, path), game, head["opening"], listed)
    entries: list[Entry] = []
    for start in range(0, len(listed), _ENTRIES_A_STEP):
        yield
        entries += (parse_entry(fields, game) for fields in listed[start : start + _ENTRIES_A_STEP])
    yield
    journal = Journal(parse_opening(head["opening"], game), entries)
    if {journal.opening.session, journal.table.session} != {session}:
        raise ValueError("it is another session")
    folder.rules(journal.table)
    return journal
