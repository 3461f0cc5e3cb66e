"""What the GM can do with one card."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from apocrypha_tui.core.text import counted, some
from apocrypha_tui.features.improvising import menus as improvising
from apocrypha_tui.features.notebook.files.card import Card
from apocrypha_tui.features.notebook.menus.earlier_versions import earlier_versions
from apocrypha_tui.features.notebook.menus.reveal_preview import RevealPreview
from apocrypha_tui.features.notebook.rules.cards import (
    CloseCard,
    GiveCard,
    PinCard,
    RemoveCard,
    RenameCard,
    ReopenCard,
    UnpinCard,
)
from apocrypha_tui.features.notebook.rules.revealing import HideCard
from apocrypha_tui.features.notebook.state import CARD_KINDS, CardRef
from apocrypha_tui.features.party.menus import allies
from apocrypha_tui.features.pictures.menus.showing import show_from_card
from apocrypha_tui.features.story.menus import plans
from apocrypha_tui.features.table.menus.controller import Gm
from apocrypha_tui.features.table.menus.offers import ask_for, ask_text, offer
from apocrypha_tui.markdown.pictures import pictures_in
from apocrypha_tui.ui.dialogs import Choice, Menu, Page, Step, confirm


class CardAction(NamedTuple):
    key: str
    word: str
    """For the footer."""
    label: str
    run: Callable[[], Step]


def reveal(gm: Gm, card: Card, then: Callable[[], Step] | None = None) -> Page:
    return RevealPreview(gm, card, then).page()


def _give(gm: Gm, card: CardRef) -> Menu:
    def to(holder: str) -> GiveCard:
        return GiveCard(card=card, holder=holder)

    digits = gm.state.digits
    choices = [
        *(
            offer(gm, who.name, GiveCard(card=card, who=who.id), digits.of_character(who.id))
            for who in gm.state.party
        ),
        *(offer(gm, ally.name, to(ally.name), price="ally") for ally in gm.table.allies),
        Choice("Someone else", partial(ask_for, gm, "Who has it?", to), "s"),
        offer(gm, "Nobody", to(""), "n"),
    ]
    return Menu(f"Who has {card.name}?", choices)


def _kinds(gm: Gm, card: Card) -> Menu:
    change = partial(gm.campaign.notebook.set_kind, card.id)
    choices = [Choice(kind.capitalize(), partial(change, kind)) for kind in CARD_KINDS]
    return Menu(f"What is {card.name}?", choices, selected=CARD_KINDS.index(card.kind))


def _delete(gm: Gm, card: Card) -> Step:
    command = RemoveCard(card=CardRef.of(card))
    gm.preview(command)
    about = "Undo brings it back, as does the trash at any later time."
    if card.in_vault:
        about = f"Its file leaves your vault. {about}"
    return confirm(f"Move {card.name} to the trash?", "Move it", partial(gm.send, command), about)


def _closing(gm: Gm, card: CardRef) -> Iterator[CardAction]:
    state, close = gm.table.card_state(card), CloseCard(card=card)
    if state.closed:
        yield CardAction("x", "reopen", "Open it again", partial(gm.send, ReopenCard(card=card)))
    elif card.kind == "thread":
        ask = partial(ask_text, gm, "How was it settled?", close)
        yield CardAction("x", "close", "Close the thread", ask)
    elif card.kind == "clue" and not state.found:
        label = "Tick it off as found, without showing it"
        yield CardAction("x", "tick off", label, partial(gm.send, close))
    elif card.kind == "scene":
        yield CardAction("x", "set aside", "Set the plan aside", partial(gm.send, close))


def in_play(gm: Gm, card: Card) -> Iterator[CardAction]:
    """The likeliest first."""
    ref, table = CardRef.of(card), gm.table
    if card.kind == "scene":
        yield CardAction("s", "start", "Start this scene", partial(plans.start, gm, ref))
        yield CardAction("f", "plan", "Change the plan, in a form", partial(plans.change, gm, card))
    if table.card_state(card).revealed:
        again = partial(reveal, gm, card)
        yield CardAction("v", "reveal anew", "Reveal it anew, after a preview", again)
        hide = partial(gm.send, HideCard(card=ref))
        yield CardAction("h", "hide", "Hide it from the players", hide)
    else:
        word = "" if card.kind == "scene" else "reveal"
        yield CardAction("v", word, "Reveal it, after a preview", partial(reveal, gm, card))
    if card.pictures or pictures_in(card.text, card.name):
        show = partial(show_from_card, gm, card)
        yield CardAction("#", "picture", "Show its picture, and nothing else of it", show)
    yield from _closing(gm, ref)
    if card.kind in ("thing", "thread"):
        yield CardAction("g", "give", "Say who has it", partial(_give, gm, ref))
    if card.kind == "person" or table.ally_of(card.id):
        yield CardAction("a", "ally", "Travel with the party", partial(allies.for_card, gm, ref))
    if improvising.has_list(card.text):
        draw = partial(improvising.draw_from, gm, card)
        yield CardAction("d", "draw", "Draw from its list or table", draw)
    if any(each.id == card.id for each in table.scene_cards):
        unpin = partial(gm.send, UnpinCard(card=ref))
        yield CardAction("p", "unpin", "Take it out of the scene", unpin)
    else:
        yield CardAction("p", "pin", "Pin it to the scene", partial(gm.send, PinCard(card=ref)))


def _rename(gm: Gm, card: Card) -> Step:
    """Other files in the GM's vault are written only if the GM says so."""

    def ask(*, everywhere: bool) -> Step:
        def renamed(name: str) -> RenameCard:
            return RenameCard(card=CardRef.of(card), name=name, everywhere=everywhere)

        return ask_for(gm, "New name:", renamed, card.name)

    if not (linking := gm.campaign.notebook.linking_from_vault(card.id)):
        return ask(everywhere=False)
    rewrite = f"It writes to {some([each.name for each in linking])}. Undo puts them back."
    leave = "The card keeps its old name as an alias. Obsidian will not follow those links."
    choices = [
        Choice("Rewrite their links", partial(ask, everywhere=True), "r", preview=rewrite),
        Choice("Leave those files alone", partial(ask, everywhere=False), "l", preview=leave),
    ]
    return Menu(f"{card.name} is linked from {counted(len(linking), 'vault file')}", choices)


def on_file(gm: Gm, card: Card) -> list[CardAction]:
    rename = partial(_rename, gm, card)
    return [
        CardAction("r", "rename", "Rename it, and update the links to it", rename),
        CardAction("c", "kind", "Change its kind", partial(_kinds, gm, card)),
        CardAction("H", "", "Its earlier versions", partial(earlier_versions, gm, card)),
        CardAction("X", "delete", "Move it to the trash", partial(_delete, gm, card)),
    ]
