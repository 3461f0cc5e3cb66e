"""The parts that are lists to read and to search: the log, and the revealed cards."""

import re
from functools import lru_cache
from html import unescape

from apocrypha_tui.application.menus.reference import holds
from apocrypha_tui.application.seats.controller import SeatController
from apocrypha_tui.application.seats.reading import cards_holding
from apocrypha_tui.core.text import one_line, shorten
from apocrypha_tui.features.notebook.rules.players_copies import RevealedCard
from apocrypha_tui.frontends.seats.web.messages.room import Entry, Handout
from apocrypha_tui.frontends.seats.web.messages.to_page import (
    CardParts,
    CardRow,
    GalleryParts,
    LogParts,
)
from apocrypha_tui.frontends.seats.web.pages.story_parts import (
    card_pictures,
    picture_of,
)
from apocrypha_tui.markdown.safe_html import markdown_html
from apocrypha_tui.ui.phrases import Span
from apocrypha_tui.ui.views import Receipt

_OPENING_LENGTH = 110
_CARDS_FOUND = 5
_TAG = re.compile("<[^>]*>")


def log_parts(seat: SeatController, words: str, length: int, session: int = 0) -> LogParts:
    """The end of the log or, newest first, an earlier session or whatever holds the words."""
    words, now = one_line(words).strip(), seat.table.session
    session = session if session < now else 0
    if words or session:
        hits = seat.search_log(words, length + 1, session)
        cards = cards_holding(seat, words)[:_CARDS_FOUND] if words and not session else []
        return {
            "log": {},
            "found": [_entry(hit.receipt, hit.session) for hit in hits[:length]],
            "found_cards": [*map(_card_row, cards)],
            "more_log": len(hits) > length,
            "searching": len(hits) <= length and seat.service.history.busy,
            "sessions": now,
        }
    receipts = seat.receipts()
    places = range(max(len(receipts) - length, 0), len(receipts))
    return {
        "log": {place: _entry(receipts[place]) for place in places},
        "found": None,
        "found_cards": (),
        "more_log": places.start > 0,
        "searching": False,
        "sessions": now,
    }


def _entry(receipt: Receipt, session: int = 0) -> Entry:
    remark = receipt.speech.remark if receipt.speech else ""
    return Entry(
        at=receipt.at,
        headline=receipt.headline,
        details=(*([Span(remark, "dim")] if remark else []), *receipt.details),
        text=receipt.text,
        corrected=receipt.corrected,
        private=receipt.secret,
        session=session,
    )


def card_parts(seat: SeatController, words: str, length: int) -> CardParts:
    cards = cards_holding(seat, words) if words else seat.cards()
    return {"cards": [*map(_card_row, cards[:length])], "more_cards": len(cards) > length}


def _card_row(card: RevealedCard) -> CardRow:
    return CardRow(
        card.name, card.kind, card.closed, _opening(card.known), *card_pictures(card)[:1]
    )


def gallery_parts(seat: SeatController, words: str, length: int) -> GalleryParts:
    gallery = seat.service.view.pictures().gallery
    seen = [each for each in reversed(gallery) if holds(words, each.caption)]
    shown = [picture_of(*each) for each in seen[:length]]
    return {"gallery": shown, "more_pictures": len(seen) > length}


def handout_of(card: RevealedCard) -> Handout:
    return Handout(card.name, card.kind, card.closed, html_of(card.known), card_pictures(card))


@lru_cache(maxsize=256)
def html_of(markdown: str) -> str:
    """A page's own headings are above the third level."""
    return markdown_html(markdown, top_heading=3)


@lru_cache(maxsize=256)
def _opening(known: str) -> str:
    """Its first words. Every `<` in rendered Markdown begins a tag, since text is escaped."""
    words = unescape(_TAG.sub("", html_of(known[: 8 * _OPENING_LENGTH])))
    return shorten(one_line(words).strip(), _OPENING_LENGTH)
