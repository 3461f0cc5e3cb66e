"""Opening, making, renaming and deleting campaigns."""

from collections.abc import Callable
from functools import partial

from apocrypha_tui.games import SYSTEMS, load_game
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.lock import InUse
from apocrypha_tui.tui.desk import Desk, Layer
from apocrypha_tui.tui.dialogs.ask import Ask
from apocrypha_tui.tui.dialogs.form import Field, Form, Values
from apocrypha_tui.tui.dialogs.menu import Item, Menu, confirm
from apocrypha_tui.tui.lobby import Lobby
from apocrypha_tui.tui.table.gm import GmTable


def _switch(desk: Desk, make: Callable[[], Layer]) -> None:
    """The next table opens first, so that a refusal leaves this one as it is."""
    layer = make()
    desk.clear()
    desk.open(layer)


def take_over_question(desk: Desk, lobby: Lobby, folder: Folder) -> Menu:
    return confirm(
        f"{folder.name} is open elsewhere",
        "Take the table over",
        partial(_switch, desk, partial(lobby.table, folder, take_over=True)),
        "Another process holds it, perhaps from a dropped connection. "
        "Taking over ends that process. All that it showed is saved.",
    )


def _open(desk: Desk, lobby: Lobby, folder: Folder) -> None:
    try:
        _switch(desk, partial(lobby.table, folder))
    except InUse:
        desk.open(take_over_question(desk, lobby, folder))


def _new(desk: Desk, lobby: Lobby) -> None:
    games = {load_game(system).title: system for system in SYSTEMS}

    def create(values: Values) -> None:
        _open(desk, lobby, lobby.shelf.create(values["name"], games[values["game"]]))

    fields = [
        Field("name", "Name", question="What is the campaign called?"),
        Field("game", "Game", question="Which game does it play?", options=[*games]),
    ]
    desk.open(Form("New campaign", fields, create))


def _rename(desk: Desk, lobby: Lobby, table: GmTable | None, folder: Folder) -> None:
    def answer(name: str) -> None:
        renamed = lobby.shelf.rename(folder, name)
        if table and table.campaign.folder.path == folder.path:
            table.campaign.folder = renamed
        desk.say(f"{folder.name} is now {renamed.name}.")

    desk.open(Ask("New name:", answer, folder.name))


def _delete(desk: Desk, lobby: Lobby, table: GmTable | None, folder: Folder) -> None:
    def delete() -> None:
        if table and table.campaign.folder.path == folder.path:
            _switch(desk, lobby.welcome)
        desk.say(f"{folder.name} is in the trash folder: {lobby.shelf.delete(folder)}")

    about = "It moves to the trash folder, from which you can move it back."
    desk.open(confirm(f"Delete {folder.name}?", "Delete it", delete, about))


def campaign_items(desk: Desk, lobby: Lobby, table: GmTable | None = None) -> list[Item]:
    shelved = lobby.shelf.everything()
    folders = [item for item in shelved if isinstance(item, Folder)]

    def listed(item: Folder) -> Item:
        if table and table.campaign.folder.path == item.path:
            return Item(item.name, lambda: None, "open now")
        return Item(item.name, partial(_open, desk, lobby, item), item.game.title)

    def choose(title: str, act: Callable[[Desk, Lobby, GmTable | None, Folder], None]) -> None:
        desk.open(Menu(title, [Item(f.name, partial(act, desk, lobby, table, f)) for f in folders]))

    items = [
        listed(item) if isinstance(item, Folder) else Item(item.name, print, why_not=item.reason)
        for item in shelved
    ]
    items.append(Item("Start a new campaign", partial(_new, desk, lobby), key="n"))
    items += (
        Item(
            f"Try the {load_game(system).title} demo",
            partial(_switch, desk, partial(lobby.demo, system)),
            "a fight in progress",
            key,
        )
        for system, key in zip(SYSTEMS, "dabc", strict=False)
    )
    if folders:
        items.append(Item("Rename a campaign", partial(choose, "Rename which?", _rename), key="r"))
        items.append(Item("Delete a campaign", partial(choose, "Delete which?", _delete), key="X"))
    return items
