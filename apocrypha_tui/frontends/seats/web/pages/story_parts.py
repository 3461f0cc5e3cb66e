"""The conversation, and the pictures that go with it, with cards and with characters."""

from collections.abc import Iterator, Mapping
from itertools import islice

from apocrypha_tui.application.seats.controller import SeatController
from apocrypha_tui.core import entry as entries
from apocrypha_tui.core.model import CharacterId
from apocrypha_tui.core.text import one_line
from apocrypha_tui.features.moves.rules.commands import MakeMove
from apocrypha_tui.features.notebook.rules.players_copies import RevealedCard
from apocrypha_tui.features.pictures import state as published
from apocrypha_tui.features.story.rules.scenes import StartScene
from apocrypha_tui.frontends.seats.web.messages.room import Entry, Picture, Spoken

_ENTRIES_SEARCHED, _MOST_LINES, _MOST_LETTERS = 300, 30, 12_000


def picture_of(picture: published.Picture, caption: str = "") -> Picture:
    return Picture(picture.id, picture.width, picture.height, caption)


def card_pictures(card: RevealedCard) -> tuple[Picture, ...]:
    return tuple(picture_of(picture, card.name) for picture in card.pictures)


def portraits_of(seat: SeatController) -> dict[CharacterId, Picture]:
    portraits = seat.service.view.pictures().portraits
    return {
        who.id: picture_of(portraits[who.id], who.name)
        for who in seat.state.characters
        if who.id in portraits
    }


def conversation(
    seat: SeatController, portraits: Mapping[CharacterId, Picture]
) -> dict[int, Spoken | Entry]:
    """The latest words, with the rolls and scenes since the first of them, by their log places."""
    latest = [*islice(_latest_lines(seat), _MOST_LINES)]
    while latest and not (latest[-1][1].speaker or _move_text(seat, latest[-1][1])):
        latest.pop()
    receipts, by_name = seat.receipts(), {each.caption: each for each in portraits.values()}

    def line(place: int, entry: entries.Entry) -> Spoken | Entry:
        if text := _move_text(seat, entry):
            return Spoken(text, entry.lines[0], "", True, portraits.get(entry.who[0]))
        if (speaker := entry.speaker) is None:
            receipt = receipts[place]
            return Entry(receipt.at, receipt.headline, text="" if entry.roll else receipt.text)
        is_character = speaker.voice in ("player", "for_player")
        portrait = by_name.get(speaker.name) if is_character else _on_card(seat, speaker.name)
        return Spoken(entry.text, speaker.name, speaker.remark, is_character, portrait)

    return {place: line(place, entry) for place, entry in reversed(latest)}


def _move_text(seat: SeatController, entry: entries.Entry) -> str:
    """That of a move which is not rolled, and so has no result to show it in."""
    if entry.roll or not (entry.is_a(MakeMove) and entry.who):
        return ""
    texts = {one_line(move.text) for move in seat.state.rules.moves.values() if not move.on}
    return next((line for line in entry.lines[1:2] if one_line(line) in texts), "")


def _on_card(seat: SeatController, name: str) -> Picture | None:
    """The first picture of the revealed card of that name. With two, either may be meant."""
    named = [card for card in seat.cards() if card.name == name]
    return card_pictures(named[0])[0] if len(named) == 1 and named[0].pictures else None


def _latest_lines(seat: SeatController) -> Iterator[tuple[int, entries.Entry]]:
    """Newest first."""
    last, letters = len(seat.receipts()) - 1, 0
    for back, entry in enumerate(islice(seat.state.latest_entries(), _ENTRIES_SEARCHED)):
        told = entry.speaker or entry.roll or entry.is_a(StartScene)
        if letters < _MOST_LETTERS and ((text := _move_text(seat, entry)) or told):
            letters += len(text or entry.text)
            yield last - back, entry
