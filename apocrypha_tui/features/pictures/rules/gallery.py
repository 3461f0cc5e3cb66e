"""Publishing pictures, and moving them in and out of the gallery, for any rule that does so."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from apocrypha_tui.core.model import CardId, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import counted, shorten
from apocrypha_tui.features.pictures.state import Picture, PictureSource, ShownPicture
from apocrypha_tui.features.table.rules.context import RuleContext

if TYPE_CHECKING:
    from apocrypha_tui.markdown.picture_links import WrittenPicture

MOST_IN_A_REVEAL = 20


def published(context: RuleContext, source: PictureSource) -> tuple[PictureSource, Picture]:
    """The source with its copy filled in, and that copy. Call it after the rule's own checks."""
    if source.published is None:
        source = context.services.pictures.publish(source, context.services.picture_access)
    assert source.published is not None
    return source, source.published


def all_published(
    context: RuleContext, sources: Sequence[PictureSource]
) -> tuple[list[PictureSource], list[str]]:
    """Those that could be published, each once, and a line on each one that is left out."""
    done: dict[object, PictureSource] = {}
    faults = []
    for source in sources[:MOST_IN_A_REVEAL]:
        try:
            source, picture = published(context, source)
        except Refusal as refusal:
            faults.append(f"a picture is left out. {refusal}")
        else:
            rehearsed = context.services.picture_access.converts == "never"
            done.setdefault(source if rehearsed else picture, source)
    if rest := sources[MOST_IN_A_REVEAL:]:
        more = counted(len(rest), "more picture")
        faults.append(f"{more} left out: a card gives players at most {MOST_IN_A_REVEAL}")
    return [*done.values()], faults


def usual_picture(written: "Iterable[WrittenPicture]") -> "WrittenPicture | None":
    """A card's picture: the first in Known, or else the first that is not marked secret."""
    passing = (each for each in written if not each.withheld)
    return min(passing, key=lambda each: (each.is_remote, not each.known), default=None)


def why_no_picture(name: str, written: "Sequence[WrittenPicture]") -> str:
    if not written:
        return f"{name} has no picture"
    first = written[0]
    return f"{name} has no picture that is not marked secret ({first.file}: {first.withheld})"


def put_on_screens(context: RuleContext, picture: Picture, caption: str, card: CardId) -> None:
    """One that is shown again keeps its place in the gallery, and its caption if none is given."""
    table = context.table
    if old := next((each for each in table.gallery if each.picture == picture), None):
        new = replace(old, caption=caption or old.caption, card=old.card or card)
        gallery = tuple(new if each is old else each for each in table.gallery)
    else:
        new = ShownPicture(picture=picture, caption=caption, card=card)
        gallery = (*table.gallery, replace(new, since_session=table.session, since_entry=context.n))
    context.table = replace(table, gallery=gallery, on_screens=picture.id)
    context.pictures.append(picture.id)


def withdraw(context: RuleContext, goes: Callable[[ShownPicture], bool]) -> int:
    """Take those out of the gallery, and off the screens. Returns how many there were."""
    table = context.table
    left = tuple(each for each in table.gallery if not goes(each))
    if gone := len(table.gallery) - len(left):
        stays = any(each.picture.id == table.on_screens for each in left)
        context.table = replace(table, gallery=left, on_screens=table.on_screens if stays else "")
    return gone


def withdraw_with_card(context: RuleContext, card: CardId) -> None:
    """For a card that is hidden or removed: its pictures that were shown alone go too."""
    if gone := withdraw(context, lambda each: each.card == card):
        context.say_to_gm(f"withdrawn with it: {counted(gone, 'picture')} shown from it")


def file_for_gm(source: PictureSource) -> str:
    return shorten(source.file, 120)
