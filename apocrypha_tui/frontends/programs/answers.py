"""Carrying a program's request out. The app does it, or else the program itself, by this code."""

import dataclasses
import random
from collections.abc import Collection
from functools import partial

from apocrypha_tui.engine.describe import state_json
from apocrypha_tui.engine.ids import CharacterId
from apocrypha_tui.engine.journal import Journal
from apocrypha_tui.engine.programs import Program
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.services import Services
from apocrypha_tui.engine.words import split_line
from apocrypha_tui.frontends.programs.messages import (
    DiceState,
    GetNews,
    News,
    Position,
    Send,
    Sent,
)
from apocrypha_tui.storage.bestiary import BestiaryFile
from apocrypha_tui.storage.campaign import Campaign

_LINES_AT_ONCE = 100


def seeded_dice(seed: int | None) -> DiceState | None:
    return None if seed is None else random.Random(seed).getstate()[1]


def _dice_at(state: DiceState) -> random.Random:
    dice = random.Random()
    try:
        dice.setstate((dice.VERSION, state, None))
    except (ValueError, OverflowError):
        raise Refusal("Those seeded dice cannot be read: give the seed again.") from None
    return dice


def send(campaign: Campaign, request: Send, seated: Collection[CharacterId] = ()) -> Sent:
    sender, bus, folder = request.sender, campaign.bus, campaign.folder
    dice = None if request.dice is None else _dice_at(request.dice)

    def own_services(services: Services) -> Services:
        if dice:
            services = dataclasses.replace(services, die=partial(dice.randint, 1))
        if sender.standing != "script":
            # The GM's own bestiary is a file outside the campaign.
            shipped = BestiaryFile(None, folder.games[folder.system])
            services = dataclasses.replace(services, bestiary=shipped)
        return services

    line = split_line(request.line)
    campaign.follow_files()
    program = Program(sender.standing, sender.name, sender.ticket, seated, own_services)
    entry = bus.send_for(program, line)
    return Sent(
        text=entry.line_for_sender,
        at=(bus.table.session, entry.n),
        command=entry.command,
        state=state_json(bus.game, bus.table, bus.rules) if request.with_state else None,
        dice=dice.getstate()[1] if dice else None,
    )


def end_of(journal: Journal) -> Position:
    return journal.opening.session, len(journal.entries)


def news(journal: Journal, request: GetNews) -> News:
    """The next lines of this one session."""
    session, last = end_of(journal)
    after = request.after or (session, last)
    start = max(0, after[1]) if after[0] == session else 0 if after[0] < session else last
    stop = min(last, start + _LINES_AT_ONCE)
    lines = []
    for entry in journal.entries[start:stop]:
        own = request.own and entry.ticket.startswith(request.own)
        lines.append(((session, entry.n), entry.line_for_sender if own else entry.line))
    return News(lines=tuple(lines), end=(session, stop), more=stop < last)
