"""`play` and `demo`: the app itself."""

import gc
from argparse import Namespace
from collections.abc import Callable
from importlib import import_module

from textual.driver import Driver

from apocrypha_tui.storage.config import config_path
from apocrypha_tui.storage.lock import InUse
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.tui.actions import load_config
from apocrypha_tui.tui.app import CanvasApp
from apocrypha_tui.tui.desk import Desk, Layer
from apocrypha_tui.tui.lobby import Lobby
from apocrypha_tui.tui.look import Look
from apocrypha_tui.tui.terminal import require_terminal, run_in_terminal


def run_app(options: Namespace, first: Callable[[Lobby], Layer]) -> int:
    config = load_config(config_path())
    require_terminal()
    # What is made here lives as long as the app, so the collector need never look at it.
    gc.disable()
    desk = Desk(
        first(Lobby(CampaignLibrary(options.data_dir), config, options.seed)),
        Look(config.theme, ascii=config.ascii),
    )

    def make_app(driver: type[Driver] | None) -> CanvasApp:
        app = CanvasApp(desk, driver)
        app.match_terminal()
        gc.freeze()
        gc.enable()
        return app

    return run_in_terminal(make_app)


def play(options: Namespace) -> int:
    if options.campaign is None:
        return run_app(options, Lobby.resume)
    folder = CampaignLibrary(options.data_dir).find(options.campaign)
    if options.host is not None:
        import_module("apocrypha_tui.frontends.ssh.address").parse_address(options.host)

    def open_table(lobby: Lobby) -> Layer:
        lobby.host = options.host
        try:
            return lobby.table(folder, take_over=options.take_over)
        except InUse as held:
            return lobby.welcome(folder, held)

    return run_app(options, open_table)


def demo(options: Namespace) -> int:
    return run_app(options, lambda lobby: lobby.demo(options.system))
