"""The commands that show a picture, take it away, and give a character a portrait."""

from typing import Annotated, NamedTuple

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import BadWords
from apocrypha_tui.core.grammar.words import quoted
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.reading import NOT_TYPED, Number, Reads, always
from apocrypha_tui.core.refusal import Refusal, suggestion
from apocrypha_tui.core.rulebook import FREE, Rulebook
from apocrypha_tui.core.text import counted, shorten
from apocrypha_tui.features.notebook.rules.card_states import read_card
from apocrypha_tui.features.party.rules.reading import Anyone
from apocrypha_tui.features.pictures.rules.gallery import (
    file_for_gm,
    published,
    put_on_screens,
    usual_picture,
    why_no_picture,
    withdraw,
)
from apocrypha_tui.features.pictures.state import PictureSource, Portrait
from apocrypha_tui.features.story.rules.speech import caption_words
from apocrypha_tui.features.table.rules.context import RuleContext

book = Rulebook("Pictures", gives_way=True)


class _FileName(NamedTuple):
    name: str


def _read_path(context: RuleContext, args: Args, what: str) -> str:
    """All the words that are left, since a file's name may have spaces in it."""
    if not args.more:
        args.offer(map(_FileName, context.services.pictures.names()))
    return " ".join([args.word(what), *(word.text for word in args.rest())])


def _read_file_or_card(context: RuleContext, args: Args) -> PictureSource:
    services = context.services
    typed = _read_path(context, args, "a picture's file, or a card")
    is_a_card = bool(services.notebook.find(typed))
    if not is_a_card and services.pictures.is_file(typed, services.picture_access):
        return PictureSource(file=typed)
    try:
        card = read_card(context, Args([quoted(typed)]))
    except BadWords as misread:
        names = (name.rpartition("/")[2].rpartition(".")[0] for name in services.pictures.names())
        instead = suggestion(typed, names) or f" {misread.brief}"
        raise Refusal(f'No picture is called "{shorten(typed)}".{instead}') from None
    written = services.pictures.of_card(card.id)
    if (chosen := usual_picture(written)) is None:
        raise Refusal(f"{why_no_picture(card.name, written)}: give a picture's file.")
    return PictureSource(file=chosen.file, card=card.id)


class ShowPicture(Command):
    """Its text is the caption."""

    source: Annotated[PictureSource, Reads(_read_file_or_card)]
    same_step: Annotated[bool, NOT_TYPED] = False
    """It opens the scene that has just begun, so one undo takes back both."""


@book.rule(
    ShowPicture,
    "picture show FILE|CARD -- CAPTION",
    "picture show map.png -- The harbour at low tide.",
    aside=True,
    assistant=FREE,
    traits=Trait.SHOWS_PICTURE,
)
def show(context: RuleContext, command: ShowPicture) -> None:
    """Put a picture on the players' screens, and in their gallery. They get neither its file's
    name nor anything else of its card. A card's picture is the first in Known, or else its first
    that is not marked secret."""
    source, picture = published(context, command.source)
    context.say(f"Picture shown: {file_for_gm(source)}", players="A picture is shown")
    old = context.replay.old
    if command.text and not (old and old.pictures and old.text == command.text):
        context.text = caption_words(context, command.text, source.card or None)
    context.command = replace(command, source=source, text=context.text)
    put_on_screens(context, picture, context.text, source.card)


class HidePicture(Command):
    pass


@book.rule(
    HidePicture,
    "picture hide",
    "picture show map.png\npicture hide",
    aside=True,
    assistant=FREE,
    in_a_pause=True,
    traits=Trait.HOUSEKEEPING,
)
def hide(context: RuleContext, command: HidePicture) -> None:
    """Take the picture off the screens. It stays in the players' gallery."""
    if not context.table.on_screens:
        # To refuse would keep a picture that has been hidden from being retracted.
        context.say_to_gm("No picture is on the screens")
        return
    context.table = replace(context.table, on_screens="")
    context.say_to_gm("The picture is off the screens, and stays in the players' gallery")


class WithdrawPicture(Command):
    number: Annotated[int | None, Number("the picture's number", 1)] = None
    """Its place among those that were shown. By default it is on the screens, or the latest."""
    id: str = ""
    """The rule settles it."""


@book.rule(
    WithdrawPicture,
    "picture withdraw [N]",
    "picture show map.png\npicture withdraw",
    aside=True,
    assistant=FREE,
    in_a_pause=True,
    traits=Trait.HOUSEKEEPING,
)
def withdraw_picture(context: RuleContext, command: WithdrawPicture) -> None:
    """Take a picture out of the players' gallery: the Nth that was shown, or else the one on the
    screens or the latest. A revealed card's pictures go when the card is hidden."""
    table, number = context.table, command.number
    ids = [each.picture.id for each in table.gallery]
    if number and number > len(ids):
        raise Refusal(f"Players have {counted(len(ids), 'picture')} that you showed, not {number}.")
    wanted = command.id or (ids[number - 1] if number else table.on_screens or "".join(ids[-1:]))
    if not withdraw(context, lambda each: each.picture.id == wanted):
        raise Refusal("Players have no such picture that you showed.")
    context.command = WithdrawPicture(id=wanted, text=command.text)
    context.say_to_gm(f"Picture {ids.index(wanted) + 1} is withdrawn from the players' gallery")


def _read_portrait(context: RuleContext, args: Args) -> PictureSource | None:
    if args.flag("none"):
        return None
    return PictureSource(file=_read_path(context, args, "the picture's file"))


class SetPortrait(Command):
    who: Anyone
    source: Annotated[PictureSource | None, Reads(_read_portrait, at=always)] = None


@book.rule(
    SetPortrait,
    "pc picture WHO FILE|none",
    "pc picture {pc} map.png",
    aside=True,
    assistant=FREE,
    traits=Trait.HOUSEKEEPING | Trait.PREPARES,
)
def set_portrait(context: RuleContext, command: SetPortrait) -> None:
    """Give a character a portrait, which every player sees. `none` takes it away."""
    who, portraits = context.anyone(command.who), context.table.portraits
    others = tuple(each for each in portraits if each.who != who.id)
    if command.source is None:
        if others == portraits:
            raise Refusal(f"{who.name} has no portrait.")
        context.table = replace(context.table, portraits=others)
        context.say(f"{who.name} no longer has a portrait")
        return
    source, picture = published(context, command.source)
    if (new := Portrait(who=who.id, picture=picture)) in portraits:
        raise Refusal(f"That is {who.name}'s portrait already.")
    context.command = replace(command, source=source)
    context.table = replace(context.table, portraits=(*others, new))
    line = f"{who.name} has a new portrait"
    context.say(f"{line}: {file_for_gm(source)}", players=line)
