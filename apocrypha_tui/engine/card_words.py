"""Words from a card that the players are about to get: a scene's question, or a drawn row."""

from apocrypha_tui.engine.context import RuleContext
from apocrypha_tui.engine.text import identity
from apocrypha_tui.markdown.blocks import plain
from apocrypha_tui.markdown.links import Link

_UNNAMED = {"person": "someone", "faction": "someone", "place": "somewhere"}


class PlayersWords:
    def __init__(self, context: RuleContext) -> None:
        self._context = context
        self.warnings: list[str] = []

    def of(self, markdown: str) -> str:
        """Plain text in which no link gives away the name of a secret card."""
        return plain(markdown, self._link)

    def _link(self, link: Link) -> str:
        """An alias is withheld too, since it may be who someone really is."""
        cards, table = self._context.engine.services.notebook.find(link.target), self._context.table
        revealed = (card.name for card in cards if table.card_state(card).revealed)
        known = (*revealed, *(c.name for c in table.characters), *(a.name for a in table.allies))
        if link.shown or identity(link.words) in map(identity, known):
            return link.words
        unnamed = _UNNAMED.get(cards[0].kind if cards else "", "something")
        self.warnings.append(f'{link.words} is not revealed, so the players read "{unnamed}"')
        return unnamed
