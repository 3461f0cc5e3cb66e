"""The improvising menu: names, sparks, the oracle, and a card's own table."""

import dataclasses
import re
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import shorten
from apocrypha_tui.features.improvising.rules.commands import (
    AskOracle,
    DrawFromCard,
    DrawName,
    DrawSpark,
    Odds,
)
from apocrypha_tui.features.improvising.rules.generators import Improvising
from apocrypha_tui.features.notebook.files.card import Card
from apocrypha_tui.features.notebook.menus.new_card import add_card, card_form
from apocrypha_tui.features.notebook.rules.cards import AddCard
from apocrypha_tui.features.notebook.state import CardRef
from apocrypha_tui.features.table.menus.controller import Gm
from apocrypha_tui.features.table.menus.offers import ask_text
from apocrypha_tui.ui.dialogs import Choice, Menu, Step

# A glance for lists, table rules and two numbered lines. Reading every card would slow the menu.
_LIST = re.compile(
    r"(?m)^[ \t\xa0>]*(?:(?:[-*+]|\d+[.)])[ \t\xa0]|[ :-]*\|[ :]*-|\|"
    r"|[*_]*[-+−]?\d[^\n]*\n(?:[ \t>\r]*\n|[ \t>]*[a-z][^\n]*\n){0,4}[ \t>]*[*_]*[-+−]?\d)"
)
_MOST_LISTED = 300
_RECENT_ENTRIES = 20
_ODDS_KEYS: dict[Odds, str] = {
    "sure": "s", "likely": "l", "even": "e", "unlikely": "u", "remote": "r",
}  # fmt: skip


def has_list(markdown: str) -> bool:
    return bool(_LIST.search(markdown))


def _card_of_name(gm: Gm) -> Choice:
    """For the latest name that was drawn, until it has its card."""
    entries, notebook = islice(gm.state.latest_entries(), _RECENT_ENTRIES), gm.campaign.notebook
    drawn = next((e.drawn for e in entries if e.drawn and e.drawn.what == "name"), None)
    if drawn is None or (notebook.ready and notebook.find(drawn.words)):
        return Choice("Write a new card", partial(card_form, gm), "c", closes=True)
    command = AddCard(name=drawn.words, kind=drawn.kind)

    def write() -> None:
        add_card(gm, command)

    why_not = gm.why_not(command) if notebook.ready else ""
    return Choice(f"Make a card of {drawn.words}", write, "c", drawn.kind, why_not=why_not)


def _staying(gm: Gm, title: str, choices: Callable[[], Iterable[Choice]]) -> Menu:
    """A menu that stays open for another try, and shows the latest result under every choice."""

    def current() -> Menu:
        last = next(iter(gm.state.latest_entries()), None)
        result = shorten(last.line, 300) if last and last.drawn else ""
        listed = [dataclasses.replace(c, preview=result or c.preview) for c in choices()]
        return Menu(title, listed, refresh=current)

    return current()


def _sending(gm: Gm, label: str, command: Command, key: str, aside: str = "") -> Choice:
    return Choice(label, partial(gm.send, command), key, aside, command=command)


def _keys(words: Iterable[str], reserved: str) -> dict[str, str]:
    """For each word, the first of its letters that is still free."""
    keys: dict[str, str] = {}
    for word in words:
        free = (letter for letter in word if letter not in (*reserved, *keys.values()))
        keys[word] = next(free, " ")
    return keys


def improvise(gm: Gm) -> Menu:
    tables = Improvising.of(gm.bus.services)

    def styles() -> Iterable[Choice]:
        for style, key in _keys(tables.names, "cjk").items():
            about = tables.names[style].about
            yield _sending(gm, style.capitalize(), DrawName(style=style), key, shorten(about, 52))
        yield _card_of_name(gm)

    def sorts() -> Iterable[Choice]:
        for sort, key in _keys(tables.sparks, "jk").items():
            about = tables.sparks[sort].about
            yield _sending(gm, sort.capitalize(), DrawSpark(sort=sort), key, shorten(about, 52))

    def choices() -> Iterable[Choice]:
        yield _sending(gm, "A name", DrawName(), "n")
        yield Choice("A name in a style", partial(_staying, gm, "Names", styles), "N")
        yield _card_of_name(gm)
        yield _sending(gm, "A complication", DrawSpark(), "p")
        yield Choice("Another kind of spark", partial(_staying, gm, "Sparks", sorts), "P")
        for odds, key in _ODDS_KEYS.items():
            ask = partial(ask_text, gm, f"Yes or no ({odds}):", AskOracle(odds=odds))
            yield Choice(f"Ask the oracle: {odds}", ask, key, f"{tables.oracle.odds[odds]}% yes")
        yield Choice("Draw from a card", partial(_choose_table, gm), "d")

    return _staying(gm, "Improvise", choices)


def _choose_table(gm: Gm) -> Menu:
    """The scene's cards come first, then plain notes, which is what most tables are."""
    pinned = {card.id for card in gm.table.scene_cards}
    cards = [card for card in gm.campaign.notebook.cards() if card.kind != "scene"]
    cards.sort(key=lambda card: (card.id not in pinned, card.kind != "note", card.in_vault))
    listed = [*islice((card for card in cards if has_list(card.text)), _MOST_LISTED + 1)]
    if not listed:
        raise Refusal("No card has a list or a table yet: write one in the notebook.")
    choices = [
        Choice(c.name, partial(draw_from, gm, c), price=c.kind) for c in listed[:_MOST_LISTED]
    ]
    caption = "the notebook has more" if listed[_MOST_LISTED:] else ""
    return Menu("Draw from which card?", choices, caption, searchable=True)


def draw_from(gm: Gm, card: Card) -> Step:
    from apocrypha_tui.features.improvising.rules.random_tables.in_card import dice_tables

    ref = CardRef.of(card)
    headings = [table.name for table in dice_tables(card.text, card.name)]
    if not headings[1:]:
        return gm.send(DrawFromCard(card=ref))
    choices = [_sending(gm, each, DrawFromCard(card=ref, under=each), "") for each in headings]
    return Menu("Draw from which list?", choices)
