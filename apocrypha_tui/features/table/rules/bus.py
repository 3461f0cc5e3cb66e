"""The bus of every game: the core's, with requests, programs and the notebook's files."""

import dataclasses
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Generic, cast

from apocrypha_tui.core.bus import BaseBus
from apocrypha_tui.core.command import Command
from apocrypha_tui.core.context import BaseContext, NeedsConsent, Seat, Seen
from apocrypha_tui.core.decider import always_one, permitted
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.grammar.words import TypedLine
from apocrypha_tui.core.kinds import RequestEntry, Trait, kind_for
from apocrypha_tui.features.notebook.rules.files_in_step import files_in_step
from apocrypha_tui.features.pictures.rules.interface import Converts
from apocrypha_tui.features.table.rules.context import RuleContext, Services
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.table.state import C_co, F_co, R_co, T_co

if TYPE_CHECKING:
    from apocrypha_tui.features.requests.rules.assistant_rights import Program


class Bus(
    BaseBus[T_co, R_co, RuleContext[T_co, R_co, C_co, F_co]], Generic[T_co, R_co, C_co, F_co]
):
    game: Game[T_co, R_co, C_co, F_co]
    services: Services

    def send_for(self, program: "Program", sent: TypedLine | Command) -> Entry:
        """Carry a command out with the powers that this program has."""
        from apocrypha_tui.features.requests.rules.assistant_rights import require_open

        services, seat = self.services, program.seat
        line = sent if isinstance(sent, TypedLine) else TypedLine(())
        if named := self.game.rulebook.get(line.words):
            require_open(program, named)
        self.services = program.services(services)
        try:
            with self._naming_the_game(line):
                command = self.parse(sent, seat) if isinstance(sent, TypedLine) else sent
                kind, context = self._decide_for(program, command)
        finally:
            self.services = services
        return self._keep(kind, context, program.signed)

    @contextmanager
    def converting(self, when: Converts) -> Iterator[None]:
        """Sets how the commands that are decided inside wait for a picture's copy."""
        services = self.services
        access = services.picture_access._replace(converts=when)
        self.services = dataclasses.replace(services, picture_access=access)
        try:
            yield
        finally:
            self.services = services

    def rehearse(
        self, command: Command, seat: Seat | None = None
    ) -> RuleContext[T_co, R_co, C_co, F_co]:
        with self.converting("never"):
            return super().rehearse(command, seat)

    def _decide_for(
        self, program: "Program", command: Command
    ) -> tuple[str, RuleContext[T_co, R_co, C_co, F_co]]:
        from apocrypha_tui.features.requests.rules.assistant_rights import (
            minds_seats,
            player_to_ask,
            require_right,
        )
        from apocrypha_tui.features.requests.rules.requests import ask_player

        right = self.rule_for(command).assistant
        require_right(program, self.game.rulebook, command, self.context(always_one))
        if minds_seats(program, right):
            trial = self.rehearse(command)
            if who := player_to_ask(program, right, trial):
                context = self.context(always_one)
                ask_player(context, who, trial, self.saved(command))
                return kind_for(RequestEntry), context
        return self._decide(command, self.services.die, program.seat, program.seen)

    def _decide(
        self, command: Command, die: Callable[[int], int], seat: Seat | None, seen: Seen
    ) -> tuple[str, RuleContext[T_co, R_co, C_co, F_co]]:
        """What a player may only ask for becomes a request."""
        from apocrypha_tui.features.requests.rules.requests import file_application, file_request

        if seat and Trait.MAKES_CHARACTER in permitted(self.rule_for(command), seat).traits:
            context, trial = self.context(die, seat, seen), self.rehearse(command)
            file_application(context, trial.sheet(trial.who[0]).name, self.saved(command))
            return kind_for(RequestEntry), context
        try:
            return super()._decide(command, die, seat, seen)
        except NeedsConsent as asks:
            context = self.context(die, seat, seen)
            file_request(context, asks, self.saved(asks.command or command))
            return kind_for(RequestEntry), context

    @contextmanager
    def _saving(self, kind: str, context: BaseContext) -> Iterator[None]:
        from apocrypha_tui.features.requests.rules.requests import lapse_requests

        own = cast("RuleContext", context)
        lapse_requests(self, kind, own)
        with files_in_step(self.services.notebook, self.table, own.table, own):
            yield
