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
from apocrypha_tui.frontends.programs.mcp.replies import LINE_LIMIT, bounded, paged
from apocrypha_tui.frontends.programs.mcp.table import AssistantTable

_HITS = 14


class LogSearch:
    def __init__(self, table: AssistantTable) -> None:
        self._table = table
        self._sessions: dict[int, tuple[object, list[EntrySummary]]] = {}

    def search(self, text: str, character: str, before: str) -> str:
        today = self._table.bus.table
        who = find(character, "character", today.characters).id if character else None
        start = _position(before, "before") if before else None
        hits = [*islice(self._hits(Query(text, who, undone=False), start), _HITS + 1)]
        if not hits:
            return "No entry matches: try fewer words."
        lines = [*map(_line, hits[:_HITS])]
        if any(line.endswith("…") or "… — " in line for line in lines):
            lines.append('To read one in full, give its number as "entry".')
        if hits[_HITS:]:
            last = hits[_HITS - 1]
            lines.append(f'For earlier ones, search again with before "{last.session}.{last.n}".')
        return bounded(lines, "More is left out.")

    def entry(self, typed: str, page: int) -> str:
        """One entry, with all of its changes and its whole text."""
        today = self._table.bus.table.session
        session, n = _position(typed if "." in typed else f"{today}.{typed.strip()}", "entry")
        hit = next((each for each in self._summaries(session) if each.n == n), None)
        if hit is None:
            raise Refusal(f"Session {session} has no entry {n}.")
        fate = "[retracted] " if hit.retracted else "[undone] " if hit.undone else ""
        return paged(f"{_address(hit)}{fate}{hit.receipt}\n\n{hit.text}".strip().split("\n"), page)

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


def _position(typed: str, argument: str) -> Position:
    session, _, n = typed.strip().partition(".")
    if not (session.isdecimal() and n.isdecimal() and len(typed) < 20):
        raise Refusal(f'Give "{argument}" as the log does, a session and an entry: "3.12".')
    return int(session), int(n)


def _address(hit: EntrySummary) -> str:
    return f"{hit.session}.{hit.n} {'[secret] ' if 'secret' in hit.kinds else ''}"


def _line(hit: EntrySummary) -> str:
    text = f" — {one_line(hit.text)}" if hit.text else ""
    receipt = shorten(" · ".join(hit.receipt.splitlines()), LINE_LIMIT // 2 if text else LINE_LIMIT)
    return shorten(f"{_address(hit)}{receipt}{text}", LINE_LIMIT)
