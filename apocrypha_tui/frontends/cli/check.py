"""`check`: explain damage and forks, rescue what is whole into a copy, and settle a fork."""

from argparse import Namespace
from collections.abc import Iterator

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import counted, listing, one_line
from apocrypha_tui.features.notebook.files.lookup.problems import summary
from apocrypha_tui.frontends.cli.handler import Games
from apocrypha_tui.frontends.cli.lost_files import report_losses, settle_losses
from apocrypha_tui.frontends.cli.output import warn
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.storage.checking.check import CheckResult, examine, rescue
from apocrypha_tui.storage.checking.salvage import Salvage
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.lock import Lock
from apocrypha_tui.storage.sessions.file_format import Damaged
from apocrypha_tui.storage.sessions.git_markers import SIDES
from apocrypha_tui.storage.sync import fork_report
from apocrypha_tui.storage.sync.fork_report import headline, outcome, reason, sections
from apocrypha_tui.storage.sync.forks import Fork, Keep, find_forks
from apocrypha_tui.storage.sync.settling import plan, settle
from apocrypha_tui.storage.sync.vanished import Vanished
from apocrypha_tui.storage.unsynced_folders import APP

_SHOWN = 20
"""Lines of what each side holds."""


def _some(numbers: list[int]) -> str:
    more = [f"{len(numbers) - 8} more"] if numbers[8:] else []
    return listing([*map(str, numbers[:8]), *more])


def _losses(salvaged: Salvage) -> Iterator[str]:
    yield f"Whole entries: {salvaged.whole}."
    if salvaged.left_out:
        yield f"Of no use: what begins at line {_some(salvaged.left_out)}."
    if salvaged.opening_lost:
        yield "The opening table is lost: the table that the session before left stands in."
    if salvaged.lost:
        yield f"Lost: entry {_some(salvaged.lost)}."
    if salvaged.without_changes:
        yield f"Kept in the log without its changes: entry {_some(salvaged.without_changes)}."


def _findings(found: CheckResult) -> Iterator[str]:
    for fault in found.faults:
        yield f"{fault.cause}." if isinstance(fault, Damaged) else str(fault)
    for number, salvaged in found.salvaged.items():
        second = found.second_sides.get(number)
        sides = zip(SIDES, (salvaged, second), strict=True) if second else [("", salvaged)]
        for side, each in sides:
            which = f", git's {side} side" if side else ""
            yield f"Session {number}{which}: {' '.join(_losses(each))}"
    for number in found.cut:
        yield f"Session {number} ends in an unfinished entry, which is passed over."


def _two_sides(folder: Folder, fork: Fork, *, first: bool) -> Iterator[str]:
    yield f"{headline(fork)}."
    for title, lines in sections(folder, fork):
        yield f"  {title}:"
        shown = lines if len(lines) <= _SHOWN else lines[: _SHOWN - 1]
        yield from (f"    {line}" for line in shown)
        if more := len(lines) - len(shown):
            yield f"    and {more} more"
    if first:
        yield f"Choose in the app, or with: {folder.check_command} --keep SIDE"
        for option in fork_report.options(folder, fork):
            if option.why_not:
                yield f"  Not --keep {option.keep}: {option.why_not}"
            else:
                yield f"  --keep {option.keep}: {option.label}. {option.outcome}"


def _report(found: CheckResult) -> Iterator[str]:
    yield from _findings(found)
    for place, fork in enumerate(found.forks.open):
        try:
            yield from _two_sides(found.folder, fork, first=place == 0)
        except Refusal as refusal:
            yield f"  Before the sides can be compared: {refusal}"
    for copy in found.forks.nothing_new:
        if copy.path.parent == found.folder.path:
            yield one_line(f"{copy.label} is a copy that holds nothing new.")
    yield from report_losses(found.folder, found.losses)
    if problems := found.folder.notebook().problems():
        yield f"The notebook has {counted(len(problems), 'problem')}, and works all the same:"
        yield from (f"  {line}" for line in summary(problems, each=_SHOWN))


def _keep(found: CheckResult, keep: Keep) -> None:
    """Settle the first fork only, since the GM may want another side of the next."""
    folder = found.folder
    with Lock(folder.path, folder.name):
        forks = find_forks(folder, thorough=True).open
        if not forks:
            print(f"{folder.name} has no two sides to choose between.")
            return
        try:
            settlement = plan(folder, forks[0], keep)
        except Refusal as refusal:
            raise Refusal(f"Nothing was changed. {reason(refusal)}") from None
        told = outcome(folder, forks[0], settlement)
        notices: list[str] = []
        settled = settle(folder, settlement, notices)
    warn(notices)
    print(f"{headline(forks[0])}.\n  {told}")
    print(one_line(settled))


def _keep_vanished(library: CampaignLibrary, gone: Vanished, keep: Keep) -> None:
    if keep == "table":
        gone.decline()
        print(f"{gone.folder.name} stays gone, and will not be asked about again.")
    else:
        folder = library.put_back(gone)
        print(f"{folder.name} is back. Look it over with: {APP} check {folder.path.name}")


def _rescue(library: CampaignLibrary, found: CheckResult) -> None:
    sides = [f" of git's {side} side" for side in SIDES] if found.second_sides else [""]
    for side, which in enumerate(sides):
        copy = rescue(library, found, side)
        print(f'  What is whole{which} is now also in "{copy.name}": {APP} play {copy.path.name}')
    print("  Look over its sheets and pools: what a lost entry changed is not there.")


def check(options: Namespace, games: Games) -> int:
    library, status = CampaignLibrary(games, options.data_dir), 0
    if options.keep and options.campaign is None:
        raise Refusal(f"Say which campaign: {APP} check CAMPAIGN --keep {options.keep}.")
    lost_file = options.decline if options.restore is None else options.restore
    if lost_file is not None and options.campaign is None:
        raise Refusal(f"Say which campaign first: {APP} check CAMPAIGN --restore [FILE].")
    gone = library.vanished(options.campaign)
    if gone and options.keep:
        _keep_vanished(library, gone[0], options.keep)
        return 0
    for each in gone:
        print(each)
        status = 1
    if options.campaign is None:
        items = library.everything()
    else:
        items = [] if gone and not gone[0].replaced else [library.look_up(options.campaign)]
    if not (items or gone):
        print("There are no campaigns to check.")
    for item in items:
        if options.keep:
            _keep(examine(item, games), options.keep)
        if lost_file is not None:
            folder = examine(item, games).folder
            settle_losses(folder, lost_file, restore=options.restore is not None)
        found = examine(item, games)
        folder, faults = found.folder, len(found.faults) + len(found.forks.open) + len(found.losses)
        verdict = counted(faults, "fault") if faults else "sound"
        print(f"{folder.name}: {verdict} (whole entries: {found.entries:,})")
        for finding in _report(found):
            print(f"  {finding}")
        if found.damaged and options.rescue:
            _rescue(library, found)
            continue
        if found.damaged:
            print("  Nothing was changed. Repair the file in an editor, or copy what is whole to a")
            print(f"  new campaign: {folder.check_command} --rescue")
        status |= bool(faults)
    return status
