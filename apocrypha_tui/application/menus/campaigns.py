"""Opening, making, renaming and deleting campaigns."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from apocrypha_tui.application.launcher import Launcher
from apocrypha_tui.core.text import as_id, capital, shorten
from apocrypha_tui.features.table.menus.offers import ask_path
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.lock import InUse
from apocrypha_tui.storage.settings.house_rules import FILE
from apocrypha_tui.storage.settings.shelf import Listed
from apocrypha_tui.storage.typed_toml.faults import FaultyFile
from apocrypha_tui.ui.dialogs import (
    Choice,
    Form,
    Menu,
    Page,
    Paragraph,
    Question,
    Step,
    confirm,
    nothing,
)
from apocrypha_tui.ui.events import Notice
from apocrypha_tui.ui.fields import Answers, Field, blaming
from apocrypha_tui.ui.phrases import phrase

_DEMO_KEYS = "dabcehij"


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
    except FaultyFile as faulty:
        if faulty.source != folder.path / FILE:
            raise
        from apocrypha_tui.application.setting.raw_file import mend_to_open

        return mend_to_open(folder, faulty, partial(_open, launcher, folder))
    return None


def _demo(launcher: Launcher, system: str) -> None:
    launcher.demo(system)


def _name_field() -> Field:
    return Field("Name", question="What is the campaign called?")


def _new(launcher: Launcher) -> Form:
    listed = launcher.library.shelf.listed()
    names = Counter(each.name for each in listed)
    systems = {f"{x.name} ({x.id})" if names[x.name] > 1 else x.name: x for x in listed}
    name = _name_field()
    game = Field("Game", question="Which game does it play?", options=[*systems])

    def create(answers: Answers) -> Step:
        with blaming(game):
            playable = launcher.library.shelf.load(systems[answers[game]].id)
        return _open(launcher, launcher.library.create(answers[name], playable))

    return Form("New campaign", [name, game], create)


def _start_from(launcher: Launcher, system: str | Path) -> Form | Page:
    """A file's faults, or else what is left to ask."""
    try:
        playable = launcher.library.shelf.load(system)
    except FaultyFile as faulty:
        blocks = [Paragraph(phrase(f"{faulty.source} cannot be played.", "title")), Paragraph()]
        blocks += (Paragraph(phrase(capital(str(fault)))) for fault in faulty.faults)
        return Page("Faults in the file", lambda _: blocks)
    name = _name_field()

    def create(answers: Answers) -> Step:
        launcher.open(launcher.library.create(answers[name], playable))
        if report := playable.report(Path(system).name):
            return Page(playable.name, lambda _: [Paragraph(phrase(line)) for line in report])
        return None

    return Form(f"New campaign of {playable.name}", [name], create)


def _others(launcher: Launcher, listed: Sequence[Listed]) -> Menu:
    def kind(each: Listed) -> str:
        titles = (other.name for other in listed if as_id(other.id) == as_id(each.extends or ""))
        return f"setting for {next(titles, each.extends)}" if each.extends else "game"

    choices = [
        Choice(x.name, partial(_start_from, launcher, x.id), price=kind(x), preview=x.about)
        for x in listed
        if x.origin != "built-in"
    ]
    return Menu("Start a campaign of", choices, searchable=True)


def _starting_choices(launcher: Launcher) -> Iterator[Choice]:
    listed = launcher.library.shelf.listed()
    yield Choice("Start a new campaign", partial(_new, launcher), "n")
    games = (plugin.game for plugin in launcher.games.values() if plugin.files.example)
    demos = [(game.id, game.title, "a fight in progress") for game in games]
    demos += ((each.id, each.name, "") for each in listed if each.example)
    for (system, title, about), key in zip(demos, _DEMO_KEYS, strict=False):
        yield Choice(f"Try the {title} demo", partial(_demo, launcher, system), key, about)
    if others := [each.name for each in listed if each.origin != "built-in"]:
        more = partial(_others, launcher, listed)
        yield Choice("More games and settings", more, "g", shorten(", ".join(others), 28))
    ask = partial(ask_path, "The game's or setting's file:", partial(_start_from, launcher))
    yield Choice("Start from a file", ask, "f", "a game or a setting")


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
            choices.append(Choice(item.name, partial(_open, launcher, item), price=item.plays))
    choices += _starting_choices(launcher)
    if folders:
        choices.append(Choice("Rename a campaign", partial(choose, "Rename which?", _rename), "r"))
        choices.append(Choice("Delete a campaign", partial(choose, "Delete which?", _delete), "X"))
    return choices
