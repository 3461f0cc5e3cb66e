"""What a seat can read besides the table: the recap, the log, the cards and its whispers."""

from functools import partial
from itertools import groupby

from apocrypha_tui.application.menus.reference import NOTHING_MATCHES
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
from apocrypha_tui.ui.views import Receipt

_HITS_SHOWN = 60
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


def search_log(seat: SeatController) -> Page:
    def content(words: str) -> list[Block]:
        hits = seat.search_log(words, _HITS_SHOWN + 1)
        blocks: list[Block] = []
        for session, found in groupby(hits[:_HITS_SHOWN], lambda hit: hit.session):
            blocks.append(Heading(f"Session {session}"))
            blocks += (block for hit in found for block in _entry_blocks(hit.receipt))
        if hits[_HITS_SHOWN:]:
            more = f"These are the latest {_HITS_SHOWN}. More words find earlier ones."
            blocks.append(Paragraph(phrase(more, "dim")))
        elif seat.service.history.busy:
            blocks.append(Paragraph(phrase("Reading the earlier sessions…", "dim")))
        return blocks or [NOTHING_MATCHES]

    return Page("The log, newest first", content, searchable=True)


def handouts(seat: SeatController) -> Menu:
    choices = [
        Choice(
            card.name,
            partial(_handout, seat, card),
            price=f"{card.kind}, closed" if card.closed else card.kind,
            preview=shorten(one_line(blocks.plain(card.known[:_LONGEST_QUOTE])), 200),
        )
        for card in seat.cards()
    ]
    if not choices:
        raise Refusal("The GM has not revealed any card yet.")
    return Menu("Revealed cards", choices, "latest first", searchable=True)


def _handout(seat: SeatController, opened: RevealedCard) -> Page:
    """It follows the card as it is published, and closes if the card is hidden again."""

    def content(_: str) -> list[Block]:
        cards = seat.cards()
        twins = (card for card in cards if card[:2] == opened[:2])
        card = opened if opened in cards else next(twins, None)
        if card is None:
            raise Refusal("The GM has put that card away.")
        nothing = Paragraph(phrase("Nothing more is known yet.", "dim"))
        return [Heading(card.name, card.kind), MarkdownText(card.known) if card.known else nothing]

    back = Choice("the other cards", partial(handouts, seat), "enter", closes=True)
    return Page("A revealed card", content, [back])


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
