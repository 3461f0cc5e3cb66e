"""What a seat can read besides the table: the recap, the log, the cards and its whispers."""

from functools import partial
from itertools import groupby

from apocrypha_tui.application.menus.reference import NOTHING_MATCHES, holds
from apocrypha_tui.application.menus.whispers import conversation_blocks
from apocrypha_tui.application.seats.controller import SeatController
from apocrypha_tui.application.seats.news import WHISPERED
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import one_line, shorten
from apocrypha_tui.features.notebook.rules.players_copies import RevealedCard
from apocrypha_tui.features.story.menus.recap import prose
from apocrypha_tui.markdown import blocks
from apocrypha_tui.ui.dialogs import (
    Block,
    Choice,
    Copy,
    Heading,
    MarkdownText,
    Menu,
    Page,
    Paragraph,
    Question,
    Step,
)
from apocrypha_tui.ui.phrases import joined, phrase
from apocrypha_tui.ui.pictures import PictureView
from apocrypha_tui.ui.views import Receipt

_HITS_SHOWN, _CARDS_SHOWN = 60, 10
_LONGEST_SESSION = 2_000
_READING = Paragraph(phrase("Reading the earlier sessions…", "dim"))
_LONGEST_QUOTE = 1_000


def recap(seat: SeatController) -> Page:
    """It follows the GM's edits, but not each roll: the text would move as it is read."""
    story, text = seat.table.story, seat.recap()

    def told() -> str:
        nonlocal story, text
        if story != seat.table.story:
            story, text = seat.table.story, seat.recap()
        return text

    copy = Choice("copy", lambda: Copy(told(), "The recap"), "c")
    return Page("Recap", lambda _: [*prose(told())], [copy])


def _entry_blocks(receipt: Receipt) -> list[Block]:
    time = phrase(receipt.at.astimezone().strftime("%H:%M"), "dim")
    words = phrase(shorten(one_line(receipt.text), _LONGEST_QUOTE), italic=True)
    details = ((detail,) for detail in receipt.details)
    return [Paragraph(joined([receipt.headline, words, *details]), term=time)]


def cards_holding(seat: SeatController, words: str) -> list[RevealedCard]:
    return [card for card in seat.cards() if holds(words, card.name, card.kind, card.known)]


def search_log(seat: SeatController) -> Page:
    def content(words: str) -> list[Block]:
        hits = seat.search_log(words, _HITS_SHOWN + 1)
        blocks: list[Block] = []
        if words.strip() and (cards := cards_holding(seat, words)[:_CARDS_SHOWN]):
            blocks.append(Heading("Cards"))
            blocks += (
                Paragraph(phrase(_opening(c)), term=phrase(c.name, bold=True)) for c in cards
            )
        for session, found in groupby(hits[:_HITS_SHOWN], lambda hit: hit.session):
            blocks.append(Heading(f"Session {session}"))
            blocks += (block for hit in found for block in _entry_blocks(hit.receipt))
        if hits[_HITS_SHOWN:]:
            more = f"These are the latest {_HITS_SHOWN}. More words find earlier ones."
            blocks.append(Paragraph(phrase(more, "dim")))
        elif seat.service.history.busy:
            blocks.append(_READING)
        return blocks or [NOTHING_MATCHES]

    earlier = Choice("an earlier session", partial(_sessions, seat), "enter")
    choices = [earlier] if seat.table.session > 1 else []
    return Page("The log, newest first", content, choices, searchable=True)


def _sessions(seat: SeatController) -> Menu:
    numbers = range(seat.table.session - 1, 0, -1)
    choices = [Choice(f"Session {n}", partial(_session, seat, n)) for n in numbers]
    return Menu("Read which?", choices, searchable=True)


def _session(seat: SeatController, session: int) -> Page:
    def content(words: str) -> list[Block]:
        hits = seat.search_log(words, _LONGEST_SESSION, session)
        blocks = [block for hit in reversed(hits) for block in _entry_blocks(hit.receipt)]
        return blocks or [_READING if seat.service.history.busy else NOTHING_MATCHES]

    return Page(f"Session {session}", content, searchable=True)


def _opening(card: RevealedCard) -> str:
    return shorten(one_line(blocks.plain(card.known[:_LONGEST_QUOTE])), 200)


def handouts(seat: SeatController) -> Menu:
    choices = [
        Choice(
            card.name,
            partial(_handout, seat, card),
            price=f"{card.kind}, closed" if card.closed else card.kind,
            preview=_opening(card),
        )
        for card in seat.cards()
    ]
    if not choices:
        raise Refusal("The GM has not revealed any card yet.")
    return Menu("Revealed cards", choices, "latest first", searchable=True)


def _handout(seat: SeatController, opened: RevealedCard) -> Page:
    """It follows the card as it is published, and closes if the card is hidden again."""

    def as_it_is() -> RevealedCard:
        cards = seat.cards()
        twins = (card for card in cards if card[:2] == opened[:2])
        card = opened if opened in cards else next(twins, None)
        if card is None:
            raise Refusal("The GM has put that card away.")
        return card

    def pictures() -> list[PictureView]:
        return [*map(seat.service.view.preview, as_it_is().pictures)]

    def content(_: str) -> list[Block]:
        card = as_it_is()
        nothing = Paragraph(phrase("Nothing more is known yet.", "dim"))
        return [Heading(card.name, card.kind), MarkdownText(card.known) if card.known else nothing]

    back = Choice("the other cards", partial(handouts, seat), "enter", closes=True)
    return Page("A revealed card", content, [back], pictures=pictures)


def whispers(player: SeatController) -> Page:
    player.whispers()  # A file that cannot be read is refused before the page opens.
    player.read_whispers()

    def content(_: str) -> list[Block]:
        said = player.whispers()
        if player.unread_whispers:
            player.read_whispers()
            # In place of the notice which says how to get here.
            player.notify(f"{WHISPERED.text}.", WHISPERED.tone)
        return conversation_blocks(said, "The GM", for_gm=False)

    def send(text: str) -> Step:
        if text:
            player.whisper(text)
        return None

    def ask() -> Question:
        return player.keeping_question(Question("To the GM:", send, kind="text"))

    return Page("Whispers with the GM", content, [Choice("whisper", ask, "enter")])
