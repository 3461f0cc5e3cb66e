"""What a new name changes in the text of a card, and in that of the cards that link to it."""

import re
from collections.abc import Container, Iterable
from contextlib import suppress
from urllib.parse import quote

from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.text import identity
from apocrypha_tui.markdown import front_matter
from apocrypha_tui.markdown.links import Link, with_links_replaced
from apocrypha_tui.notebook.card import Card
from apocrypha_tui.notebook.parsing import spells


def renamed_text(text: str, card: Card, name: str, stem: str, keep_alias: bool) -> str:
    """With `keep_alias`, the old name becomes an alias, for links that are not rewritten."""
    text = re.sub(rf"(?m)^# {re.escape(card.name)}[ \t]*$", lambda _: f"# {name}", text, count=1)
    try:
        fields = front_matter.read_fields(front_matter.split(text).yaml or "")
        if fields.get("title") == card.name:
            text = front_matter.with_field(text, "title", name)
        if name != stem or fields.get("name") == card.name:
            text = front_matter.with_field(text, "name", name if name != stem else "")
    except ValueError as error:
        if name == stem:
            return text
        raise Refusal(
            f"A file cannot be called {name}, and the front matter of {card.where} cannot hold "
            f"the name ({error}): correct it, or choose a plainer name."
        ) from None
    old = front_matter.values(fields, "aliases")
    aliases = [alias for alias in old if identity(alias) != identity(name)]
    if keep_alias and identity(card.place.stem) not in map(identity, (name, *aliases)):
        aliases.append(card.place.stem)
    # The id's record holds the old name as well, so our own links work without the alias.
    with suppress(ValueError):
        return text if aliases == old else front_matter.with_field(text, "aliases", aliases)
    return text


def gives_name(target: str, names: Iterable[str]) -> bool:
    """Whether a link's target is one of `names`, or else is spelt as a file named after one."""
    ways = target, target.rpartition("/")[2]
    return any(identity(name) in map(identity, ways) or spells(name, ways[1]) for name in names)


def relinked(text: str, targets: Container[str], old_names: Iterable[str], card: Card) -> str:
    """`text` with the name of `card`'s file in its links to `targets`."""
    stem, old = card.place.stem, {*map(identity, old_names)}

    def rewritten(link: Link) -> str:
        if link.target not in targets:
            return link.source
        whole = identity(link.target) in old
        target = stem if whole else link.target.removesuffix(link.name) + stem
        mark = "!" if link.embed else ""
        if not link.wiki:
            shown = stem if identity(link.shown) in old else link.shown
            return f"{mark}[{shown}]({quote(target)}{card.path.suffix}{link.part})"
        bar = "\\|" if "\\|" in link.source else "|"
        return f"{mark}[[{target}{link.part}{bar + link.shown if link.shown else ''}]]"

    return with_links_replaced(text, rewritten)
