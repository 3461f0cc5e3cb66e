"""Links in prose that is kept on the table, such as a sheet's notes, as players read them.

It is all decided from the table, and never from a card's file. The Markdown package is slow to
load, so it is imported only once there is prose to read.
"""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from apocrypha_tui.core.model import Model
from apocrypha_tui.core.text import fold, identity
from apocrypha_tui.features.notebook.rules.players_copies import copies_in_sight, escaped
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.markdown import UNNAMED

if TYPE_CHECKING:
    from apocrypha_tui.markdown.links import Link

_M = TypeVar("_M", bound=Model)
_NOT_PROSE = ("name", "stable_id", "notes")
_WORD = r"[^\W_]+"


class PlayersProse:
    def __init__(self, table: Table) -> None:
        self._table = table

    @cached_property
    def _names(self) -> Mapping[str, str]:
        """What players call each thing that a link may name."""
        table, copies = self._table, copies_in_sight(self._table)
        known = [who.name for who in table.characters] + [ally.name for ally in table.allies]
        known += (copy.name for copy in copies.values())
        revealed = {identity(c.name): copies[c.id].name for c in table.cards if c.id in copies}
        return {identity(name): name for name in known} | revealed

    def _words(self, link: "Link") -> str:
        # Without an address there is no telling whether its words are the name of a secret card.
        name = link.file_name if link.address else link.shown
        if link.shown and not _contains(link.shown, name):
            return link.shown
        return self._names.get(identity(name), UNNAMED)

    def plain(self, text: str) -> str:
        """For text that is not drawn as Markdown, such as an adversary's description."""
        if "[" not in text and "<" not in text:
            return text
        from apocrypha_tui.markdown.for_players import without_paths
        from apocrypha_tui.markdown.references import definitions, inlined

        return without_paths(inlined(text, definitions(text)), self._words)

    def markdown(self, *texts: str) -> tuple[str, ...]:
        """The texts less what is withheld. One that has nothing left is left out."""
        return tuple(filter(None, map(self._read, _with_links(*texts))))

    def _read(self, markdown: str) -> str:
        from apocrypha_tui.markdown.for_players import without_paths

        def words(link: "Link") -> str:
            read = self._words(link)
            return read if read == link.shown else escaped(read)

        return without_paths(markdown, words)

    def in_parts(self, sheet: _M) -> _M:
        """The same for a sheet's concept, and for the words of its keywords or other parts."""
        changes: dict[str, object] = {}
        for field, value in sheet:
            if isinstance(value, str) and field not in _NOT_PROSE:
                changes[field] = self.plain(value)
            elif isinstance(value, tuple) and value and isinstance(value[0], Model):
                changes[field] = tuple(map(self.in_parts, value))
            elif isinstance(value, dict) and str in map(type, value.values()):
                texts = {k: self.plain(v) for k, v in value.items() if isinstance(v, str)}
                changes[field] = value | texts
        return sheet.model_copy(update=changes)

    def relinked(self, old: str, new: str) -> tuple[str, list[str]]:
        """A player has rewritten `old` as `new`, without seeing its links.

        Returns `new` with the links back in each line that is unchanged, and the other lines of
        `old` that had links.
        """
        written = "".join(_with_links(old))
        seen = set(self._read(written).split("\n"))
        unseen = [line for line in written.split("\n") if line not in seen]
        lines = new.split("\n")
        left = []
        for line in unseen:
            if (read := self._read(line)).strip() and read in seen and read in lines:
                lines[lines.index(read)] = line
            else:
                left.append(line)
        return "\n".join(lines), left


def _with_links(*texts: str) -> list[str]:
    """What passes of the texts. A link's definition does not, so its address moves to the link."""
    from apocrypha_tui.markdown.references import definitions, inlined
    from apocrypha_tui.markdown.secrets import divided

    addresses = definitions("\n\n".join(texts))
    return [inlined(text, addresses) for text in divided(*texts).public]


def _contains(words: str, name: str) -> bool:
    """Whatever the case, accents and punctuation. Some scripts put no spaces around a word."""
    parts = re.findall(_WORD, fold(name))
    pattern = rf"(?<![a-z0-9]){'[^a-z0-9]*'.join(parts)}s?(?![a-z0-9])"
    return bool(parts and re.search(pattern, fold(words)))
