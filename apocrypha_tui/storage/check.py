"""Examining every file of a campaign, and copying what is whole to a new one."""

from dataclasses import dataclass, field
from itertools import count, pairwise

from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.text import NAME_LIMIT, identity, shorten
from apocrypha_tui.storage import house_rules
from apocrypha_tui.storage.campaign_library import CampaignLibrary, Unreadable
from apocrypha_tui.storage.files import read_bytes, stamp
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.game_files import StoredGames
from apocrypha_tui.storage.rescue import Salvage, salvage
from apocrypha_tui.storage.session_file import SESSION_LIMIT, Damaged, NewerFormat, session_text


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

    @property
    def damaged(self) -> bool:
        """Whether a rescue would mend anything."""
        return any(isinstance(fault, Damaged) for fault in self.faults)


def examine(item: Folder | Unreadable, games: StoredGames) -> CheckResult:
    """Read everything, and change nothing."""
    try:
        return _examine(Folder.read(item.path, games))
    except NewerFormat as refusal:
        return CheckResult(Folder(item.path, item.name, next(iter(games)), games), faults=[refusal])
    except Refusal as refusal:
        guesses = [_examine(Folder(item.path, item.name, system, games)) for system in games]
        best = max(guesses, key=lambda guess: (guess.entries, len(guess.sound)))
        cause = refusal.cause if isinstance(refusal, Damaged) else str(refusal)
        best.faults.insert(0, Damaged(cause))
        return best


def _examine(folder: Folder) -> CheckResult:
    found, table = CheckResult(folder), None
    try:
        folder.latest()
        house_rules.read_house_rules(folder)
    except Refusal as refusal:
        found.faults.append(refusal)
    for before, number in pairwise([0, *folder.sessions()]):
        if number > before + 1:
            first, last = (folder.session_path(n).name for n in (before + 1, number - 1))
            gap = f"{first} is" if first == last else f"{first} to {last} are"
            found.faults.append(Refusal(f"{gap} missing from {folder.path}: look in a backup."))
        try:
            session = folder.session(number)
        except Damaged as damage:
            found.faults.append(damage)
            found.salvaged[number] = salvaged = salvage(folder, number, table)
            found.entries += salvaged.whole
            table = salvaged.journal.table
        except Refusal as refusal:
            found.faults.append(refusal)
        else:
            found.sound.append(number)
            if session.cut:
                found.cut.append(number)
            found.entries += len(session.journal.entries)
            table = session.journal.table
    return found


def rescue(library: CampaignLibrary, found: CheckResult) -> Folder:
    """Make a new campaign of what is whole. The damaged one is left as it is."""
    folder = found.folder
    if unread := set(folder.sessions()) - {*found.sound, *found.salvaged}:
        path = folder.session_path(min(unread))
        raise Refusal(f"{path} cannot be read at all: move it elsewhere to rescue the rest.")
    folder.latest()
    paths = [*map(folder.session_path, found.sound), folder.path / house_rules.FILE]
    files = {path.name: read_bytes(path, SESSION_LIMIT) for path in paths if stamp(path)}
    for number, salvaged in found.salvaged.items():
        text = session_text(salvaged.journal.opening, salvaged.journal.entries)
        files[folder.session_path(number).name] = text.encode()
    taken = {identity(item.name) for item in library.everything()}
    stem = shorten(folder.name, NAME_LIMIT - 20)
    names = (f"{stem} (rescued{f' {n}' if n > 1 else ''})" for n in count(1))
    return library.install(next(n for n in names if identity(n) not in taken), folder.system, files)
