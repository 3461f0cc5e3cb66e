"""Writing the campaign's setting to a file, with the cards and adversaries that the GM ticks."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from apocrypha_tui.application.file_dialogs import in_the_way, report_page
from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.core.model import CardId
from apocrypha_tui.core.text import identity, some
from apocrypha_tui.exchange.setting_file import FileInTheWay, setting_text, write_setting
from apocrypha_tui.features.table.menus.offers import ask_path
from apocrypha_tui.files import slug
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.settings.house_rules import carried_adversaries
from apocrypha_tui.ui.dialogs import Choice, Menu, Step


class _Ticks:
    """Which of some named things are to go along."""

    def __init__(self, title: str, things: Mapping[str, tuple[str, str]]) -> None:
        """Each thing by its key, with its name and a word about it."""
        self._title, self._things = title, things
        self.ticked: set[str] = set()

    def choice(self, key: str, about: str) -> Choice:
        names = [name for each, (name, _) in self._things.items() if each in self.ticked]
        return Choice(
            f"Tick {self._title}",
            self._menu,
            key,
            f"{len(names)} of {len(self._things)}",
            f"{some(names)}." if names else about,
            "" if self._things else f"There are no {self._title}.",
        )

    def _menu(self) -> Menu:
        choices = [
            Choice(
                f"[{'x' if key in self.ticked else ' '}] {name}",
                partial(self.ticked.symmetric_difference_update, [key]),
                price=about,
            )
            for key, (name, about) in self._things.items()
        ]
        caption = "enter ticks, esc goes back"
        return Menu(f"Which {self._title}?", choices, caption, searchable=True, refresh=self._menu)


def _usual_name(folder: Folder) -> str:
    """After the setting, or the campaign if the setting has no name."""
    _, name = setting_text(folder, folder.latest_journal(), [])
    return f"{slug(name, 'setting')}.toml"


def hand_on(gm: GmController) -> Menu:
    folder = gm.campaign.folder
    listed = sorted(gm.campaign.notebook.cards(), key=lambda card: identity(card.name))
    cards = _Ticks("cards", {card.id: (card.name, card.kind) for card in listed})
    carried = {identity(foe.name) for foe in carried_adversaries(folder)}
    kept = {identity(foe.name): foe for foe in gm.campaign.bus.services.bestiary.entries()}
    played = {identity(foe.name): foe for foe in gm.table.foes}
    foes = played | kept
    places = dict.fromkeys(played, "in play") | dict.fromkeys(kept, "bestiary")
    places |= dict.fromkeys(carried, "this setting")
    order = sorted(foes, key=lambda key: places[key] == "bestiary")
    adversaries = _Ticks("adversaries", {key: (foes[key].name, places[key]) for key in order})
    adversaries.ticked |= carried

    def write(path: Path, *, force: bool = False) -> Step:
        gm.campaign.follow_files()
        try:
            report = write_setting(
                folder,
                path,
                cards=[CardId(card.id) for card in listed if card.id in cards.ticked],
                adversaries=[foes[key] for key in order if key in adversaries.ticked],
                force=force,
            )
        except FileInTheWay as file:
            about, again = f"{file.path} is there already.", partial(write, path, force=True)
            return in_the_way("Another file is in the way", "Write nothing", "it", again, about)
        return report_page("The setting", report)

    def ask() -> Step:
        return ask_path("Write it to the file:", write, _usual_name(folder))

    def menu() -> Menu:
        about = "For another GM: every definition, hidden ones too, and nothing of the play."
        choices = [
            Choice("Write the file", ask, "w", preview=about, closes=True),
            cards.choice("c", "A card goes along whole, with its secrets."),
            adversaries.choice("a", "They join the other GM's bestiary, in that campaign."),
        ]
        return Menu("Hand the setting on", choices, refresh=menu)

    return menu()
