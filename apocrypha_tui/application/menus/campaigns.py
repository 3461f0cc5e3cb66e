"""Opening, making, renaming and deleting campaigns."""

from collections.abc import Callable
from functools import partial

from apocrypha_tui.application.launcher import Launcher
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.lock import InUse
from apocrypha_tui.ui.dialogs import Choice, Form, Menu, Question, Step, confirm, nothing
from apocrypha_tui.ui.events import Notice
from apocrypha_tui.ui.fields import Answers, Field

_DEMO_KEYS = "dabc"


def _is_open(launcher: Launcher, folder: Folder) -> bool:
    return launcher.current is not None and launcher.current.campaign.folder.path == folder.path


def take_over_question(launcher: Launcher, folder: Folder) -> Menu:
    def take_over() -> None:
        launcher.open(folder, take_over=True)

    return confirm(
        f"{folder.name} is open elsewhere",
        "Take the table over",
        take_over,
        "Another process holds it, perhaps from a dropped connection. "
        "Taking over ends that process. All that it showed is saved.",
    )


def _open(launcher: Launcher, folder: Folder) -> Step:
    try:
        launcher.open(folder)
    except InUse:
        return take_over_question(launcher, folder)
    return None


def _demo(launcher: Launcher, system: str) -> None:
    launcher.demo(system)


def _new(launcher: Launcher) -> Form:
    systems = {plugin.game.title: system for system, plugin in launcher.games.items()}
    name = Field("Name", question="What is the campaign called?")
    game = Field("Game", question="Which game does it play?", options=[*systems])

    def create(answers: Answers) -> Step:
        return _open(launcher, launcher.library.create(answers[name], systems[answers[game]]))

    return Form("New campaign", [name, game], create)


def _rename(launcher: Launcher, folder: Folder) -> Question:
    def answer(name: str) -> None:
        renamed = launcher.library.rename(folder, name)
        if launcher.current and _is_open(launcher, folder):
            launcher.current.campaign.folder = renamed
        launcher.events.publish(Notice(f"{folder.name} is now {renamed.name}."))

    return Question("New name:", answer, folder.name)


def _delete(launcher: Launcher, folder: Folder) -> Menu:
    def delete() -> None:
        if _is_open(launcher, folder):
            launcher.close()
        trashed = launcher.library.delete(folder)
        launcher.events.publish(Notice(f"{folder.name} is in the trash folder: {trashed}"))

    about = "It moves to the trash folder, from which you can move it back."
    return confirm(f"Delete {folder.name}?", "Delete it", delete, about)


def campaign_choices(launcher: Launcher) -> list[Choice]:
    everything = launcher.library.everything()
    folders = [item for item in everything if isinstance(item, Folder)]

    def choose(title: str, act: Callable[[Launcher, Folder], Step]) -> Menu:
        return Menu(title, [Choice(f.name, partial(act, launcher, f)) for f in folders])

    choices = []
    for item in everything:
        if not isinstance(item, Folder):
            choices.append(Choice(item.name, nothing, why_not=item.reason))
        elif _is_open(launcher, item):
            choices.append(Choice(item.name, nothing, price="open now"))
        else:
            choices.append(Choice(item.name, partial(_open, launcher, item), price=item.game.title))
    choices.append(Choice("Start a new campaign", partial(_new, launcher), "n"))
    demos = (plugin.game for plugin in launcher.games.values() if plugin.files.example)
    choices += (
        Choice(
            f"Try the {game.title} demo",
            partial(_demo, launcher, game.id),
            key,
            "a fight in progress",
        )
        for game, key in zip(demos, _DEMO_KEYS, strict=False)
    )
    if folders:
        choices.append(Choice("Rename a campaign", partial(choose, "Rename which?", _rename), "r"))
        choices.append(Choice("Delete a campaign", partial(choose, "Delete which?", _delete), "X"))
    return choices
