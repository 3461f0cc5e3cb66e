"""Indexing a session on disk for a search, a little at a time."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from apocrypha_tui.core.entry import Revision
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import one_line
from apocrypha_tui.features.history.state import Rewording
from apocrypha_tui.features.history.views.summaries import (
    EntrySummary,
    Fates,
    Index,
    each_summary,
    in_order,
    summarize,
)
from apocrypha_tui.files import Toml, read_bytes
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.sessions.file_format import (
    SESSION_LIMIT,
    Steps,
    parsed_pieces,
    require_format,
    split_cut,
)
from apocrypha_tui.storage.upgrade.formats import upgrade

_SUMMARIES_A_STEP = 200


def index_steps(folder: Folder, session: int, rewordings: Sequence[Rewording]) -> Steps[Index]:
    """Index a session straight from its TOML. `rewordings` are those of the latest table."""
    with suppress(Refusal, LookupError, TypeError, ValueError, AttributeError):
        if not any(rewording.concerns(session) for rewording in rewordings):
            return (yield from _skim(folder, session))
    # Reading it in full either names the damaged line or copes with what skimming could not.
    journal = yield from folder.journal_steps(session, rewordings)
    summaries = []
    for summary in each_summary(journal):
        summaries.append(summary)
        if summary.n % _SUMMARIES_A_STEP == 0:
            yield
    return Index(summaries, {who.id: who.name for who in journal.opening.characters})


def _skim(folder: Folder, session: int) -> Steps[Index]:
    path = folder.session_path(session)
    opening: Toml = {}
    version = 0
    summaries: list[EntrySummary] = []
    undone: set[int] = set()
    revisions: dict[int, Toml] = {}
    for stored in parsed_pieces(split_cut(read_bytes(path, SESSION_LIMIT))[0], path):
        if not version:
            version = require_format(stored, path)
            opening = stored["opening"]
        entries = stored.get("entry", ())
        # A summary holds none of the facts that need the table.
        upgrade(version, folder.game, None, entries)
        for entry in entries:
            if "revision" in entry:
                revisions[entry["n"]] = entry["revision"]
            summaries.append(summarize(session, entry))
            undone.add(entry.get("undoes"))
            undone.discard(entry.get("redoes"))
        yield
    standing = (revision for n, revision in revisions.items() if n not in undone)
    fates = Fates(undone, *_apply_corrections(session, summaries, standing))
    names = {who["id"]: one_line(who["name"]) for who in opening.get("characters", ())}
    scene = opening.get("story", {}).get("scene_question", "")
    return Index([*in_order(summaries, fates, scene)], names)


def _apply_corrections(
    session: int, summaries: list[EntrySummary], revisions: Iterable[Toml]
) -> tuple[set[int], set[int]]:
    """Put each entry's last version in its place. Returns those retracted, and those corrected."""
    retracted: set[int] = set()
    corrected: set[int] = set()
    versions: dict[int, Toml] = {}
    for stored in revisions:
        versions |= {version["n"]: version for version in stored.get("versions", ())}
        revision = Revision.model_validate({**stored, "versions": ()})
        retracted.update(revision.retracts)
        if revision.corrects:
            corrected.add(revision.of)
    for n, version in versions.items():
        summaries[n - 1] = summarize(session, version)
    return retracted, corrected
