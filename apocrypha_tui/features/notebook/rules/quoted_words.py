"""Words from a card that the players are about to get: a scene's question, or a drawn row."""

from apocrypha_tui.core.ids import CardId
from apocrypha_tui.core.text import identity
from apocrypha_tui.features.notebook.rules.published import as_read, copies_in_sight
from apocrypha_tui.features.notebook.rules.publishing import Publisher
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.markdown.blocks import plain
from apocrypha_tui.markdown.links import Link
from apocrypha_tui.markdown.secrets import public_part

_UNNAMED = {"person": "someone", "faction": "someone", "place": "somewhere"}


class PlayersWords:
    """A link reads as it does in a published copy. But the log cannot fill a name in later, so a
    secret card is "someone" or "something"."""

    def __init__(self, context: RuleContext, source: CardId | None = None) -> None:
        """`source` is the card in which the words are written."""
        self._table, self._source = context.table, source
        self._publisher = Publisher(context.services.notebook, context.table)
        self.warnings: list[str] = []

    def of(self, markdown: str) -> str:
        """Plain text, without what is withheld, in which no link names a secret card."""
        return plain(public_part(markdown), self._link)

    def _link(self, link: Link) -> str:
        def unnamed(card: CardId) -> str:
            found = self._publisher.notebook.get(card) if card else None
            some = _UNNAMED.get(found.kind if found else "", "something")
            self.warnings.append(f'{link.words} is not revealed, so the players read "{some}"')
            return some

        if any(identity(ally.name) == identity(link.words) for ally in self._table.allies):
            return link.words
        words = self._publisher.link(self._source, link)
        return as_read(words, copies_in_sight(self._table), unnamed)
