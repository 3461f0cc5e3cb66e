"""Searching the log of every session, newest first."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from apocrypha_tui.core.grammar.names import find
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import one_line, shorten
from apocrypha_tui.features.history.views.summaries import EntrySummary, Query, summaries_of
from apocrypha_tui.files import stamp
from apocrypha_tui.frontends.programs.channel.messages import Position
from apocrypha_tui.frontends.programs.mcp.replies import LINE_LIMIT, bounded
from apocrypha_tui.frontends.programs.mcp.table import AssistantTable

_HITS = 14


class LogSearch:
    def __init__(self, table: AssistantTable) -> None:
        self._table = table
        self._sessions: dict[int, tuple[object, list[EntrySummary]]] = {}

    def search(self, text: str, character: str, before: str) -> str:
        today = self._table.bus.table
        who = find(character, "character", today.characters).id if character else None
        hits = [*islice(self._hits(Query(text, who, undone=False), _position(before)), _HITS + 1)]
        if not hits:
            return "No entry matches: try fewer words."
        lines = [shorten(_line(hit), LINE_LIMIT) for hit in hits[:_HITS]]
        if hits[_HITS:]:
            last = hits[_HITS - 1]
            lines.append(f'For earlier ones, search again with before "{last.session}.{last.n}".')
        return bounded(lines, "More is left out.")

    def _hits(self, query: Query, before: Position | None) -> Iterator[EntrySummary]:
        for session in reversed(self._table.folder.sessions()):
            if before is None or session <= before[0]:
                # One damaged session must not hide the others.
                with suppress(Refusal):
                    hits = reversed(query.hits(self._summaries(session)))
                    yield from (h for h in hits if before is None or (h.session, h.n) < before)

    def _summaries(self, session: int) -> list[EntrySummary]:
        folder = self._table.folder
        seen = stamp(folder.session_path(session)), self._table.bus.table.rewordings
        if session not in self._sessions or self._sessions[session][0] != seen:
            self._sessions[session] = seen, summaries_of(folder.journal(session))
        return self._sessions[session][1]


def _position(typed: str) -> Position | None:
    if not typed:
        return None
    session, _, n = typed.strip().partition(".")
    if not (session.isdecimal() and n.isdecimal() and len(typed) < 20):
        raise Refusal('Give "before" as the log does, a session and an entry: "3.12".')
    return int(session), int(n)


def _line(hit: EntrySummary) -> str:
    secret = "[secret] " if "secret" in hit.kinds else ""
    text = f" — {one_line(hit.text)}" if hit.text else ""
    receipt = shorten(" · ".join(hit.receipt.splitlines()), LINE_LIMIT // 2 if text else LINE_LIMIT)
    return f"{hit.session}.{hit.n} {secret}{receipt}{text}"
