"""`notebook`: list and search a campaign's cards, and link a vault. It needs no lock."""

from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import indent

from apocrypha_tui.core.model import Json
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import counted, one_line
from apocrypha_tui.features.notebook.files.card import Hit
from apocrypha_tui.features.notebook.files.lookup.problems import summary
from apocrypha_tui.features.notebook.files.notebook import CardNotebook
from apocrypha_tui.features.notebook.files.players_notebook import PlayersNotebook
from apocrypha_tui.features.notebook.files.reader import NotebookReader
from apocrypha_tui.features.notebook.rules.players_words import Publisher
from apocrypha_tui.features.notebook.state import CARD_KINDS, CardState
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.frontends.cli.handler import Games
from apocrypha_tui.frontends.cli.output import print_json, warn
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.sync.hiding_forks import require_no_hiding_fork

_KIND_WIDTH = max(map(len, CARD_KINDS))


def notebook(options: Namespace, games: Games) -> None:
    folder = CampaignLibrary(games, options.data_dir).find(options.campaign)
    if options.link is not None or options.unlink:
        if (options.link is not None and options.unlink) or options.search or options.players:
            raise Refusal("Give --link or --unlink by itself.")
        _link(folder, options.link, quiet=options.json)
        if not options.json:
            return
    table = folder.journal().table
    if options.players:
        require_no_hiding_fork(folder)
        _print_for_players(table, options.search, as_json=options.json)
        return
    cards = folder.notebook()
    hits = cards.search(options.search, limit=None)
    if options.json:
        print_json({"cards": [*_as_json(cards, table, hits)]})
    else:
        print("\n".join(_lines(cards, table, hits)) or _none_found(options.search))
    # Of a search, only what may have kept a card from being found.
    warn(summary(cards.unread() if options.search else cards.problems()))


def _none_found(search: str) -> str:
    return "No card matches." if search.strip() else "There are no cards yet."


def _link(folder: Folder, path: str | None, *, quiet: bool) -> None:
    cards = CardNotebook(folder.path)
    before = cards.vault
    if path is None:
        cards.unlink()
        said = f"Unlinked {before or 'the folder'}. Its files are as they were."
    elif not path.strip():
        raise Refusal("Give --link the folder that holds your notes.")
    else:
        cards.link(path)
        kinds = Counter(card.kind for card in cards.cards() if card.in_vault)
        by_kind = ", ".join(f"{kind} {kinds[kind]:,}" for kind in CARD_KINDS if kind in kinds)
        instead = f", in place of {before}" if before not in (None, cards.vault) else ""
        said = f"Linked {cards.vault}{instead}: {counted(kinds.total(), 'card')}"
        said += f" ({by_kind})" if kinds else ""
    if not quiet:
        print(one_line(said))
        warn(summary(cards.problems()))


def _as_json(cards: NotebookReader, table: Table, hits: Sequence[Hit]) -> Iterator[Json]:
    revealed = {state.id for state in table.cards if state.revealed}
    publisher = Publisher(cards, table)
    for card in (hit.card for hit in hits):
        yield {
            "name": card.name,
            "kind": card.kind,
            "revealed": card.id in revealed,
            "known": publisher.known_as_read(card, card.text),
            "links": [other.name for other in cards.links(card.id)],
            "backlinks": [other.name for other in cards.backlinks(card.id)],
        }


def _lines(cards: NotebookReader, table: Table, hits: Sequence[Hit]) -> Iterator[str]:
    states, publisher = {state.id: state for state in table.cards}, Publisher(cards, table)
    for hit in hits:
        card, excerpt = hit.card, hit.excerpt
        state, changed = states.get(card.id), publisher.known_has_changed(card.id, card.text)
        marks = _marks(table, state, changed=changed) if state else ""
        line = f"{card.kind:{_KIND_WIDTH}}  {cards.label(card.id)}{marks}"
        yield one_line(f"{line} · {excerpt}" if excerpt else line)


def _marks(table: Table, state: CardState, *, changed: bool) -> str:
    name = table.as_published(state).name if state.revealed else state.name
    revealed = "revealed" if name == state.name else f"revealed as {name}"
    marks = {revealed: state.revealed, "Known has changed": changed, "closed": state.closed}
    said = ", ".join(mark for mark, holds in marks.items() if holds)
    return f" ({said})" if said else ""


def _print_for_players(table: Table, search: str, *, as_json: bool) -> None:
    """A search goes through what the players have, so that a hit tells of no secret."""
    shown = PlayersNotebook(table)
    hits = shown.search(search)
    if as_json:
        listed = [
            {
                "name": card.name,
                "kind": card.kind,
                "revealed": True,
                "known": card.known,
                "links": shown.links(card),
                "backlinks": shown.backlinks(card),
            }
            for card in hits
        ]
        print_json({"cards": listed})
        return
    blocks = (f"{card.name} ({card.kind})\n{indent(card.known, '  ')}".rstrip() for card in hits)
    print("\n\n".join(blocks) or ("No card matches." if search else "No card is revealed yet."))
