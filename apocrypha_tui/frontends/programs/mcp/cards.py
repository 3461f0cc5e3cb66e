"""Reading and writing the notebook's cards. A card is reached by its name, and never by a path."""

from collections.abc import Iterator

from apocrypha_tui.core.model import CardKind
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import one_line, shorten, some
from apocrypha_tui.features.notebook.files.card import Card
from apocrypha_tui.features.notebook.rules.cards import AddCard
from apocrypha_tui.features.notebook.rules.players_copies import revealed_cards
from apocrypha_tui.features.notebook.rules.players_words import Publisher
from apocrypha_tui.frontends.programs.channel.messages import EditCard
from apocrypha_tui.frontends.programs.mcp.replies import bounded
from apocrypha_tui.frontends.programs.mcp.table import AssistantTable

_HITS = 25
_PAGE = 4_000
"""Characters of a card's text."""


def find_cards(table: AssistantTable, text: str, kind: CardKind | None, page: int) -> str:
    start = (page - 1) * _HITS
    hits = table.notebook.search(shorten(text, 200), kind, start + _HITS + 1)[start:]
    if not hits and start:
        raise Refusal(f"There is no page {page}: ask for an earlier one.")
    if not hits:
        return 'No card matches. "write_card" makes one.'
    lines = [
        shorten(f"{_headline(table, hit.card)} {one_line(hit.excerpt)}".strip(), 220)
        for hit in hits[:_HITS]
    ]
    more = f"There are more: ask for page {page + 1}, or give more words or a kind."
    return bounded([*lines, more] if hits[_HITS:] else lines, more)


def read_card(table: AssistantTable, name: str, page: int) -> str:
    card = _card(table, name)
    if card is None:
        near = [table.notebook.label(hit.card.id) for hit in table.notebook.search(name, limit=5)]
        remedy = f"the nearest are {some(near)}" if near else '"find_cards" lists them'
        raise Refusal(f'There is no card "{shorten(name)}": {remedy}.')
    text = table.notebook.body(card.id).strip()
    pages = max(1, -(-len(text) // _PAGE))
    if not 1 <= page <= pages:
        raise Refusal(f"{card.name} has pages 1 to {pages}: ask for one of those.")
    head = [shorten(line, 600) for line in _about(table, card)]
    more = [f"(Page {page} of {pages}.)"] if pages > 1 else []
    return "\n".join([*head, "", text[(page - 1) * _PAGE : page * _PAGE], *more])


def write_card(
    table: AssistantTable, name: str, text: str, known: str, kind: CardKind | None, replacing: str
) -> str:
    if (card := _card(table, name)) is None:
        if replacing:
            raise Refusal(f'There is no card "{shorten(name)}" to change: leave "replacing" out.')
        command = AddCard(name=name, kind=kind or "note", known=known, text=text)
        return table.send(command).text.partition(" — ")[0]
    if kind not in (None, card.kind):
        raise Refusal(f'{card.name} is a {card.kind}: leave "kind" out, or use another name.')
    table.link.edit_card(EditCard(card=card.id, text=text, known=known, replacing=replacing))
    table.catch_up()
    now = table.bus.table
    if not now.card_state(card).revealed:
        return f"{card.name} is changed. It is still secret."
    if _known_has_changed(table, card):
        return (
            f'{card.name} is changed. Players keep their copy until you send "card reveal" again.'
        )
    return f"{card.name} is changed. Players keep the copy that was revealed."


def _known_has_changed(table: AssistantTable, card: Card) -> bool:
    publisher = Publisher(table.notebook, table.bus.table)
    return publisher.known_has_changed(card.id, table.notebook.body(card.id))


def _card(table: AssistantTable, name: str) -> Card | None:
    found = table.notebook.find(name)
    if found[1:]:
        labels = some([table.notebook.label(card.id) for card in found], "or")
        raise Refusal(f"Several cards have that name: give {labels}.")
    return found[0] if found else None


def _headline(table: AssistantTable, card: Card) -> str:
    state = table.bus.table.card_state(card)
    marks = [card.kind, "revealed" if state.revealed else "secret"]
    if state.closed:
        marks.append("closed")
    return f"{table.notebook.label(card.id)} ({', '.join(marks)})"


def _about(table: AssistantTable, card: Card) -> Iterator[str]:
    now = table.bus.table
    state = now.card_state(card)
    yield _headline(table, card)
    if shown := revealed_cards(now).get(card.id):
        changed = " (Known has changed since)" if _known_has_changed(table, card) else ""
        yield f"Players have it as {shown.name}{changed}: {one_line(shown.known) or 'no words'}"
    if holder := now.holder_of(state):
        yield f"Held by {holder}"
    if state.how:
        yield f"Closed: {one_line(state.how)}"
    if sources := table.notebook.backlinks(card.id):
        yield f"Linked from {some([source.name for source in sources])}"
