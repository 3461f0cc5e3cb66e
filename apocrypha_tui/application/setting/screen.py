"""The Setting screen itself: what the setting has so far, and the way to each part."""

import dataclasses
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.setting import groups, moves, names, playbooks, raw_file, tracks
from apocrypha_tui.application.setting.file import SettingFile
from apocrypha_tui.application.setting.forms import name_of, named
from apocrypha_tui.application.setting.handing_on import hand_on
from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import shorten
from apocrypha_tui.features.history.rules.undo import Redo, Undo
from apocrypha_tui.features.table.menus.offers import offer
from apocrypha_tui.features.table.rules.house_rules import ReloadRules
from apocrypha_tui.storage.settings.house_rules import FILE
from apocrypha_tui.ui.dialogs import Choice, Menu, Step

_TITLE = "The setting"
_SUMMARY_WIDTH = 38


def setting(gm: GmController) -> Menu:
    gm.campaign.follow_files()
    gm.show_notices()
    return _screen(SettingFile(gm))


def _screen(file: SettingFile) -> Menu:
    again = partial(_screen, file)
    edit = Choice(
        "Edit the file, with every house rule",
        partial(raw_file.edit, file),
        "e",
        preview=f"{FILE} has all of this, and every number of the game.",
    )
    try:
        checked = file.check(file.text)
    except Refusal as refusal:
        return _mistakes([str(refusal)], edit, again)
    if checked.faults:
        return _mistakes([*map(str, checked.faults)], edit, again)
    choices = [*_parts(file), edit, *_undoing(file.gm)]
    if checked.house != file.gm.table.house:
        label = "Put the file's changes in force"
        choices.insert(0, offer(file.gm, label, ReloadRules(), "f"))
    title = f"{_TITLE}: {checked.heading.name}" if checked.heading.name else _TITLE
    return Menu(title, choices, refresh=again)


def _mistakes(faults: list[str], edit: Choice, again: Callable[[], Menu]) -> Menu:
    menu = raw_file.mistakes(faults, edit.run, "the rules in force stay as they were")
    return dataclasses.replace(menu, refresh=again)


def _summary(names: Iterable[str]) -> str:
    """As many as fit, and how many more there are."""
    every, words = [*dict.fromkeys(names)], "none yet"
    for shown in range(1, len(every) + 1):
        more = f" and {len(every) - shown} more" if every[shown:] else ""
        longer = ", ".join(every[:shown]) + more
        if len(longer) > _SUMMARY_WIDTH:
            return words if shown > 1 else shorten(every[0], _SUMMARY_WIDTH - len(more)) + more
        words = longer
    return words


def _parts(file: SettingFile) -> Iterator[Choice]:
    rules = file.rules

    def part(
        label: str, key: str, run: Callable[[SettingFile], Step], has: Iterable[str], about: str
    ) -> Choice:
        return Choice(label, partial(run, file), key, _summary(has), about)

    money = [name_of(key, each) for key, each in rules.tracks.items() if tracks.is_money(each)]
    others = [each.name for each in named(rules.tracks) if each.name not in money]
    for defined in tracks.added_in_play(file):
        (money if tracks.is_money(defined.track.shape) else others).append(defined.track.name)
    crews = [each.name for each in named(rules.groups)]
    crews += (group.name for group in groups.added_in_play(file))
    yield part("Tracks", "t", tracks.tracks, others, "Boxes or a count, such as Oxygen or Heat.")
    yield part("Money", "$", tracks.money, money, "The party's purse, or each character's own.")
    about = "A ship, a crew or a base that the party shares, with its own tracks and gear."
    yield part("Groups", "g", groups.groups, crews, about)
    about = "Things that characters can do, with a price and what each result brings."
    yield part("Moves", "m", moves.moves, (each.name for each in named(rules.moves)), about)
    about = "You or a newcomer can pick one, name it and play."
    ready = (each.name for each in named(rules.playbooks))
    yield part("Ready-made characters", "r", playbooks.playbooks, ready, about)
    if own := rules.own_names():
        renamed = _summary(each.name for each in own if each.name != each.usual)
        label, about = "Names of skills and tracks", "Call the game's own by your setting's words."
        shown = renamed if any(each.name != each.usual for each in own) else ""
        yield Choice(label, partial(names.own_names, file), "w", shown, about)
    about = "For the file that you hand on."
    yield Choice("The setting's name", partial(names.title, file), "n", preview=about)
    about = "With the cards and adversaries that you tick, and nothing of your play."
    yield Choice("Save as a file for another GM", partial(hand_on, file.gm), "s", preview=about)


def _undoing(gm: GmController) -> Iterator[Choice]:
    """Only for a change like this screen's own, since the log is out of sight."""

    def is_own(entry: Entry) -> bool:
        return entry.has(Trait.HOUSEKEEPING | Trait.SECRET_NAMES) or entry.is_a(ReloadRules)

    journal, undo = gm.bus.journal, offer(gm, "Undo the last change", Undo(), "u")
    if not (journal.done and is_own(journal.done[-1].entry)):
        undo = dataclasses.replace(
            undo, why_not="The last thing done was no change to the setting."
        )
    yield undo
    if journal.redoable and is_own(journal.to_redo()[0]):
        yield offer(gm, "Redo it", Redo(), "U")
