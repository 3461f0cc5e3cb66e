"""`watch`: the players' screen."""

from argparse import Namespace

from apocrypha_tui.application.plugin import Games
from apocrypha_tui.application.watcher import Watcher
from apocrypha_tui.frontends.tui.apps.watch import WatchApp
from apocrypha_tui.frontends.tui.settings import load_config
from apocrypha_tui.frontends.tui.terminal.running import require_terminal, run_in_terminal
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.storage.settings.config import config_path
from apocrypha_tui.storage.sync.hiding_forks import require_no_hiding_fork


def watch(options: Namespace, games: Games) -> int:
    config = load_config(config_path(), games)
    folder = CampaignLibrary(games, options.data_dir).find(options.campaign)
    require_no_hiding_fork(folder)
    require_terminal()
    watcher = Watcher(folder, games[folder.system])
    return run_in_terminal(lambda driver: WatchApp(watcher, config, driver_class=driver))
