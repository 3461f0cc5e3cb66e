"""What a new name changes in the text of a card, and which links give its name."""

import re
from collections.abc import Iterable
from contextlib import suppress

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import identity
from apocrypha_tui.features.notebook.files.card import Card
from apocrypha_tui.features.notebook.files.parsing import spells
from apocrypha_tui.markdown import front_matter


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
