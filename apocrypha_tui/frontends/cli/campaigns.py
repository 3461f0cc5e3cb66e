"""Making, listing, renaming and deleting campaigns."""

from argparse import Namespace

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import identity
from apocrypha_tui.frontends.cli.handler import Games
from apocrypha_tui.frontends.cli.output import print_json, warn
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.settings.config import config_path
from apocrypha_tui.storage.settings.house_rules import write_starting_file


def new(options: Namespace, games: Games) -> None:
    library = CampaignLibrary(games, options.data_dir)
    playable = library.shelf.load(options.system)
    folder = library.create(options.name, playable)
    for line in playable.report(options.system):
        print(line)
    print(f"Created {folder.name} ({folder.plays}) in {folder.path}")
    print(f"Open it with: apocrypha-tui play {folder.path.name}")


def list_all(options: Namespace, games: Games) -> None:
    everything = CampaignLibrary(games, options.data_dir).everything()
    warn([item.reason for item in everything if not isinstance(item, Folder)])
    rows = [
        {"name": f.name, "system": f.system, "sessions": len(f.sessions()), "path": str(f.path)}
        for f in everything
        if isinstance(f, Folder)
    ]
    if options.json:
        print_json(rows)
        return
    for row in rows:
        print(f"{row['name']}  ({row['system']}, sessions: {row['sessions']})")
    if not everything:
        print('No campaigns yet: make one with "apocrypha-tui new NAME".')


def locate(options: Namespace, games: Games) -> None:
    places = {
        "data": str(CampaignLibrary(games, options.data_dir).data_dir),
        "config": str(config_path()),
    }
    if options.json:
        print_json(places)
    else:
        print("\n".join(f"{what}: {path}" for what, path in places.items()))


def rename(options: Namespace, games: Games) -> None:
    library = CampaignLibrary(games, options.data_dir)
    folder = library.find(options.campaign)
    print(f"{folder.name} is now {library.rename(folder, options.name).name}")


def delete(options: Namespace, games: Games) -> None:
    library = CampaignLibrary(games, options.data_dir)
    folder = library.look_up(options.campaign)
    if identity(options.campaign) not in map(identity, (folder.name, folder.path.name)):
        raise Refusal(f'To delete a campaign, give its whole name: "{folder.name}".')
    print(f"{folder.name} is moved to {library.delete(folder)}")


def house_rules(options: Namespace, games: Games) -> None:
    folder = CampaignLibrary(games, options.data_dir).find(options.campaign)
    print(write_starting_file(folder))
