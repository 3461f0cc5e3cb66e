"""`import` and `export`."""

from argparse import Namespace

from apocrypha_tui.frontends.cli.output import warn
from apocrypha_tui.exchange.exporting import export_campaign
from apocrypha_tui.exchange.importing import import_paths
from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.storage.campaign_library import CampaignLibrary


def import_files(options: Namespace) -> None:
    library = CampaignLibrary(options.data_dir)
    with Campaign(library.find(options.campaign), library.data_dir) as campaign:
        try:
            report = import_paths(
                campaign, options.paths, replace=options.replace, keep=options.keep
            )
        finally:
            warn(campaign.notices)
    print("\n".join(report))


def export_files(options: Namespace) -> int:
    folder = CampaignLibrary(options.data_dir).find(options.campaign)
    report, unreadable = export_campaign(
        folder, options.directory, players=options.players, force=options.force
    )
    print("\n".join(report))
    status = int(bool(unreadable))
    warn(unreadable)
    return status
