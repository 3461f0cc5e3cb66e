"""The cards that have been revealed: a phone's list, one card to read, and the TV's handout."""

import re
from functools import lru_cache
from html import unescape

from apocrypha_tui.application.choices.reference import holds
from apocrypha_tui.application.dialogs import Block, MarkdownText, Page, Paragraph
from apocrypha_tui.application.phrases import phrase
from apocrypha_tui.application.seat_controller import SeatController
from apocrypha_tui.engine.model import Json
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.text import one_line, shorten
from apocrypha_tui.frontends.web.view_json import filled, html_of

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
    shown = [filled(name=c.name, kind=c.kind, opening=_opening(c.known)) for c in cards[:length]]
    return {"cards": shown, "more_cards": len(cards) > length}


def card_page(seat: SeatController, name: str, kind: str) -> Page:
    """It follows the card's file, and closes if the card is hidden again."""

    def content(_: str) -> list[Block]:
        cards = [card for card in seat.cards() if (card.name, card.kind) == (name, kind)]
        if not cards:
            raise Refusal("That card is no longer revealed.")
        known: list[Block] = [MarkdownText(card.known) for card in cards if card.known]
        return known or [Paragraph(phrase("Nothing more is known yet.", "dim"))]

    return Page(name, content)


def handout_parts(seat: SeatController) -> Json:
    card = seat.big_screen().handout
    return {"handout": card and filled(name=card.name, kind=card.kind, html=html_of(card.known))}
