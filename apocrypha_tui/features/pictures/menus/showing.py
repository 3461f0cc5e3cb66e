"""The GM's ways to choose a picture: from the campaign and its vault, or from one card."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from apocrypha_tui.core.model import CardId, CharacterId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import counted, one_line, shorten
from apocrypha_tui.features.notebook.files.card import Card
from apocrypha_tui.features.pictures.rules.commands import (
    HidePicture,
    SetPortrait,
    ShowPicture,
    WithdrawPicture,
)
from apocrypha_tui.features.pictures.rules.gallery import usual_picture
from apocrypha_tui.features.pictures.state import PictureSource, ShownPicture
from apocrypha_tui.features.table.menus.controller import Gm
from apocrypha_tui.markdown.picture_links import WrittenPicture
from apocrypha_tui.ui.dialogs import Choice, Menu, Question, Step

_Chosen = Callable[[PictureSource], Step]
_NOT_FETCHED = "It is on the web, and nothing is ever fetched: save it in your vault."


def _show(gm: Gm, source: PictureSource) -> Question:
    gm.preview(ShowPicture(source=source))
    return Question(
        "Caption, or just ⏎ to show it:",
        lambda text: gm.send(ShowPicture(source=source, text=text)),
    )


def _files(gm: Gm, chosen: _Chosen) -> Iterator[Choice]:
    """Those of the campaign and its vault, and then any other by its path."""
    pictures = gm.campaign.pictures
    for found in pictures.finder.listed(anew=True):
        folder, _, name = found.called.rpartition("/")
        source = PictureSource(file=str(found.path))
        run, view = partial(chosen, source), pictures.preview(source)
        yield Choice(name, run, price=shorten(folder, 40), picture=view)

    def from_path(typed: str) -> Step:
        return chosen(PictureSource(file=typed.strip("\"'"))) if typed else None

    ask = partial(Question, "The picture's file:", from_path, kind="path")
    yield Choice("Another file…", ask, preview="Any picture on this computer, by its path.")


def card_choice(
    gm: Gm, card: CardId, written: WrittenPicture, run: _Chosen, mark: str = ""
) -> Choice:
    """`mark` stands before its name."""
    source = PictureSource(file=written.file, card=card)
    return Choice(
        mark + shorten(one_line(written.file), 60),
        partial(run, source),
        price="secret" if written.withheld else "in Known" if written.known else "",
        preview=f"Withheld: it is {written.withheld}." if written.withheld else "",
        why_not=_NOT_FETCHED if written.is_remote else "",
        picture=None if written.is_remote else gm.campaign.pictures.preview(source),
    )


def _in_the_scene(gm: Gm) -> Iterator[Choice]:
    """The picture of each card that is pinned to the scene."""
    pictures = gm.campaign.pictures
    for card in gm.table.scene_cards:
        with suppress(Refusal):
            if (usual := usual_picture(pictures.of_card(card.id))) and not usual.is_remote:
                source = PictureSource(file=usual.file, card=card.id)
                run, view = partial(_show, gm, source), pictures.preview(source)
                yield Choice(card.name, run, price="in this scene", picture=view)


def pictures(gm: Gm) -> Menu:
    table, choices = gm.table, []
    if now := next((each for each in table.gallery if each.picture.id == table.on_screens), None):
        view = gm.campaign.pictures.copy_preview(now.picture)
        about = "It stays in the players' gallery."
        hide = partial(gm.send, HidePicture())
        choices.append(Choice("Take it off the screens", hide, preview=about, picture=view))
    if table.gallery:
        count, about = counted(len(table.gallery), "picture"), "Show one again, or withdraw it."
        choices.append(Choice("Shown before…", partial(_shown_before, gm), "", count, about))
    choices += (*_in_the_scene(gm), *_files(gm, partial(_show, gm)))
    return Menu("Show a picture", choices, searchable=True)


def _shown_before(gm: Gm) -> Menu:
    def choice(number: int, shown: ShownPicture) -> Choice:
        name = shorten(one_line(shown.caption)) or f"Picture {number}"
        view = gm.campaign.pictures.copy_preview(shown.picture)
        source = PictureSource(file=name, card=shown.card, published=shown.picture)
        again, withdraw = ShowPicture(source=source), WithdrawPicture(id=shown.picture.id)
        actions = [
            Choice("Show it again", partial(gm.send, again), "s", picture=view),
            Choice("Withdraw it from the players", partial(gm.send, withdraw), "w", picture=view),
        ]
        when = f"session {shown.since_session}"
        return Choice(name, partial(Menu, name, actions), price=when, picture=view)

    choices = [choice(number, each) for number, each in enumerate(gm.table.gallery, 1)]
    return Menu("Pictures that players have", choices[::-1], "latest first", searchable=True)


def show_from_card(gm: Gm, card: Card) -> Step:
    """The picture alone. Unless the card has just one that is not secret, the GM chooses."""
    written = gm.campaign.pictures.of_card(card.id)
    usual = usual_picture(written)
    if usual and not written[1:]:
        return _show(gm, PictureSource(file=usual.file, card=card.id))
    choices = [card_choice(gm, card.id, each, partial(_show, gm)) for each in written]
    if usual is None:
        choices.insert(0, Choice("None: all are marked secret", lambda: None, "n"))
    selected = written.index(usual) if usual else 0
    return Menu("Show which picture?", choices, "nothing else of the card", selected=selected)


def portrait(gm: Gm, who: CharacterId) -> Menu:
    def choose(source: PictureSource | None) -> Step:
        return gm.send(SetPortrait(who=who, source=source))

    choices = [*_files(gm, choose)]
    if now := next((each.picture for each in gm.table.portraits if each.who == who), None):
        view = gm.campaign.pictures.copy_preview(now)
        choices.insert(0, Choice("Take the portrait away", partial(choose, None), picture=view))
    return Menu(f"A portrait of {gm.character(who).name}", choices, searchable=True)
