"""`show`, `log` and `recap`, which need no lock."""

from argparse import Namespace

from apocrypha_tui.cli.output import print_json, warn
from apocrypha_tui.engine.describe import entry_json, state_json, state_lines
from apocrypha_tui.engine.names import find
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.text import listing
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.memory import Query, cards_of, recap_text
from apocrypha_tui.storage.shelf import Shelf


def show(options: Namespace) -> None:
    folder = Shelf(options.data_dir).find(options.campaign)
    table = folder.journal().table
    if options.json:
        print_json(state_json(folder.game, table, folder.rules(table)))
    else:
        print(f"{folder.name} · {folder.game.title}")
        print("\n".join(state_lines(folder.game, table, folder.rules(table))))


def _query(folder: Folder, options: Namespace) -> Query:
    game = folder.game
    kind, outcome = ("_".join(text.lower().split()) for text in (options.kind, options.outcome))
    if outcome and outcome not in game.outcomes:
        raise Refusal(f'There is no outcome "{outcome}": choose {listing(game.outcomes, "or")}.')
    who = None
    if options.character is not None:
        who = find(options.character, "character", folder.journal().table.characters).id
    return Query(options.search, who, kind, outcome, undone=not options.hide_undone)


def log(options: Namespace) -> int:
    folder = Shelf(options.data_dir).find(options.campaign)
    query = _query(folder, options)
    skipped: list[str] = []
    everything = options.session is None
    for journal in folder.journals(skipped) if everything else [folder.journal(options.session)]:
        session, hits = journal.opening.session, query.hits(cards_of(journal))
        if hits and not options.json:
            print(f"Session {session} · {journal.entries[0].at:%Y-%m-%d}")
        for card in hits:
            entry = journal.entries[card.n - 1]
            if options.json:
                print_json(entry_json(entry, session, undone=card.undone))
            else:
                print(f"  {entry.at:%H:%M} {'[undone] ' if card.undone else ''}{entry.line}")
    status = int(bool(skipped))
    warn(skipped)
    return status


def recap(options: Namespace) -> None:
    folder = Shelf(options.data_dir).find(options.campaign)
    print(recap_text(folder, folder.journal().table, options.session))
