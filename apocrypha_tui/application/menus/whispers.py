"""Whispers between the GM and one player, from either side."""

from collections.abc import Sequence
from functools import partial

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.core.model import CharacterId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import counted, one_line, shorten
from apocrypha_tui.storage.players.whispers import Whisper
from apocrypha_tui.ui.dialogs import (
    BackToTable,
    Block,
    Choice,
    Menu,
    Page,
    Paragraph,
    Question,
    Step,
)
from apocrypha_tui.ui.phrases import phrase


def conversation_blocks(said: Sequence[Whisper], other: str, *, for_gm: bool) -> list[Block]:
    """Newest first, so that what has just been said is in view."""
    blocks: list[Block] = []
    for whisper in reversed(said):
        own = whisper.from_gm == for_gm
        when = whisper.at.astimezone().strftime("%d %b %H:%M")
        unread = phrase(" · not read yet", "dim") if own and not whisper.read else ()
        who = phrase("You" if own else other, "dim" if own else "title", bold=not own)
        blocks.append(Paragraph(who + phrase(f"  {when}", "dim") + unread))
        blocks += (Paragraph(phrase(line), indent=1) for line in whisper.text.split("\n"))
        blocks.append(Paragraph())
    return blocks or [Paragraph(phrase("Nothing yet. Nobody else can read a whisper.", "dim"))]


def whispers(gm: GmController) -> Step:
    """The conversation that waits for the GM, or else the party to choose from."""
    unread = gm.whispers.unread()
    if len(unread) == 1:
        return conversation(gm, next(iter(unread)))
    return _party(gm)


def _party(gm: GmController) -> Menu:
    def choice(who: CharacterId, name: str) -> Choice:
        waiting = gm.whispers.waiting(who, for_gm=True)
        return Choice(
            name,
            partial(conversation, gm, who),
            gm.digits.of_character(who),
            counted(len(waiting), "new whisper") if waiting else "",
            shorten(one_line(waiting[-1].text), 200) if waiting else "",
        )

    unread = gm.whispers.unread()
    people = [c for c in gm.table.characters if c.status == "active" or c.id in unread]
    if not people:
        raise Refusal("There is nobody to whisper with: the party is empty.")
    first = next((place for place, who in enumerate(people) if who.id in unread), None)
    return Menu("Whisper with", [choice(who.id, who.name) for who in people], selected=first)


def conversation(gm: GmController, who: CharacterId) -> Page:
    name = shorten(gm.character(who).name, 30)

    def content(_: str) -> list[Block]:
        said = gm.whispers.conversation(who)
        gm.whispers.mark_read(who, by_gm=True)
        return conversation_blocks(said, name, for_gm=True)

    def send(text: str) -> Step:
        if not text:
            return None
        gm.whispers.send(who, text, from_gm=True, at=gm.bus.services.now())
        away = "" if gm.seated[who] > 0 else " They read it when they next sit down."
        gm.notify(f"Whispered to {name}.{away}")
        return BackToTable()

    choices = [
        Choice("whisper", lambda: Question(f"To {name}:", send, kind="text"), "enter"),
        Choice("someone else", lambda: BackToTable(_party(gm)), "o"),
    ]
    return Page(f"Whispers with {name}", content, choices)
