"""From the text of a file to a card."""

import re
from pathlib import Path

from apocrypha_tui.core.ids import CardId
from apocrypha_tui.core.text import NAME_LIMIT, fold, identity, one_line
from apocrypha_tui.features.notebook.files.card import Card, Place
from apocrypha_tui.features.notebook.files.file_names import is_stem_of
from apocrypha_tui.features.notebook.files.kinds import kind_from
from apocrypha_tui.markdown import front_matter
from apocrypha_tui.markdown.links import links_in
from apocrypha_tui.markdown.relinking import links_in_front_matter
from apocrypha_tui.safe_text import tidy

_TAG = re.compile(r"#(?<!\S#)([^\W\d][\w/-]*)")
_NOT_A_LETTER = re.compile(r"[\W_]+")
_MOST_ALIASES = 100


def parse_card(source: str, place: Place, folder: Path) -> Card:
    """The card has no id yet."""
    yaml, body, unclosed = front_matter.split(tidy(source))
    fields, fault = {}, "it has no closing ---" if unclosed else ""
    try:
        fields = front_matter.read_fields(yaml) if yaml else {}
    except ValueError as error:
        fault = one_line(str(error))
    titles = front_matter.values(fields, "name", "title", commas=False)
    name = _name(place.stem, titles)
    others = (*front_matter.values(fields, "aliases", "alias"), *titles)
    aliases = {identity(alias): alias for alias in others if len(alias) <= NAME_LIMIT}
    aliases.pop(identity(name), None)
    listed = (tag for tags in front_matter.values(fields, "tags", "tag") for tag in tags.split())
    tags, in_text = [tag.lstrip("#") for tag in listed], _TAG.findall(body)
    stated = front_matter.values(fields, "kind", "type", "category")
    hints = (*tags, *reversed(place.folders), *in_text)
    links = (*links_in(body), *links_in_front_matter(yaml or ""))
    return Card(
        id=CardId(""),
        name=name,
        kind="note" if place.is_template else kind_from(stated, hints),
        aliases=tuple(aliases.values())[:_MOST_ALIASES],
        tags=tuple(dict.fromkeys((*tags, *in_text))),
        text=body.strip("\n"),
        targets=tuple(dict.fromkeys(link.target for link in links if link.target)),
        place=place,
        folder=folder,
        fault=fault,
    )


def _name(stem: str, titles: list[str]) -> str:
    """The file's name, as a title spells it. A title that says more may be a secret."""
    for title in titles:
        if len(title) <= NAME_LIMIT and (title == stem or spells(title, stem)):
            return title
    return " ".join(one_line(stem).split())[:NAME_LIMIT].strip() or "Card"


def spells(title: str, stem: str) -> bool:
    """Whether a file's name is that title, apart from case, spacing and punctuation."""
    letters = _NOT_A_LETTER.sub("", fold(stem))
    return is_stem_of(stem, title) or "" != letters == _NOT_A_LETTER.sub("", fold(title))
