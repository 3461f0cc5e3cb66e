"""`check`: explain damage, and rescue what is whole into a copy."""

from argparse import Namespace
from collections.abc import Iterator

from apocrypha_tui.engine.text import counted, listing, one_line
from apocrypha_tui.frontends.cli.handler import Games
from apocrypha_tui.storage.campaign_library import APP, CampaignLibrary
from apocrypha_tui.storage.check import CheckResult, examine, rescue
from apocrypha_tui.storage.rescue import Salvage
from apocrypha_tui.storage.session_file import Damaged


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
        yield f"Session {number}: {' '.join(_losses(salvaged))}"
    for number in found.cut:
        yield f"Session {number} ends in an unfinished entry, which is passed over."


def check(options: Namespace, games: Games) -> int:
    library, status = CampaignLibrary(games, options.data_dir), 0
    items = (
        library.everything() if options.campaign is None else [library.look_up(options.campaign)]
    )
    if not items:
        print("There are no campaigns to check.")
    for item in items:
        found = examine(item, games)
        folder = found.folder
        verdict = counted(len(found.faults), "fault") if found.faults else "sound"
        print(f"{folder.name}: {verdict} (whole entries: {found.entries:,})")
        for finding in _findings(found):
            print(f"  {finding}")
        if found.damaged and options.rescue:
            copy = rescue(library, found)
            print(f'  What is whole is now also in "{copy.name}": {APP} play {copy.path.name}')
            print("  Look over its sheets and pools: what a lost entry changed is not there.")
            continue
        if found.damaged:
            print("  Nothing was changed. Mend the file in an editor, or copy what is whole to a")
            print(f'  new campaign: {APP} check "{one_line(folder.path.name)}" --rescue')
        status |= bool(found.faults)
    return status
