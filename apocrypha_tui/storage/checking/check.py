"""Examining every file of a campaign, and copying what is whole to a new one."""

import shutil
from contextlib import closing, suppress
from dataclasses import dataclass, field

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.files import read_bytes, refusing, slug, stamp
from apocrypha_tui.storage.campaign_library import CampaignLibrary, Unreadable
from apocrypha_tui.storage.checking.edited_values import ValueCheck
from apocrypha_tui.storage.checking.missing_pictures import missing_pictures
from apocrypha_tui.storage.checking.salvage import Salvage, salvage
from apocrypha_tui.storage.folder import MANIFEST, Folder
from apocrypha_tui.storage.game_files import FromFile, StoredGames
from apocrypha_tui.storage.players.files import PLAYERS
from apocrypha_tui.storage.record.file_versions import Versions
from apocrypha_tui.storage.restoring.lost_files import Loss, LostFiles, damaged_player_files
from apocrypha_tui.storage.sessions.file_format import (
    SESSION_LIMIT,
    Damaged,
    NewerFormat,
    cause_of,
    session_text,
)
from apocrypha_tui.storage.sessions.git_markers import sides_of
from apocrypha_tui.storage.settings import house_rules
from apocrypha_tui.storage.sync.forks import Forks, OtherEnding, find_forks
from apocrypha_tui.storage.sync.settling import plan, settle


@dataclass
class CheckResult:
    folder: Folder
    """With a damaged manifest: the folder's own name, and the game that reads most of it."""
    entries: int = 0
    """How many are whole."""
    faults: list[Refusal] = field(default_factory=list)
    sound: list[int] = field(default_factory=list)
    cut: list[int] = field(default_factory=list)
    """Sound sessions whose last entry was never finished."""
    salvaged: dict[int, Salvage] = field(default_factory=dict)
    second_sides: dict[int, Salvage] = field(default_factory=dict)
    """Of the sessions that hold git's markers. Their first sides are the `salvaged`."""
    forks: Forks = field(default_factory=Forks)
    losses: list[Loss] = field(default_factory=list)
    """The cards, players' files and house rules that this computer can restore."""

    @property
    def damaged(self) -> bool:
        """Whether a rescue would repair anything."""
        return any(isinstance(fault, Damaged) for fault in self.faults)


def examine(item: Folder | Unreadable, games: StoredGames) -> CheckResult:
    """Read everything, and change nothing."""
    try:
        return _examine(Folder.read(item.path, games))
    except NewerFormat as refusal:
        return CheckResult(Folder(item.path, item.name, next(iter(games)), games), faults=[refusal])
    except Refusal as refusal:
        name = _name_before_git(item, games)
        guesses = [_examine(Folder(item.path, name, each, games)) for each in _systems(item, games)]
        best = max(guesses, key=lambda guess: (guess.entries, len(guess.sound)))
        best.faults.insert(0, Damaged(cause_of(refusal)))
        return best


def _systems(item: Folder | Unreadable, games: StoredGames) -> list[str]:
    """What a campaign whose manifest is lost may play. Its copy of a whole game's file tells."""
    with suppress(Refusal):
        from apocrypha_tui.storage.settings.shelf import Shelf

        copy = Shelf(games, item.path).load(item.path / house_rules.FILE)
        system = copy.system if copy.system in games else slug(copy.name, "game")
        return [FromFile(system, copy.name)]
    return [*games]


def _name_before_git(item: Folder | Unreadable, games: StoredGames) -> str:
    """The name on the first side of a manifest that holds git's markers, or else the folder's."""
    with suppress(Refusal):
        if (sides := sides_of(read_bytes(item.path / MANIFEST)))[1:]:
            return Folder.of_manifest(sides[0], item.path, games).name
    return item.name


def _latest_table(folder: Folder) -> Table | None:
    """For a file whose moves may name the tracks that play has added."""
    with suppress(Refusal):
        return folder.journal().table if stamp(folder.path / house_rules.FILE) else None
    return None


def _examine(folder: Folder) -> CheckResult:
    found, table, values = CheckResult(folder), None, ValueCheck(folder)
    try:
        folder.latest()
        house_rules.read_house_rules(folder, _latest_table(folder))
    except Refusal as refusal:
        found.faults.append(refusal)
    gaps = {gap.stop: gap for gap in folder.gaps()}
    for number in folder.sessions():
        if number in gaps:
            found.faults.append(Refusal(folder.why_missing(gaps[number])))
        try:
            session = folder.session(number)
        except Damaged as damage:
            found.faults.append(damage)
            sides = sides_of(read_bytes(folder.session_path(number), SESSION_LIMIT))
            first, *second = (salvage(folder, number, table, side) for side in sides)
            found.salvaged[number] = first
            if second:
                found.second_sides[number] = second[0]
            found.entries += first.whole
            table = first.journal.table
        except Refusal as refusal:
            found.faults.append(refusal)
        else:
            found.sound.append(number)
            if session.cut:
                found.cut.append(number)
            found.entries += len(session.journal.entries)
            table = session.journal.table
            values.read(session, folder.session_path(number))
    found.faults += values.faults
    found.faults += missing_pictures(folder, table) if table else ()
    found.forks = find_forks(folder, thorough=True)
    _examine_other_files(found)
    return found


def _examine_other_files(found: CheckResult) -> None:
    folder = found.folder
    with closing(Versions(folder)) as versions:
        try:
            found.losses = LostFiles(folder, versions, folder.notebook()).find()
        except Refusal as refusal:
            found.faults.append(refusal)
    restorable = {loss.file.path for loss in found.losses}
    found.faults += (
        # The cause is left out, since it could quote a player's private notes.
        Refusal(f"{path} is cut short or damaged: restore it on the computer that wrote it.")
        for path in damaged_player_files(folder)
        if path not in restorable
    )


def rescue(library: CampaignLibrary, found: CheckResult, side: int = 0) -> Folder:
    """Make a new campaign of what is whole. The damaged one is left as it is.

    Wherever git has left markers, it takes the first `side` or the second.
    """
    folder = found.folder
    if unread := set(folder.sessions()) - {*found.sound, *found.salvaged}:
        path = folder.session_path(min(unread))
        raise Refusal(f"{path} cannot be read at all: move it elsewhere to rescue the rest.")
    folder.latest()
    paths = [*map(folder.session_path, found.sound), folder.path / house_rules.FILE]
    read = ((path, sides_of(read_bytes(path, SESSION_LIMIT))) for path in paths if stamp(path))
    files = {path.name: sides[-1 if side else 0] for path, sides in read}
    for number, salvaged in (found.salvaged | (found.second_sides if side else {})).items():
        text = session_text(salvaged.journal.opening, salvaged.journal.entries, salvaged.follows)
        files[folder.session_path(number).name] = text.encode()
    name = library.unused_name(folder.name, "rescued")
    copy = library.install(name, folder.system, files, notebook_of=folder)
    if (folder.path / PLAYERS).is_dir():
        with refusing("copy", folder.path / PLAYERS):
            shutil.copytree(folder.path / PLAYERS, copy.path / PLAYERS, symlinks=True)
    # That a session no longer leads to the next is part of the loss that has been reported.
    for fork in find_forks(copy, thorough=True).open:
        if isinstance(fork, OtherEnding) and {fork.session, fork.session + 1} & {*found.salvaged}:
            settle(copy, plan(copy, fork, "table"))
    return copy
