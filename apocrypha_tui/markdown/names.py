"""Telling a name with "secret" in it, such as "The Secret Garden", from words that mark a secret.

"The Secret Heir" could be either, so outside a link only the kinds of name listed here count.
"""

import re

from apocrypha_tui.markdown.links import Link, with_links_replaced

_PLACES_AND_GROUPS = (
    "Abbey|Academy|Archives?|Army|Bay|Bazaar|Beach|Brotherhood|Cabal|Chapel|Choir|Church|Circle"
    "|City|Club|College|Company|Council|Court|Cove|Empire|Forest|Garden|Glade|Grove|Guard|Guild"
    "|Harbou?r|Inn|Island|Isle|Kingdom|Lagoon|Lake|League|Legion|Library|Lodge|Market|Monastery"
    "|Orchard|Order|Palace|Police|River|School|Sea|Senate|Service|Sisterhood|Society|Tavern|Temple"
    "|Theat(?:re|er)|Tower|Vale|Valley|Village|Watch|Woods?"
)
_OWNERS = (
    "Book|Broker|Chamber|Cult|God|Goddess|Guardian|Hall|House|Keepers?|King|Lady|Lord|Master"
    "|Merchant|Minister|Ministry|Mistress|Mother|Prince|Princess|Queen|Tome|Warden|Well"
)
_NAME = re.compile(
    rf"[Tt]he Secret (?:{_PLACES_AND_GROUPS})(?![^\W_]|['’]| (?!of )\w)"
    rf"|(?<![^\W_])(?:{_OWNERS}|{_PLACES_AND_GROUPS}) of Secrets(?![^\W_])"
)
_SECRETS_THEMSELVES = re.compile(
    r"(?i)(?<![^\W_])secret(?:s|(?![\W_]*[^\W_])| (?:of|about|behind|identity|name|notes?|info"
    r"|past|history|backstory|motives?|agenda|goals?|plans?|truths?|weakness))(?![^\W_])"
)


def without_names(text: str) -> str:
    """The text at the same length, with the word "secret" spelled otherwise in each name."""

    def in_link(link: Link) -> str:
        is_a_name = link.target and link.words == link.name and not is_about_secrets(link.name)
        return _respelled(link.source) if is_a_name else link.source

    if "Secret" not in text:
        return text
    return with_links_replaced(_NAME.sub(lambda name: _respelled(name[0]), text), in_link)


def is_about_secrets(title: str) -> bool:
    """`Secrets of Vex` and `Vex's secret` are. `Secret Cove` and `Keeper of Secrets` are not."""
    return bool(_SECRETS_THEMSELVES.search(_NAME.sub("name", title)))


def _respelled(name: str) -> str:
    return name.replace("Secret", "Xxxxxx")
