"""`play --as`: this terminal is one player's seat."""

from argparse import Namespace
from contextlib import ExitStack, closing
from functools import partial

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.plugin import Games
from apocrypha_tui.application.seats.controller import SeatController, SeatService
from apocrypha_tui.application.seats.host import LocalHost, SeatHost
from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.grammar.names import find
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import identity
from apocrypha_tui.frontends.programs.channel.remote_host import RemoteHost
from apocrypha_tui.frontends.tui.apps.gm import HostOn
from apocrypha_tui.frontends.tui.apps.remote_seat import RemoteSeatApp
from apocrypha_tui.frontends.tui.settings import load_config
from apocrypha_tui.frontends.tui.terminal.running import require_terminal, run_in_terminal
from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.lock import InUse
from apocrypha_tui.storage.sessions.file_format import Damaged
from apocrypha_tui.storage.settings.config import config_path
from apocrypha_tui.storage.sync.hiding_forks import require_no_hiding_fork

_NEW, _SPECTATOR = "new", "spectator"


def play_as(options: Namespace, games: Games, folder: Folder, on: HostOn) -> int:
    """Only a seat that also seats others holds the campaign."""
    config = load_config(config_path(), games)
    plugin, library = games[folder.system], CampaignLibrary(games, options.data_dir)
    with ExitStack() as stack:
        remote = stack.enter_context(closing(RemoteHost(plugin, folder, library)))
        # A mistyped name is refused before anything is taken over.
        seat = seat_called(options.player, remote)
        require_no_hiding_fork(folder)
        require_terminal()
        if on == HostOn():
            controller = _join(stack, remote, seat)
            return run_in_terminal(partial(RemoteSeatApp, controller, config))
        from apocrypha_tui.frontends.seats.hosting.hosting_seat_app import HostingSeatApp

        gm = stack.enter_context(closing(GmController(plugin, _hold(options, folder, library))))
        app = partial(HostingSeatApp, gm=gm, data_dir=library.data_dir, on=on)
        return run_in_terminal(partial(app, _join(stack, LocalHost(gm), seat), config))


def seat_called(typed: str, host: SeatHost) -> Seat | None:
    """None is for someone who has yet to make a character."""
    characters, word = host.bus.table.characters, identity(typed)
    if word in (_NEW, _SPECTATOR) and all(identity(who.name) != word for who in characters):
        return None if word == _NEW else Seat(None)
    try:
        return Seat(find(typed, "character", characters).id)
    except Refusal as refusal:
        raise Refusal(
            f'{refusal} "--as {_NEW}" makes one, and "--as {_SPECTATOR}" only watches.'
        ) from None


def _join(stack: ExitStack, host: SeatHost, seat: Seat | None) -> SeatController:
    service = stack.enter_context(closing(SeatService(host)))
    controller = service.join(
        seat or Seat(None),
        newcomer=seat is None,
        seated=lambda _: "To come back, give that name after --as.",
        device="this computer",
        shared_device=True,
    )
    controller.ends_any_pause = True
    return stack.enter_context(closing(controller))


def _hold(options: Namespace, folder: Folder, library: CampaignLibrary) -> Campaign:
    try:
        return Campaign(folder, library, seed=options.seed, take_over=options.take_over, role="app")
    except InUse:
        raise Refusal(
            f"{folder.name} is open in another app, and only that one can seat players: "
            "leave out --web and --host to join it, or add --take-over."
        ) from None
    except Damaged:
        raise Refusal(f'{folder.name} cannot be read: "apocrypha-tui check" says why.') from None
