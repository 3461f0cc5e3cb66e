"""Which of a card's pictures a typed `card reveal` publishes. It needs the Markdown library."""

from collections.abc import Sequence

from apocrypha_tui.core.text import shorten, some
from apocrypha_tui.features.notebook.rules.players_copies import copies_in_sight
from apocrypha_tui.features.notebook.state import CardRef
from apocrypha_tui.features.pictures.rules.gallery import usual_picture, why_no_picture
from apocrypha_tui.features.pictures.state import PictureSource
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.markdown.picture_links import WrittenPicture
from apocrypha_tui.markdown.pictures import pictures_in


def pictures_to_reveal(
    context: RuleContext, card: CardRef, typed: str | None, *, wanted: bool
) -> tuple[tuple[PictureSource, ...] | None, str]:
    """Those in the `typed` words, or else in Known, or else the card's usual picture.

    They are None unless they are `wanted`. With them comes a line on any that are left out.
    """
    written = context.services.pictures.of_card(card.id)
    in_words = pictures_in(typed or "")
    chosen = _passing(in_words) or _passing([each for each in written if each.known])
    chosen = chosen or [*filter(None, [usual_picture(written)])]
    if not wanted:
        had = copies_in_sight(context.table).get(card.id)
        if had and had.pictures:
            return None, 'players keep its pictures as they were: "pictures" publishes them anew'
        if chosen:
            return None, f'left out: {_files(chosen)}. Add "pictures" for that'
        secret = [*in_words, *(each for each in written if each.known)]
        return None, f"left out, as secret: {_files(secret)}" if secret else ""
    if not chosen:
        return (), why_no_picture(card.name, (*in_words, *written))
    files = dict.fromkeys(each.file for each in chosen)
    others = [each for each in (*in_words, *written) if each.file not in files]
    sources = tuple(PictureSource(file=file, card=card.id) for file in files)
    return sources, f"left out: {_files(others)}" if others else ""


def _passing(pictures: Sequence[WrittenPicture]) -> list[WrittenPicture]:
    return [each for each in pictures if not each.withheld]


def _files(pictures: Sequence[WrittenPicture]) -> str:
    return some([*dict.fromkeys(shorten(each.file) for each in pictures)])
