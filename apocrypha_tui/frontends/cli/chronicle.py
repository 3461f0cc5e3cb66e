"""`chronicle`."""

from argparse import Namespace
from pathlib import Path

from apocrypha_tui.application.chronicle import make_chronicle
from apocrypha_tui.frontends.cli.handler import Games
from apocrypha_tui.frontends.cli.output import status_after
from apocrypha_tui.storage.campaign_library import CampaignLibrary


def chronicle(options: Namespace, games: Games) -> int:
    folder = CampaignLibrary(games, options.data_dir).find(options.campaign)
    report, unreadable = make_chronicle(
        folder,
        games[folder.system],
        Path(options.file),
        session=options.session,
        force=options.force,
    )
    print("\n".join(report))
    return status_after(unreadable)
