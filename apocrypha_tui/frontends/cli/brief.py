"""`brief`, which needs no lock."""

from argparse import Namespace

from apocrypha_tui.application.briefing import briefing_text
from apocrypha_tui.frontends.cli.handler import Games
from apocrypha_tui.storage.campaign_library import CampaignLibrary


def brief(options: Namespace, games: Games) -> None:
    print(briefing_text(CampaignLibrary(games, options.data_dir).find(options.campaign)))
