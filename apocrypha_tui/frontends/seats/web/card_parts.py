"""The cards that have been revealed: a phone's list, one card to read, and the TV's handout."""

import re
from functools import lru_cache
from html import unescape

from apocrypha_tui.application.menus.reference import holds
from apocrypha_tui.application.seats.controller import SeatController
from apocrypha_tui.core.model import Json
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import one_line, shorten
from apocrypha_tui.features.notebook.rules.players_copies import RevealedCard
from apocrypha_tui.frontends.seats.web.open_dialogs import OpenDialog
from apocrypha_tui.frontends.seats.web.view_json import filled, html_of

_OPENING_LENGTH = 110
_TAG = re.compile("<[^>]*>")


@lru_cache(maxsize=256)
def _opening(known: str) -> str:
    """Its first words. Every `<` in rendered Markdown begins a tag, since text is escaped."""
    words = unescape(_TAG.sub("", html_of(known[: 8 * _OPENING_LENGTH])))
    return shorten(one_line(words).strip(), _OPENING_LENGTH)


def card_parts(seat: SeatController, words: str, length: int) -> Json:
    cards = seat.cards()
    if words:
        cards = [card for card in cards if holds(words, card.name, card.kind, card.known)]
    shown = [
        filled(name=c.name, kind=c.kind, closed=c.closed, opening=_opening(c.known))
        for c in cards[:length]
    ]
    return {"cards": shown, "more_cards": len(cards) > length}


class OpenCard(OpenDialog):
    """It follows the card as it is published, and closes if the card is hidden again."""

    def __init__(self, seat: SeatController, name: str, kind: str) -> None:
        self._seat, self._name, self._kind = seat, name, kind

    def layout(self) -> Json:
        # Players cannot tell two cards of one name and kind apart, so they get both.
        wanted = self._name, self._kind
        cards = [card for card in self._seat.cards() if (card.name, card.kind) == wanted]
        if not cards:
            raise Refusal("That card is no longer revealed.")
        return {"kind": "card", "title": self._name, "cards": [*map(_handout_json, cards)]}


def _handout_json(card: RevealedCard) -> Json:
    return filled(name=card.name, kind=card.kind, closed=card.closed, html=html_of(card.known))


def handout_parts(seat: SeatController) -> Json:
    card = seat.service.cards.handout()
    return {"handout": card and _handout_json(card)}
