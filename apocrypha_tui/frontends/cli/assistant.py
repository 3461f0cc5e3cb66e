"""`mcp`: the table, for an assistant."""

from argparse import Namespace
from contextlib import closing
from importlib.util import find_spec

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.frontends.cli.handler import Games
from apocrypha_tui.storage.campaign_library import CampaignLibrary


def mcp(options: Namespace, games: Games) -> None:
    # Releases of the SDK before 2 lack this module.
    if not (find_spec("mcp") and find_spec("mcp.server.mcpserver")):
        raise Refusal(
            'This needs the extra "mcp": install apocrypha-tui again with [mcp] after its name '
            'or folder, as in pip install ".[mcp]".'
        )
    from apocrypha_tui.frontends.programs.mcp.server import TableServer
    from apocrypha_tui.frontends.programs.mcp.table import AssistantTable

    library = CampaignLibrary(games, options.data_dir)
    folder = library.find(options.campaign)
    table = AssistantTable(
        games[folder.system], folder, library, trust=options.trust, seed=options.seed
    )
    with closing(table.link):
        TableServer(table).run("stdio")
