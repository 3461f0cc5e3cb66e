"""`notebook`: list and search a campaign's cards, and link a vault. It needs no lock."""

from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from textwrap import indent

from apocrypha_tui.core.model import Json
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import counted, one_line
from apocrypha_tui.features.notebook.files.card import Hit
from apocrypha_tui.features.notebook.files.disk.folder_uses import Use
from apocrypha_tui.features.notebook.files.disk.folders import NOT_LINKED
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
from apocrypha_tui.storage.sync.hiding_forks import require_no_hiding_fork

_KIND_WIDTH = max(map(len, CARD_KINDS))


def notebook(options: Namespace, games: Games) -> None:
    folder = CampaignLibrary(games, options.data_dir).find(options.campaign)
    uses: dict[Use, list[str]] = {
        "left out": options.leave_out,
        "search only": options.search_only,
        "cards": options.as_cards,
    }
    chosen = [(where, use) for use, folders in uses.items() for where in folders]
    sets_up = options.link is not None or options.folders or chosen
    if sets_up or options.unlink:
        if (sets_up and options.unlink) or options.search or options.players:
            raise Refusal("Give --link, --unlink or the choice of folders by itself.")
        vault = CardNotebook(folder.path)
        _set_up(vault, options, chosen)
        if options.folders and options.json:
            listed: list[Json] = [
                {"folder": each.where, "use": each.use, "found": dict(each.found)}
                for each in vault.vault_folders()
            ]
            print_json({"folders": listed})
            return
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


def _set_up(cards: CardNotebook, options: Namespace, chosen: list[tuple[str, Use]]) -> None:
    before = cards.vault
    if any(not where.strip() for where, _ in chosen):
        raise Refusal('Name a folder of the vault, or "." for all of it.')
    if options.unlink:
        cards.unlink()
        if not options.json:
            print(one_line(f"Unlinked {before or 'the folder'}. Its files are as they were."))
        return
    if options.link is not None:
        if not options.link.strip():
            raise Refusal("Give --link the folder that holds your notes.")
        cards.link(options.link)
    # Outer folders first, since a choice replaces those for the folders inside.
    found = [(cards.vault_folder(typed), use) for typed, use in chosen]
    for where, use in sorted(found):
        cards.use_folder(where, use)
    if cards.vault is None:
        raise Refusal(next((each.message for each in cards.unread()), NOT_LINKED))
    if not options.json:
        print("\n".join(_found_in_vault(cards, before)))
        warn(summary(cards.problems()))


def _found_in_vault(cards: CardNotebook, before: Path | None) -> Iterator[str]:
    if folders := cards.vault_folders()[1:]:
        width = max(len(each.label) for each in folders)
        yield from (f"{each.label:{width}}  {each.contents}" for each in folders)
        yield "To change a folder's use: --search-only, --leave-out or --as-cards FOLDER."
    kinds = Counter(card.kind for card in cards.cards() if card.in_vault)
    by_kind = ", ".join(f"{kind} {kinds[kind]:,}" for kind in CARD_KINDS if kind in kinds)
    instead = f", in place of {before}" if before not in (None, cards.vault) else ""
    said = f"Linked {cards.vault}{instead}: {counted(kinds.total(), 'card')}"
    yield one_line(said + (f" ({by_kind})" if kinds else ""))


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
