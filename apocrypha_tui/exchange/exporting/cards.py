"""The `notebook` folder of an export."""

from itertools import count
from pathlib import Path

from apocrypha_tui.core.model import CardId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import identity, one_line
from apocrypha_tui.exchange.exporting.pictures import embedded
from apocrypha_tui.exchange.prose import escaped, page
from apocrypha_tui.features.notebook.files.disk.folders import NOTEBOOK, path_inside, read_card_file
from apocrypha_tui.features.notebook.files.reader import NotebookReader
from apocrypha_tui.features.notebook.files.text.card_text import card_head
from apocrypha_tui.features.notebook.files.text.file_names import file_stem
from apocrypha_tui.features.notebook.rules.players_copies import revealed_cards
from apocrypha_tui.features.table.state import Table


def require_apart(notebook: NotebookReader, directory: Path) -> None:
    """An export must neither write over the real cards nor be taken for more of them."""
    target = (directory / NOTEBOOK).resolve()
    for folder in filter(None, (notebook.folder, notebook.vault)):
        real = folder.resolve()
        if real.is_dir() and (target.is_relative_to(real) or real.is_relative_to(target)):
            raise Refusal(f"That would put the export among the cards in {folder}: go elsewhere.")


def all_cards(
    notebook: NotebookReader, left_out: list[str], paths: dict[CardId, str]
) -> dict[str, str]:
    """Each file as it is, by its path in the export.

    Why one is missing joins `left_out`. Each one's path in the export's notebook joins `paths`.
    """
    files: dict[str, str] = {}
    taken: set[str] = set()
    for card in sorted(notebook.cards(), key=lambda card: card.place):
        folders = (f"{'vault' if card.in_vault else 'twins'}-{n}/" if n else "" for n in count())
        names = (f"{NOTEBOOK}/{folder}{one_line(card.where)}" for folder in folders)
        taken.add(identity(name := next(name for name in names if identity(name) not in taken)))
        try:
            data = read_card_file(path_inside(card.folder, card.where))
            files[name] = data.decode(errors="replace")
            paths[card.id] = name.removeprefix(f"{NOTEBOOK}/")
        except Refusal as refusal:
            left_out.append(str(refusal))
    left_out += (problem.message for problem in notebook.unread())
    return files


def players_cards(table: Table) -> dict[str, str]:
    files: dict[str, str] = {}
    taken: set[str] = set()
    for card in revealed_cards(table).values():
        stems = (file_stem(card.name) + (f" ({n})" if n > 1 else "") for n in count(1))
        taken.add(identity(stem := next(stem for stem in stems if identity(stem) not in taken)))
        known = "\n\n".join([card.known, *embedded(each.id for each in card.pictures)]).strip()
        body = page(f"# {escaped(card.name)}", known and f"## Known\n\n{known}")
        files[f"{NOTEBOOK}/{stem}.md"] = card_head(card.name, card.kind, stem) + body
    return files
