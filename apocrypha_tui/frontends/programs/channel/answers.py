"""Carrying a program's request out. The app does it, or else the program itself, by this code."""

import dataclasses
import random
from collections.abc import Collection
from functools import partial

from apocrypha_tui.core.grammar.words import split_line
from apocrypha_tui.core.model import CharacterId, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.requests.rules.assistant_rights import Program
from apocrypha_tui.features.table.rules.context import Services
from apocrypha_tui.features.table.rules.json_and_text import state_json
from apocrypha_tui.features.table.state import Journal
from apocrypha_tui.frontends.programs.channel.messages import (
    DiceState,
    EditCard,
    GetNews,
    News,
    Position,
    Send,
    Sender,
    Sent,
    Whisper,
)
from apocrypha_tui.storage.bestiary import BestiaryFile
from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.storage.players.seat_marks import marked_seats
from apocrypha_tui.storage.players.whispers import Whispers

FILE_TROUBLE = 'The campaign\'s files cannot be used just now: "apocrypha-tui check" says why.'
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


def _program(
    campaign: Campaign, sender: Sender, seated: Collection[CharacterId], dice: random.Random | None
) -> Program:
    folder = campaign.folder

    def own_services(services: Services) -> Services:
        if dice:
            services = dataclasses.replace(services, die=partial(dice.randint, 1))
        if sender.standing != "script":
            # The GM's own bestiary is a file outside the campaign.
            shipped = BestiaryFile(None, folder)
            services = dataclasses.replace(services, bestiary=shipped)
        is_script = sender.standing == "script"
        access = services.picture_access._replace(anywhere=is_script, folder=sender.folder)
        return dataclasses.replace(services, picture_access=access)

    if sender.standing == "assistant":
        seated = {*seated, *marked_seats(folder.path)}
    return Program(
        sender.standing, sender.name, sender.ticket, seated, own_services, sender.seat, sender.seen
    )


def _follow_files(campaign: Campaign, sender: Sender) -> None:
    """Trouble with the files may quote a save, so a player is not told what it is."""
    try:
        campaign.follow_files()
    except Refusal as trouble:
        if sender.seat is None:
            raise
        campaign.notices.append(f"A player's action failed. {trouble}")
        raise Refusal(FILE_TROUBLE) from None


def send(campaign: Campaign, request: Send | EditCard, seated: Collection[CharacterId]) -> Sent:
    """`seated` are the characters that have a player by SSH or by browser."""
    bus = campaign.bus
    _follow_files(campaign, request.sender)
    if isinstance(request, EditCard):
        from apocrypha_tui.frontends.programs.channel.card_edits import edit_card

        entry = edit_card(campaign, request, _program(campaign, request.sender, seated, None))
        return Sent.of(bus.table.session, entry)
    dice = None if request.dice is None else _dice_at(request.dice)
    line = request.line
    command = split_line(line) if isinstance(line, str) else bus.restore(line)
    entry = bus.send_for(_program(campaign, request.sender, seated, dice), command)
    return replace(
        Sent.of(bus.table.session, entry),
        state=state_json(bus.game, bus.table, bus.rules) if request.with_state else None,
        dice=dice.getstate()[1] if dice else None,
    )


def whisper(campaign: Campaign, whispers: Whispers, request: Whisper) -> None:
    if request.text:
        now = campaign.bus.services.now()
        whispers.send(request.who, request.text, from_gm=request.from_gm, at=now)
    else:
        whispers.mark_read(request.who, by_gm=request.from_gm)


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
