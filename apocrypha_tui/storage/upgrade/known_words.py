"""What players could read of a card in format 3, less what is withheld today."""

import re
from collections.abc import Iterator, Sequence

from apocrypha_tui.core.model import CardId, replace
from apocrypha_tui.core.text import identity
from apocrypha_tui.features.notebook.files.reader import NotebookReader
from apocrypha_tui.features.notebook.rules.players_words import Publisher
from apocrypha_tui.features.notebook.state import CardLink, CardState, PublishedCopy
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.markdown.links import Link
from apocrypha_tui.markdown.secrets import known_part

_ALSO_HIDDEN_THEN = re.compile(
    r"(?is:<(details|script|style|template|iframe|object|svg)\b(?:.*</\1\s*>|.*))"
    r"|(?is:<(\w+)\b[^<>]{0,500}(?:hidden|secret|spoiler|display: *none)[^<>]{0,500}>"
    r"(?:.*</\2\s*>|.*))"
    r"|(?im:^[ \t>*_+-]*(?:secrets?|spoilers?|hidden|private|[gd]m(?: \w+)?)[*_ ]*:.*"
    r"(?:\n(?![-*+] ).*\S.*)*)"
    r"|\[\[[^\]\n]{0,500}\n[^\]]{0,5000}\]\]"
)
"""Format 3 hid more than was marked: all between two folded parts or after an unclosed one, the
items that follow a label, and the lines within a broken link."""


def _known_then(text: str, name: str) -> str:
    hidden = {x.strip() for found in _ALSO_HIDDEN_THEN.finditer(text) for x in found[0].split("\n")}
    lines = (x for x in known_part(text, name).split("\n") if not x or x.strip() not in hidden)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


class _Format3(Publisher):
    def link(self, source: CardId | None, link: Link) -> Iterator[str | CardLink]:
        """A link by an alias, or by a former name, never gave the card's name. Own words that
        only respelled the name did."""
        if identity(link.shown) == identity(link.name):
            link = link._replace(shown="")
        target = self.notebook.resolve(source, link.target) if link.target else None
        own_names = self.notebook.names(target.id)[:2] if target else ()
        by_name = identity(link.name) in map(identity, own_names)
        for part in super().link(source, link):
            names_it = isinstance(part, CardLink) and target and part.card == target.id
            yield CardLink() if names_it and not by_name and not link.shown else part


def copies_from_files(
    notebook: NotebookReader, table: Table, cards: Sequence[CardState]
) -> Iterator[PublishedCopy]:
    """Of a card whose file has gone, players had only the name that is in the log."""
    files = {card.id: notebook.get(card.id) for card in cards}
    named = [PublishedCopy.of(file) for file in files.values() if file]
    then = _Format3(notebook, replace(table, copies=(*table.copies, *named)))
    today = Publisher(notebook, table)
    for card in cards:
        if file := files[card.id]:
            words = then.words(card.id, _known_then(file.text, file.name))
            known = today.known_checksum(card.id, file.text)
            yield replace(PublishedCopy.of(file), words=words, known=known)
        elif card.name and not notebook.is_out_of_reach(card.id):
            yield PublishedCopy.of(table.as_published(card))
