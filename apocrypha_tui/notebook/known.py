"""The part of a card that players may read, with words in place of its links."""

from collections.abc import Callable

from apocrypha_tui.engine.text import identity
from apocrypha_tui.markdown import secrets
from apocrypha_tui.markdown.for_players import WITHHELD as WITHHELD
from apocrypha_tui.markdown.links import Link, with_links_replaced


def known_part(text: str, may_name: Callable[[str], bool]) -> str:
    """`may_name` says whether a link's target is a card that the players know of."""

    def words(link: Link) -> str:
        # Obsidian itself repeats the name as the words shown, so those are no choice of the GM's.
        repeats = link.target and identity(link.shown) in map(identity, (link.name, link.target))
        if (link.shown or not link.wiki) and not repeats:
            return link.shown
        return link.name if link.target and may_name(link.target) else WITHHELD

    return with_links_replaced(secrets.known_part(text), words).strip()
