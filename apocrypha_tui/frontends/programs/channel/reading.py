"""Reading the table and following its log, from wherever the campaign is just now."""

from collections.abc import Iterator
from contextlib import suppress

from apocrypha_tui.core.model import CharacterId, Json
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.table.rules.json_and_text import state_json
from apocrypha_tui.features.table.state import Journal
from apocrypha_tui.frontends.programs.channel import answers
from apocrypha_tui.frontends.programs.channel.client import AppGone, Connection, connect
from apocrypha_tui.frontends.programs.channel.link import Link
from apocrypha_tui.frontends.programs.channel.messages import (
    GetNews,
    GetSeated,
    GetState,
    News,
    Position,
    Request,
    Seated,
    Wait,
)
from apocrypha_tui.storage.players.seat_marks import marked_seats

_SECONDS_TO_ANSWER = 1.0
"""After that, the saves are read in place of asking the app."""
_SECONDS_BETWEEN_LOOKS = 0.25


class TableReader:
    """None of this waits for a command that the link has under way."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._waiting: Connection | None = None

    def state(self) -> Json:
        if held := self._link.held:
            table = held.bus.table
            return state_json(held.game, table, held.bus.rules_at(table))
        return self._ask(GetState()) or self._link.saves.state()

    def seated(self) -> set[CharacterId]:
        """The characters whose players have a seat of their own."""
        hosted = Seated.model_validate(self._ask(GetSeated()) or {}).characters
        return {*hosted, *marked_seats(self._link.folder.path)}

    def is_hosted(self) -> bool:
        return Seated.model_validate(self._ask(GetSeated()) or {}).is_hosted

    def end(self) -> Position:
        return self._news(None).end

    def news_after(self, position: Position) -> Iterator[News]:
        """All that has been logged since, in order. The last one ends where the log does."""
        while True:
            news = self._news(position)
            for session in range(position[0], news.end[0]):
                with suppress(Refusal):
                    yield from self._rest_of(self._link.folder.session(session).journal, position)
            yield news
            if not news.more:
                return
            position = news.end

    def wait(self, position: Position) -> None:
        """Returns when the log may have gone on from there, or after `interrupt`."""
        if self._ask(Wait(after=position)) is None:
            self._link.closed.wait(_SECONDS_BETWEEN_LOOKS)

    def interrupt(self) -> None:
        if waiting := self._waiting:
            waiting.interrupt()

    def _rest_of(self, journal: Journal, position: Position) -> Iterator[News]:
        while True:
            yield (news := answers.news(journal, GetNews(after=position, own=self._link.id)))
            if not news.more:
                return
            position = news.end

    def _news(self, after: Position | None) -> News:
        request, held = GetNews(after=after, own=self._link.id), self._link.held
        if result := self._ask(request):
            return News.model_validate(result)
        return answers.news(held.bus.journal if held else self._link.saves.journal(), request)

    def _ask(self, request: Request) -> Json | None:
        """None if no app answers."""
        if self._link.held:
            return None
        with suppress(Refusal, AppGone):
            if connection := connect(self._link.folder, _SECONDS_TO_ANSWER):
                with connection:
                    if isinstance(request, Wait):
                        self._waiting = connection
                    if not self._link.closed.is_set():
                        return connection.ask(request)
        return None
