"""`import` and `export`."""

from argparse import Namespace

from apocrypha_tui.exchange.exporting.exporter import export_campaign
from apocrypha_tui.exchange.importing.importer import import_paths
from apocrypha_tui.frontends.cli.handler import Games
from apocrypha_tui.frontends.cli.output import status_after, warn
from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.storage.campaign_library import CampaignLibrary


def import_files(options: Namespace, games: Games) -> None:
    library = CampaignLibrary(games, options.data_dir)
    folder = library.find(options.campaign)
    exchange = games[folder.system].exchange()
    with Campaign(folder, library) as campaign:
        try:
            report = import_paths(
                campaign, exchange, options.paths, replace=options.replace, keep=options.keep
            )
        finally:
            warn(campaign.notices)
    print("\n".join(line.text for line in report))


def export_files(options: Namespace, games: Games) -> int:
    folder = CampaignLibrary(games, options.data_dir).find(options.campaign)
    report, unreadable = export_campaign(
        folder,
        games[folder.system].exchange(),
        options.directory,
        players=options.players,
        force=options.force,
    )
    print("\n".join(line.text for line in report))
    return status_after(unreadable)
