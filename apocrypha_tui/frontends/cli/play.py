"""`play` and `demo`: the app itself."""

import gc
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing

from textual.driver import Driver

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.launcher import Launcher
from apocrypha_tui.application.plugin import Games
from apocrypha_tui.frontends.seats.admission.address import SSH_PORT, WEB_PORT, parse_address
from apocrypha_tui.frontends.seats.hosting.remembered import is_remembered
from apocrypha_tui.frontends.tui.apps.gm import GmApp, HostOn
from apocrypha_tui.frontends.tui.settings import load_config
from apocrypha_tui.frontends.tui.terminal.garbage import PromptlyCollected
from apocrypha_tui.frontends.tui.terminal.running import require_terminal, run_in_terminal
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.storage.lock import InUse
from apocrypha_tui.storage.settings.config import config_path


def play(options: Namespace, games: Games) -> int:
    if options.campaign is None:
        return _run_gm_app(options, games, Launcher.resume)
    folder = CampaignLibrary(games, options.data_dir).find(options.campaign)
    host_on = HostOn(options.host, options.web)
    # A mistyped address is refused before any screen is drawn.
    parse_address(host_on.ssh or "", SSH_PORT)
    parse_address(host_on.web or "", WEB_PORT)
    if options.player is not None:
        from apocrypha_tui.frontends.cli.play_as import play_as

        return play_as(options, games, folder, host_on)

    def open_campaign(launcher: Launcher) -> None:
        try:
            launcher.open(folder, take_over=options.take_over)
        except InUse as held:
            launcher.trouble, launcher.held = held, folder

    return _run_gm_app(options, games, open_campaign, host_on)


def demo(options: Namespace, games: Games) -> int:
    if options.system not in games:
        # A mistyped id is refused before any screen is drawn.
        CampaignLibrary(games, options.data_dir).shelf.find(options.system)
    return _run_gm_app(options, games, lambda launcher: launcher.demo(options.system))


def _run_gm_app(
    options: Namespace,
    games: Games,
    open_first: Callable[[Launcher], object],
    host_on: HostOn | None = None,
) -> int:
    config = load_config(config_path(), games)
    require_terminal()
    # What is made here lives as long as the app, so the collector need never look at it.
    gc.disable()
    launcher = Launcher(CampaignLibrary(games, options.data_dir), games, seed=options.seed)

    def make_app(driver: type[Driver] | None) -> GmApp:
        app = GmApp(launcher, config, driver_class=driver, host_seats=_host_seats, host_on=host_on)
        app.garbage = PromptlyCollected()
        gc.freeze()
        gc.enable()
        return app

    with closing(launcher):
        open_first(launcher)
        return run_in_terminal(make_app)


def _host_seats(app: GmApp, gm: GmController, on: HostOn | None) -> None:
    if on == HostOn() and not is_remembered(gm.campaign.folder):
        return
    # Loaded on first use, so that a launch without players does not wait for it.
    from apocrypha_tui.frontends.seats.hosting.open_seats import host_seats

    host_seats(app, gm, on)
