"""Words from a card that the players are about to get: a scene's question, or a drawn row."""

from apocrypha_tui.engine.card_text import Link, plain
from apocrypha_tui.engine.context import RuleContext

_UNNAMED = {"person": "someone", "faction": "someone", "place": "somewhere"}


class PlayersWords:
    def __init__(self, context: RuleContext) -> None:
        self._context = context
        self.warnings: list[str] = []

    def of(self, markdown: str) -> str:
        """Plain text in which no link gives away the name of a secret card."""
        return plain(markdown, self._link)

    def _link(self, link: Link) -> str:
        cards, table = self._context.engine.services.notebook.find(link.target), self._context.table
        secret = [card for card in cards if not table.card_state(card).revealed]
        if link.shown or not secret:
            return link.words
        unnamed = _UNNAMED.get(secret[0].kind, "something")
        self.warnings.append(f'{secret[0].name} is secret, so the players read "{unnamed}"')
        return unnamed
